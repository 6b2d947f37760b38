"""The exact solver of endings, where two players are left and each can tell the other's cards."""

from .costs import cost
from .endings import Outcome, is_ending, obvious_first
from .solver import Solver

__all__ = ["Outcome", "Solver", "cost", "is_ending", "obvious_first"]
