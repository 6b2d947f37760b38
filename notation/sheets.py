"""A stream of lines cut into sheets, in constant memory. A sheet is the text of one record.

Lines are only sorted here: into the tags at the head, and the body of moves and comments.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from .decoding import SOFT_BREAK
from .diagnostics import NOWHERE, Diagnostic, Place, Severity
from .doubts import holds_play
from .hints import closest
from .lexer import names_card, play_tokens, reads_as_play
from .lines import Line, TagLine, forgotten_colon, gap_in, tag_line, tie_line
from .names import UNSEATED, Seats, seats_of
from .parser import VERBS
from .record import MAX_BYTES
from .values import LONGEST_VALUE, last_value, parted, plain_name, values
from .vocabulary import LAYOUT_TAGS, fold, keywords
from .wording import words

_SEPARATOR = re.compile(r"\s*[-–—]{2,}\s*")
_NUMBERED = re.compile(r"\s*[0-9]+[.)]")
_COMMENT = re.compile(r"\s*(?://|#)")
_GLANCE = 300


@dataclass(slots=True)
class Sheet:
    """The lines of one record. The ``Fool`` tag and the tags after a gap are in its body."""

    number: int
    tags: list[TagLine] = field(default_factory=list)
    body: list[Line | TagLine] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    first: Place = NOWHERE
    size: int = 0
    tagged: bool = False
    playing: bool = False
    # Set if no line of dashes, but a tag after a move, began this record.
    abrupt: bool = False

    def tag(self, name: str) -> TagLine | None:
        return next((tag for tag in self.tags if tag.key.tag == name and not tag.key.lang), None)

    def seats(self) -> Seats:
        """The players, of whom "and" parts the last two unless the record names them as one."""
        listed = self.tag("Players")
        if not listed or len(listed.value) > LONGEST_VALUE:
            return UNSEATED
        typed = [value for value in values(listed.source, listed.start) if value.type == "VALUE"]
        if last := last_value(typed):
            parts = parted(last)
            if parts != [last] and not (len(typed) > 1 and parts[1:] and self._uses(last.value)):
                typed[-1:] = parts
        return seats_of(tuple(map(plain_name, typed))) if len(typed) > 1 else UNSEATED

    def _uses(self, name: str) -> bool:
        # In "leads at Dina and Gleb adds" the two names only happen to meet.
        aimed = "".join(f"(?<!\\b{word} )" for word in keywords("at"))
        used = re.compile(rf"{aimed}(?<!\w){re.escape(fold(name))}(?!\w)")
        tags = [tag for tag in self.tags if tag.key.tag != "Players" and not tag.key.is_free]
        return any(used.search(fold(_COMMENT.split(line.source)[0])) for line in tags + self.body)

    def sort(self, number: int, text: str) -> Line | TagLine:
        """The line as a tag, or as anything else."""
        tag = tag_line(number, text) if ":" in text else None
        if tag and (tag.key.loose or not tag.key.tag) and self._is_play(tag):
            tag = None
        return tag or (self.tagged and tie_line(number, text)) or Line(number, text)

    def _is_play(self, tag: TagLine) -> bool:
        """Whether a colon in a line is only punctuation, as in ``Anna: leads 7♥``."""
        seats = self.seats()
        if tag.key.tag == "Hand" and seats.find(tag.key.owner, "gen"):
            return self.playing and not self._after_gap()
        key = play_tokens(tag.key.typed, seats) if seats.names else []
        value = play_tokens(tag.value[:_GLANCE], seats)
        kinds = {token.type for token in key}
        by_player = [token.type for token in key] == ["NAME"] or closest(tag.key.typed, seats.names)
        if tag.key.tag and not by_player:
            return "NAME" in kinds and any(map(names_card, key))
        if self.playing:
            return bool(by_player or kinds & {"NAME", "CARD", *VERBS})
        if by_player and value and value[0].type in VERBS:
            return not value[1:] or any(map(names_card, value)) or reads_as_play(tag.value, seats)
        if by_player or not kinds & VERBS:
            moves = any(token.type in (*VERBS, "_SLASH") for token in value)
            return bool(by_player or "CARD" in kinds) and moves and reads_as_play(tag.value, seats)
        return "CARD" in kinds or ("NAME" in kinds and any(map(names_card, (*key, *value))))

    def _after_gap(self) -> bool:
        told = (line for line in reversed(self.body) if isinstance(line, Line))
        last = next((line for line in told if not _COMMENT.match(line.source)), None)
        return bool(last and gap_in(last.source))

    def is_ended_by(self, tag: TagLine) -> bool:
        """Whether a tag belongs to the next record."""
        if not self.playing or tag.key.tag in (None, "Fool"):
            return False
        return not (tag.key.tag in LAYOUT_TAGS and self._after_gap())

    def successor(self, tag: TagLine) -> "Sheet":
        """The next sheet, with the comments and tags of its own that stand just above this tag."""
        start = len(self.body)
        while start and self._may_introduce(self.body[start - 1]):
            start -= 1
        lines = [*self.body[start - 1 :], tag]
        # A comment with a blank line on both sides goes the way that this record's own did.
        blanks = [at for at, (a, b) in enumerate(pairwise(lines)) if b.number > a.number + 1]
        introduced = self.body[0].number == self.first.line
        opening = [at for at, line in enumerate(lines[1:]) if isinstance(line, TagLine)]
        cut = start + min(opening[0], *(blanks if introduced else blanks[-1:]), len(lines))
        sheet = Sheet(self.number + 1, abrupt=True)
        for line in self.body[cut:]:
            sheet.add(line)
        del self.body[cut:]
        return sheet

    def _may_introduce(self, line: Line | TagLine) -> bool:
        if isinstance(line, TagLine):
            return line.key.tag is None
        if _COMMENT.match(line.source):
            return True
        words_only = {token.type for token in play_tokens(line.source[:_GLANCE], self.seats())}
        return "WORD" in words_only and not words_only & {"NAME", "CARD", *VERBS}

    def add(self, line: Line | TagLine) -> None:
        """Take one more line, or only count it once the record is too long."""
        if not self.size:
            self.first = Place.whole(line.number, line.source)
        self.size += 1 + len(line.source.encode())
        if self.size > MAX_BYTES:
            if not self.diagnostics or self.diagnostics[0].code != "limit":
                self.diagnostics = [Diagnostic(Place(line.number, "", 0, 0), words("limit.size"))]
            self.playing = True
        elif self.playing:
            self.body.append(line)
        elif isinstance(line, TagLine):
            self.tagged |= line.key.tag is not None and not line.key.loose
            (self.body if line.key.tag == "Fool" else self.tags).append(line)
        else:
            self._add_before_play(line)

    def _add_before_play(self, line: Line) -> None:
        text = line.source[:_GLANCE]
        if _COMMENT.match(text):
            self.body.append(line)
        elif self.tagged and _NUMBERED.match(text):
            self.playing = True
            self.body.append(line)
        elif not self.tagged:
            self.body.append(Line(line.number, f"// {line.source.strip()}"))
            if key := forgotten_colon(text):
                self.report(line, "bad-tag.no-colon", "warning", key=key)
            elif reads_as_play(text, UNSEATED):
                self.report(line, "syntax.above-tags", "warning")
        else:
            seats, key = self.seats(), forgotten_colon(text)
            tokens = play_tokens(text, seats)
            verbs = any(token.type in VERBS for token in tokens)
            if key and (not verbs or "," in text) and not closest(text.split()[0], seats.names):
                self.report(line, "bad-tag.no-colon", "error", key=key)
            else:
                self.playing = verbs or any(map(names_card, tokens)) or bool(gap_in(text))
                self.body.append(line)

    def report(self, line: Line, why: str, severity: Severity, **values: object) -> None:
        place = Place.whole(line.number, line.source)
        self.diagnostics.append(Diagnostic(place, words(why, **values), severity))

    def unbroken(self, number: int, text: str) -> Iterator[str]:
        """The lines that soft breaks part. Before anything that is no line, a break is a space."""
        line, *rest = text.split(SOFT_BREAK)
        for part in rest:
            tag = tag_line(number, part)
            whole = _COMMENT.match(part) or _SEPARATOR.fullmatch(part) or gap_in(part)
            if whole or (tag and (tag.key.tag or not self.playing)) or not line.strip():
                yield line
                line = part
                continue
            seats = self.seats() if not (own := tag_line(number, line)) else UNSEATED
            if reads_as_play(part, seats) and (own or _COMMENT.search(line) or len(rest) > 1):
                yield line
                line = part
                continue
            if _COMMENT.search(line) and holds_play(part, seats):
                self.report(Line(number, part), "syntax.soft-break", "warning")
            line += f" {part}"
        yield line


def sheets(lines: Iterable[str | Diagnostic]) -> Iterator[Sheet]:
    """The records of a file. A file with nothing in it gives one empty sheet."""
    guesses: list[Diagnostic] = []
    faults: list[Diagnostic] = []
    sheet, number = Sheet(1), 0

    def finished() -> Sheet:
        first = Place(sheet.first.line, "", 0, 0)
        sheet.diagnostics += [replace(guess, place=first) for guess in guesses]
        return sheet

    for whole in lines:
        if not isinstance(whole, str):
            (faults if whole.is_error else guesses).append(whole)
            continue
        number += 1
        soft = SOFT_BREAK in whole and len(whole) <= MAX_BYTES
        for text in sheet.unbroken(number, whole) if soft else (whole,):
            if not text.strip():
                sheet.size += bool(sheet.size) * (len(text) + 1)
            elif _SEPARATOR.fullmatch(text):
                if sheet.size:
                    yield finished()
                    sheet = Sheet(sheet.number + 1)
            else:
                line = sheet.sort(number, text)
                if isinstance(line, TagLine) and sheet.is_ended_by(line):
                    following = sheet.successor(line)
                    yield finished()
                    sheet = following
                    line = sheet.sort(number, text)
                sheet.add(line)
        if faults:
            sheet.diagnostics += faults if sheet.size <= MAX_BYTES else ()
            faults.clear()
    sheet.diagnostics += faults
    if sheet.size or sheet.number == 1:
        yield finished()
