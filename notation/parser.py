"""One line of text, through the Lark grammar, into phrases that know nothing of the record."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput

from .cards import ACE, CARDS, SUIT_LETTERS, TEN, Card
from .spoken import spoken_card
from .vocabulary import CARDLESS, PLAYS, QUOTES, RANK_OF, SUIT_OF, VERB_OF, Verb, fold
from .wording import Message, words

GRAMMAR = Path(__file__).with_name("grammar.lark")
_CACHED_LENGTH = 100
_RETRIES = 4
_NEED_CARDS = PLAYS | {Verb.HAS, Verb.LACKS}


class Fault(NamedTuple):
    """An error in ``text[start:end]``."""

    start: int
    end: int
    message: Message


class Sign(NamedTuple):
    """A number, a bracket, a semicolon or a comment; ``kind`` is its name in the grammar."""

    kind: str
    text: str
    start: int
    end: int


@dataclass(slots=True)
class Phrase:
    """A move, or stray words where it has neither a verb nor cards."""

    start: int
    end: int
    name: Sign | None
    verb: Verb | None
    cards: tuple[Card, ...]
    covers: tuple[Card | None, ...]
    spans: tuple[tuple[int, int], ...]
    mark: str

    @property
    def cards_due(self) -> bool:
        return not self.cards and self.verb in _NEED_CARDS

    @property
    def flaw(self) -> str | None:
        """What is wrong with these cards after this verb, as a key of the wording."""
        if not self.cards:
            return "syntax.needs-cards" if self.cards_due else None
        if self.verb in CARDLESS:
            return "syntax.no-cards"
        return "syntax.pair" if self.covers and self.verb not in (None, Verb.BEATS) else None


class Line(NamedTuple):
    """What a line holds. ``known`` is the set of the cards that it names exactly.

    ``lone_move`` is set if all it holds is a verb with exact cards or none.
    """

    phrases: tuple[Phrase | Sign, ...]
    faults: tuple[Fault, ...]
    known: int
    lone_move: Phrase | None


def _sign(first: Token, last: Token | None = None, text: str | None = None) -> Sign:
    end = (last or first).end_pos
    return Sign(first.type, str(text or first), first.start_pos or 0, end or 0)


def _classify(word: Token) -> Token:
    word.type = "VERB" if fold(word) in VERB_OF else "WORD"
    return word


class _Shape(Transformer[Token, Any]):
    """Runs inside the parser, so that no tree is built."""

    def line(self, parts: list[Any]) -> list[Any]:
        return parts

    tag = values = hand = move = pair = cards = line

    def short_form(self, parts: list[Any]) -> list[Any]:
        return [parts[0], None, *parts[1:]]

    def stray_words(self, parts: list[Any]) -> list[Any]:
        return [parts[0], None, None, None]

    def name(self, parts: list[Token]) -> Sign:
        return _sign(parts[0], parts[-1], unquote(" ".join(parts)))


@cache
def _lark() -> Lark:
    return Lark(
        GRAMMAR.read_text(encoding="utf-8"),
        parser="lalr",
        start=["line", "tag", "values", "hand"],
        transformer=_Shape(),
        lexer_callbacks={"WORD": _classify, "VERB": _classify},
    )


def _parse(text: str, start: str) -> Any:
    return _lark().parse(text, start)


def unquote(name: str) -> str:
    """A name without the quotes round it."""
    for opening, closing in () if name[:1].isalnum() else QUOTES:
        if len(name) > 2 and name[0] == opening and name.find(closing, 1) == len(name) - 1:
            return name[1:-1].strip()
    return name


@lru_cache(maxsize=1024)
def spell_out(word: str, english: bool) -> Card | Message:
    """The card that a ``CARD`` of the grammar means, or what is wrong with it."""
    text = word.lower().replace(" ", "").rstrip("\ufe0e\ufe0f")
    rank, suit = text[:-1], text[-1]
    if text == "*":
        return CARDS[None, None]
    if text == "**" or rank not in (*RANK_OF, "t", "*") or suit not in (*SUIT_OF, "*"):
        return words("bad-card.unreadable", word=word)
    latin_suit = suit in SUIT_LETTERS["en"]
    if rank == "t" and (latin_suit or (english and not suit.isalpha())):
        return CARDS[TEN, SUIT_OF.get(suit)]
    if rank == "t" or (rank == "т" and latin_suit):
        ten, ace = (CARDS[meant, SUIT_OF.get(suit)] for meant in (TEN, ACE))
        return words("ambiguous-card.t", word=word, ten=ten, ace=ace)
    return CARDS[RANK_OF.get(rank), SUIT_OF.get(suit)]


def _card(token: Token, english: bool, faults: list[Fault]) -> Card:
    card = spell_out(str(token), english)
    if isinstance(card, Card):
        return card
    faults.append(Fault(token.start_pos or 0, token.end_pos or 0, card))
    return CARDS[None, 0]


def _phrase(parts: list[Any], english: bool, faults: list[Fault]) -> Phrase:
    name, verb, pairs, mark = parts
    pairs = pairs or ()
    spans = [(card.start_pos, (cover or card).end_pos) for card, cover in pairs]
    edges = [sign[2:] for sign in (name, verb and _sign(verb), mark and _sign(mark)) if sign]
    start, end = min(edges + spans)[0], max(edges + spans)[1]
    covers = tuple(cover and _card(cover, english, faults) for _, cover in pairs)
    if mark and len(mark) > 2:
        faults.append(Fault(mark.start_pos, mark.end_pos, words("syntax.mark", word=str(mark))))
    return Phrase(
        start,
        end,
        name,
        verb and VERB_OF[fold(verb)],
        tuple(_card(card, english, faults) for card, _ in pairs),
        covers if any(covers) else (),
        tuple((end - left, end - right) for left, right in spans),
        str(mark or ""),
    )


def _unexpected(text: str, error: UnexpectedInput) -> Fault:
    """Say what the parser stumbled on in the writer's terms, not the grammar's."""
    token = getattr(error, "token", None)
    at = len(text) if token is not None and token.type == "$END" else error.pos_in_stream or 0
    before = text[:at].rstrip(" ,")
    if before.endswith(("/", ".")):
        at = len(before) - 1
    found = re.compile(r"[\w♠-♧*]+|[!?]+|.").match(text, min(at, len(text) - 1))
    assert found
    word = found[0]
    kinds = {
        "/\\": "slash",
        "!?": "loose-mark",
        "\"«»“”„‘’'": "quote",
        ".": "stop",
        "[]{}": "brace",
        "-–—→>=+": "joint",
    }
    kind = next((kind for signs, kind in kinds.items() if word[0] in signs), "unexpected")
    return Fault(*found.span(), words(f"syntax.{kind}", word=word[:40]))


def _parse_line(text: str, english: bool) -> Line:
    faults: list[Fault] = []
    parts = []
    for _ in range(_RETRIES if len(text) < 1000 else 1):
        try:
            parts = _parse(text, "line")
            break
        except UnexpectedInput as error:
            # Blank the fault and go on, so that the rest of the line is checked as well.
            faults.append(_unexpected(text, error))
            start, end, _ = faults[-1]
            text = text[:start] + " " * (end - start) + text[end:]
    phrases = tuple(
        _phrase(part, english, faults) if isinstance(part, list) else _sign(part)
        for part in parts
        if part is not None
    )
    known, vague = 0, False
    for phrase in phrases:
        if isinstance(phrase, Phrase):
            for card in filter(None, (*phrase.cards, *phrase.covers)):
                known |= card if card.known else 0
                vague |= not card.known
    first = phrases[0] if len(phrases) == 1 and not faults and not vague else None
    if isinstance(first, Phrase) and first.verb and not first.name and not first.flaw:
        return Line(phrases, (), known, first)
    return Line(phrases, tuple(faults), known, None)


_remembered_line = lru_cache(maxsize=8192)(_parse_line)


def parse_line(text: str, english: bool = True) -> Line:
    """A line of moves. The same few thousand short lines make up most of any archive."""
    return (_remembered_line if len(text) < _CACHED_LENGTH else _parse_line)(text, english)


def parse_tag(text: str) -> tuple[str, int] | None:
    """A tag line's key, and where its value starts; None if the line has no such shape."""
    head, colon, value = text.partition(":")
    if not (colon and len(head) < _CACHED_LENGTH and head.replace(" ", "").isalpha()):
        try:
            key, _ = _parse(text, "tag")
        except UnexpectedInput:
            return None
        head, value = key[:-1], text[key.end_pos :]
    return head.strip(), len(text) - len(value.lstrip())


@lru_cache(maxsize=256)
def parse_values(text: str) -> tuple[tuple[Sign, ...], str | None]:
    """A tag's comma-separated values, and its comment."""
    *values, comment = _parse(text, "values")
    return tuple(_sign(value, text=value.strip()) for value in values), comment and str(comment)


class Hand(NamedTuple):
    """A tag's cards, where each stands, its comment, and what could not be read."""

    cards: tuple[Card, ...]
    spans: list[tuple[int, int]]
    comment: str | None
    faults: list[Fault]


def parse_hand(text: str, english: bool) -> Hand:
    """The value of a tag that holds cards."""
    try:
        *tokens, comment = _parse(text, "hand")
    except UnexpectedInput as error:
        start, end, message = _unexpected(text, error)
        unreadable = start, end, words("bad-card.unreadable", **message.values)
        return Hand((), [], None, [Fault(*spoken_card(text, start) or unreadable)])
    faults: list[Fault] = []
    cards = tuple(_card(token, english, faults) for token in tokens)
    return Hand(cards, [(t.start_pos, t.end_pos) for t in tokens], comment and str(comment), faults)


@lru_cache(maxsize=1024)
def lone_card(word: str, english: bool) -> Card | None:
    """The card that this word is, if it is just one. No two deals repeat, but their words do."""
    cards, spans, _, faults = parse_hand(word, english)
    return cards[0] if spans == [(0, len(word))] and not faults else None
