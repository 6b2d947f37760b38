"""The exact solver of endings, where two players are left and each can tell the other's cards."""

from .costs import cost
from .endings import LAST_DRAWS, Outcome, is_ending, obvious_first, rival
from .solver import Solver, is_decided

__all__ = [
    "LAST_DRAWS",
    "Outcome",
    "Solver",
    "cost",
    "is_decided",
    "is_ending",
    "obvious_first",
    "rival",
]
