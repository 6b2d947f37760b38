"""Play-outs: games finished very fast by simple players, to see how a move tends to turn out.

For speed they move the cards by themselves, and a property test holds them to ``rules``.
"""

from collections.abc import Sequence

from ..rules import Action, Table
from ..rules.bouts import Bouts
from ..rules.pile import Pile
from .bout_playout import BoutPlayout
from .packed_deal import PackedDeal, reshuffles
from .pile_playout import PilePlayout
from .playout import FOOL, Playout, Round
from .policy import CAREFUL, COUNTING, THRIFTY, Policy
from .tally import Tally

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
    "playout",
    "reshuffles",
]


def playout(table: Table, moves: Sequence[Action] = (), seen: int = 0) -> Playout:
    """The play-out of this table's game. ``seen`` are the cards that all saw go into a hand."""
    if isinstance(table, Bouts):
        return BoutPlayout(table, moves, seen)
    assert isinstance(table, Pile)
    return PilePlayout(table, moves, seen)
