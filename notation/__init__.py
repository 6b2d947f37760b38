"""The Durak notation: text into records and back. It judges no move."""

from .cards import Card
from .diagnostics import Diagnostic, RecordError
from .reader import read, read_card, read_file
from .record import Move, Record
from .vocabulary import Verb
from .writer import write

Card.parse = staticmethod(read_card)

__all__ = [
    "Card",
    "Diagnostic",
    "Move",
    "Record",
    "RecordError",
    "Verb",
    "read",
    "read_file",
    "write",
]
