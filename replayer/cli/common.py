"""What the commands share: options, finding records, reporting faults, writing files."""

import errno
import io
import locale
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, NamedTuple, NoReturn, TypeVar

import click

from notation import Diagnostic, Record, RecordError
from notation.diagnostics import printable
from notation.hints import closest
from notation.reader import cut, read_sheet
from notation.sheets import Sheet
from notation.wording import Catalogue, Message

from ..bundled import games
from ..checking.verdict import Verdict, check

T = TypeVar("T")
words = Catalogue(Path(__file__).parent)
INVALID, UNUSABLE = 1, 2
_COLOURS = {"error": "red", "warning": "yellow", "notice": "cyan"}


def asked_language(ctx: click.Context, _: object, lang: str | None) -> str | None:
    """The ``--lang`` given after the command, or before it."""
    return lang or ctx.find_root().params.get("lang")


def locale_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "ru" if name.lower().startswith("ru") else "en"


lang_option = click.option(
    "--lang",
    type=click.Choice(["en", "ru"]),
    callback=lambda *given: asked_language(*given) or locale_language(),
    help="Language of the output; by default, the locale's.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print a JSON line per record.")
game_option = click.option(
    "--game", type=click.IntRange(1), metavar="N", help="Use only the Nth record of a file."
)
records_argument = click.argument("names", metavar="RECORD...", nargs=-1, required=True)


def colour() -> bool | None:
    """What to pass to ``click.echo``: colour on a terminal only, and never under NO_COLOR."""
    return False if os.environ.get("NO_COLOR") else None


def warn(message: Message, lang: str) -> None:
    click.echo(printable(f"durak: {message.say(lang)}"), err=True)


def fail(message: Message, lang: str) -> NoReturn:
    warn(message, lang)
    sys.exit(UNUSABLE)


def show(diagnostics: Iterable[Diagnostic], file: str, lang: str, *, err: bool = True) -> None:
    for found in diagnostics:
        heading, *rest = found.show(file, lang).split("\n")
        tint = _COLOURS[found.severity]
        rest = [click.style(s, tint) if re.fullmatch(r" +\| +\^+", s) else s for s in rest]
        lines = [click.style(heading, tint, bold=True), *rest, ""]
        click.echo("\n".join(lines), err=err, color=colour())


def print_json(fields: Mapping[str, object]) -> None:
    import json

    line = json.dumps(fields, ensure_ascii=False)
    escaped = re.sub("[\x7f-\x9f\u2028\u2029\ud800-\udfff]", lambda m: json.dumps(m[0])[1:-1], line)
    click.echo(escaped)


def write_whole(path: Path, text: str, lang: str) -> None:
    """Replace a file at one stroke, or leave it as it was."""
    target = path.resolve()
    draft = target.with_name(f".durak-{os.getpid()}.tmp")
    try:
        if target.exists() and not target.is_file() and not target.is_dir():
            path.write_text(text, encoding="utf-8")
            return
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        try:
            with draft.open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        fail(words("file.unwritable", file=str(path), why=error.strerror), lang)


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
        self, work: Callable[[Record], T], *, as_json: bool = False
    ) -> Iterator[tuple[Source, Record, T]]:
        """The work done on each valid record. An invalid one is reported as ``check`` would."""
        for source in self.sources():
            previous: Verdict | None = None
            for record in map(read_sheet, self.sheets(source)):
                previous = verdict = check(record).after(previous)
                try:
                    if not verdict.valid:
                        raise RecordError(verdict.diagnostics)
                    result = work(record)
                except RecordError as error:
                    self.invalid()
                    failed = Verdict(record.number, False, None, error.diagnostics)
                    if as_json:
                        print_json({"file": source.name, **failed.to_json(self.lang)})
                    else:
                        show(failed.diagnostics, source.name, self.lang)
                else:
                    show(verdict.diagnostics, source.name, self.lang)
                    yield source, record, result
