"""What an earlier annotation wrote into a record, known by its sentences, and taken out again.

So those sentences must stay in the catalogues, or at least be known here, for good.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from string import Formatter

from notation import Move, Record
from notation.languages import LANGUAGES
from notation.record import Remark

from .explaining import estimate_mark
from .wording import words

_MARKS = {"mistake.win-loss": "??", "mistake.win-tie": "?", "mistake.tie-loss": "?"}


class OwnNotes:
    """The sentences that annotation may have written about this record's players."""

    def __init__(self, record: Record) -> None:
        names = {name for lang in LANGUAGES for name in record.names(lang)}
        # A player may have been renamed since, as any other part of the record may have changed.
        self.name = "|".join([*map(_loosely, sorted(names)), r"\w+"])
        self.start = self.sentence(f"{self.any_of('note.solved')}\\s+{self.any_of('stands.')}")
        self.praise = self.sentence(self.any_of("note.only-"))
        self.blame = {self.sentence(self.any_of(key)): mark for key, mark in _MARKS.items()}
        self.guess = self.sentence(f"(?:{self.any_of('reason.')}\\s+)?{self.any_of('guess.worse')}")
        self.better = self.sentence(self.any_of(("note.holds-", "note.likelier")))
        self.question = self.sentence(self.any_of("question."))

    def any_of(self, keys: str | tuple[str, ...]) -> str:
        """A pattern for the texts whose keys begin so, in any language."""
        texts = (
            t for lang in LANGUAGES for k, t in words.texts(lang).items() if k.startswith(keys)
        )
        return f"(?:{'|'.join(''.join(self.parts(text)) for text in texts)})"

    def parts(self, text: str) -> Iterator[str]:
        for literal, field, *_ in Formatter().parse(text):
            yield _loosely(literal)
            if field:
                yield f"«?(?:{self.name})»?" if field == "name" else r"[^.!?]{1,100}?"

    @staticmethod
    def sentence(pattern: str) -> re.Pattern[str]:
        return re.compile(rf"(?:^|(?<=[.!?] )){pattern}", re.MULTILINE)

    def introduction(self, record: Record) -> tuple[Remark, ...]:
        return _without(record.introduction, self.start)

    def removed(self, move: Move) -> Move:
        """The move without these sentences, nor the mark, question and variations that they had."""
        comment, marks = _without(move.comment, self.start), set[str]()
        for pattern, mark in (*self.blame.items(), (self.praise, "!")):
            if (rest := _without(comment, pattern)) != comment:
                comment = rest
                marks.add(mark)
        before = _without(move.before, self.question) if marks else move.before
        for text in _paragraphs(comment):
            if found := self.guess.search(text):
                marks.add(estimate_mark(*map(int, re.findall(r"(\d+)%", found[0])[-2:])))
        return replace(
            move,
            mark="" if move.mark in marks else move.mark,
            before=before,
            comment=_without(comment, self.guess),
            variations=self.authors_variations(move),
        )

    def praises(self, move: Move) -> bool:
        return _without(move.comment, self.praise) != move.comment

    def authors_variations(self, move: Move) -> tuple[list[Move], ...]:
        """A variation that annotation began is the author's once he has written in it."""
        kept = []
        for first, *rest in move.variations:
            comment = _without(first.comment, self.better)
            if comment == first.comment:
                kept.append([first, *rest])
                continue
            mark = "" if first.mark == "!" else first.mark
            line = [replace(first, comment=comment, mark=mark), *rest]
            if any(one.comment or one.before or one.mark or one.variations for one in line):
                kept.append(line)
        return tuple(kept)


def without_own_variations(record: Record) -> Record:
    """Once a record is corrected, the lines that annotation gave it may not even be legal."""
    if not any(move.variations for move in record.moves):
        return record
    notes = OwnNotes(record)
    moves = [replace(move, variations=notes.authors_variations(move)) for move in record.moves]
    return replace(record, moves=moves)


def _loosely(text: str) -> str:
    """A pattern for the text, wherever its lines were broken."""
    return r"\s+".join(map(re.escape, re.split(r"\s+", text)))


def _runs(remarks: tuple[Remark, ...]) -> Iterator[list[Remark]]:
    """The paragraphs of a comment, and the empty lines between them."""
    for _, run in groupby(remarks, lambda remark: (remark.lang, remark.asks, not remark.text)):
        yield list(run)


def _paragraphs(remarks: tuple[Remark, ...]) -> Iterator[str]:
    return ("\n".join(remark.text for remark in run) for run in _runs(remarks))


def _without(remarks: tuple[Remark, ...], sentence: re.Pattern[str]) -> tuple[Remark, ...]:
    """If a whole paragraph goes, so does the empty line before it."""
    kept: list[Remark] = []
    emptied = False
    for run, text in zip(_runs(remarks), _paragraphs(remarks), strict=True):
        rest, found = sentence.subn("", text)
        lines = [line.strip() for line in rest.split("\n") if line.strip()]
        if not found:
            kept += run if run[0].text or kept or not emptied else []
        elif lines:
            kept += [run[0]._replace(text=line) for line in lines]
        else:
            emptied = True
            kept = kept[:-1] if kept and not kept[-1].text else kept
    return tuple(kept)
