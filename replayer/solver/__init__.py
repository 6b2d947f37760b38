"""The exact solver of endings, where two players are left and each can tell the other's cards."""

from .obvious_moves import cost, obvious_first
from .solver import Solver, is_decided
from .two_player_endings import LAST_DRAWS, Outcome, is_ending, pass_as_close, rival

__all__ = [
    "LAST_DRAWS",
    "Outcome",
    "Solver",
    "cost",
    "is_decided",
    "is_ending",
    "obvious_first",
    "pass_as_close",
    "rival",
]
