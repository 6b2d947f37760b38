"""Our notes: what annotation writes into a record, and how it is taken out again.

A note stands in brackets, as ``[%review ??: This loses.]``. Before the colon come the mark that was
put with it and, in a variation that annotation began, a checksum of that variation's moves.

Earlier releases wrote bare sentences. Those are known by their wording, where they stand in both
languages, so the sentences that this module names must stay in the catalogues as they are.
"""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from string import Formatter
from zlib import crc32

from notation import Move, Record
from notation.languages import LANGUAGES
from notation.record import NOTE, Remark
from notation.wording import Message

from ..checking.referee import played_cards
from .judgement import GRAVE
from .wording import words

_WIDTH = 88
_OLD_MARKS = {
    "mistake.win-loss": "??",
    "mistake.win-tie": "?",
    "mistake.tie-loss": "?",
    "note.only-": "!",
}
Comment = tuple[Remark, ...]
# A pattern for one of the old notes, by language.
_Old = dict[str, re.Pattern[str]]


def note(lang: str, sentences: Sequence[Message], *signs: str) -> str:
    text = (
        " ".join(sentence.say(lang) for sentence in sentences).replace("[", "(").replace("]", ")")
    )
    return f"[{' '.join(filter(None, ['%review', *signs]))}: {text}]"


def with_note(comment: Comment, sentences: Sequence[Message], *signs: str) -> Comment:
    """A comment with one more paragraph in each of its languages, or in all if it names none.

    A language of its own would hide the author's words from that language's readers.
    """
    remarks = list(comment)
    named = {remark.lang for remark in comment if not remark.asks} - {None}
    for lang in (lang for lang in LANGUAGES if lang in named or not named):
        text = note(lang, sentences, *signs)
        lines = textwrap.wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
        ends = [at + 1 for at, old in enumerate(remarks) if old.lang == lang and not old.asks]
        end = max(ends, default=len(remarks))
        remarks[end:end] = [Remark(line, lang) for line in (["", *lines] if comment else lines)]
    return tuple(remarks)


def checksum(line: Sequence[Move]) -> str:
    """Four digits that change with the moves of a line."""
    moves = [(move.verb, sorted(map(int, played_cards(move)))) for move in line]
    return f"{crc32(' '.join(f'{verb} {cards}' for verb, cards in moves).encode()) % 10_000:04}"


class OwnNotes:
    """The notes that annotation may have written into this record."""

    def __init__(self, record: Record) -> None:
        names = {name for lang in LANGUAGES for name in record.names(lang)}
        # A player may have been renamed since, as any other part of the record may have changed.
        self.name = "|".join([*map(_loosely, sorted(names)), r"\w+"])
        self.start = self.old(r"{}\s+{}", "note.solved", "stands.")
        self.marked = [(self.old("{}", key), mark) for key, mark in _OLD_MARKS.items()]
        self.guess = self.old(r"(?:{}\s+)?{}", ("reason.", "note.old-reason"), "guess.worse")
        self.holds, self.likelier = self.old("{}", "note.holds-"), self.old("{}", "note.likelier")
        self.question = self.old("{}", "question.")

    def old(self, form: str, *keys: str | tuple[str, ...]) -> _Old:
        """The patterns of a note made of texts whose keys begin so."""

        def any_of(lang: str, start: str | tuple[str, ...]) -> str:
            texts = (text for key, text in words.texts(lang).items() if key.startswith(start))
            return f"(?:{'|'.join(''.join(self.parts(text)) for text in texts)})"

        wholes = {lang: form.format(*(any_of(lang, key) for key in keys)) for lang in LANGUAGES}
        return {lang: re.compile(rf"(?m)(?:^|(?<=[.!?] )){text}") for lang, text in wholes.items()}

    def parts(self, text: str) -> Iterator[str]:
        for literal, field, *_ in Formatter().parse(text):
            yield _loosely(literal)
            if field:
                yield f"«?(?:{self.name})»?" if field == "name" else r"[^.!?]{1,100}?"

    def introduction(self, record: Record) -> Comment:
        return _without_old(_without(record.introduction, NOTE), self.start)

    def removed(self, move: Move) -> Move:
        """The move without our notes, nor the mark, question and variations that came with them."""
        marks, before = _signs(move.comment), _without(move.before, NOTE)
        comment = _without_old(_without(move.comment, NOTE), self.start)
        for old, mark in self.marked:
            if (rest := _without_old(comment, old)) != comment:
                comment, before = rest, _without_old(before, self.question)
                marks.add(mark)
        if (rest := _without_old(comment, self.guess)) != comment:
            found = next(filter(None, map(self.guess["en"].search, _paragraphs(comment))))
            best, chance = map(int, re.findall(r"(\d+)%", found[0])[-2:])
            marks.add("?" if best - chance >= GRAVE else "?!")
        return replace(
            move,
            mark="" if move.mark in marks else move.mark,
            before=before,
            comment=rest,
            variations=self.authors_variations(move),
        )

    def authors_variations(self, move: Move) -> tuple[list[Move], ...]:
        """A variation that annotation began is the author's once he has added words or moves."""
        kept, has_line = [], False
        for first, *rest in move.variations:
            signs, comment = _signs(first.comment), _without(first.comment, NOTE)
            ours = checksum([first, *rest]) in signs
            for old, mark in ((self.holds, "!"), (self.likelier, "")):
                if (left := _without_old(comment, old)) != comment:
                    # Of the old variations only the first that was proved went beyond one move.
                    ours, has_line = not rest or bool(mark and not has_line), True
                    comment, signs = left, {mark}
            mark = "" if first.mark in signs else first.mark
            line = [replace(first, comment=comment, mark=mark), *rest]
            if not ours or any(m.comment or m.before or m.mark or m.variations for m in line):
                kept.append(line)
        return tuple(kept)


def without_own_variations(record: Record) -> Record:
    """Once a record is corrected, the lines that annotation gave it may not even be legal."""
    if not any(move.variations for move in record.moves):
        return record
    notes = OwnNotes(record)
    moves = [replace(move, variations=notes.authors_variations(move)) for move in record.moves]
    return replace(record, moves=moves)


def _signs(remarks: Comment) -> set[str]:
    """The marks and checksums in the notes of a comment."""
    found = (one for text in _paragraphs(remarks) for one in NOTE.finditer(text))
    return {sign for one in found for sign in one["signs"].split()}


def _loosely(text: str) -> str:
    """A pattern for the text, wherever its lines were broken."""
    return r"\s+".join(map(re.escape, re.split(r"\s+", text)))


def _runs(remarks: Comment) -> Iterator[list[Remark]]:
    """The paragraphs of a comment, and the empty lines between them."""
    for _, run in groupby(remarks, lambda remark: (remark.lang, remark.asks, not remark.text)):
        yield list(run)


def _paragraphs(remarks: Comment) -> Iterator[str]:
    return ("\n".join(remark.text for remark in run) for run in _runs(remarks))


def _without_old(remarks: Comment, old: _Old) -> Comment:
    """An old note goes only if it stands in every language."""
    rest = remarks
    for lang, pattern in old.items():
        if (left := _without(rest, pattern, lang)) == rest:
            return remarks
        rest = left
    return rest


def _without(remarks: Comment, pattern: re.Pattern[str], lang: str | None = None) -> Comment:
    """If a whole paragraph goes, so does the empty line before it."""
    kept: list[Remark] = []
    emptied = False
    for run, text in zip(_runs(remarks), _paragraphs(remarks), strict=True):
        rest, found = pattern.subn("", text) if lang in (None, run[0].lang) else (text, 0)
        lines = [line.strip() for line in rest.split("\n") if line.strip()]
        if not found:
            kept += run if run[0].text or kept or not emptied else []
        elif lines:
            kept += [run[0]._replace(text=line) for line in lines]
        else:
            emptied = True
            kept = kept[:-1] if kept and not kept[-1].text else kept
    return tuple(kept)
