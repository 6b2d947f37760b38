"""``durak fmt``"""

import sys
from collections.abc import Callable, Iterator

import click

from notation import RecordError, write
from notation.diagnostics import printable
from notation.reader import read_sheet
from notation.writer import SEPARATOR

from ..checking import CheckedGame, check_all
from ..results.filled import filled, picked
from ..results.forms import long_form, short_form
from .inputs import Inputs, Source
from .options import asked_language, game_option, locale_language, records_argument
from .output import fail, show
from .saving import write_whole
from .wording import words


def _formatted(
    inputs: Inputs, source: Source, layout: Callable[[CheckedGame], str]
) -> Iterator[str | None]:
    """Each record's canonical text; None for one that cannot be written without loss."""
    for game in check_all(map(read_sheet, inputs.sheets(source))):
        show(game.diagnostics, source.name, inputs.lang)
        if not game.valid:
            inputs.invalid()
        try:
            yield layout(game)
        except RecordError as error:
            show(error.diagnostics if game.valid else (), source.name, inputs.lang)
            inputs.invalid()
            yield None


def _print(texts: Iterator[str | None]) -> None:
    for number, text in enumerate(filter(None, texts)):
        safe = printable(text) if sys.stdout.isatty() else text
        sys.stdout.write(SEPARATOR * bool(number) + safe)
    sys.stdout.flush()


def _settle(
    inputs: Inputs, source: Source, layout: Callable[[CheckedGame], str], rewrite: bool
) -> None:
    """Compare a file with its canonical form, and replace it with that if asked to."""

    def tell(key: str) -> None:
        click.echo(printable(words(key, file=source.name).say(inputs.lang)), err=True)

    if rewrite and (source.bundled or not source.path):
        inputs.complain(words("fmt.not-a-file", file=source.name))
        return
    if (data := inputs.whole(source)) is not None:
        texts = list(_formatted(inputs, source._replace(data=data), layout))
        canonical = SEPARATOR.join(filter(None, texts))
        if None in texts:
            tell("fmt.untouched" if rewrite else "fmt.differs")
        elif canonical.encode() != data and rewrite and source.path:
            write_whole(source.path, canonical, inputs.lang)
            tell("fmt.written")
        elif canonical.encode() != data:
            inputs.invalid()
            tell("fmt.differs")


@click.command("fmt")
@records_argument
@click.option("--write", "rewrite", is_flag=True, help="Rewrite the files in place.")
@click.option("--check", "compare", is_flag=True, help="Only fail if a file is not canonical.")
@click.option(
    "--lang",
    type=click.Choice(["en", "ru"]),
    callback=asked_language,
    help="Translate keywords and cards; by default a record keeps its language.",
)
@click.option(
    "--suits",
    type=click.Choice(["symbols", "letters"]),
    default="symbols",
    help="Write 7♥ (the default) or 7h.",
)
@click.option(
    "--form",
    type=click.Choice(["long", "short"]),
    help="Write moves with verbs, or as 7♥/J♥; by default, as they are.",
)
@click.option("--fill", is_flag=True, help="Write in the cards that can be deduced.")
@click.option("--pick", type=int, metavar="SEED", help="With --fill, write in one fitting deal.")
@game_option
def command(
    names: tuple[str, ...],
    rewrite: bool,
    compare: bool,
    lang: str | None,
    suits: str,
    form: str | None,
    fill: bool,
    pick: int | None,
    game: int | None,
) -> None:
    """Print records in the one canonical layout."""
    inputs = Inputs(names, lang or locale_language(), game)
    misuses = {
        "write-or-check": rewrite and compare,
        "whole-file": game and (rewrite or compare),
        "pick-needs-fill": pick is not None and not fill,
    }
    for misuse in filter(misuses.get, misuses):
        fail(words(f"fmt.{misuse}"), inputs.lang)

    def layout(game: CheckedGame) -> str:
        if fill:
            game = CheckedGame.of(filled(game)) if pick is None else picked(game, pick)
        record = game.record
        if form:
            record = long_form(game) if form == "long" else short_form(game)
        return write(record, lang, letters=suits == "letters")

    if rewrite or compare:
        for source in inputs.sources():
            _settle(inputs, source, layout, rewrite)
    else:
        _print(text for source in inputs.sources() for text in _formatted(inputs, source, layout))
    sys.exit(inputs.status)
