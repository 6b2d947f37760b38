"""Weights: how much each clue speaks for each thing that there is to choose.

The choices are the ways of reading a mention; that its card is a ``trump``; that somebody is the
``attacker`` or the ``defender`` who makes its move; and that he is a ``player``.
``weights.toml`` is fitted to stories by logistic regression, so weights add up to log-odds.
"""

import tomllib
from functools import lru_cache
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
_WEIGHTS: dict[str, dict[str, float]] = tomllib.loads(WEIGHTS_FILE.read_text("utf-8"))


@lru_cache(maxsize=1024)
def weight(clues: tuple[str, ...], choice: str) -> float:
    """How much these clues together speak for a choice."""
    return sum(_WEIGHTS[clue].get(choice, 0) for clue in clues if clue in _WEIGHTS)
