"""The setup of a new game, as its form gives it, made into a record with no moves."""

from typing import TypedDict

import notation
from notation import Card, Diagnostic, Record
from notation.cards import CARDS
from notation.tokens.decoding import clean

from ..checking import check
from .wording import Complaint, words


class Setup(TypedDict):
    """The fields of the form for a new game."""

    game: str
    deck: int
    rules: list[str]
    players: list[str]


def blank(setup: Setup, lang: str, date: str = "", trump: Card = CARDS[None, 0]) -> Record:
    """A record with no moves. It is refused if its names would not read back as they are."""
    players = tuple(" ".join(clean(name).split()) for name in setup["players"])
    if not all(players):
        raise Complaint(words("complaint.nameless"))
    rules = tuple(setup["rules"])
    record = Record(setup["game"], players, trump, deck=setup["deck"], rules=rules, lang=lang)
    if date:
        record.texts["Date"] = date
    read = notation.read(notation.write(record))[0]
    if fault := first_error(read):
        raise Complaint(words("complaint.setup", fault=fault.text))
    if read.players != players:
        raise Complaint(words("complaint.names"))
    return read


def first_error(record: Record) -> Diagnostic | None:
    return next((found for found in check(record).diagnostics if found.is_error), None)
