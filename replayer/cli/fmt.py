"""``durak fmt``"""

import io
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from notation import RecordError, write
from notation.writer import SEPARATOR

from ..checking import CheckedGame
from ..results.filled import filled, picked
from ..results.forms import long_form, short_form
from .common_options import (
    game_option,
    language_option,
    locale_language,
    output_option,
    records_argument,
)
from .help import Command
from .inputs import Inputs, Source
from .output import fail, print_document, say, warn
from .process import UNUSABLE
from .progress import Progress
from .saving import printing_to, write_whole
from .wording import words

Layout = Callable[[CheckedGame], str]


def _formatted(inputs: Inputs, source: Source, layout: Layout) -> Iterator[str | None]:
    """Each record's canonical text; None for one that cannot be written without loss."""
    with Progress(inputs.lang) as progress:
        for game in inputs.games(source):
            try:
                text = layout(game)
            except RecordError as error:
                text = None
                if game.valid:
                    game = CheckedGame(game.record, game.diagnostics + error.diagnostics, ())
            if game.diagnostics or sys.stdout.isatty():
                progress.clear()
            inputs.report_on(source, game)
            yield text
            progress.tell(words("check.progress", count=game.record.number))


def _diff(name: str, old: bytes, new: bytes) -> str:
    """The change, as ``patch -p0`` takes it."""
    from difflib import unified_diff

    before, after = (io.StringIO(data.decode(errors="replace")).readlines() for data in (old, new))
    lines = unified_diff(before, after, name, name)
    return "".join(s if s.endswith("\n") else f"{s}\n\\ No newline at end of file\n" for s in lines)


def _compare(inputs: Inputs, source: Source, layout: Layout, *, rewrite: bool, diff: bool) -> None:
    """Compare a file with its canonical form, and replace it with that if asked to."""

    def tell(key: str) -> None:
        say(words(key, file=source.name), inputs.lang, err=True)

    if rewrite and (source.bundled or not source.path):
        inputs.complain(words("fmt.not-a-file", file=source.name))
        return
    if (data := inputs.whole(source)) is None:
        return
    texts = list(_formatted(inputs, source._replace(data=data), layout))
    text = SEPARATOR.join(filter(None, texts))
    if None in texts:
        tell("fmt.untouched" if rewrite else "fmt.differs")
    elif data in (text.encode(), text.replace("\n", "\r\n").encode()):
        return  # Git and editors on Windows put its newlines back, however often they are changed
    elif rewrite and source.path:
        guessed = source.name in inputs.guessed
        write_whole(source.path, text, inputs.lang, is_own=lambda _: not guessed)
        tell("fmt.guessed" if guessed else "fmt.written")
    else:
        inputs.invalid()
        if diff:
            print_document(_diff(source.name, data, text.encode()))
        else:
            tell("fmt.differs")


def _print(inputs: Inputs, layout: Layout, output: Path | None) -> None:
    """Print the records. A file is written only if it would lack none of them."""
    with printing_to(output, inputs.lang, read=inputs.opened):
        separator, whole = "", True
        for source in inputs.sources():
            for text in _formatted(inputs, source, layout):
                if text is None:
                    whole = False
                else:
                    print_document(separator + text)
                    separator = SEPARATOR
        if output and (not whole or inputs.status == UNUSABLE):
            warn(words("file.not-written", file=str(output)), inputs.lang)
            sys.exit(inputs.status)


@click.command("fmt", cls=Command)
@records_argument
@click.option("--write", "rewrite", is_flag=True, help="Rewrite the files in place.")
@click.option("--check", "compare", is_flag=True, help="Only fail if a file is not canonical.")
@click.option("--diff", is_flag=True, help="As --check, and print what would change.")
@language_option("Translate keywords and cards; by default a record keeps its language.")
@click.option(
    "--suits",
    type=click.Choice(["symbols", "letters"]),
    default="symbols",
    help="Write 7♥ (the default) or 7h.",
)
@click.option(
    "--form",
    type=click.Choice(["long", "short", "words"]),
    help="Write moves with verbs, as 7♥/J♥, or all in words; by default, as they are.",
)
@click.option("--fill", is_flag=True, help="Write in the cards that can be deduced.")
@click.option("--pick", type=int, metavar="SEED", help="With --fill, write in one fitting deal.")
@output_option
@game_option
def command(
    names: tuple[str, ...],
    rewrite: bool,
    compare: bool,
    diff: bool,
    lang: str | None,
    suits: str,
    form: str | None,
    fill: bool,
    pick: int | None,
    output: Path | None,
    game: int | None,
) -> None:
    """Print records in the one canonical layout."""
    inputs = Inputs(names, lang or locale_language(), game)
    misuses = {
        "write-or-check": rewrite and (compare or diff),
        "whole-file": game and (rewrite or compare or diff),
        "output-alone": output and (rewrite or compare or diff),
        "pick-needs-fill": pick is not None and not fill,
    }
    for misuse, made in misuses.items():
        if made:
            fail(words(f"fmt.{misuse}"), inputs.lang)

    def layout(game: CheckedGame) -> str:
        if fill:
            game = CheckedGame.of(filled(game)) if pick is None else picked(game, pick)
        record = game.record
        if form:
            record = short_form(game) if form == "short" else long_form(game)
        return write(record, lang, letters=suits == "letters", words=form == "words")

    if rewrite or compare or diff:
        for source in inputs.sources():
            _compare(inputs, source, layout, rewrite=rewrite, diff=diff)
    else:
        _print(inputs, layout, output)
    sys.exit(inputs.status)
