"""Play-outs of the games that are played in bouts.

``laid`` is all that lies on the table, ``unbeaten`` the attacking cards with no cover, ``ranks``
the cards that may be added, and ``room`` how many more the bout holds.
"""

from collections.abc import Sequence
from functools import cache

from notation import Verb
from notation.cards import union

from ..rules import Action
from ..rules.bouts import Bouts
from .cards_by_worth import PEERS, TRUMPS, packed, ranks_of
from .playout import FOOL, TIE, Playout, Round


@cache
def _others(seats: int, first: int, defender: int, step: int) -> tuple[int, ...]:
    """Round the table from the first seat, without the defender."""
    return tuple(s % seats for s in range(first, first + seats, step) if s % seats != defender)


class BoutPlayout(Playout):
    """A play-out of simple, podkidnoy or perevodnoy.

    ``place`` is the seat attacked: the defender's own, unless he stands in for a partner.
    """

    table: Bouts

    def __init__(self, table: Bouts, moves: Sequence[Action], seen: int) -> None:
        super().__init__(table, moves, seen)
        table, trump = self.table, table.settings.trump
        self.laid, self.unbeaten = (packed(union(c), trump) for c in (table.cards, table.open))
        self.asked_at_first = self.adders_at_first = self.adders(
            table.attacker, table.defender, table.neighbour
        )
        if moves and moves[-1].verb in (Verb.PASSES, Verb.DONE) and table.answered:
            before = table.clockwise(table.attacker).index
            self.asked_at_first = tuple(
                seat for seat in self.adders_at_first if before(seat) > before(moves[-1].seat)
            )
        self.leader = self.place = self.neighbour = 0
        self.most_cards = 0
        self.may_transfer = False

    def finish(self, whims: bytes) -> list[float]:
        table, rules, hands = self.table, self.rules, self.hands
        self.attacker, self.defender, self.leader = table.attacker, table.defender, table.leader
        self.place, self.neighbour = table.target, table.neighbour
        self.most_cards = table.most_cards
        self.may_transfer = rules.transfers and (
            rules.transfers_in_first_bout or not table.first_bout
        )
        if table.over:
            return self.result([])
        talon, policies, resumed = self.talon, self.policies, bool(self.laid)
        for self.whim in whims:
            before = hands[:]
            if resumed:
                taken = self.resume_bout()
            else:
                laid = policies[self.attacker].lead(self, hands[self.attacker])
                hands[self.attacker] ^= laid
                taken = self.attack(laid, False)
            if self.rounds is not None:
                self.rounds.append(Round(self.defender, taken, hands[:]))
            if talon:
                self.draw(self.drawers())
            if not talon and self.decided():
                return self.result(before)
            if self.seats > 2:
                self.attacker = self.leader = self.player(self.place + taken)
                self.aim((self.place + taken if self.teams else self.attacker) + 1)
            elif not taken:
                self.attacker, self.defender = self.defender, self.attacker
                self.place = self.defender
            self.may_transfer, resumed = rules.transfers, False
        return self.scores(self.holders(), TIE)

    def aim(self, place: int) -> None:
        self.defender = self.player(place)
        self.place = place if self.teams else self.defender
        if self.rules.only_neighbours_add:
            self.neighbour = self.player(self.place + 1)

    def result(self, before: list[int]) -> list[float]:
        """The scores of a game that is over, given the hands before its last bout."""
        if any(self.hands) or not self.rules.ties:
            return self.scores(self.holders() or [self.defender], FOOL)
        last = [seat for seat, hand in enumerate(before) if hand]
        return self.scores([*last, self.attacker, self.defender], TIE)

    def drawers(self) -> tuple[int, ...]:
        if self.seats == 2 or not self.rules.throw_in:
            return self.attacker, self.defender
        first = self.attacker if self.rules.transferrer_draws_first else self.leader
        return *_others(self.seats, first, self.defender, 1), self.defender

    def adders(self, attacker: int, defender: int, neighbour: int) -> tuple[int, ...]:
        if not self.rules.throw_in:
            return ()
        if self.seats == 2:
            return (attacker,)
        others = _others(self.seats, attacker, defender, 1 + self.teams)
        if self.rules.only_neighbours_add:
            return tuple(seat for seat in others if seat in (attacker, neighbour))
        return others

    def resume_bout(self) -> bool:
        """Like the other parts of a bout, it plays to its end and tells whether it was taken."""
        table = self.table
        if self.unbeaten == self.laid and not table.taken:
            return self.attack(self.laid, table.shown)
        adders, asked = self.adders_at_first, self.asked_at_first
        return self.fight(self.laid, self.unbeaten, table.room, table.taken, adders, asked)

    def attack(self, laid: int, shown: bool) -> bool:
        """Play on from where nothing is beaten yet."""
        if self.may_transfer:
            laid = self.transfer(laid, shown)
        adders = self.adders(self.attacker, self.defender, self.neighbour)
        held = self.hands[self.defender].bit_count()
        room = (held if held < self.most_cards else self.most_cards) - laid.bit_count()
        return self.fight(laid, laid, room, False, adders, adders)

    def transfer(self, laid: int, shown: bool) -> int:
        """Pass the attack on for as long as its defenders wish to, and return its cards."""
        hands = self.hands
        while peers := hands[self.defender] & PEERS[laid & -laid]:
            seat, following = self.defender, self.player(self.place + 1)
            spare = hands[following].bit_count() - laid.bit_count()
            if following == seat or spare < 0:
                break
            policy, may_show = self.policies[seat], self.rules.transfers_by_showing and not shown
            if may_show and peers & TRUMPS and policy.shows(self, hands[seat]):
                shown = True
            elif spare and (cards := policy.transfer(self, hands[seat], laid, spare)):
                hands[seat] ^= cards
                laid |= cards
            else:
                break
            self.attacker = seat
            self.aim(self.place + 1)
        return laid

    def fight(
        self,
        laid: int,
        unbeaten: int,
        room: int,
        taken: bool,
        adders: tuple[int, ...],
        asked: tuple[int, ...],
    ) -> bool:
        """Covers and additions in turn. ``asked`` are the adders who have not yet declined."""
        hands, policies, defender = self.hands, self.policies, self.defender
        ranks = ranks_of(laid)
        while True:
            if unbeaten and not taken:
                if covers := policies[defender].cover(self, hands[defender], unbeaten, laid):
                    hands[defender] ^= covers
                    laid |= covers
                    ranks |= ranks_of(covers)
                else:
                    taken = True
            if room <= 0:
                break
            for seat in asked:
                fit = hands[seat] & ranks
                if fit and (unbeaten := policies[seat].add(self, hands[seat], fit, taken)):
                    break
            else:
                break
            hands[seat] ^= unbeaten
            laid |= unbeaten
            room, asked = room - 1, adders
        if taken:
            hands[defender] |= laid
        else:
            self.most_cards = self.rules.most_cards
        return taken
