"""``durak replay``"""

import sys

import click

from ..checking import CheckedGame
from ..results.steps import Replay, replay
from .common_options import game_option, json_option, lang_option, records_argument
from .help import Command
from .inputs import Inputs
from .output import fail, print_json
from .progress import Progress
from .wording import words


@click.command("replay", cls=Command)
@records_argument
@click.option("--step", is_flag=True, help="Walk through the game by key.")
@click.option("--as", "player", metavar="NAME", help="Show only what this player knew.")
@click.option("--onlooker", is_flag=True, help="Show only what an onlooker knew.")
@game_option
@lang_option
@json_option
def command(
    names: tuple[str, ...],
    step: bool,
    player: str | None,
    onlooker: bool,
    game: int | None,
    lang: str,
    as_json: bool,
) -> None:
    """Show a game move by move, with hands, table and talon."""
    if step and not sys.stdout.isatty():
        fail(words("replay.no-terminal"), lang)
    inputs = Inputs(names, lang, game)

    def work(checked: CheckedGame) -> Replay:
        with Progress(lang) as progress:
            return replay(checked, progress=progress.tell)

    for n, (source, record, shown) in enumerate(inputs.results(work, as_json=as_json)):
        if not inputs.is_at_table(player, record):
            continue
        eyes = None
        if player is not None or onlooker:
            shown = shown.seen_by(player)
            eyes = words("replay.eyes" if player else "replay.onlooker", name=player).say(lang)
        if as_json:
            print_json({"file": source.name, "record": record.number, **shown.to_json()})
            continue
        from .replay_report import ReplayReport

        report = ReplayReport(shown, lang, eyes)
        if step:
            report.walk()
        else:
            report.print_whole(blank_lines=2 if n else 0)
    sys.exit(inputs.status)
