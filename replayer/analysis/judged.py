"""What an exact verdict and an estimate have in common."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from notation import Move

from ..rules import Action
from .choices import Choice


@dataclass(frozen=True)
class Judged:
    """A choice of the ``player``, made on that ``line`` of the record and in that ``turn``.

    ``index`` is the move's place in the main line once that is spelt out. A pass or a last take
    that is not ``written`` has the place of the move after it.
    """

    line: int | None
    player: str
    turn: int | None = field(kw_only=True)
    index: int = field(kw_only=True)
    # For the rest of this package: the choice under one deal.
    _choice: Choice = field(kw_only=True, repr=False, compare=False)

    @property
    def written(self) -> bool:
        return self._choice.written

    @property
    def part(self) -> int:
        """How many cards of the written move were laid before this one."""
        return len(self._choice.earlier)


def line_of(choice: Choice, moves: Sequence[Move]) -> int | None:
    return moves[choice.at + choice.written - 1].place.line if choice.played else None


def turn_of(choice: Choice, moves: Sequence[Move]) -> int | None:
    numbers = (move.number for move in reversed(moves[: choice.at + choice.written]))
    return next(filter(None, numbers), None)


def code(action: Action) -> str:
    """An action as JSON has it: ``leads 7s 7h``, ``beats 7h/Jh``."""
    under = "".join(f"{card.code}/" for card in action.targets)
    return " ".join([action.verb.value, *(under + card.code for card in action.cards)])
