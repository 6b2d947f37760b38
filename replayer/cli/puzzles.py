"""``durak puzzles``"""

import sys
from pathlib import Path

import click

from notation import write
from notation.writer import SEPARATOR

from ..coaching.puzzles import DrawnPuzzle, puzzles_of
from ..coaching.wording import place, words
from .batch import each_game
from .common_options import game_option, jobs_option, lang_option, output_option, records_argument
from .help import Command
from .inputs import Inputs
from .output import fail, print_document, print_json, say
from .process import UNUSABLE
from .saving import printing_to
from .wording import words as cli_words


@click.command("puzzles", cls=Command)
@records_argument
@click.option("--as", "player", metavar="NAME", help="Give only those that this player got wrong.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON line per puzzle.")
@output_option
@jobs_option
@game_option
@lang_option
@click.pass_obj
def command(
    asked: dict[str, str | None],
    names: tuple[str, ...],
    player: str | None,
    as_json: bool,
    output: Path | None,
    jobs: int,
    game: int | None,
    lang: str,
) -> None:
    """Draw puzzles from the endings of games.

    Prints each ending in which exactly one move wins, and not the obvious one, as a record that
    "durak lesson" turns into a puzzle. Its Difficulty goes by how many wrong moves there are along
    the winning line: up to 4 is easy, and 8 or more is hard.
    """
    inputs, seen, games = Inputs(names, lang, game), set[str](), 0
    searched = each_game(
        inputs, puzzles_of, jobs, player, lambda n: words("puzzle.progress", count=n)
    )
    with printing_to(output, lang, read=inputs.opened):
        for found_in, record, puzzles in searched:
            games += 1
            for puzzle in (puzzle for puzzle in puzzles if puzzle.key not in seen):
                source = place(inputs.name_of(found_in), puzzle.turn, puzzle.line)
                text = write(puzzle.credited(source, asked.get("lang") or record.lang))
                if as_json:
                    print_json(found_in.to_json() | _fields(puzzle) | {"text": text})
                else:
                    print_document(SEPARATOR + text if seen else text)
                seen.add(puzzle.key)
        if games:
            total = words("puzzle.found" if seen else "puzzle.none", count=len(seen), games=games)
            say(total, lang, err=True)
        if output and inputs.status == UNUSABLE:
            fail(cli_words("file.not-written", file=str(output)), lang)
        if output and not seen:
            sys.exit(inputs.status)  # an empty file is no record, so none is written
    sys.exit(inputs.status)


def _fields(puzzle: DrawnPuzzle) -> dict[str, object]:
    return {
        "turn": puzzle.turn,
        "line": puzzle.line,
        "player": puzzle.record.players[0],
        "solution": puzzle.record.moves[0].code,
        "missed": puzzle.missed,
        "difficulty": puzzle.difficulty,
        "traps": puzzle.traps,
    }
