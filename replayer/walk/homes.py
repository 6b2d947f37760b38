"""The places that each card may have come from, over all the readings of a main line."""

from ..budget import Budget, OutOfBudget
from ..knowledge.sight import Origins
from ..matching import bits
from .readings import Reading, puzzle
from .survey import Survey


class Homes(Origins):
    """``readings`` is None if they were too many; then some homes may be impossible ones."""

    readings: list[Reading] | None

    @classmethod
    def of(cls, survey: Survey, budget: Budget, ignored: frozenset[int] = frozenset()) -> "Homes":
        """Leaves out what is learnt from the moves whose ids are ``ignored``."""
        ledger, search = survey.start.ledger, survey.search(budget, ignored)
        homes = cls({card: 1 << place for place, card in enumerate(ledger.pinned) if card})
        try:
            homes.readings = list(search)
            found = [puzzle(each.walker.ledger).possible(budget) for each in homes.readings]
        except OutOfBudget:
            homes.readings, walker = None, search.start
            for move in survey.moves[: search.vague[0] if search.vague else None]:
                walker.step(move)
            plain = [fact for fact in walker.ledger.facts if fact.least is None]
            found = [puzzle(ledger, plain).possible(budget)]
        for possible in found:
            for card, places in possible.items():
                for twin in bits(survey.twins.any_of(card)):
                    homes.possible[twin] = homes.possible.get(twin, 0) | places
        return homes
