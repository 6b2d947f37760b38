"""Play-outs: games finished very fast by simple players, to see how a move tends to turn out.

For speed they move the cards by themselves, and a property test holds them to ``rules``.
"""

from .deals import PackedDeal, reshuffles
from .playout import FOOL, Playout, Round
from .policy import CAREFUL, COUNTING, THRIFTY, Policy
from .trial import Tally, Trial, playout

__all__ = [
    "CAREFUL",
    "COUNTING",
    "FOOL",
    "THRIFTY",
    "PackedDeal",
    "Playout",
    "Policy",
    "Round",
    "Tally",
    "Trial",
    "playout",
    "reshuffles",
]
