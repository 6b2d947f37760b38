"""A stream of lines cut into sheets, each the text of one record, in constant memory."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from .diagnostics import NOWHERE, Diagnostic, Place
from .hints import closest
from .parser import Phrase, parse_line, parse_tag, unquote
from .record import MAX_BYTES
from .vocabulary import LANGUAGES, TAG_OF, fold
from .wording import words

_SEPARATOR = re.compile(r"[-–—]{2,}")
_TIE = re.compile(r"\s*(?=ничья[.!]?\s*(?:$|//|#))", re.IGNORECASE)
_ENDING = re.compile(r"\s*(?:[-–—нН][-–—иИ]|$)")
_NUMBERED = re.compile(r"\s*[0-9]+[.)]")
_GLANCE = 300


class Key(NamedTuple):
    """A tag's key: its English name if it is a known one, whose hand, which translation."""

    tag: str | None
    typed: str
    owner: str = ""
    lang: str = ""


class TagLine(NamedTuple):
    """A tag whose value starts at ``source[start]``."""

    line: int
    source: str
    key: Key
    start: int


@dataclass(slots=True)
class Sheet:
    """The lines of one record: its tags, and the comments and moves between them."""

    number: int
    tags: list[TagLine] = field(default_factory=list)
    body: list[tuple[int, str]] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    first: Place = NOWHERE
    size: int = 0
    tagged: bool = False
    playing: bool = False
    # Set if no line of dashes, but a tag after a move, began this record.
    abrupt: bool = False

    def add_tag(self, tag: TagLine) -> None:
        self.tagged |= tag.key.tag is not None
        if self.playing and not tag.key.tag:
            self.refuse(tag.line, tag.source, "bad-tag.after-move", tag.key.typed)
        else:
            self.tags.append(tag)

    def add_text(self, line: int, text: str) -> None:
        """Take a line that is no tag, while the moves have not yet begun."""
        comment = text.lstrip().startswith(("//", "#"))
        if comment or (self.tagged and _NUMBERED.match(text)):
            self.body.append((line, text))
            self.playing = not comment
            return
        key = forgotten_colon(text)
        if not self.tagged:
            self.body.append((line, f"// {text.strip()}"))
            if key or moves_in(text):
                message = words("bad-tag.no-colon" if key else "syntax.above-tags", key=key)
                self.diagnostics.append(Diagnostic(Place.whole(line, text), message, "warning"))
        elif key and not _has_verb(text) and not self.seats(text[:_GLANCE].split()[0]):
            self.refuse(line, text, "bad-tag.no-colon", key)
        else:
            self.body.append((line, text))
            self.playing = any(
                isinstance(phrase, Phrase) and (phrase.verb or phrase.cards)
                for phrase in parse_line(text[:_GLANCE]).phrases
            )

    def refuse(self, line: int, text: str, why: str, key: str) -> None:
        self.diagnostics.append(Diagnostic(Place.whole(line, text), words(why, key=key)))

    def seats(self, name: str) -> bool:
        """Whether this is a player's name, give or take a slip."""
        listed = next((tag for tag in self.tags if tag.key.tag == "Players"), None)
        names = listed.source[listed.start :][:_GLANCE].split(",") if listed else []
        return closest(name, [name.strip() for name in names]) is not None

    def is_move(self, tag: TagLine) -> bool:
        """Whether a line that looks like an unknown tag is a move, as in ``Anna: leads 7♥``."""
        value = tag.source[tag.start :]
        moves = [p for p in parse_line(value[:_GLANCE]).phrases if isinstance(p, Phrase)]
        if moves and moves[0].verb and not moves[0].name:
            return self.playing or self.seats(tag.key.typed) or bool(moves_in(value))
        if any(move.covers or move.verb for move in moves) and moves_in(value):
            return self.seats(tag.key.typed)
        return any(
            isinstance(phrase, Phrase) and phrase.verb and phrase.cards
            for phrase in parse_line(tag.key.typed).phrases
        )


def _has_verb(text: str) -> bool:
    phrases = parse_line(text[:_GLANCE]).phrases
    return not text.count(",") and any(isinstance(p, Phrase) and p.verb for p in phrases)


def moves_in(text: str) -> list[Phrase]:
    """The moves that a text opens with, if it reads as nothing but moves."""
    line = parse_line(text[:_GLANCE])
    moves = [phrase for phrase in line.phrases if isinstance(phrase, Phrase)]
    return moves if not line.faults and all(move.verb or move.cards for move in moves) else []


@lru_cache(maxsize=256)
def read_key(typed: str) -> Key:
    """What a tag's key means."""
    folded = fold(typed)
    if folded in TAG_OF:
        return Key(TAG_OF[folded], typed)
    first, _, owner = typed.partition(" ")
    if TAG_OF.get(fold(first)) == "Hand":
        return Key("Hand", typed, unquote(owner.strip()))
    base, _, lang = folded.rpartition(".")
    if lang in LANGUAGES and base in TAG_OF:
        return Key(TAG_OF[base], typed, lang=lang)
    return Key(None, typed)


def forgotten_colon(text: str) -> str | None:
    """The tag's key that a line starts with, if it does."""
    opening = text[:_GLANCE].split()
    keys = (" ".join(opening[:length]) for length in (2, 1))
    return next((key for key in keys if fold(key) in TAG_OF), None)


def _tag_line(sheet: Sheet, line: int, text: str) -> TagLine | None:
    if ":" in text and text.lstrip()[0].isalpha() and (shape := parse_tag(text)):
        tag = TagLine(line, text, read_key(shape[0]), shape[1])
        address = text.startswith("://", tag.start - 1)
        return tag if tag.key.tag or not (address or sheet.is_move(tag)) else None
    if sheet.tagged and not text.isascii() and (tie := _TIE.match(text)):
        return TagLine(line, text, Key("Fool", "Fool"), tie.end())
    return None


def sheets(lines: Iterable[str | Diagnostic]) -> Iterator[Sheet]:
    """The records of a file. A file with nothing in it gives one empty sheet."""
    sheet = Sheet(1)
    waiting: list[Diagnostic] = []
    line = 0
    for text in lines:
        if not isinstance(text, str):
            waiting.append(text)
            continue
        line += 1
        # The common case first: one more line of moves, far from the limit.
        if sheet.playing and not waiting and ":" not in text and not _ENDING.match(text):
            size = sheet.size + 1 + len(text.encode())
            if size <= MAX_BYTES:
                sheet.size = size
                sheet.body.append((line, text))
                continue
        bare = text.strip()
        if not bare:
            sheet.size += bool(sheet.size) * (len(text) + 1)
            continue
        parted = bare[0] in "-–—" and _SEPARATOR.fullmatch(bare)
        overflowing = sheet.size > MAX_BYTES
        tag = (
            None if parted or (overflowing and not sheet.playing) else _tag_line(sheet, line, text)
        )
        if sheet.size and (parted or (tag and sheet.playing and tag.key.tag not in (None, "Fool"))):
            yield sheet
            sheet = Sheet(sheet.number + 1, abrupt=not parted)
        if parted:
            continue
        if not sheet.size:
            sheet.first = Place.whole(line, text)
        sheet.size += 1 + (len(text) if text.isascii() else len(text.encode(errors="replace")))
        if sheet.size > MAX_BYTES:
            if not sheet.diagnostics or sheet.diagnostics[0].code != "limit":
                sheet.diagnostics = [Diagnostic(Place(line, "", 0, 0), words("limit.size"))]
            waiting.clear()
            continue
        if waiting:
            sheet.diagnostics += waiting
            waiting.clear()
        if tag:
            sheet.add_tag(tag)
        elif sheet.playing:
            sheet.body.append((line, text))
        else:
            sheet.add_text(line, text)
    sheet.diagnostics += waiting
    if sheet.size or sheet.number == 1:
        yield sheet
