"""All that an analysis has found."""

from dataclasses import dataclass

from .appraisals import Appraisal
from .decisions import Decision, Verdicts
from .estimates import Estimate
from .review import Review


@dataclass(frozen=True)
class Findings:
    """``positions`` are those of the ``verdicts`` that were asked for."""

    verdicts: Verdicts
    positions: tuple[Decision, ...]
    review: Review
    estimate: Estimate | None

    @property
    def moments(self) -> tuple[Decision | Appraisal, ...]:
        choices: list[Decision | Appraisal] = [*self.review.appraisals, *self.positions]
        mistakes = (choice for choice in choices if choice.mistake)
        return tuple(sorted(mistakes, key=lambda mistake: mistake.loss, reverse=True))
