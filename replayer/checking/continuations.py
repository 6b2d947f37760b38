"""What can be played next in a game whose hands are hidden, for whoever records it as it goes."""

from notation import Verb
from notation.cards import union

from ..deduction.budget import Budget
from ..rules import Action
from ..rules.refusal import Refusal
from .readings import Search, puzzle
from .referee import Referee
from .stretch import Stretch


class Continuations:
    """The end of a stretch. ``tables`` has how it stands under each reading.

    A pass that follows a take stands for the close of the bout, since nobody says ``done`` there.
    """

    def __init__(self, stretch: Stretch, budget: Budget) -> None:
        self._budget = budget
        readings = Search(stretch.outset().referee, stretch.line, budget)
        self._referees = [reading.referee for reading in readings]
        for referee in self._referees:
            if referee.table.taken and stretch.moves[-1].verb is Verb.PASSES:
                referee.close_bout()
            referee.finish()
        self.tables = [referee.table for referee in self._referees]

    def held(self, seat: int) -> int:
        """The cards that are known to be in a hand."""
        return ~union(~referee.ledger.held[seat] for referee in self._referees)

    def actions(self) -> list[Action]:
        """Each move that is legal in some deal that fits all that was played before."""
        found: dict[Action, None] = {}
        for referee in self._referees:
            self._budget.spend()
            for seat in () if referee.table.over else range(len(referee.table.sizes)):
                for action in referee.table.candidates(seat, referee.ledger.could_hold(seat)):
                    if action not in found and self._fits(referee, action):
                        found[action] = None
        return list(found)

    def _fits(self, referee: Referee, action: Action) -> bool:
        if referee.table.refusal(action):
            return False
        referee = referee.fork()
        try:
            referee.act(action)
        except Refusal:
            return False
        return not referee.ledger.facts or puzzle(referee.ledger).solve(self._budget) is not None
