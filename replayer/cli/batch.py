"""Long work on each game of an archive of any length, from one process or several."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import TypeVar

from notation import Record, RecordError
from notation.reading.sheets import Sheet
from notation.wording import Message

from ..analysis.own_notes import without_own_variations
from ..checking import CheckedGame, Verdict
from ..checking.verdict import in_series
from ..results.seats import find_seat
from ..workers import in_order
from .inputs import GameInFile, Inputs, record_on
from .progress import Progress

T = TypeVar("T")
# The work on a valid game, for the seat of the player named with --as, or None for all.
Work = Callable[[CheckedGame, int | None], T]


def each_game(
    inputs: Inputs, work: Work[T], jobs: int, player: str | None, doing: Callable[[int], Message]
) -> Iterator[tuple[GameInFile, Record, T]]:
    """The work done on each valid game that the player, if one is named, took part in.

    Faults are reported on standard error, and so is progress, as ``doing`` words it.
    """
    answers = in_order(partial(_work_on, work, player), inputs.all_sheets(), jobs)
    sat_out, played = None, False
    with Progress(inputs.lang) as progress, closing(answers):
        for count, ((file, record, result), verdict) in enumerate(in_series(answers), 1):
            found_in = GameInFile.of(file, record, inputs.lang)
            progress.clear()
            inputs.report(found_in, verdict.diagnostics)
            if not verdict.valid:
                inputs.invalid()
            elif result is None:
                sat_out = sat_out or record
            else:
                played = True
                yield found_in, record, result
            progress.tell(doing(count))
    if sat_out and not played:
        inputs.is_at_table(player, sat_out)


def _work_on(
    work: Work[T], player: str | None, task: tuple[str, Sheet]
) -> tuple[tuple[str, Record, T | None], Verdict]:
    file, sheet = task
    game, result = CheckedGame.of(without_own_variations(record_on(sheet))), None
    seat = None if player is None else find_seat(player, game.record)
    if game.valid and (player is None or seat is not None):
        try:
            result = work(game, seat)
        except RecordError as error:
            game = CheckedGame(game.record, error.diagnostics, ())
    return (file, game.record, result), game.verdict
