"""Long work on each game of an archive of any length, from one process or several."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple, TypeVar

from notation import Record, RecordError
from notation.reader import read_sheet
from notation.reading.sheets import Sheet
from notation.wording import Message

from ..analysis.own_notes import without_own_variations
from ..checking import CheckedGame, Verdict
from ..results.seats import seat_of
from ..workers import in_order
from .inputs import Inputs
from .progress import Progress
from .wording import words

T = TypeVar("T")
# The work on a valid game, for the seat of the player named with --as, or None for all.
Work = Callable[[CheckedGame, int | None], T]


class Origin(NamedTuple):
    """A game's file and its number there. It is ``alone`` if the file holds no other."""

    file: str
    record: int
    alone: bool

    @property
    def name(self) -> Message | str:
        return self.file if self.alone else words("archive.game", file=self.file, n=self.record)


def each_game(
    inputs: Inputs, work: Work[T], jobs: int, player: str | None, doing: Callable[[int], Message]
) -> Iterator[tuple[Origin, Record, T]]:
    """The work done on each valid game that the player, if one is named, took part in.

    Faults are reported on standard error, and so is progress, as ``doing`` words it.
    """
    sheets = (
        (source.name, sheet) for source in inputs.sources() for sheet in inputs.sheets(source)
    )
    answers = in_order(partial(_work_on, work, player), sheets, jobs)
    sat_out, played = None, False
    with Progress() as progress, closing(answers):
        for count, (file, record, verdict, result) in enumerate(answers, 1):
            progress.clear()
            inputs.report(
                file, record.number, record.text("Title", inputs.lang), verdict.diagnostics
            )
            if not verdict.valid:
                inputs.invalid()
            elif result is None:
                sat_out = sat_out or record
            else:
                played = True
                yield Origin(file, record.number, file not in inputs.archives), record, result
            progress.tell(doing(count), inputs.lang)
    if sat_out and not played:
        inputs.is_at_table(player, sat_out)


def _work_on(
    work: Work[T], player: str | None, task: tuple[str, Sheet]
) -> tuple[str, Record, Verdict, T | None]:
    file, sheet = task
    game, result = CheckedGame.of(without_own_variations(read_sheet(sheet))), None
    if game.valid and (player is None or plays_in(player, game.record)):
        try:
            result = work(game, None if player is None else seat_of(player, game.record))
        except RecordError as error:
            game = CheckedGame(game.record, error.diagnostics, ())
    return file, game.record, game.verdict, result


def plays_in(player: str, record: Record) -> bool:
    try:
        seat_of(player, record)
    except ValueError:
        return False
    return True
