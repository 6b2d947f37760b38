"""A stream of lines cut into sheets, in constant memory. A sheet is the text of one record."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ..diagnostics import NOWHERE, Diagnostic, Place, Severity
from ..mistakes.doubtful_text import holds_play, tag_behind_prefix
from ..names import UNSEATED
from ..record import MAX_BYTES
from ..tokens.decoding import DAMAGED, SOFT_BREAK
from ..tokens.lexer import reads_as_play
from ..tokens.text_lines import (
    COMMENT_SIGN,
    PLAIN,
    Key,
    TagLine,
    TextLine,
    forgotten_colon,
    gap_in,
    tag_line,
    tie_line,
)
from ..tokens.values import seated
from ..vocabulary import LAYOUT_TAGS
from ..wording import Message, words
from . import line_kinds

_MOST_DOUBTFUL = 500
_SEPARATOR = re.compile(r"\s*[-–—]{2,}\s*")


@dataclass(slots=True)
class Sheet:
    """The text of one record: the ``tags`` at its head, and the ``body`` of moves and comments.

    The ``Fool`` tag and the tags after a gap are in the body.
    """

    number: int
    tags: list[TagLine] = field(default_factory=list)
    body: list[TextLine | TagLine] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    first: Place = NOWHERE
    size: int = 0
    # Set if no line of dashes, but a tag after a move, began this record.
    abrupt: bool = False

    def tag(self, name: str) -> TagLine | None:
        return next((tag for tag in self.tags if tag.key.tag == name and not tag.key.lang), None)


class _Cutter:
    """Puts each line on its sheet."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.seats = sheet, UNSEATED
        # Whether a tag has been met that is surely one, and the last line of the moves so far.
        self.tagged = False
        self.last_play: TextLine | None = None
        # Lines that were neither known tags nor moves. Garbage has too many to look into each.
        self.doubtful = 0

    def sort(self, number: int, text: str) -> TextLine | TagLine:
        """The line as a tag, or as anything else."""
        tag = tag_line(number, text) if ":" in text else None
        if tag and tag.key.tag == "Discard" and not self.may_be_discard(tag):
            tag.key = Key(None, tag.key.typed)
        if tag and (tag.key.loose or not tag.key.tag):
            if self.doubtful < _MOST_DOUBTFUL and self.is_move(tag):
                tag = None
            else:
                self.doubtful += not tag.key.tag
        return tag or (self.tagged and tie_line(number, text)) or TextLine(number, text)

    def may_be_discard(self, tag: TagLine) -> bool:
        """«Отбой» is also a move. It is a tag only where a position's tags stand, before cards."""
        return not self.is_ended_by(tag) and line_kinds.is_only_cards(tag.value)

    def is_move(self, tag: TagLine) -> bool:
        if tag.key.owner and self.seats.find(tag.key.owner, "gen"):
            # «У Саши:» is his hand wherever a hand may stand, and a claim among the moves.
            return self.is_ended_by(tag)
        return line_kinds.is_move(tag, self.seats, playing=bool(self.last_play))

    def is_ended_by(self, tag: TagLine) -> bool:
        """Whether a tag belongs to the next record."""
        if not self.last_play or tag.key.tag in (None, "Fool"):
            return False
        return not (tag.key.tag in LAYOUT_TAGS and gap_in(self.last_play.source))

    def successor(self, tag: TagLine) -> "_Cutter":
        """The next sheet, with the comments and tags of its own that stand just above this tag."""
        body = self.sheet.body
        start = len(body)
        while start > 1 and line_kinds.may_introduce(body[start - 1], self.seats):
            start -= 1
        joints = list(enumerate(pairwise([*body[start - 1 :], tag]), start))
        at_a_tag = next(at for at, (_, line) in joints if isinstance(line, TagLine))
        at_a_blank = [at for at, (last, line) in joints if line.number > last.number + 1]
        # A comment with a blank line on both sides goes the way that this record's own did.
        introduced = body[0].number == self.sheet.first.line
        cut = min([at_a_tag, *(at_a_blank if introduced else at_a_blank[-1:])])
        following = _Cutter(Sheet(self.sheet.number + 1, abrupt=True))
        for line in body[cut:]:
            following.add(line)
        del body[cut:]
        return following

    def add(self, line: TextLine | TagLine) -> None:
        """Take one more line, or only count it once the record is too long."""
        sheet = self.sheet
        if not sheet.size:
            sheet.first = Place.whole(line.number, line.source)
        sheet.size += 1 + len(line.source.encode())
        if sheet.size > MAX_BYTES:
            if not sheet.diagnostics or sheet.diagnostics[0].code != "limit":
                sheet.diagnostics = [Diagnostic(Place(line.number, "", 0, 0), words("limit.size"))]
        elif isinstance(line, TagLine):
            self.add_tag(line)
        elif line.is_comment:
            sheet.body.append(line)
        elif self.last_play:
            sheet.body.append(line)
            self.last_play = line
        else:
            self.add_text(line)

    def add_play(self, line: TextLine) -> None:
        """The same for a line of moves after the first, as nearly every line is."""
        size = self.sheet.size + 1 + len(line.source.encode())
        if size > MAX_BYTES:
            self.add(line)
        else:
            self.sheet.size, self.last_play = size, line
            self.sheet.body.append(line)

    def add_tag(self, tag: TagLine) -> None:
        in_body = self.last_play or tag.key.tag == "Fool"
        (self.sheet.body if in_body else self.sheet.tags).append(tag)
        if not self.tagged and tag.key.tag and not tag.key.loose:
            self.tagged, self.doubtful = True, 0
        if tag.key.tag == "Players" and not tag.key.lang:
            self.seats = seated(tag)

    def add_text(self, line: TextLine) -> None:
        """Take a line that is no tag or comment, while the moves have not yet begun."""
        self.doubtful += 1
        if not self.tagged:
            self.sheet.body.append(TextLine(line.number, f"// {line.source.strip()}"))
            if self.doubtful >= _MOST_DOUBTFUL:
                return
            if key := forgotten_colon(line.source):
                self.report(line, words("bad-tag.no-colon", key=key))
            elif hidden := tag_behind_prefix(line.source):
                self.report(line, hidden)
            elif reads_as_play(line.source, UNSEATED):
                self.report(line, words("syntax.above-tags"))
        elif self.doubtful >= _MOST_DOUBTFUL:
            self.sheet.body.append(line)
            self.last_play = line
        elif key := line_kinds.key_without_colon(line, self.seats):
            self.report(line, words("bad-tag.no-colon", key=key), "error")
        else:
            self.sheet.body.append(line)
            self.last_play = line if line_kinds.opens_play(line, self.seats) else None

    def report(self, line: TextLine, message: Message, severity: Severity = "warning") -> None:
        place = Place.whole(line.number, line.source)
        self.sheet.diagnostics.append(Diagnostic(place, message, severity))

    def joins(self, number: int, before: str, after: str) -> bool:
        """Whether the soft line break between two texts is only a space."""
        if DAMAGED in before or DAMAGED in after:
            return True
        own = tag_line(number, before)
        seats = seated(own) if own and own.key.tag == "Players" else self.seats
        parted = _SEPARATOR.fullmatch(before) or _SEPARATOR.fullmatch(after) or not before.strip()
        if parted or line_kinds.breaks_line(before, after, seats, playing=bool(self.last_play)):
            return False
        if COMMENT_SIGN.search(before) and holds_play(after, seats):
            self.report(TextLine(number, after), words("syntax.soft-break"))
        return True


def sheets(lines: Iterable[str | Diagnostic]) -> Iterator[Sheet]:
    """The records of a file. A file with nothing in it gives one empty sheet."""
    cutter, number = _Cutter(Sheet(1)), 0
    # A guess at the encoding is repeated on every sheet; a fault waits for the sheet of its line.
    guesses: list[Diagnostic] = []
    faults: list[Diagnostic] = []

    def finished() -> Sheet:
        if not cutter.tagged:  # it is no record, and its first lines show that
            del cutter.sheet.tags[_MOST_DOUBTFUL:], cutter.sheet.body[_MOST_DOUBTFUL:]
        first = Place(cutter.sheet.first.line, "", 0, 0)
        cutter.sheet.diagnostics += [replace(guess, place=first) for guess in guesses]
        return cutter.sheet

    def unbroken(whole: str) -> Iterator[str]:
        text, *rest = whole.split(SOFT_BREAK)
        for part in rest:
            if cutter.joins(number, text, part):
                text += f" {part}"
            else:
                yield text
                text = part
        yield text

    for whole in lines:
        if not isinstance(whole, str):
            (faults if whole.is_error else guesses).append(whole)
            continue
        number += 1
        for text in unbroken(whole) if SOFT_BREAK in whole else (whole,):
            if cutter.last_play and PLAIN.match(text):
                cutter.add_play(TextLine(number, text))
            elif not text.strip():
                if cutter.sheet.size:
                    cutter.sheet.size += len(text) + 1
            elif not _SEPARATOR.fullmatch(text):
                line = cutter.sort(number, text)
                if isinstance(line, TagLine) and cutter.is_ended_by(line):
                    following = cutter.successor(line)
                    yield finished()
                    cutter = following
                cutter.add(line)
            elif cutter.sheet.size:
                yield finished()
                cutter = _Cutter(Sheet(cutter.sheet.number + 1))
        if faults:
            if cutter.sheet.size <= MAX_BYTES:
                cutter.sheet.diagnostics += faults
            faults.clear()
    cutter.sheet.diagnostics += faults
    if cutter.sheet.size or cutter.sheet.number == 1:
        yield finished()
