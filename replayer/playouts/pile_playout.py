"""Play-outs of road durak."""

from collections.abc import Sequence

from ..rules import Action
from ..rules.pile import AT_STAKE, Pile
from .cards_by_worth import COVERS, bit_of
from .playout import FOOL, TIE, Playout, Round


class PilePlayout(Playout):
    """A play-out of road."""

    table: Pile

    def __init__(self, table: Pile, moves: Sequence[Action], seen: int) -> None:
        super().__init__(table, moves, seen | sum(table.pile))
        self.pile = [bit_of(table.settings.trump)[card] for card in self.table.pile]

    def finish(self, whims: bytes) -> list[float]:
        if self.table.over:
            return self.scores(self.holders(), FOOL)
        hands, pile, seat = self.hands, self.pile[:], self.table.mover
        covered = self.table.covered
        for self.whim in whims:
            policy, hand = self.policies[seat], hands[seat]
            self.defender = self.player(seat + 1)
            faces = bool(pile) and not covered
            if faces and (cover := policy.beat(self, hand, hand & COVERS[pile[-1]])):
                hand ^= cover
                pile.append(cover)
            if faces and not cover:
                taken = sum(pile[-AT_STAKE:])
                del pile[-AT_STAKE:]
                hand |= taken
                self.seen |= taken
            elif hand:
                card = policy.lay(self, hand)
                hand ^= card
                pile.append(card)
            hands[seat] = hand
            if self.rounds is not None:
                self.rounds.append(Round(seat, faces and not cover, hands[:]))
            if self.talon:
                self.draw((seat,))
            if not self.talon and self.decided():
                return self.scores(self.holders(), FOOL)
            seat, covered = self.defender, False
        return self.scores(self.holders(), TIE)
