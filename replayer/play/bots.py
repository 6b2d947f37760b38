"""The built-in players. A bot is given a ``View`` and a ``Random``, and returns a move."""

from collections.abc import Callable
from random import Random

from notation import Move

from ..rules import Action
from ..solver import cost
from .game import View
from .strong import strong

__all__ = ["Bot", "random", "sensible", "strong"]

Bot = Callable[[View, Random], Move]


def random(view: View, rng: Random) -> Move:
    """Plays any legal move."""
    return rng.choice(view.legal_moves)


def sensible(view: View, rng: Random) -> Move:
    """Sheds cheap cards, beats as cheaply as it can, and saves trumps while the talon lasts."""
    knows = view.knowledge

    # A little noise settles ties, and now and then breaks a circle of forced takes.
    def noisy(action: Action) -> float:
        obvious = cost(knows.table, action, knows.hand)
        return obvious + rng.random() * 0.4 + (3 if rng.random() < 0.02 else 0)

    return view.legal_moves[knows.options.index(min(knows.options, key=noisy))]
