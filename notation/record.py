"""A record as data. Two records are equal if they say the same, wherever it stood in a file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from .cards import ANY, Card
from .diagnostics import NOWHERE, Diagnostic, Place
from .vocabulary import Verb

VERSION = 1
MAX_BYTES = 1 << 20
MAX_MOVES = 20_000
MAX_DEPTH = 32
MAX_ERRORS = 200
MAX_TAG = 4000
# A note that a review wrote into a comment. Readers are shown its text alone.
NOTE = re.compile(r"\[%review(?P<signs>[\s!?\d]*):\s*(?P<text>[^\]\[]*)\]")


class Remark(NamedTuple):
    """One line of a comment, or of a question if it ``asks``."""

    text: str
    lang: str | None = None
    asks: bool = False


def paragraphs(remarks: Iterable[Remark], lang: str, *, asks: bool = False) -> list[str]:
    """A comment as a reader of this language sees it: in another one only if it must be."""
    remarks = [remark for remark in remarks if remark.asks == asks]
    translated = any(remark.lang == lang for remark in remarks)
    lines = [
        remark.text or "\n" for remark in remarks if not translated or remark.lang in (lang, None)
    ]
    texts = (NOTE.sub(r"\g<text>", text).strip() for text in " ".join(lines).split("\n"))
    return [text for text in texts if text]


@dataclass(slots=True)
class Layout:
    """The tags after a gap: where the cards lie when the story goes on."""

    hands: dict[str, tuple[Card, ...]] = field(default_factory=dict)
    talon: tuple[Card, ...] = ()
    pile: tuple[Card, ...] = ()
    first: str | None = None
    tag_comments: dict[str, str] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict, compare=False, repr=False)
    discard: tuple[Card, ...] = ()


@dataclass(slots=True)
class Move:
    """One move as it was written. With no verb it is a run: bare cards and pairs, ``7♥/J♥ 7♣``.

    ``covers`` is empty, or holds for each of ``cards`` what stood after its ``/``.
    ``follows`` is set on a run that only a mark parts from the run before it.
    ``at`` is the player said to be attacked. ``same_suit`` has the indexes of the covers told
    as "of the same suit" where only the table knows which. A gap may have a ``position``.
    """

    verb: Verb | None
    player: str | None = None
    cards: tuple[Card, ...] = ()
    covers: tuple[Card | None, ...] = ()
    mark: str = ""
    number: int | None = None
    follows: bool = False
    before: tuple[Remark, ...] = ()
    comment: tuple[Remark, ...] = ()
    variations: tuple[list["Move"], ...] = ()
    place: Place = field(default=NOWHERE, compare=False, repr=False)
    # Where each of the cards stands, counted back from the end of the move.
    spans: tuple[tuple[int, int], ...] = field(default=(), compare=False, repr=False)
    foul: bool = False
    at: str | None = None
    same_suit: tuple[int, ...] = ()
    position: Layout | None = None
    # For a move with no name, the player whom the words just before it were about.
    subject: str | None = field(default=None, compare=False, repr=False)

    @property
    def code(self) -> str:
        """The verb and the cards as JSON has them: ``leads 7s 7h``, ``beats 7h/Jh``, ``takes``."""
        pairs = zip_longest(self.cards, self.covers)
        cards = [card.code + (f"/{cover.code}" if cover else "") for card, cover in pairs]
        return " ".join([self.verb, *cards] if self.verb else cards)

    def place_of(self, card: int) -> Place:
        """Where the move names this card, or the whole move if it does not."""
        line, source, _, end = self.place
        covers = self.covers or (None,) * len(self.cards)
        for (left, right), *named in zip(self.spans, self.cards, covers, strict=False):
            if card in named:
                return Place(line, source, end - left, end - right)
        return self.place


@dataclass(slots=True)
class Record:
    """One game: its tags and moves, and the reader's ``diagnostics`` about them.

    After a syntax error ``moves`` stops at the last move read before it. ``texts`` holds the
    free-text tags (``Title``, ``Title.ru``, unknown ones) under their English keys.
    ``also_fools`` are the partners whom the ``Fool`` tag names after the first. ``fool_key`` is
    that tag's key where it is a word such as «Проиграл», which may also be only a remark.
    ``epaulettes`` are how many the fool was given, and ``discard`` the cards that a position
    knows to be gone. ``tags_sound`` says that the tags were read well enough to set up the table.
    """

    game: str = ""
    players: tuple[str, ...] = ()
    trump: Card = ANY
    dealer: str | None = None
    first: str | None = None
    hands: dict[str, tuple[Card, ...]] = field(default_factory=dict)
    talon: tuple[Card, ...] = ()
    deck: int = 36
    rules: tuple[str, ...] = ()
    position: bool = False
    pile: tuple[Card, ...] = ()
    series: str | None = None
    fool: str | None = None
    tie: bool = False
    version: int | None = None
    texts: dict[str, str] = field(default_factory=dict)
    translated_players: dict[str, tuple[str, ...]] = field(default_factory=dict)
    tag_comments: dict[str, str] = field(default_factory=dict)
    introduction: tuple[Remark, ...] = ()
    moves: list[Move] = field(default_factory=list)
    conclusion: tuple[Remark, ...] = ()
    lang: str = field(default="en", compare=False)
    number: int = field(default=1, compare=False)
    diagnostics: list[Diagnostic] = field(default_factory=list, compare=False, repr=False)
    places: dict[str, Place] = field(default_factory=dict, compare=False, repr=False)
    tags_sound: bool = field(default=True, compare=False, repr=False)
    also_fools: tuple[str, ...] = ()
    fool_key: str | None = None
    discard: tuple[Card, ...] = ()
    epaulettes: int = 0

    @property
    def fools(self) -> tuple[str, ...]:
        """All whom the ``Fool`` tag names."""
        return (self.fool, *self.also_fools) if self.fool else ()

    @property
    def readable(self) -> bool:
        """Whether all of the text was understood. The moves may still be illegal."""
        return not any(found.is_error for found in self.diagnostics)

    def text(self, key: str, lang: str = "en") -> str | None:
        """A free-text tag, translated if the record has it in that language."""
        keys = (f"{key}.{lang}", key, f"{key}.en", f"{key}.ru")
        return next((self.texts[key] for key in keys if self.texts.get(key)), None)

    def names(self, lang: str = "en") -> tuple[str, ...]:
        """The players' names, translated if the record has them in that language."""
        return self.translated_players.get(lang, self.players)

    def place_of(self, *keys: str) -> Place:
        """Where the first of these tags that the record has stands."""
        return next((self.places[key] for key in keys if key in self.places), NOWHERE)


def tells_no_play(record: Record) -> bool:
    """Whether a record is only a gap and perhaps its result, and so needs no trump."""
    return bool(record.moves) and all(m.verb is Verb.GAP and not m.position for m in record.moves)
