"""The review: an estimate of every choice that the solver has not reached."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from notation.vocabulary import PLAYS

from ..checking import Stretch
from ..deduction.budget import OutOfBudget
from .appraisals import Appraisal
from .dilemmas import Dilemma, dilemmas
from .watch import Watch
from .weighing import Weighing
from .wording import words

# While a mistake is in doubt: how many times the effort to go up to, and with how many rivals.
_CLOSER_LOOKS = ((2, 4), (4, 3), (8, 2), (12, 1))
# Whether a choice is to be reviewed.
Wanted = Callable[[Stretch, Dilemma], bool]


@dataclass
class Review:
    """``unjudged`` counts the choices with too much open, and ``unreached`` those left for want
    of time. If it is ``hurried``, some of the others got fewer play-outs than were due."""

    appraisals: list[Appraisal] = field(default_factory=list)
    unjudged: int = 0
    unreached: int = 0
    hurried: bool = False


def review(
    stretches: tuple[Stretch, ...], wanted: Wanted, effort: int, seed: int, watch: Watch
) -> Review:
    """Every choice gets a quick look before any gets more, so that little time still covers all."""
    found, work = Review(hurried=True), list[tuple[Stretch, Weighing]]()
    for stretch in (stretch for stretch in stretches if stretch.moves):
        watch.begin(words("progress.deals"))
        try:
            faced = [one for one in dilemmas(stretch, Random(seed), watch) if wanted(stretch, one)]
        except OutOfBudget:
            found.unreached += sum(move.verb in (None, *PLAYS) for move in stretch.moves)
            continue
        found.unjudged += sum(dilemma.too_open for dilemma in faced)
        work += [(stretch, _weighing(one, seed)) for one in faced if not one.too_open]
    looked_at = 0
    with suppress(OutOfBudget):
        for weighing in _telling("progress.review", [weighing for _, weighing in work], watch):
            weighing.play_up_to(effort // 4, watch)
            looked_at += 1
        _deepen([weighing for _, weighing in work], effort, watch)
        found.hurried = False
    found.unreached += len(work) - looked_at
    found.appraisals = [Appraisal._of(one, stretch) for stretch, one in work[:looked_at]]
    return found


def _weighing(dilemma: Dilemma, seed: int) -> Weighing:
    """Each choice has dice of its own, so that its figures depend on nothing else in the record."""
    return Weighing(dilemma, Random(f"{seed} {dilemma.hand} {dilemma.table}"))


def _deepen(weighings: list[Weighing], effort: int, watch: Watch) -> None:
    for weighing in _telling("progress.deeper", weighings, watch):
        weighing.play_up_to(effort, watch)
    for times, rivals in _CLOSER_LOOKS:
        weighings = [weighing for weighing in weighings if weighing.in_doubt]
        weighings.sort(key=lambda one: one.lead(one.played, one.rival))
        for weighing in _telling("progress.doubt", weighings, watch):
            weighing.narrow(rivals)
            weighing.play_up_to(times * effort, watch)


def _telling(task: str, weighings: list[Weighing], watch: Watch) -> Iterator[Weighing]:
    for done, weighing in enumerate(weighings, 1):
        watch.begin(words(task, done=done, count=len(weighings)))
        yield weighing
