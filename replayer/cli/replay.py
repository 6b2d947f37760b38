"""``durak replay``"""

import sys
from typing import TYPE_CHECKING

import click

from ..checking import CheckedGame
from ..results.steps import Replay, replay
from .common_options import game_option, json_option, lang_option, records_argument
from .help import Command
from .inputs import Inputs
from .output import fail, print_json
from .progress import Progress
from .wording import words

if TYPE_CHECKING:
    from .replay_report import ReplayReport

# Windows sends a special key after \xe0, or after \x00 from the number pad and some consoles.
_BACK = ("\x1b[D", "\x1bOD", "\xe0K", "\x00K", "\x7f", "\b", "b", "и")
_FIRST = ("\x1b[H", "\x1bOH", "\x1b[1~", "\xe0G", "\x00G")
_LAST = ("\x1b[F", "\x1bOF", "\x1b[4~", "\xe0O", "\x00O")
_QUIT = ("q", "й", "\x1b")


def _walk(report: "ReplayReport") -> None:
    from .terminal import console, write

    screen, index, last = console(), 0, len(report.replay.steps)
    while index <= last:
        screen.clear()
        write(screen, report.page(index))
        try:
            key = click.getchar()
        except EOFError:
            return
        if key in _QUIT:
            return
        following = max(index - 1, 0) if key in _BACK else index + 1
        index = 0 if key in _FIRST else last if key in _LAST else following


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
        from .terminal import console, write

        report, screen = ReplayReport(shown, lang, eyes), console()
        if step:
            _walk(report)
        else:
            screen.line(2 if n else 0)
            for part in report.whole():
                write(screen, part)
    sys.exit(inputs.status)
