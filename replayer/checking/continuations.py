"""What can be played next in a game whose hands are hidden, for whoever records it as it goes."""

from collections.abc import Iterator

from notation import Verb
from notation.cards import ANY, union

from ..deduction.budget import Budget
from ..deduction.constraints import Constraints
from ..rules import Action
from ..rules.refusal import Refusal
from .stretch import Stretch


class Continuations:
    """The moves that may follow a stretch, whose unseen cards could be any that fit.

    After a half-remembered play, a move may be listed that the real card would not allow; only a
    check of the longer record can tell. A pass that follows a take closes the bout, since nobody
    says ``done`` there.

    Raises ``Ambiguous`` if a half-remembered card leaves it open whose turn it is.
    """

    def __init__(self, stretch: Stretch) -> None:
        self._referee = referee = stretch.outset().referee
        for move in stretch.moves:
            referee.step(move)
        self.table, self.held = referee.table, referee.ledger.held
        if self.table.taken and stretch.moves[-1].verb is Verb.PASSES:
            referee.close_bout()
        referee.finish()
        # The cards that are known to be in the discard or on the table.
        self.spent = referee.ledger.discard | union(c for c in self.table.cards if c.known)

    def actions(self) -> list[Action]:
        """Each move that is legal in some deal that fits all that was played before."""
        seats, budget = () if self.table.over else range(len(self.held)), Budget()
        tried = dict.fromkeys(action for seat in seats for action in self._candidates(seat))
        return [action for action in tried if self._fits(action, budget)]

    def _candidates(self, seat: int) -> Iterator[Action]:
        elsewhere = self.spent | union(self.held)
        hand = self.held[seat] | self._referee.ledger.could_hold(seat) & ~elsewhere
        for action in self.table.candidates(seat, hand):
            yield action
            if action.verb is not Verb.SHOWS and not self.table.refusal(action):
                yield action._replace(cards=(ANY,) * len(action.cards))

    def _fits(self, action: Action, budget: Budget) -> bool:
        if self.table.refusal(action):
            return False
        referee = self._referee.fork()
        try:
            referee.act(action)
        except Refusal:
            return False
        return not referee.ledger.facts or Constraints.of(referee.ledger).solve(budget) is not None
