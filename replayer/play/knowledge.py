"""What one player of a game knows, and the deals that are possible for all he can tell."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random

from notation import Card
from notation.cards import each, union

from ..deduction.budget import Budget, OutOfBudget
from ..deduction.constraints import Constraints
from ..deduction.deal_count import DealCount
from ..deduction.ledger import Fact, Ledger
from ..deduction.sight import Origins, Sight
from ..playouts import PackedDeal, reshuffles
from ..rules import Action, Position, Table
from ..rules.matching import bits


@dataclass(frozen=True)
class Knowledge:
    """What the player in one ``seat`` knows: his ``hand``, his ``options``, and what all have seen.

    All have seen the ``table``, and what an onlooker's ``ledger`` holds.
    """

    seat: int
    hand: int
    options: tuple[Action, ...]
    table: Table
    ledger: Ledger

    @cached_property
    def constraints(self) -> Constraints:
        ledger = self.ledger
        own = Fact(self.hand & ledger.unseen, ledger.arrived[self.seat])
        return Constraints.of(ledger, [*ledger.facts, own])

    @cached_property
    def sight(self) -> Sight:
        """All that he can deduce."""
        return Origins(self.constraints.possible(Budget())).sight(self.ledger, self.table.talon, 0)

    @cached_property
    def passed(self) -> frozenset[int]:
        """If he is asked to add a card, those whose turn to do so came before his."""
        adders = self.table.adders
        return frozenset(adders[: adders.index(self.seat)] if adders and self.options else ())

    @property
    def unseen(self) -> int:
        """The cards that he has never seen."""
        return self.ledger.unseen & ~self.hand

    @property
    def has_clues(self) -> bool:
        """Whether the play has shown anything about where those are, as a take in road does."""
        return any(fact.cards & self.unseen for fact in self.ledger.facts)

    def position(self, rng: Random) -> Position:
        """The present position in a deal drawn evenly. It is far quicker than a whole deal."""
        ledger, unseen = self.ledger, self.unseen
        others = [seat for seat in range(len(ledger.held)) if seat != self.seat]
        if self.has_clues:
            cards = [card for card in self._dealt(rng, others) if card & unseen]
        else:
            cards = rng.sample(list(each(unseen)), unseen.bit_count())
        stock, hands = iter(cards), [self.hand] * len(ledger.held)
        for seat in others:
            hands[seat] = ledger.held[seat] | union(islice(stock, ledger.hidden(seat)))
        talon = ledger.pinned[ledger.dealt : ledger.dealt + self.table.talon]
        drawn = tuple(card or next(stock) for card in talon)
        return Position(self.table, tuple(hands), drawn, self.passed)

    def packed_deals(self, rng: Random) -> Iterator[PackedDeal]:
        """Such positions without end, as play-outs take them."""
        if self.has_clues:
            while True:
                yield PackedDeal.of(self.position(rng), rng)
        yield from reshuffles(self.position(rng), self.unseen, rng)

    def endings(self, ending: Position) -> list[Position]:
        """Every way that the cards of an ending may lie for all he knows, given one such way.

        He has counted, so all that he cannot tell is which unseen card lies on the face-up one.
        """
        if len(ending.talon) < 2:
            return [ending]
        top, face_up = ending.talon
        theirs, slots = union(ending.hands) & ~self.hand, self.constraints.possible(Budget())
        return [
            ending._replace(
                hands=tuple(hand ^ card ^ top if hand & theirs else hand for hand in ending.hands),
                talon=(card, face_up),
            )
            for card in each((theirs | top) & self.unseen)
            if slots[card] >> self.ledger.dealt & 1
        ]

    def layout(self, rng: Random) -> list[Card]:
        """The card in each slot of a whole deal that is drawn evenly."""
        deal = self._count.sample(rng) if self._count else self.constraints.stirred(rng)
        at = {deal[card]: card for card in each(self.ledger.open_cards)}
        return [card or at[1 << slot] for slot, card in enumerate(self.ledger.pinned)]

    def _dealt(self, rng: Random, seats: list[int]) -> list[Card]:
        """Of a whole deal, all that came to these seats one after another, and then the rest."""
        layout, ledger = self.layout(rng), self.ledger
        slots = [slot.bit_length() - 1 for seat in seats for slot in bits(ledger.arrived[seat])]
        return [layout[slot] for slot in slots] + layout[ledger.dealt :]

    @cached_property
    def _count(self) -> DealCount | None:
        try:
            return DealCount(self.constraints, self.ledger.arrived, Budget(steps=40_000))
        except OutOfBudget:
            return None
