"""The slots that each card may have come from, over all the readings of a main line."""

from collections import Counter
from collections.abc import Hashable, Iterable

from ..checking import Stretch
from ..checking.lines import Path
from ..checking.readings import Reading
from ..deduction.budget import Budget, OutOfBudget
from ..deduction.count import Count
from ..deduction.puzzle import Puzzle
from ..deduction.sight import Origins
from ..rules.matching import bits


class Family:
    """Readings that leave the same puzzle but for the cards' names: only the first is solved.

    ``roles[card, cards]`` is the weight of the readings in which each of ``cards`` plays the
    part that ``card`` does in the first.
    """

    def __init__(self, first: Reading) -> None:
        self.puzzle = first.puzzle
        self.models = {kind: cards & -cards for kind, cards in self.puzzle.kinds().items()}
        self.readings: list[Reading] = []
        self.roles = Counter[tuple[int, int]]()
        self.weight = 0

    def count(self, budget: Budget) -> Count:
        """The ways to slot the open cards under each reading, every slot counted apart."""
        return Count(self.puzzle, self.readings[0].ledger.arrived, budget)


def families(readings: Iterable[Reading]) -> list[Family]:
    found: dict[Hashable, Family] = {}
    for reading in readings:
        own = reading.puzzle
        kinds = own.kinds()
        shape = own.shape(kinds)
        family = found[shape] = found.get(shape) or Family(reading)
        family.readings.append(reading)
        family.weight += reading.weight
        for kind, cards in kinds.items():
            family.roles[family.models[kind], cards] += reading.weight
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
            fitting.families = families(stretch.readings(budget, ignored))
            for family in fitting.families:
                budget.spend(100)
                possible = family.puzzle.possible(budget)
                found += [(cards, possible[model]) for model, cards in family.roles]
        except OutOfBudget:
            fitting.families, walk = None, stretch.as_written(ignored)
            found = list(Puzzle.of(ledger, walk.facts).roughly_possible().items())
        for cards, slots in found:
            for card in bits(stretch.lookalikes.any_of(cards)):
                fitting.possible[card] = fitting.possible.get(card, 0) | slots
        return fitting
