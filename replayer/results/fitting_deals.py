"""The deals that fit a main line under any of its readings, and each card's origins in them."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from notation.cards import union

from ..checking import Stretch
from ..checking.lines import Path
from ..checking.lookalikes import Lookalikes
from ..checking.readings import Reading
from ..deduction.budget import Budget, OutOfBudget
from ..deduction.constraints import Constraints
from ..deduction.deal_count import DealCount
from ..deduction.sight import Origins


class Cast(NamedTuple):
    """Cards that play the same part in a reading.

    ``leads`` and ``covers`` are those of them that meet in duels, as ``lookalikes`` defines those.
    """

    cards: int
    leads: int = 0
    covers: int = 0


class Family:
    """Readings whose constraints differ only in the cards' names, so that one is solved for all.

    ``roles[card, cast]`` is the weight of the readings in which each card of ``cast`` plays the
    part that ``card`` does in the first.
    """

    def __init__(self, first: Reading) -> None:
        self.constraints = first.constraints
        self.models = {kind: cards & -cards for kind, cards in self.constraints.kinds().items()}
        self.readings: list[Reading] = []
        self.roles = Counter[tuple[int, Cast]]()
        self.weight = 0

    def count(self, budget: Budget) -> DealCount:
        """The ways to slot the open cards under each reading, every slot counted apart."""
        return DealCount(self.constraints, self.readings[0].ledger.arrived, budget)


def families(readings: Iterable[Reading], lookalikes: Lookalikes) -> list[Family]:
    """The readings, sorted into families."""
    found: dict[Hashable, Family] = {}
    for reading in readings:
        own = reading.constraints
        kinds = own.kinds()
        shape = own.shape(kinds)
        family = found[shape] = found.get(shape) or Family(reading)
        family.readings.append(reading)
        family.weight += reading.weight
        pairs = list(lookalikes.pairs(reading.fills))
        leads, covers = (union(pair[side] for pair in pairs) for side in (0, 1))
        for kind, cards in kinds.items():
            cast = Cast(cards, cards & leads, cards & covers)
            family.roles[family.models[kind], cast] += reading.weight
    return list(found.values())


class FittingDeals(Origins):
    """The slots that each card has in some deal that fits a main line.

    If the readings were too many to go through, ``families`` is None, and the slots may include
    some that no deal has.
    """

    families: list[Family] | None

    @classmethod
    def of(
        cls, stretch: Stretch, budget: Budget, ignored: frozenset[Path] = frozenset()
    ) -> "FittingDeals":
        """Those of a stretch, as if the moves at the ``ignored`` paths told nothing."""
        ledger = stretch.ledger
        fitting = cls({card: 1 << slot for slot, card in enumerate(ledger.pinned) if card})
        found = []
        try:
            fitting.families = families(stretch.readings(budget, ignored), stretch.lookalikes)
            for family in fitting.families:
                budget.spend(100)
                possible = family.constraints.possible(budget)
                found += [(cast, possible[model]) for model, cast in family.roles]
        except OutOfBudget:
            fitting.families, walk = None, stretch.as_written(ignored)
            possible = Constraints.of(ledger, walk.facts).roughly_possible()
            found = [(Cast(card), slots) for card, slots in possible.items()]
        for cast, slots in dict.fromkeys(found):
            for card in stretch.lookalikes.shares(*cast):
                fitting.possible[card] = fitting.possible.get(card, 0) | slots
        return fitting
