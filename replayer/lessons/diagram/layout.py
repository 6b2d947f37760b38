"""Where things go in a diagram.

A canvas is filled from the top down. Whatever is put in a column of it
is centred there and wraps onto further lines.
"""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import east_asian_width

from notation import Card
from notation.cards import CARDS, SUITS, each
from notation.diagnostics import printable

CARD_WIDTH, CARD_HEIGHT = 42, 60
# So much of a card must stay in sight for its corner to be read.
CORNER_WIDTH, CORNER_HEIGHT = 21, 38
GAP, GUTTER = 6, 6
COVER_DROP = 10
# A picture is shrunk to fit a phone, so each size of type is a fraction of its width.
_EMS_ACROSS = {"title": 23, "name": 26, "note": 28}


class Column(NamedTuple):
    """A stretch of the picture's width."""

    left: int
    width: int

    @property
    def centre(self) -> int:
        return self.left + self.width // 2

    def split(self, count: int) -> list["Column"]:
        share = self.width // count
        return [Column(self.left + n * share + GUTTER, share - 2 * GUTTER) for n in range(count)]


class Laid(NamedTuple):
    """A card by its top left corner."""

    card: Card
    x: int
    y: int


class Label(NamedTuple):
    """A line of text by the middle of its baseline."""

    text: str
    x: int
    y: int


class Suited(NamedTuple):
    """Some ranks, and the suit that is drawn after them at ``x``."""

    ranks: str
    suit: Card
    x: int
    y: int


def rank_of(card: Card, lang: str) -> str:
    return "?" if card.rank is None else card.spell(lang)[:-1]


def text_width(text: str, size: int) -> int:
    """How wide a text will be. It is a generous guess, since the font is the reader's."""

    def ems(letter: str) -> float:
        if letter in "MWmwЖМФШЩЫЮжмфшщыю" or east_asian_width(letter) == "W":
            return 1
        return 0.3 if letter == " " else 0.75 if letter.isupper() else 0.58

    return round(size * sum(map(ems, text)))


def wrapped(text: str, size: int, width: int) -> list[str]:
    """The text in lines that fit the width."""
    for letters in range(min(len(text), 3 * width // size), 1, -1):
        lines = textwrap.wrap(text, letters)
        if all(text_width(line, size) <= width for line in lines):
            return lines
    return list(text)


def flow(widths: Sequence[int], column: Column) -> list[tuple[int, int]]:
    """The left edge and the line of each of some things that are set side by side."""
    lines: list[list[int]] = [[]]
    for width in widths:
        if lines[-1] and sum(lines[-1]) + width > column.width:
            lines.append([])
        lines[-1].append(width)
    return [
        (column.centre - sum(line) // 2 + sum(line[:n]), number)
        for number, line in enumerate(lines)
        for n in range(len(line))
    ]


@dataclass
class Canvas:
    """A picture being laid out. A method places things from ``top`` and returns their bottom."""

    width: int
    cards: list[Laid] = field(default_factory=list)
    labels: dict[str, list[Label]] = field(default_factory=dict)
    suited: list[Suited] = field(default_factory=list)
    talon: tuple[int, int] = (0, 0)
    discard: tuple[int, int] = (0, 0)

    def font_size(self, style: str) -> int:
        return round(self.width / _EMS_ACROSS[style])

    def write(self, text: str, style: str, column: Column, top: int) -> int:
        size, text = self.font_size(style), printable(text)
        for line in wrapped(text, size, column.width):
            self.labels.setdefault(style, []).append(Label(line, column.centre, top + size))
            top += size + 4
        return top

    def fan(self, hand: Sequence[Card], column: Column, top: int) -> int:
        """A hand in as few even rows as leave every corner in sight."""
        if not hand:
            return top
        room = column.width - CARD_WIDTH
        rows = math.ceil(len(hand) / (room // CORNER_WIDTH + 1))
        in_row = math.ceil(len(hand) / rows)
        pitch = min(room // max(in_row - 1, 1), CARD_WIDTH + 2)
        if pitch < CARD_WIDTH - GAP:
            pitch = CORNER_WIDTH
        left = column.centre - (pitch * (in_row - 1) + CARD_WIDTH) // 2
        for n, card in enumerate(hand):
            row, place = divmod(n, in_row)
            self.cards.append(Laid(card, left + place * pitch, top + row * CORNER_HEIGHT))
        return self.cards[-1].y + CARD_HEIGHT

    def spread(self, stacks: Sequence[Sequence[Card]], column: Column, top: int) -> int:
        """Cards side by side, each with its cover lying across it."""
        widths = [CARD_WIDTH + GAP + CORNER_WIDTH * (len(stack) - 1) for stack in stacks]
        bottom = top
        for stack, (left, line) in zip(stacks, flow(widths, column), strict=True):
            y = top + line * (CARD_HEIGHT + COVER_DROP + GAP)
            for n, card in enumerate(stack):
                self.cards.append(Laid(card, left + n * CORNER_WIDTH, y + n * COVER_DROP))
            bottom = y + CARD_HEIGHT + COVER_DROP
        return bottom

    def list_by_suit(self, cards: int, lang: str, column: Column, top: int) -> int:
        """A set of cards in small print: ``7 9 J♥  6 K♣``."""
        size = self.font_size("note")
        groups = {
            CARDS[None, suit]: " ".join(rank_of(card, lang) for card in each(cards & whole))
            for suit, whole in enumerate(SUITS)
            if cards & whole
        }
        widths = [text_width(ranks, size) + size + GAP for ranks in groups.values()]
        places = flow(widths, column)
        for (suit, ranks), width, (left, line) in zip(groups.items(), widths, places, strict=True):
            y = top + size + line * (size + 4)
            self.suited.append(Suited(ranks, suit, left + width - size - GAP // 2, y))
        return self.suited[-1].y + 4
