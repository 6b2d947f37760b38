"""``durak lesson``: a record as a page, or several as a folder of pages with an index."""

import gc
import re
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import click

from notation import Record
from notation.diagnostics import printable

from ..analysis.analysis import Analysis, analyse
from ..checking import CheckedGame
from ..lessons.rendering import entry, index, page
from ..lessons.wording import words
from ..results.filled import picked
from ..results.steps import replay
from .help import Command
from .inputs import Inputs, Source
from .options import game_option, json_option, lang_option, records_argument
from .output import fail, print_document, print_json, warn
from .progress import Progress, busy
from .saving import check_target, write_whole

INDEX, FOLDER = "index.html", "lessons"
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_LONGEST_NAME = 60
_OUR_MARK = b'<body class="durak-page"'


class _Prepared(NamedTuple):
    game: CheckedGame
    analysis: Analysis | None


@click.command("lesson", cls=Command)
@records_argument
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    help=f"The page, or - to print it; for several records, the folder. [default: NAME.html, "
    f"or {FOLDER}/]",
)
@click.option("--open", "browse", is_flag=True, help="Open the result in a browser.")
@click.option(
    "--analyse",
    "--analyze",
    "reviewed",
    is_flag=True,
    help="Add the review: a graph of chances, every option's figure, and the mistakes.",
)
@click.option("--pick", type=int, metavar="SEED", help="Show one deal that fits the record.")
@game_option
@json_option
@lang_option
@click.pass_context
def command(
    ctx: click.Context,
    names: tuple[str, ...],
    output: str | None,
    browse: bool,
    reviewed: bool,
    pick: int | None,
    game: int | None,
    as_json: bool,
    lang: str,
) -> None:
    """Make a lesson: one HTML page that works offline.

    Several records make a folder of pages with an index.
    """
    if output == "-" and (browse or as_json):
        raise click.UsageError("-o - cannot be used with --open or --json.")

    def prepare(game: CheckedGame) -> _Prepared:
        game = game if pick is None else picked(game, pick)
        analysis = _analysis(game, lang) if reviewed else None
        return _Prepared(CheckedGame.of(analysis.annotated()) if analysis else game, analysis)

    inputs = Inputs(names, lang, game, to_analyse=reviewed)
    found = list(inputs.results(prepare, as_json=as_json))
    several = len(names) > 1 or len(inputs.opened) > 1 or bool(inputs.archives and not game)
    if several and output and (output == "-" or output.lower().endswith((".html", ".htm"))):
        fail(words("command.needs-folder", file=output), lang)
    if not found:
        ctx.exit(inputs.status)
    if output == "-":
        source, record, (checked, analysis) = found[0]
        with busy(source.name, record.number, lang), _uncollected():
            html = page(replay(checked), lang, analysis=analysis)
        print_document(html + "\n")
        ctx.exit(inputs.status)

    files = _file_names(found, set() if game else inputs.archives, several)
    if several or not output or output.endswith(("/", "\\")) or Path(output).is_dir():
        folder = Path(output or (FOLDER if several else ""))
        paths = [folder / file for file in (*files, *[INDEX] * several)]
        for path in paths:
            if path.is_file() and not _is_our_page(path):
                fail(words("command.not-ours", file=str(path)), lang)
    else:
        paths = [Path(output)]
    _make_way(paths, inputs.opened, lang)

    entries = []
    for (source, record, (checked, analysis)), path in zip(found, paths, strict=False):
        with busy(source.name, record.number, lang), _uncollected():
            played = replay(checked)
            html = page(played, lang, index=INDEX if several else None, analysis=analysis)
        write_whole(path, html, lang, _is_our_page)
        entries.append(entry(path.name, played, lang))
        if as_json:
            listed = str(paths[-1]) if several else None
            written = {"file": source.name, "record": record.number, "page": str(path)}
            print_json(written | {"index": listed})
        else:
            _tell(path, lang)
    if several:
        write_whole(paths[-1], index(entries, lang), lang, _is_our_page)
        if not as_json:
            _tell(paths[-1], lang)
    if browse and not webbrowser.open(paths[-1].resolve().as_uri()):
        warn(words("command.no-browser", file=str(paths[-1])), lang)
    ctx.exit(inputs.status)


def _analysis(game: CheckedGame, lang: str) -> Analysis:
    with Progress() as progress:
        return analyse(game, playouts=0, progress=lambda task: progress.tell(task, lang))


@contextmanager
def _uncollected() -> Iterator[None]:
    """All that a page is made from lives until it is done, and looking for garbage among the steps
    of a long game would take a quarter of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _tell(path: Path, lang: str) -> None:
    click.echo(printable(words("command.written", file=str(path)).say(lang)))


def _file_names(
    found: list[tuple[Source, Record, _Prepared]], archives: set[str], several: bool
) -> Iterator[str]:
    """A name for each page that any file system takes, and that no other page has."""
    taken = {INDEX} if several else set()
    for source, record, _ in found:
        stem = re.sub(r"[^\w-]+", "-", source.path.stem if source.path else "")
        stem = stem[:_LONGEST_NAME].strip("-") or "lesson"
        if source.name in archives or record.number > 1 or _RESERVED.fullmatch(stem):
            stem += f"-{record.number}"
        name, copy = f"{stem}.html", 1
        while name.casefold() in taken:
            copy += 1
            name = f"{stem}-{copy}.html"
        taken.add(name.casefold())
        yield name


def _make_way(paths: list[Path], read: list[Source], lang: str) -> None:
    """Make the pages' folder, unless one of them would take the place of a record."""
    for path in paths:
        check_target(path, "HTML", read, lang)
    try:
        paths[0].parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        fail(words("command.no-folder", file=str(paths[0].parent), why=error.strerror), lang)


def _is_our_page(path: Path) -> bool:
    return _OUR_MARK in path.read_bytes()
