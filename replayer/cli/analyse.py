"""``durak analyse``: the review as a report, as JSON, written into the record, or summed up."""

import math

import click

from notation import Record, write
from notation.diagnostics import printable
from notation.writer import SEPARATOR

from ..analysis.analysis import PLAYOUTS, Analysis, analyse
from ..analysis.judge import EFFORT
from ..checking import CheckedGame
from ..results.seats import find_seat
from .common_options import (
    game_option,
    json_option,
    lang_option,
    processes_option,
    records_argument,
)
from .help import Command
from .inputs import Inputs
from .output import print_document, print_json
from .progress import Progress
from .summary_report import print_summaries, print_summaries_as_json, summarise


def _a_number(ctx: click.Context, _: object, seconds: float | None) -> float | None:
    if seconds is not None and math.isnan(seconds):
        raise click.BadParameter("nan is not a number of seconds.")
    return seconds


@click.command("analyse", cls=Command)
@records_argument
@click.option("--annotate", is_flag=True, help="Print the record with marks and variations.")
@click.option("--summary", is_flag=True, help="Sum up all the games: each player's costly habits.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    callback=_a_number,
    metavar="S",
    help="Time to spend on each record, in place of the fixed amount of work.",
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
@processes_option("With --summary, use N processes.")
@game_option
@json_option
@lang_option
@click.pass_context
def command(
    ctx: click.Context,
    names: tuple[str, ...],
    annotate: bool,
    summary: bool,
    seconds: float | None,
    playouts: int,
    effort: int,
    player: str | None,
    seed: int,
    jobs: int,
    game: int | None,
    as_json: bool,
    lang: str,
) -> None:
    """Judge the moves: where the game was lost, why, and what to play.

    With two players left and at most two cards in the talon, every move is solved.
    Every earlier move is estimated by play-outs, from what its player could know.
    If the record stops with somebody to move, his options are ranked first.
    """
    if annotate and as_json:
        raise click.UsageError("--annotate and --json cannot be used together.")
    if annotate and summary:
        raise click.UsageError("--annotate and --summary cannot be used together.")
    if jobs > 1 and not summary:
        raise click.UsageError("--jobs needs --summary.")

    inputs = Inputs(names, lang, game, to_analyse=True)
    if summary:
        found = summarise(inputs, player, jobs, seed=seed, effort=effort, seconds=seconds)
        if found and as_json:
            print_summaries_as_json(found, lang)
        elif found:
            print_summaries(found, inputs)
        ctx.exit(inputs.status)

    # The records that the player sat out, until one turns up in which he played.
    sat_out: list[Record] = []
    analysed = printed = 0

    def work(checked: CheckedGame) -> Analysis | None:
        if player is not None and find_seat(player, checked.record) is None:
            return None
        with Progress(lang) as progress:
            return analyse(
                checked,
                seconds=seconds,
                seed=seed,
                playouts=0 if annotate else playouts,
                effort=effort,
                player=player,
                progress=progress.tell,
            )

    for source, record, analysis in inputs.results(work, as_json=as_json):
        analysed += bool(analysis)
        if not analysed:
            sat_out.append(record)
        elif annotate:
            # A game that he sat out is printed as it is, so that the output loses none.
            asked = ctx.obj["lang"]  # the locale alone does not translate a record
            for one in (*sat_out, analysis.annotated() if analysis else record):
                print_document((SEPARATOR if printed else "") + write(one, asked))
                printed += 1
            sat_out.clear()
        elif analysis and as_json:
            print_json({"file": source.name, "record": record.number, **analysis.to_json()})
        elif analysis:
            number = f" #{record.number}" if record.number > 1 else ""
            title = printable(record.text("Title", lang) or source.name + number)
            if analysed > 1:
                click.echo()
            click.secho(title, bold=True)
            click.echo("\n" + analysis.report(lang), nl=False)
    if sat_out and not analysed:
        inputs.is_at_table(player, sat_out[0])
    ctx.exit(inputs.status)
