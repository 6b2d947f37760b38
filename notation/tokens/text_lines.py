"""The two kinds of line that a record is made of. Each is also the token that opens it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

from ..diagnostics import Place
from ..languages import LANGUAGES
from ..names import unquote
from ..parser import pattern
from ..vocabulary import FREE_TAGS, LOOSE_TAG_OF, TAG_OF, fold, keywords


def _loosely(key: str) -> str:
    """A pattern for a keyword's spellings, however they are spaced and dotted."""
    spellings = (re.findall(r"\w+", spelling) for spelling in sorted(keywords(key)))
    return "|".join(r"[ .,–—-]*".join(words) for words in spellings if words)


_GAP = re.compile(
    rf" *(?:[0-9]{{1,6}}[.)] +)?(?P<alone>[.… ]*?(?:{_loosely('gap')}|\.\.|…)[.…!]*) *(?:$|//|#)"
    rf"|(?:[^#/]|/(?!/))*? (?P<last>(?:{_loosely('and-so-on')})[.…!]*) *(?:$|//|#)",
    re.IGNORECASE,
)
_TIE = re.compile(rf"\s*(?=(?:{'|'.join(keywords('tie'))})[.!]?\s*(?:$|//|#))", re.IGNORECASE)
# A line that is not blank, a comment, a separator or a tag.
PLAIN = re.compile(rf" *(?!(?i:{'|'.join(keywords('tie'))}))\w[^:]*$")
_LONGEST_WITH_GAP = 2000
COMMENT_SIGN = re.compile("//|#")
_DECK_SIZE = re.compile(r"\d\d(?! ?[♠-♧❤])\b(?!\*)")


@dataclass(slots=True)
class TextLine:
    """A line of moves or a comment. A sentence that goes on after a comma has several ``parts``."""

    number: int
    source: str
    parts: tuple["TextLine", ...] = ()
    type: ClassVar[str] = "LINE"

    @property
    def is_comment(self) -> bool:
        return self.source.lstrip().startswith(("//", "#"))

    def place(self, start: int, end: int) -> Place:
        """Where a stretch of the line stands in the file, as far as it is on one line there."""
        for part in self.parts:
            if start < len(part.source) or part is self.parts[-1]:
                return Place(part.number, part.source, start, min(end, len(part.source)))
            start, end = start - len(part.source) - 1, end - len(part.source) - 1
        return Place(self.number, self.source, start, end)


class Key(NamedTuple):
    """A tag's key: its English name if it is a known one, whose hand, which translation.

    A ``loose`` key is also an ordinary word, and is free text where its value makes no sense.
    """

    tag: str | None
    typed: str
    owner: str = ""
    lang: str = ""
    loose: bool = False

    @property
    def is_free(self) -> bool:
        return self.tag is None or self.tag in FREE_TAGS


@dataclass(slots=True)
class TagLine:
    """A tag whose value starts at ``source[start]``."""

    number: int
    source: str
    key: Key
    start: int

    @property
    def type(self) -> str:
        return "KEY" if self.key.is_free else str(self.key.tag).upper()

    @property
    def value(self) -> str:
        return self.source[self.start :].rstrip()

    def place(self, start: int = 0, end: int = 0) -> Place:
        """Where a stretch of the line stands, or else the whole line."""
        whole = Place.whole(self.number, self.source)
        return whole._replace(start=start, end=end) if end else whole


@lru_cache(maxsize=256)
def read_key(typed: str) -> Key:
    """What a tag's key means."""
    first, _, owner = typed.partition(" ")
    for tags, loose in ((TAG_OF, False), (LOOSE_TAG_OF, True)):
        if tags.get(fold(first)) == "Hand" and (owner or not loose):
            return Key("Hand", typed, unquote(owner.strip()), loose=loose)
        if (tag := tags.get(fold(typed))) and tag != "Hand":
            return Key(tag, typed, loose=loose)
    base, _, lang = fold(typed).rpartition(".")
    if lang in LANGUAGES and base in TAG_OF:
        return Key(TAG_OF[base], typed, lang=lang)
    return Key(None, typed)


def tag_line(number: int, text: str) -> TagLine | None:
    """The line as a tag, if it has a tag's shape."""
    indent = len(text) - len(text.lstrip())
    if not (found := pattern("KEY").match(text, indent)):
        return None
    key, value = read_key(found[0][:-1].strip()), text[found.end() :].lstrip()
    if key.tag is None and text.startswith("//", found.end()):  # https://…
        return None
    if fold(key.typed) in keywords("deck-or-talon") and not _DECK_SIZE.match(value):
        key = key._replace(tag="Talon")
    return TagLine(number, text, key, len(text) - len(value))


def tie_line(number: int, text: str) -> TagLine | None:
    """A line of just «Ничья» as the tag that it stands for."""
    found = _TIE.match(text)
    return TagLine(number, text, Key("Fool", "Fool"), found.end()) if found else None


def forgotten_colon(text: str) -> str | None:
    """The tag's key that a line starts with, if it does."""
    opening = text.split(maxsplit=2)
    keys = (" ".join(opening[:length]) for length in (2, 1))
    return next((key for key in keys if fold(key) in TAG_OF), None)


def gap_in(text: str) -> tuple[int, int] | None:
    """Where a line says that the story breaks off: alone, or by "and so on" after its moves."""
    found = _GAP.match(text) if len(text) < _LONGEST_WITH_GAP else None
    return found.span(found.lastgroup or 0) if found else None


def comment_text(comment: str) -> str:
    """A comment without the sign that opens it."""
    return comment[1 if comment[0] == "#" else 2 :].strip()
