"""A record analysed: exact verdicts on its ending, or an estimate if it stops short of one."""

from collections.abc import Callable
from dataclasses import dataclass, field

from notation import Record
from notation.wording import Message

from ..checking import CheckedGame, checked
from ..deduction.budget import Deadline
from .annotations import annotated
from .decisions import Decision, Verdicts, judge
from .estimates import Estimate, estimate
from .report import report
from .wording import words

SECONDS = 7.0
PLAYOUTS = 500
# Of the time for a game that breaks off, this much is kept for play-outs in case solving fails.
RESERVE = 0.15


@dataclass(frozen=True)
class Analysis:
    """``positions`` are the choices that were solved exactly, in the order of play.

    ``estimate`` is there if the game breaks off at a position that is not wholly solved.
    """

    record: Record
    positions: tuple[Decision, ...]
    estimate: Estimate | None
    _verdicts: Verdicts = field(repr=False, compare=False)
    game: CheckedGame = field(repr=False, compare=False)

    def report(self, lang: str = "en", *, width: int = 80) -> str:
        """The findings as plain text, in lines of about this width."""
        return report(self.game.last, self._verdicts, self.estimate, lang, width)

    def annotated(self) -> Record:
        """The record with the verdicts added as marks, comments, variations and questions."""
        return annotated(self.game, self.positions)

    def to_json(self) -> dict[str, object]:
        return {
            "positions": [position.to_json() for position in self.positions],
            "out_of_time": not self._verdicts.whole,
            "estimate": self.estimate and self.estimate.to_json(),
        }


class _Watch(Deadline):
    """A budget that keeps telling what the time is being spent on."""

    def __init__(self, seconds: float, progress: Callable[[Message], None] | None) -> None:
        super().__init__(seconds)
        self.progress, self.task, self.ticks = progress, words("progress.deals"), 0

    def begin(self, task: Message) -> None:
        self.task = task
        if self.progress:
            self.progress(task)

    def spend(self, steps: int = 1) -> None:
        super().spend()
        self.ticks += 1
        if not self.ticks % 1024:
            self.begin(self.task)


def analyse(
    record: Record | CheckedGame,
    *,
    seconds: float = SECONDS,
    seed: int = 0,
    playouts: int = PLAYOUTS,
    progress: Callable[[Message], None] | None = None,
) -> Analysis:
    """Analyse a record in about so many seconds. Raises ``RecordError`` if it is not valid.

    ``progress`` is called often, with a message whose ``say(lang)`` tells what is being done.
    """
    if not seconds > 0:
        raise ValueError(f"seconds must be above zero, not {seconds}")
    game = checked(record)
    finished = game.finished
    reserve = 0 if finished or not playouts else RESERVE * min(seconds, SECONDS)
    watch = _Watch(seconds - reserve, progress)

    def on_line(line: int | None) -> None:
        watch.begin(words("progress.line" if line else "progress.last", line=line))

    def on_playout(done: int) -> None:
        watch.begin(words("progress.playouts", done=done, count=playouts))

    verdicts, guess = judge(game.last, watch, on_line), None
    if not finished and not any(d.played is None and d.complete for d in verdicts.decisions):
        watch.deadline += reserve
        guess = estimate(game.last, playouts, seed, watch, on_playout) if playouts else None
    return Analysis(game.record, tuple(verdicts.decisions), guess, verdicts, game)
