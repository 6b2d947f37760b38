"""``durak analyse``: the review as a report, as JSON, or written into the record."""

import math

import click

from notation import write
from notation.diagnostics import printable
from notation.writer import SEPARATOR

from ..analysis.analysis import EFFORT, PLAYOUTS, SECONDS, Analysis, analyse
from ..checking import CheckedGame
from .help import Command
from .inputs import Inputs
from .options import game_option, json_option, lang_option, records_argument
from .output import colour, print_document, print_json
from .progress import Progress


def _a_number(ctx: click.Context, _: object, seconds: float) -> float:
    if math.isnan(seconds):
        raise click.BadParameter("nan is not a number of seconds.")
    return seconds


@click.command("analyse", cls=Command)
@records_argument
@click.option("--annotate", is_flag=True, help="Print the record with marks and variations.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    default=SECONDS,
    callback=_a_number,
    show_default=True,
    metavar="S",
    help="Time to spend on each record.",
)
@click.option(
    "--playouts",
    type=click.IntRange(0),
    default=PLAYOUTS,
    show_default=True,
    metavar="N",
    help="Play-outs of a game that breaks off.",
)
@click.option(
    "--effort",
    type=click.IntRange(0),
    default=EFFORT,
    show_default=True,
    metavar="N",
    help="Play-outs for each choice that is not solved; 0 for none.",
)
@click.option("--as", "player", metavar="NAME", help="Judge only this player's moves.")
@click.option("--seed", type=int, default=0, metavar="N", help="Seed of the play-outs.")
@game_option
@json_option
@lang_option
@click.pass_context
def command(
    ctx: click.Context,
    names: tuple[str, ...],
    annotate: bool,
    seconds: float,
    playouts: int,
    effort: int,
    player: str | None,
    seed: int,
    game: int | None,
    as_json: bool,
    lang: str,
) -> None:
    """Judge the moves: find where the game was lost.

    With two players left and no talon, every move is solved exactly, from the end backwards.
    Every earlier move is estimated by play-outs, from what its player could know.
    For a game that breaks off, each player's chance of being the fool is estimated.
    """
    if annotate and as_json:
        raise click.UsageError("--annotate and --json cannot be used together.")

    inputs = Inputs(names, lang, game, to_analyse=True)

    def work(record: CheckedGame) -> Analysis | None:
        if not inputs.is_at_table(player, record.record):
            return None
        with Progress() as progress:
            return analyse(
                record,
                seconds=seconds,
                seed=seed,
                playouts=0 if annotate else playouts,
                effort=effort,
                player=player,
                progress=lambda task: progress.tell(task, lang),
            )

    for count, (source, record, analysis) in enumerate(inputs.results(work, as_json=as_json)):
        if not analysis:
            continue
        if as_json:
            print_json({"file": source.name, "record": record.number, **analysis.to_json()})
        elif annotate:
            asked = ctx.obj["lang"]  # the locale alone does not translate a record
            print_document(SEPARATOR * bool(count) + write(analysis.annotated(), asked))
        else:
            number = f" #{record.number}" if record.number > 1 else ""
            title = printable(record.text("Title", lang) or source.name + number)
            click.echo("\n" * bool(count) + click.style(title, bold=True), color=colour())
            click.echo("\n" + analysis.report(lang), nl=False)
    ctx.exit(inputs.status)
