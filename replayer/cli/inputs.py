"""From the names on a command line to checked records."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

import click

from notation import Diagnostic, Record, RecordError
from notation.diagnostics import printable
from notation.mistakes.hints import closest, unknown_player
from notation.reader import cut, read_sheet
from notation.reading.sheets import Sheet
from notation.wording import Message

from ..bundled import games
from ..checking import CheckedGame, check_all
from ..results.seats import find_seat
from .output import print_json, show, warn
from .process import INVALID, UNUSABLE
from .progress import busy
from .wording import words

T = TypeVar("T")
_UNREAD = ("syntax", "missing-tag")


class Source(NamedTuple):
    """A file of records under the name that the user knows it by. No path is standard input."""

    name: str
    path: Path | None
    bundled: bool = False
    data: bytes | None = None

    def open(self) -> AbstractContextManager[IO[bytes]]:
        if self.data is not None:
            return io.BytesIO(self.data)
        return self.path.open("rb") if self.path else nullcontext(sys.stdin.buffer)

    def is_file(self, path: Path) -> bool:
        """Whether it is read from that very file, by any name or as standard input."""
        try:
            own = self.path.stat() if self.path else os.fstat(sys.stdin.fileno())
            return os.path.samestat(own, path.stat())
        except OSError:
            return False


class GameInFile(NamedTuple):
    """Where a game is found: its file and its number there, with the title to know it by."""

    file: str
    record: int
    title: str | None

    @classmethod
    def of(cls, file: str, record: Record, lang: str) -> "GameInFile":
        return cls(file, record.number, record.text("Title", lang))

    def label(self, lang: str) -> str:
        """The game as a person would look for it in an archive."""
        key = "archive.titled" if self.title else "archive.game"
        return printable(words(key, file=self.file, n=self.record, title=self.title).say(lang))

    def to_json(self) -> dict[str, object]:
        return {"file": self.file, "record": self.record}


def is_guess(found: Diagnostic) -> bool:
    """Whether this is the reader's notice that it had to guess a file's encoding."""
    return found.code == "encoding" and not found.is_error


def record_on(sheet: Sheet) -> Record:
    """The record on a sheet. If it is a story, its faults give way to a word on the draft."""
    record = read_sheet(sheet)
    if not any(each.is_error and each.code in _UNREAD for each in record.diagnostics):
        return record
    from ..drafts.prose import as_story, looks_told

    lines = [line.source for line in (*sheet.tags, *sheet.body)]
    if not (sheet.tag("Game") and sheet.tag("Players")):  # text above the tags became comments
        lines = [line.removeprefix("// ") for line in lines]
    return as_story(record) if looks_told("\n".join(lines)) else record


class Inputs:
    """The records that a command was given, and the exit ``status`` that they have earned.

    With ``to_analyse``, the variations of an earlier analysis are dropped before the check.
    """

    def __init__(
        self, names: Iterable[str], lang: str, game: int | None = None, *, to_analyse: bool = False
    ) -> None:
        self.names, self.lang, self.game, self.to_analyse = names, lang, game, to_analyse
        self.status = 0
        # Of the files opened so far: all, those with several records, those of a guessed encoding.
        self.opened: list[Source] = []
        self.archives: set[str] = set()
        self.guessed: set[str] = set()

    def complain(self, message: Message) -> None:
        warn(message, self.lang)
        self.status = UNUSABLE

    def unreadable(self, file: str, error: OSError) -> None:
        self.complain(words("file.unreadable", file=file, why=error.strerror))

    def invalid(self) -> None:
        self.status = max(self.status, INVALID)

    def is_at_table(self, player: str | None, record: Record) -> bool:
        """Whether the name given with ``--as``, if any, is a player's. Complains if it is not."""
        if player is None or find_seat(player, record) is not None:
            return True
        error, hint = unknown_player(player, record.names(self.lang))
        self.complain(words("replay.unknown", error=error, hint=hint))
        return False

    def sources(self) -> Iterator[Source]:
        for name in self.names:
            try:
                yield from self.find(name)
            except OSError as error:
                self.unreadable(name, error)

    def find(self, name: str) -> list[Source]:
        path = Path(name)
        if name == "-":
            return [Source(name, None)]
        if name and path.is_dir():
            if found := sorted(self.search(path)):
                return [Source(str(file), file) for file in found]
            if name not in games():
                self.complain(words("file.empty-folder", file=name))
                return []
        elif name and path.exists():
            return [Source(name, path)]
        bundled = games()
        if chosen := [game for game in bundled if name in (game, *game.split("/"))]:
            return [Source(game, bundled[game], bundled=True) for game in chosen]
        meant = closest(name, [*bundled, *map(str, Path().glob("*.durak"))])
        self.complain(words("file.misspelt" if meant else "file.missing", file=name, meant=meant))
        return []

    def search(self, top: Path) -> Iterator[Path]:
        """The records in a folder and below it. A folder that cannot be listed is complained of."""
        for folder, _, files in os.walk(top, onerror=lambda e: self.unreadable(e.filename, e)):
            yield from (Path(folder, file) for file in files if file.lower().endswith(".durak"))

    def whole(self, source: Source) -> bytes | None:
        """All of a file at once, or None if it cannot be read."""
        try:
            with source.open() as stream:
                return stream.read()
        except OSError as error:
            self.unreadable(source.name, error)
            return None

    def sheets(self, source: Source) -> Iterator[Sheet]:
        """The text of each record of a file that ``--game`` lets through."""
        count = 0
        try:
            with source.open() as stream:
                self.opened.append(source._replace(data=None))
                sheets = cut(stream)
                if len(first := list(islice(sheets, 2))) > 1:
                    self.archives.add(source.name)
                for sheet in chain(first, sheets):
                    count = sheet.number
                    if self.game in (None, count):
                        yield sheet
                    if self.game == count:
                        return
        except OSError as error:
            self.unreadable(source.name, error)
            return
        if self.game:
            self.complain(words("file.no-such-game", file=source.name, n=self.game, count=count))

    def all_sheets(self) -> Iterator[tuple[str, Sheet]]:
        """The same for every file, each with that file's name."""
        return ((source.name, sheet) for source in self.sources() for sheet in self.sheets(source))

    def name_of(self, game: GameInFile) -> Message | str:
        """A game's file, with its number there unless it is the only one."""
        numbered = words("archive.game", file=game.file, n=game.record)
        return numbered if game.file in self.archives else game.file

    def report(
        self, found_in: GameInFile, diagnostics: Sequence[Diagnostic], *, err: bool = True
    ) -> None:
        """Show a record's faults. A guess at the encoding comes first, and once for a file."""
        file = found_in.file
        if file not in self.guessed and (guesses := list(filter(is_guess, diagnostics))):
            self.guessed.add(file)
            show(guesses, file, self.lang, err=err)
        faults = [found for found in diagnostics if not is_guess(found)]
        if faults and file in self.archives:
            click.echo(f"{found_in.label(self.lang)}:", err=err)
        show(faults, file, self.lang, err=err)

    def games(self, source: Source) -> Iterator[CheckedGame]:
        records = map(record_on, self.sheets(source))
        if self.to_analyse:
            from ..analysis.own_notes import without_own_variations

            records = map(without_own_variations, records)
        return check_all(records)

    def report_on(self, source: Source, game: CheckedGame) -> None:
        """Show a checked game's faults on standard error, and note it if it is invalid."""
        self.report(GameInFile.of(source.name, game.record, self.lang), game.diagnostics)
        if not game.valid:
            self.invalid()

    def results(
        self, work: Callable[[CheckedGame], T], *, as_json: bool = False
    ) -> Iterator[tuple[Source, Record, T]]:
        """The work done on each valid record. An invalid one is reported as ``check`` would."""
        for source in self.sources():
            for game in self.games(source):
                if game.valid:
                    self.report_on(source, game)
                    try:
                        with busy(source.name, game.record.number, self.lang):
                            result = work(game)
                    except RecordError as error:
                        game = CheckedGame(game.record, error.diagnostics, ())
                    else:
                        yield source, game.record, result
                        continue
                if as_json:
                    self.invalid()
                    print_json({"file": source.name, **game.verdict.to_json(self.lang)})
                else:
                    self.report_on(source, game)
