"""What a player would hold against a move, beside a better one.

A reason is true of the position and rests only on what the mover knew. It never names the cards of
the better move, so a lesson may show it while its question is open.
"""

from collections.abc import Iterator

from notation import Verb
from notation.cards import JACK, each, union
from notation.wording import Message

from ..play.knowledge import Knowledge
from ..rules import Action
from .wording import words

# A plain card is so many ranks above another before a player would call it dear.
_MUCH_HIGHER = 3


def reason(knows: Knowledge, move: Action, better: Action) -> Message | None:
    """The most telling reason that applies, if any does."""
    if move == better:
        return None
    critic = _Critic(knows, move, better)
    if not move.cards:
        return critic.idle()
    found = (*critic.defence(), *critic.trumps(), *critic.attack(), *critic.shape())
    return next(iter(found), None)


class _Critic:
    def __init__(self, knows: Knowledge, move: Action, better: Action) -> None:
        self.table, self.hand, self.move, self.better = knows.table, knows.hand, move, better
        self.knows, self.trump = knows, knows.table.settings.trump
        self.can_beat = knows.table.settings.can_beat
        self.cards, self.instead = (
            0 if one.verb is Verb.SHOWS else union(one.cards) for one in (move, better)
        )

    def known(self, seats: list[int]) -> int:
        """The cards that he knows these players to hold."""
        return union(self.knows.sight.held[seat] for seat in seats)

    def idle(self) -> Message | None:
        """Against a take or a pass."""
        if self.move.verb is Verb.PASSES:
            return words("reason.kept-from-taker" if self.table.taken else "reason.let-off")
        if self.better.verb is not Verb.BEATS or self.can_beat(self.hand, self.table.open):
            return words("reason.needless-take")
        return None

    def defence(self) -> Iterator[Message]:
        table, move, better = self.table, self.move, self.better
        if move.verb is not Verb.BEATS:
            return
        if better.verb in (Verb.TRANSFERS, Verb.SHOWS):
            yield words("reason.stays-under-attack")
        others = tuple(card for card in table.open if card not in move.targets)
        if not self.can_beat(self.hand & ~self.cards, others):
            yield words("reason.lost-defence")
        if better.verb is Verb.TAKES and self.cards & self.trump:
            yield words("reason.take-was-cheaper", cards=move.cards, under=move.targets)
        if not table.rules.throw_in or table.room <= 0:
            return
        new = move.cards[0].peers & ~table.addable
        rivals = [seat for seat in table.left if not table.same_side(seat, move.seat)]
        if not table.rules.only_neighbours_add and (waiting := new & self.known(rivals)):
            if not any(card.peers & waiting for card in better.cards):
                yield words("reason.known-rank", cards=move.cards, held=tuple(each(waiting)))
        elif new and self.instead & table.addable and not self.cards & self.trump:
            yield words("reason.new-rank", cards=move.cards)

    def trumps(self) -> Iterator[Message]:
        spent, instead = self.cards & self.trump, self.instead & self.trump
        cards = tuple(each(spent & ~instead))
        if spent.bit_count() > instead.bit_count():
            if self.table.taken:
                yield words("reason.gift", cards=cards)
            if self.table.talon:
                yield words("reason.early-trump", cards=cards, count=self.table.talon)
            yield words("reason.last-trump" if spent == self.hand & self.trump else "reason.trump")
        elif spent.bit_count() == instead.bit_count() and spent > instead:
            yield words("reason.high-trump", cards=cards)

    def attack(self) -> Iterator[Message]:
        table, move, better = self.table, self.move, self.better
        if move.verb is Verb.ADDS and table.taken and (move.cards[0].rank or 0) >= JACK:
            yield words("reason.gift", cards=move.cards)
        if move.verb is not Verb.LEADS:
            return
        facing = table.after(move.seat) if table.defender is None else table.defender
        theirs = self.known([facing])
        peers = theirs & move.cards[0].peers
        may_return = table.rules.transfers and not theirs & better.cards[0].peers
        if peers and may_return and _holds_enough(table.sizes, table.left, move):
            yield words("reason.known-transfer", held=tuple(each(peers)))
        plain = theirs & ~self.trump
        if self.can_beat(plain, move.cards) and not self.can_beat(plain, better.cards):
            covers = plain & union(table.settings.covers[card] for card in move.cards)
            yield words("reason.known-cover", held=tuple(each(covers)))

    def shape(self) -> Iterator[Message]:
        """What the move does to the rest of the hand."""
        move, better = self.move, self.better
        if move.verb is not better.verb:
            return
        if self.draws_last(better) and not self.draws_last(move):
            yield words("reason.last-card")
        plain = not (self.cards | self.instead) & self.trump
        rank, instead = move.cards[0].rank or 0, better.cards[0].rank or 0
        if plain and rank >= max(JACK, instead + _MUCH_HIGHER):
            yield words("reason.high-card", cards=move.cards)
        # Where cards may be added, the rest of a rank can follow a lead.
        if self.table.rules.pile or (self.table.rules.throw_in and move.verb is not Verb.BEATS):
            return
        if plain and (pair := self.broken(move)) and not self.broken(better):
            yield words("reason.pair", cards=tuple(each(pair)))
        if len(move.cards) < len(better.cards):
            yield words("reason.few-cards")

    def draws_last(self, move: Action) -> bool:
        """Whether a lead, with nothing to follow it, brings him the trump under the talon."""
        table = self.table
        short = table.rules.hand_size - self.hand.bit_count() + len(move.cards)
        return move.verb is Verb.LEADS and table.rules.closes_unasked and 0 < table.talon <= short

    def broken(self, move: Action) -> int:
        """The plain cards of one rank that this move parts, if it does."""
        peers = self.hand & move.cards[0].peers & ~self.trump
        return peers if peers & ~union(move.cards) else 0


def _holds_enough(sizes: list[int], left: list[int], lead: Action) -> bool:
    """Whether everyone will have cards enough to be transferred to."""
    count = len(lead.cards)
    return all(sizes[seat] - count * (seat == lead.seat) > count for seat in left)
