"""Named reasons: what a player would hold against an option, beside a better one.

Each is a claim about the position, is given only where it is true, and rests only on what the mover
knew. It never names the cards of the better option, so a lesson may show it during a question.
"""

from collections.abc import Iterator

from notation import Card, Verb
from notation.cards import JACK, each, union
from notation.wording import Message

from ..play.knowledge import Knowledge
from ..rules import Action, Table
from .options import Option
from .wording import words

# A plain card is so many ranks above another before a player would call it dear.
_MUCH_HIGHER = 3
# With more cards than this in the talon, it is early in the game.
_EARLY = 4


def named_reason(knows: Knowledge, option: Option, better: Option) -> Message | None:
    """The most telling reason that applies, if any does."""
    if option == better:
        return None
    critic = _Critic(knows, option, better)
    if option.verb in (Verb.TAKES, Verb.PASSES):
        return critic.idle()
    found = (*critic.defence(), *critic.trumps(), *critic.attack(), *critic.shape())
    return next(iter(found), None)


class _Critic:
    """Compares an option, which spends ``cards``, with a better one, which spends ``instead``."""

    def __init__(self, knows: Knowledge, option: Option, better: Option) -> None:
        self.knows, self.table, self.hand = knows, knows.table, knows.hand
        self.option, self.better, self.seat = option, better, knows.seat
        self.trump, self.can_beat = self.table.settings.trump, self.table.settings.can_beat
        self.cards, self.instead = option.spent, better.spent

    def table_after(self, option: Option) -> Table:
        table, ledger = self.table.copy(), self.knows.ledger.copy()
        for action in option.actions:
            table.apply(action, ledger)
        return table

    def addable(self, option: Option, hands: tuple[int, ...]) -> int:
        """The cards of these hands that may be added after a defence, and might not before it."""
        table = self.table_after(option)
        new = table.addable & ~union(card.peers for card in self.table.cards)
        return new & union(hands[seat] for seat in table.adders)

    def idle(self) -> Message | None:
        """Against a take or a pass."""
        if self.option.verb is Verb.PASSES:
            key = "reason.kept-from-taker" if self.table.taken else "reason.let-off"
            return None if self.instead & self.trump else words(key)  # a trump is no spare card
        if self.better.verb is not Verb.TAKES:
            return words("reason.needless-take")
        unbeaten = [card for card in self.table.open if card not in self.option.targets]
        hopeless = not self.can_beat(self.hand & ~self.cards, unbeaten)
        return words("reason.lost-defence") if hopeless and self.table.rules.throw_in else None

    def defence(self) -> Iterator[Message]:
        option, better, sight = self.option, self.better, self.knows.sight
        if option.verb is not Verb.BEATS:
            return
        if better.verb in (Verb.TRANSFERS, Verb.SHOWS):
            yield words("reason.stays-under-attack")
        for cover in option.actions:
            dear = cover.cards[0] & self.trump and _rank(cover.cards[0]) >= JACK
            if dear and better.verb is Verb.TAKES:
                yield words("reason.take-was-cheaper", cards=cover.cards, under=cover.targets)
        if better.verb is not Verb.BEATS or not self.table.rules.throw_in:
            return
        if (waiting := self.addable(option, sight.held)) and not self.addable(better, sight.held):
            cards = tuple(card for card in option.cards if card.peers & waiting)
            yield words("reason.known-rank", cards=cards, held=tuple(each(waiting)))
        possible = tuple(map(int.__or__, sight.held, sight.candidates))
        if not self.addable(better, possible) and not self.cards & self.trump:
            new = self.addable(option, possible)
            for card in (card for card in option.cards if card.peers & new):
                yield words("reason.new-rank", cards=card)

    def trumps(self) -> Iterator[Message]:
        spent, instead = self.cards & self.trump, self.instead & self.trump
        cards = tuple(each(spent & ~instead))
        if spent.bit_count() > instead.bit_count():
            if self.table.taken:
                yield words("reason.gift", cards=cards[0])
            if self.table.talon > _EARLY:
                yield words("reason.early-trump", cards=cards, count=self.table.talon)
            else:
                last = spent == self.hand & self.trump and not self.table.talon
                yield words("reason.last-trump" if last else "reason.trump")
        elif self.option.verb is self.better.verb is Verb.BEATS:
            spare = instead & ~spent
            for action in self.option.actions:
                cover, target = action.cards[0], action.targets[0]
                lower = spare & (cover - 1)
                if cover in cards and lower & self.table.settings.covers[target]:
                    yield words("reason.high-trump", cards=cover)

    def attack(self) -> Iterator[Message]:
        table, option, better = self.table, self.option, self.better
        if option.verb is Verb.ADDS and table.taken and _rank(option.cards[0]) >= JACK:
            yield words("reason.gift", cards=option.cards[0])
        if option.verb is not Verb.LEADS:
            return
        facing = table.after(self.seat) if table.defender is None else table.defender
        theirs = self.knows.sight.held[facing]
        if (peers := self.transfers(option, theirs)) and not self.transfers(better, theirs):
            yield words("reason.known-transfer", held=peers)
        plain = theirs & ~self.trump
        if self.can_beat(plain, option.cards) and not self.can_beat(plain, better.cards):
            covers = plain & union(table.settings.covers[card] for card in option.cards)
            yield words("reason.known-cover", held=tuple(each(covers)))

    def transfers(self, lead: Option, hand: int) -> tuple[Card, ...]:
        """The cards of this hand with which the defender may transfer a lead."""
        if not self.table.rules.transfers:
            return ()
        table = self.table_after(lead)
        moves = table.moves(table.mover, hand & lead.cards[0].peers)
        return tuple(each(union(m.cards[0] for m in moves if m.verb is Verb.TRANSFERS)))

    def shape(self) -> Iterator[Message]:
        """What the option does to the rest of the hand."""
        option, better, rules = self.option, self.better, self.table.rules
        if option.verb is not better.verb:
            return
        if self.draws_last(better) and not self.draws_last(option):
            yield words("reason.last-card")
        plain = not (self.cards | self.instead) & self.trump
        gone, kept = self.cards & ~self.instead, self.instead & ~self.cards
        if plain and gone and kept:
            rank, instead = (max(map(_rank, each(cards))) for cards in (gone, kept))
            if rank >= max(JACK, instead + _MUCH_HIGHER):
                yield words("reason.high-card")
        # Where cards may be added, the rest of a rank can follow a lead.
        if option.verb is not Verb.LEADS or not rules.closes_unasked:
            return
        if plain and (pair := self.parted(option)) and not self.parted(better):
            yield words("reason.pair", cards=pair)
        if len(option.cards) < len(better.cards):
            yield words("reason.few-cards")

    def draws_last(self, option: Option) -> bool:
        """Whether a lead, with nothing to follow it, brings him the trump under the talon."""
        table = self.table
        short = table.rules.hand_size - self.hand.bit_count() + len(option.cards)
        return option.verb is Verb.LEADS and table.rules.closes_unasked and 0 < table.talon <= short

    def parted(self, lead: Option) -> tuple[Card, ...]:
        """The plain cards of one rank that a lead parts, if they could have been led together."""
        peers = tuple(each(self.hand & lead.cards[0].peers & ~self.trump))
        legal = Action(Verb.LEADS, self.seat, peers) in self.knows.options
        return peers if legal and len(peers) > len(lead.cards) else ()


def _rank(card: Card) -> int:
    return card.rank or 0
