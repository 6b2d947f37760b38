"""``durak diagram``"""

import re
import sys
from itertools import islice
from pathlib import Path

import click

from ..checking import CheckedGame
from ..lessons.diagram import diagram
from ..lessons.diagram.drawing import words
from .common_options import game_option, lang_option, output_option
from .help import Command
from .inputs import Inputs
from .output import fail, print_document
from .saving import check_target, write_whole

_OUR_OPENING = re.compile(rb'<svg xmlns=[^>\n]* role="img" font-family=[^>\n]*>\s*<title>')


@click.command("diagram", cls=Command)
@click.argument("name", metavar="RECORD")
@click.option("--turn", type=click.IntRange(1), metavar="N", help="The position before turn N.")
@click.option("--as", "player", metavar="NAME", help="Show only what this player knew.")
@click.option("--pick", type=int, metavar="SEED", help="Show one deal that fits the record.")
@output_option
@game_option
@lang_option
def command(
    name: str,
    turn: int | None,
    player: str | None,
    pick: int | None,
    output: Path | None,
    game: int | None,
    lang: str,
) -> None:
    """Draw the deal, or a later position, as an SVG picture."""

    def draw(record: CheckedGame) -> str:
        return diagram(record, turn, player=player, pick=pick, lang=lang)

    inputs = Inputs([name], lang, game)
    try:
        drawn = list(islice(inputs.results(draw), 2))
    except ValueError as error:
        fail(words("error.refused", why=str(error)), lang)
    if inputs.status:
        sys.exit(inputs.status)
    if len(drawn) > 1:
        fail(words("error.several", file=name), lang)
    _, _, picture = drawn[0]
    if output:
        check_target(output, "SVG", inputs.opened, lang)
        write_whole(output, picture, lang, _is_our_picture)
    else:
        print_document(picture)


def _is_our_picture(path: Path) -> bool:
    """Whether it is a diagram that no editor has saved: each rewrites the opening tag."""
    return bool(_OUR_OPENING.match(path.read_bytes()))
