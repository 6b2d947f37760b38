"""The slots that each card may have come from, over all the readings of a main line."""

from collections import Counter
from collections.abc import Hashable, Iterable

from ..checking.readings import Reading, puzzle
from ..checking.survey import Survey
from ..deduction.budget import Budget, OutOfBudget
from ..deduction.count import Count
from ..deduction.sight import Origins
from ..rules.matching import bits


class Family:
    """Readings whose puzzles have one shape, so that only the first needs solving.

    ``roles[card, cards]`` is the weight of the readings in which each of ``cards`` plays the
    part that ``card`` does in the first.
    """

    def __init__(self, first: Reading) -> None:
        self.puzzle = puzzle(first.referee.ledger)
        self.models = {kind: cards & -cards for kind, cards in self.puzzle.kinds().items()}
        self.readings: list[Reading] = []
        self.roles = Counter[tuple[int, int]]()
        self.weight = 0

    def count(self, budget: Budget) -> Count:
        """The ways to slot the open cards under each reading, every slot counted apart."""
        return Count(self.puzzle, self.readings[0].referee.ledger.arrived, budget)


def families(readings: Iterable[Reading]) -> list[Family]:
    found: dict[Hashable, Family] = {}
    for reading in readings:
        own = puzzle(reading.referee.ledger)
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
        cls, survey: Survey, budget: Budget, ignored: frozenset[int] = frozenset()
    ) -> "FittingDeals":
        """Leaves out what is learnt from the moves whose ids are ``ignored``."""
        ledger, search = survey.start.ledger, survey.search(budget, ignored)
        fitting = cls({card: 1 << slot for slot, card in enumerate(ledger.pinned) if card})
        found = []
        try:
            fitting.families = families(search)
            for family in fitting.families:
                budget.spend()
                possible = family.puzzle.possible(budget)
                found += [(cards, possible[model]) for model, cards in family.roles]
        except OutOfBudget:
            fitting.families, referee = None, search.start
            for move in survey.moves[: search.vague[0] if search.vague else None]:
                referee.step(move)
            plain = [fact for fact in referee.ledger.facts if fact.least is None]
            found = list(puzzle(ledger, plain).possible(budget).items())
        for cards, slots in found:
            for card in bits(survey.lookalikes.any_of(cards)):
                fitting.possible[card] = fitting.possible.get(card, 0) | slots
        return fitting
