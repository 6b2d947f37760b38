"""What each pick is worth, as the solver proves it or the review estimates it."""

from typing import NamedTuple

from notation.wording import Message

from ..results.steps import Step
from ..rules import Position
from ..solver import Outcome, Solver, is_ending
from .picks import Pick, whole_moves
from .wording import words


class Worth(NamedTuple):
    """``chance`` is the mover's of not ending as the fool, and a tie counts half.

    A pick is ``worse`` if the best one clearly beats it. The ``reasons`` name no other move, since
    they are shown while the question is open.
    """

    chance: float
    exact: bool
    worse: bool
    reasons: tuple[Message, ...]


def ending_at(step: Step) -> Position | None:
    """The position after a step, if the solver could take it: an ending with every card known."""
    table, hands = step.state, step.sight.held
    known = all(hand.bit_count() == size for hand, size in zip(hands, table.sizes, strict=True))
    if known and not table.over and is_ending(table) and all(card.known for card in step.table):
        return Position(table, hands)
    return None


def proved(solver: Solver, ending: Position, seat: int) -> dict[Pick, Worth]:
    """Raises ``OutOfBudget`` if the ending is too large."""
    outcomes = {
        pick: solver.outcome(ending.after(move), seat)
        for pick, move in whole_moves(ending.table, seat, ending.hands[seat]).items()
    }
    best = max(outcomes.values())
    return {
        pick: Worth((outcome + 1) / 2, True, outcome < best, (_verdict(outcome, best),))
        for pick, outcome in outcomes.items()
    }


def _verdict(outcome: Outcome, best: Outcome) -> Message:
    return words("worth.all-lose" if best is Outcome.LOSS else f"worth.{outcome}")
