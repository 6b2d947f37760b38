"""Several moves tried on the same deals, and how far their scores can be told apart."""

from collections.abc import Iterable, Sequence
from math import sqrt
from operator import sub

from ..rules import Action, Table
from ..rules.bouts import Bouts
from ..rules.pile import Pile
from .bouts import BoutPlayout
from .deals import PackedDeal
from .pile import PilePlayout
from .playout import Playout
from .policy import Policy


def playout(table: Table, moves: Sequence[Action] = (), seen: int = 0) -> Playout:
    """The play-out of this table's game. ``seen`` are the cards that all saw go into a hand."""
    if isinstance(table, Bouts):
        return BoutPlayout(table, moves, seen)
    assert isinstance(table, Pile)
    return PilePlayout(table, moves, seen)


class Trial:
    """One player's moves at one table."""

    def __init__(self, table: Table, moves: Iterable[Action], seen: int) -> None:
        self.playouts = {move: playout(table, [move], seen) for move in moves}

    def score(self, move: Action, deal: PackedDeal, policies: Sequence[Policy]) -> float:
        """What the move brings its player if the cards lie so, and all play on so."""
        return self.playouts[move].play(deal, policies)[move.seat]


class Tally(list[float]):
    """A move's score on each deal. Tallies are compared on the deals that both were tried on."""

    @property
    def mean(self) -> float:
        return sum(self) / len(self)

    def lead_over(self, other: "Tally") -> tuple[float, float]:
        """How much more it scores than another, and the standard error of that.

        One deal that tells them wholly apart is counted in, so that few deals never seem sure.
        """
        gaps = list(map(sub, self, other))
        lead = sum(gaps) / len(gaps)
        variance = (sum(gap * gap for gap in gaps) + 1) / len(gaps) - lead**2
        return lead, sqrt(variance / len(gaps))
