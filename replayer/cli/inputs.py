"""From the names on a command line to checked records."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

from notation import Record, RecordError
from notation.hints import closest
from notation.reader import cut, read_sheet
from notation.sheets import Sheet
from notation.wording import Message

from ..bundled import games
from ..checking import CheckedGame, check_all, checked
from .output import INVALID, UNUSABLE, print_json, show, warn
from .wording import words

T = TypeVar("T")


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


class Inputs:
    """The records that a command was given, and the exit ``status`` that they have earned."""

    def __init__(self, names: Iterable[str], lang: str, game: int | None = None) -> None:
        self.names, self.lang, self.game = names, lang, game
        self.status = 0

    def complain(self, message: Message) -> None:
        warn(message, self.lang)
        self.status = UNUSABLE

    def invalid(self) -> None:
        self.status = max(self.status, INVALID)

    def sources(self) -> Iterator[Source]:
        for name in self.names:
            try:
                yield from self.find(name)
            except OSError as error:
                self.complain(words("file.unreadable", file=name, why=error.strerror))

    def find(self, name: str) -> list[Source]:
        path = Path(name)
        if name == "-":
            return [Source(name, None)]
        if name and path.is_dir():
            found = sorted(file for file in path.rglob("*.durak") if not file.is_dir())
            if found or name not in games():
                if not found:
                    self.complain(words("file.empty-folder", file=name))
                return [Source(str(file), file) for file in found]
        elif name and path.exists():
            return [Source(name, path)]
        bundled = games()
        if chosen := [game for game in bundled if name in (game, *game.split("/"))]:
            return [Source(game, bundled[game], bundled=True) for game in chosen]
        meant = closest(name, [*bundled, *map(str, Path().glob("*.durak"))])
        self.complain(words("file.misspelt" if meant else "file.missing", file=name, meant=meant))
        return []

    def whole(self, source: Source) -> bytes | None:
        """All of a file at once, or None if it cannot be read."""
        try:
            with source.open() as stream:
                return stream.read()
        except OSError as error:
            self.complain(words("file.unreadable", file=source.name, why=error.strerror))
            return None

    def sheets(self, source: Source) -> Iterator[Sheet]:
        """The text of each record of a file that ``--game`` lets through."""
        count = 0
        try:
            with source.open() as stream:
                for sheet in cut(stream):
                    count = sheet.number
                    if self.game in (None, count):
                        yield sheet
                    if self.game == count:
                        return
        except OSError as error:
            self.complain(words("file.unreadable", file=source.name, why=error.strerror))
            return
        if self.game:
            self.complain(words("file.no-such-game", file=source.name, n=self.game, count=count))

    def results(
        self, work: Callable[[CheckedGame], T], *, as_json: bool = False
    ) -> Iterator[tuple[Source, Record, T]]:
        """The work done on each valid record. An invalid one is reported as ``check`` would."""
        for source in self.sources():
            for game in check_all(map(read_sheet, self.sheets(source))):
                try:
                    result = work(checked(game))
                except RecordError as error:
                    self.invalid()
                    failed = CheckedGame(game.record, error.diagnostics, ()).verdict
                    if as_json:
                        print_json({"file": source.name, **failed.to_json(self.lang)})
                    else:
                        show(failed.diagnostics, source.name, self.lang)
                else:
                    show(game.diagnostics, source.name, self.lang)
                    yield source, game.record, result
