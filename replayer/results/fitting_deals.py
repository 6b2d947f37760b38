"""The slots that each card may have come from, over all the readings of a main line."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from notation.cards import union

from ..checking import Stretch
from ..checking.lines import Path
from ..checking.lookalikes import Lookalikes
from ..checking.readings import Reading
from ..deduction.budget import Budget, OutOfBudget
from ..deduction.count import Count
from ..deduction.puzzle import Puzzle
from ..deduction.sight import Origins


class Cast(NamedTuple):
    """A set of ``cards``, and those of it that are the ``leads`` and the ``covers`` of duels."""

    cards: int
    leads: int = 0
    covers: int = 0


class Family:
    """Readings that leave the same puzzle but for the cards' names: only the first is solved.

    ``roles[card, cast]`` is the weight of the readings in which each card of ``cast`` plays the
    part that ``card`` does in the first.
    """

    def __init__(self, first: Reading) -> None:
        self.puzzle = first.puzzle
        self.models = {kind: cards & -cards for kind, cards in self.puzzle.kinds().items()}
        self.readings: list[Reading] = []
        self.roles = Counter[tuple[int, Cast]]()
        self.weight = 0

    def count(self, budget: Budget) -> Count:
        """The ways to slot the open cards under each reading, every slot counted apart."""
        return Count(self.puzzle, self.readings[0].ledger.arrived, budget)


def families(readings: Iterable[Reading], lookalikes: Lookalikes) -> list[Family]:
    """The readings, sorted into families."""
    found: dict[Hashable, Family] = {}
    for reading in readings:
        own = reading.puzzle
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
    """``families`` is None if the readings were too many; then some fitting may be impossible."""

    families: list[Family] | None

    @classmethod
    def of(
        cls, stretch: Stretch, budget: Budget, ignored: frozenset[Path] = frozenset()
    ) -> "FittingDeals":
        """Leaves out what is learnt from the moves at the ``ignored`` paths."""
        ledger = stretch.ledger
        fitting = cls({card: 1 << slot for slot, card in enumerate(ledger.pinned) if card})
        found = []
        try:
            fitting.families = families(stretch.readings(budget, ignored), stretch.lookalikes)
            for family in fitting.families:
                budget.spend(100)
                possible = family.puzzle.possible(budget)
                found += [(cast, possible[model]) for model, cast in family.roles]
        except OutOfBudget:
            fitting.families, walk = None, stretch.as_written(ignored)
            possible = Puzzle.of(ledger, walk.facts).roughly_possible()
            found = [(Cast(card), slots) for card, slots in possible.items()]
        for cast, slots in dict.fromkeys(found):
            for card in stretch.lookalikes.shares(*cast):
                fitting.possible[card] = fitting.possible.get(card, 0) | slots
        return fitting
