"""Lines that hold one move in signs, such as ``3. Boris beats 7♥/J♥``.

Past their numbers and names, the lines of an archive are the same few thousand texts. So each
text goes through the grammar once, and what it says is remembered: it is then *familiar*.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from ..cards import union
from ..diagnostics import Place
from ..lexicon import RESERVED
from ..names import Seats
from ..parser import END, Token, parse
from ..record import Move
from ..tokens.lexer import identified
from ..tokens.text_lines import TextLine
from ..vocabulary import NEED_A_NAME, fold
from .covers import name_cards

_LONGEST = 100
_PARTS = re.compile(r" *(?:([0-9]{1,6})\. +)?(?:(\w+) +)?(\w.*)")


class Familiar(NamedTuple):
    """What a remembered text says: a ``move`` with no name, its ``length``, the ``cards`` named."""

    move: Move
    length: int
    cards: int


def familiar_move(line: TextLine, seats: Seats, deck: int, lang: str) -> Move | None:
    """The move on a line, if there is nothing else on it and nothing is wrong with it."""
    source = line.source
    if len(source) > _LONGEST or line.parts or not (parts := _PARTS.fullmatch(source)):
        return None
    number, name, text = parts.groups()
    if (name and name not in seats.plain) or not (known := meaning(text, lang)):
        return None
    said, length, cards = known
    if cards & ~deck or (not name and said.verb in NEED_A_NAME):
        return None
    place = Place(line.number, source, parts.start(2 if name else 3), parts.start(3) + length)
    move = Move(said.verb, name, said.cards, said.covers)
    move.number, move.place, move.spans = int(number) if number else None, place, said.spans
    return move


@lru_cache(maxsize=1 << 14)
def meaning(text: str, lang: str) -> Familiar | None:
    """What the grammar makes of a text that is the same whoever plays: a verb, and then signs."""
    if fold(text.split()[0]) not in RESERVED:
        return None
    tokens = identified(text, lang=lang)
    if any(sign.type not in ("CARD", "_SLASH") for sign in tokens[1:]):
        return None
    _, told, *more = parse([Token("LINE"), *tokens, END]).children[0].children
    if more or told.type != "move":
        return None
    move = Move(tokens[0].value)
    name_cards(move, told.children[1:], told.end)
    ranked = (sign.value for sign in tokens if sign.type == "CARD" and sign.value.rank is not None)
    return Familiar(move, told.end, union(ranked))
