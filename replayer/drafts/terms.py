"""A story cut into terms: words and set phrases, each with its kind if the vocabulary has it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from notation.cards import ANY, RANK_OF, RANKS, SUIT_OF, SUITS, blur
from notation.vocabulary import fold

from .story import Sentence, Story
from .wording import any_of, pattern, vocabulary

_PIPS = "♠♥♦♣♤♡♢♧❤"
_LETTER = r"[\w\u0300-\u036f\xad]"
_WORD = re.compile(
    rf"(?:10|\w)[{_PIPS}]|\d+(?:[.:/]\d+)+|[#№]\d+|{_LETTER}+(?:['’]\w*)?|->|[{_PIPS}→,.;:!?()—–&+|-]"
)
_NUMBERING = re.compile(r"\W*\d+[.)](?!\d)")
# In a chat, a message that begins with a star puts the last one right.
_STARRED = re.compile(r"\*\w[^*]*")
_IN_LETTERS = re.compile(r"\b(?:10|[6-9])[hdcпчбт]\b", re.IGNORECASE)
_COLOURS = {"red": SUITS[1] | SUITS[2], "black": SUITS[0] | SUITS[3], "trump": int(ANY)}
_PAUSES = ",.;:!?()—–|-"

# The kinds of verb that tell a move, and all kinds of verb.
PLAYS = frozenset({"leads", "adds", "transfers", "plays", "beats", "ruffs", "yields", "takes"})
VERBS = PLAYS | {"has", "draws", "done", "fails"}


@dataclass(slots=True)
class Term:
    """A word or a set phrase. Its ``kind`` is a key of the vocabulary's ``kinds``, or one of
    ``rank``, ``suit``, ``card``, ``count``, ``pause``, ``name``; or empty if it is unknown.

    ``cards`` are those that it could speak of, and ``forms`` its possible grammatical forms.
    """

    text: str
    start: int
    end: int
    sentence: Sentence
    kind: str = ""
    cards: int = ANY
    forms: frozenset[str] = frozenset()
    trump: bool = False
    count: int = 0
    # Whether it is a noun that may stand before its rank, as in "the club king".
    goes_first: bool = False
    # The player that a name or a pronoun means, and his part in the clause.
    who: str = ""
    part: str = ""

    @property
    def ranked(self) -> bool:
        """Whether it names one rank."""
        return self.cards != ANY and any(not self.cards & ~rank for rank in RANKS)

    @property
    def suited(self) -> bool:
        """Whether it names one suit, or trumps."""
        return self.trump or any(not self.cards & ~suit for suit in SUITS)

    @property
    def rank(self) -> int | None:
        return blur(self.cards & -self.cards).rank if self.ranked else None

    def is_told_with(self, other: "Term") -> bool:
        """Whether both are cards of one phrase, such as "two sevens"."""
        shared = self.start == other.start or self.end == other.end
        return shared and "several" in self.forms & other.forms

    def agrees(self, other: "Term") -> bool:
        shared = (self.forms & other.forms) - {"with", "object"}
        return bool(shared) or not (self.forms and other.forms)


class _Meaning(NamedTuple):
    """All of a term but its text and its place."""

    kind: str = ""
    cards: int = ANY
    forms: frozenset[str] = frozenset()
    trump: bool = False
    number: int = 0


def kind_at(terms: Sequence[Term], at: int) -> str | None:
    """The kind of the term at an index; None beyond either end."""
    return terms[at].kind if 0 <= at < len(terms) else None


def says(terms: Sequence[Term], lang: str, key: str) -> bool:
    """Whether a spelling of an entry of the vocabulary's ``heading`` stands here, not denied."""
    line = " ".join("¬" if term.kind == "not" else term.text for term in terms)
    found = pattern(lang, "heading", key).finditer(line)
    return any(not line.endswith("¬ ", 0, word.start()) for word in found)


def terms_of(story: Story) -> list[list[Term]]:
    """The terms of each sentence of a story."""
    in_letters = bool(_IN_LETTERS.search(story.text))
    return [_with_draws(list(_terms(story, each, in_letters))) for each in story.sentences]


def _with_draws(terms: list[Term]) -> list[Term]:
    """In "they draw from the talon: Tom takes a six" the second verb is a draw too."""
    drawn = next((at for at, term in enumerate(terms) if term.kind == "draws"), len(terms))
    colon = next((at for at in range(drawn, len(terms)) if terms[at].text == ":"), len(terms))
    for term in terms[colon:]:
        term.kind = "draws" if term.kind == "takes" else term.kind
    return terms


def _terms(story: Story, sentence: Sentence, in_letters: bool) -> Iterator[Term]:
    numbering = _NUMBERING.match(story.text, sentence.start, sentence.end)
    start = numbering.end() if numbering else sentence.start
    found = list(_WORD.finditer(story.text, start, sentence.end))
    folded = [_folded(word[0]) for word in found]
    line = " ".join(folded)
    known, meanings = _vocabulary(story.lang)
    counts, goes_first = (pattern(story.lang, "cards", key) for key in ("count", "goes-first"))
    if _STARRED.fullmatch(story.text, sentence.start, sentence.end):
        yield Term("*", sentence.start, sentence.start + 1, sentence, "pause")
    at = offset = 0
    while at < len(found):
        text, meaning = folded[at], _sign(found[at][0], in_letters, opens=not at)
        if at and meaning and text[-1] == "s" and counts.fullmatch(folded[at - 1]):  # "two 6s"
            meaning = None
        if not meaning and (phrase := known.match(line, offset)):
            text, meaning = phrase[0], meanings[phrase.lastgroup or ""]
        last = at + text.count(" ")
        term = Term(text, found[at].start(), found[last].end(), sentence, *(meaning or ()))
        term.goes_first = term.kind == "suit" and (text in _PIPS or bool(goes_first.match(text)))
        yield term
        at, offset = last + 1, offset + len(text) + 1


def _folded(word: str) -> str:
    return fold(unicodedata.normalize("NFC", word)).replace("’", "'").replace("\xad", "")


def _sign(word: str, in_letters: bool, opens: bool) -> _Meaning | None:
    """What a word means if it is a mark, or a card or half of one in the notation's signs."""
    text = word.lower()
    rank, suit = RANK_OF.get(text[:-1].replace("t", "10")), SUIT_OF.get(text[-1])
    # With a small first letter, "as", "ad" and the like are words.
    is_card = text[-1] in _PIPS or (in_letters and word[0] not in "abdtvта")
    if is_card and rank is not None and suit is not None:
        return _Meaning("card", RANKS[rank] & SUITS[suit])
    if text in _PIPS and suit is not None:
        return _Meaning("suit", SUITS[suit])
    if word in ("J", "Q", "K", "Д", "Т") or (word in ("A", "В", "К") and not opens):
        return _Meaning("rank", RANKS[RANK_OF[text]])
    return _Meaning("pause") if word in _PAUSES else None


@cache
def _vocabulary(lang: str) -> tuple[re.Pattern[str], dict[str, _Meaning]]:
    """One expression for every known term, and the meaning of each of its groups."""
    entries = list(_entries(lang))
    groups = "|".join(f"(?P<t{n}>{spelling})" for n, (spelling, _) in enumerate(entries))
    meanings = {f"t{n}": meaning for n, (_, meaning) in enumerate(entries)}
    return re.compile(rf"(?:{groups})(?!\S)"), meanings


def _entries(lang: str) -> Iterator[tuple[str, _Meaning]]:
    tables = vocabulary(lang)
    for kind, entry in tables["kinds"].items():
        yield any_of(entry), _Meaning(kind)
    for count, entry in tables["counts"].items():
        yield any_of(entry), _Meaning("count", number=int(count))
    for declension, ranks in tables["ranks"].items():
        for name, stems in ranks.items():
            for ending, forms in tables["noun-endings"][declension].items():
                cards, number = RANKS[RANK_OF[name.lower()]], int(name) if name.isdigit() else 0
                meaning = _Meaning("rank", cards, frozenset(forms.split()))
                yield any_of(stems) + ending, meaning if forms else meaning._replace(number=number)
    for table, endings in (("suits", {"": ""}), ("suit-stems", tables["adjective-endings"])):
        for name, stems in tables[table].items():
            cards = _COLOURS.get(name) or SUITS[SUIT_OF[name]]
            for ending, forms in endings.items():
                meaning = _Meaning("suit", cards, frozenset(forms.split()), trump=name == "trump")
                yield any_of(stems) + ending, meaning
