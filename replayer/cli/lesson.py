"""``durak lesson``: a record as a page, or several as a folder of pages or as a handout."""

import gc
import re
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import click

from notation import Record

from ..analysis.analysis import Analysis, analyse
from ..checking import CheckedGame
from ..lessons.rendering import entry, handout, index, page
from ..lessons.wording import words
from ..results.filled import picked
from ..results.steps import replay
from .common_options import game_option, json_option, lang_option, records_argument
from .help import Command
from .inputs import Inputs, Source
from .output import fail, print_document, print_json, say, warn
from .progress import Progress, busy
from .saving import check_target, write_whole

INDEX, FOLDER, HANDOUT = "index.html", "lessons", "handout.html"
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_LONGEST_NAME = 60
_OUR_MARK = b'<body class="durak-page"'


class _Prepared(NamedTuple):
    """A game ready to be shown: annotated, if it has an analysis."""

    game: CheckedGame
    analysis: Analysis | None


_Found = list[tuple[Source, Record, _Prepared]]
# The HTML of each file to write, with the records that it holds.
_Documents = Iterator[tuple[str, _Found]]


@click.command("lesson", cls=Command)
@records_argument
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    help=f"The page, or - to print it; for several records, the folder. [default: NAME.html, "
    f"or {FOLDER}/]",
)
@click.option(
    "--handout",
    "as_handout",
    is_flag=True,
    help=f"Put all in one document to print, with the answers at the end. [default: {HANDOUT}]",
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
    as_handout: bool,
    browse: bool,
    reviewed: bool,
    pick: int | None,
    game: int | None,
    as_json: bool,
    lang: str,
) -> None:
    """Make a lesson: one HTML page that works offline.

    Several records make a folder of pages with an index, or with --handout one document.
    """
    if output == "-" and (browse or as_json):
        raise click.UsageError("-o - cannot be used with --open or --json.")
    if output and output.lower().endswith(".pdf"):
        fail(words("command.no-pdf", file=output, page=f"{output[:-4]}.html"), lang)

    def prepare(game: CheckedGame) -> _Prepared:
        game = game if pick is None else picked(game, pick)
        if not reviewed:
            return _Prepared(game, None)
        with Progress(lang) as progress:
            analysis = analyse(game, playouts=0, progress=progress.tell)
        return _Prepared(CheckedGame.of(analysis.annotated()), analysis)

    inputs = Inputs(names, lang, game, to_analyse=reviewed)
    found = list(inputs.results(prepare, as_json=as_json))
    several = len(names) > 1 or len(inputs.opened) > 1 or bool(inputs.archives and not game)
    indexed = several and not as_handout
    if indexed and output and (output == "-" or output.lower().endswith((".html", ".htm"))):
        fail(words("command.needs-folder", file=output), lang)
    if not found:
        ctx.exit(inputs.status)

    numbered = set() if game else inputs.archives
    files = [HANDOUT] if as_handout else list(_file_names(found, numbered, indexed))
    documents = _handout(found, lang) if as_handout else _pages(found, files, indexed, lang)
    if output == "-":
        print_document(next(documents)[0] + "\n")
        ctx.exit(inputs.status)

    paths = _paths(files, output, indexed, lang)
    _make_way(paths, inputs.opened, lang)
    listed = str(paths[-1]) if indexed else None
    for path, (html, holding) in zip(paths, documents, strict=True):
        write_whole(path, html, lang, _is_our_page)
        if not as_json:
            say(words("command.written", file=str(path)), lang)
            continue
        for source, record, _ in holding:
            written = {"file": source.name, "record": record.number, "page": str(path)}
            print_json(written | {"index": listed})
    if browse and not webbrowser.open(paths[-1].resolve().as_uri()):
        warn(words("command.no-browser", file=str(paths[-1])), lang)
    ctx.exit(inputs.status)


def _pages(found: _Found, files: list[str], indexed: bool, lang: str) -> _Documents:
    """A page for each record, and last their index."""
    entries = []
    for one, file in zip(found, files, strict=True):
        source, record, (checked, analysis) = one
        with busy(source.name, record.number, lang), _uncollected():
            played = replay(checked)
            html = page(played, lang, index=INDEX if indexed else None, analysis=analysis)
        entries.append(entry(file, played, lang))
        yield html, [one]
    if indexed:
        yield index(entries, lang), []


def _handout(found: _Found, lang: str) -> _Documents:
    games = []
    for source, record, (checked, analysis) in found:
        with busy(source.name, record.number, lang):
            games.append((replay(checked), analysis))
    yield handout(games, lang), found


def _paths(files: list[str], output: str | None, indexed: bool, lang: str) -> list[Path]:
    """Where the files go. A name that the user did not choose never replaces a file of his."""
    if output and not (indexed or output.endswith(("/", "\\")) or Path(output).is_dir()):
        return [Path(output)]
    folder = Path(output or (FOLDER if indexed else ""))
    paths = [folder / file for file in ([*files, INDEX] if indexed else files)]
    for path in paths:
        if path.is_file() and not _is_our_page(path):
            fail(words("command.not-ours", file=str(path)), lang)
    return paths


@contextmanager
def _uncollected() -> Iterator[None]:
    """All that a page is made from lives until it is done, and looking for garbage among the steps
    of a long game would take a quarter of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _file_names(found: _Found, archives: set[str], indexed: bool) -> Iterator[str]:
    """A name for each page that any file system takes, and that no other page has."""
    taken = {INDEX} if indexed else set()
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
