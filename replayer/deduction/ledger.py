"""The ledger: it follows the cards that have been seen, and keeps facts about the others."""

from copy import copy
from itertools import combinations
from typing import Any, NamedTuple, Self

from notation.cards import ANY, Card, each, union

from ..rules.matching import pair_off
from ..rules.pile import could_beat
from ..rules.refusal import Contradiction, HandIsKnown, Refusal, TalonIsKnown
from .budget import OutOfBudget

_MOST_KINDS = 10


class Fact(NamedTuple):
    """Something known about origins: at ``least`` so many of ``cards`` were dealt to ``slots``.

    If no number is given, all of them were.
    """

    cards: int
    slots: int
    least: int = 0


class Ledger:
    """What is known of the cards at one moment. Sets of cards and of slots are bit masks.

    - ``pinned`` is the card at each slot that the tags name. Other cards and slots are *open*.
    - ``dealt`` counts the slots that have reached a hand.
    - ``held`` is what is known to be in each hand.
    - ``arrived`` are the open slots that each player has been dealt or has drawn.
    - ``unseen`` are the cards that may be at any of those, or still in the talon.
    - ``facts`` maps each fact to the move or tag that was the ``cause`` when it was learnt.
    """

    __slots__ = (
        "arrived",
        "cause",
        "dealt",
        "discard",
        "facts",
        "held",
        "ignored",
        "loose",
        "open_cards",
        "open_slots",
        "pinned",
        "players",
        "sizes",
        "suspects",
        "unseen",
    )

    def __init__(self, players: tuple[str, ...], pinned: tuple[Card | None, ...], cards: int):
        self.players, self.pinned = players, pinned
        self.open_cards = self.unseen = cards & ~union(filter(None, pinned))
        self.open_slots = sum(1 << slot for slot, card in enumerate(pinned) if not card)
        self.held = [0] * len(players)
        self.sizes = [0] * len(players)
        self.arrived = [0] * len(players)
        self.discard = 0
        self.dealt = 0
        self.facts: dict[Fact, Any] = {}
        self.cause: Any = None
        # Causes to learn nothing from, to see what is known without them.
        self.ignored: frozenset[Any] = frozenset()
        # When a half-remembered card is played as it is written, those of the `suspects` that it
        # could be are `loose`: they may turn up anywhere, and nothing is learnt of them till then.
        self.loose = 0
        self.suspects: int = ANY

    def copy(self) -> Self:
        ledger = copy(self)
        ledger.held, ledger.sizes, ledger.arrived = self.held[:], self.sizes[:], self.arrived[:]
        ledger.facts = self.facts.copy()
        return ledger

    def learn(self, cards: int, slots: int) -> None:
        if (cards := cards & ~self.loose) and self.cause not in self.ignored:
            self.facts.setdefault(Fact(cards, slots & self.open_slots), self.cause)

    def hidden(self, seat: int) -> int:
        """How many cards of a hand are not known."""
        return self.sizes[seat] - self.held[seat].bit_count()

    @property
    def in_play(self) -> int:
        """The cards that may be in a hand or in the talon."""
        talon = union(filter(None, self.pinned[self.dealt :]))
        return self.unseen | self.loose | union(self.held) | talon

    def could_hold(self, seat: int) -> int:
        """The cards that are not plainly somewhere other than in this hand."""
        return self.held[seat] | (self.unseen | self.loose if self.hidden(seat) else 0)

    def find(self, seat: int, card: Card, why: str) -> None:
        """Take it as known that the card is in this hand."""
        if not card & self.could_hold(seat):
            raise self.not_held(seat, card, why)
        if not card & self.held[seat]:
            self.learn(card, self.arrived[seat])
            self.see(seat, card)

    def see(self, seat: int, card: Card) -> None:
        self.held[seat] |= card
        self.unseen &= ~card
        self.loose &= ~card

    def not_held(self, seat: int, card: Card, why: str) -> Refusal:
        if where := self.whereabouts(card):
            return Contradiction(f"{why}.{where}", **self.about(seat, card))
        return HandIsKnown(f"{why}.full-hand", seat, **self.about(seat, card))

    def whereabouts(self, card: Card) -> str | None:
        if any(hand & card for hand in self.held):
            return "other-hand"
        if card in self.pinned[self.dealt :]:
            return "talon"
        if card & (self.unseen | self.loose):
            return None
        return "discard" if card & self.discard else "table"

    def about(self, seat: int, card: Card) -> dict[str, object]:
        hands = zip(self.players, self.held, strict=True)
        holder = next((name for name, hand in hands if hand & card), "")
        return {"name": self.players[seat], "card": card, "holder": holder}

    def played(self, seat: int, cards: tuple[Card, ...]) -> None:
        exact = vague = 0
        for card in cards:
            if card.known:
                exact |= card
                if not card & self.held[seat]:
                    self.find(seat, card, "not-in-hand")
            else:
                vague |= card
        if vague:
            vague &= self.could_hold(seat) & self.suspects & ~exact
            self.loose |= vague
        self.held[seat] &= ~(exact | vague)
        self.sizes[seat] -= len(cards)

    def showed(self, seat: int, card: Card) -> None:
        if card.known:
            self.find(seat, card, "not-in-hand")

    def took(self, seat: int, cards: tuple[Card, ...]) -> None:
        self.held[seat] |= _known(cards)
        self.sizes[seat] += len(cards)

    def discarded(self, cards: tuple[Card, ...]) -> None:
        self.discard |= _known(cards)

    def drew(self, seat: int, count: int) -> None:
        for slot in range(self.dealt, self.dealt + count):
            if card := self.pinned[slot]:
                self.held[seat] |= card
            else:
                self.arrived[seat] |= 1 << slot
        self.dealt += count
        self.sizes[seat] += count

    def could_not_beat(self, seat: int, card: Card, covers: int) -> None:
        if held := covers & self.held[seat]:
            raise could_beat(self.players[seat], card, held)
        self.lacks(seat, covers)

    def lacks(self, seat: int, cards: int) -> None:
        if held := cards & self.held[seat]:
            raise Contradiction("false-claim.holds", name=self.players[seat], card=next(each(held)))
        if self.hidden(seat):
            self.learn(cards & self.unseen, ~self.arrived[seat])

    def has(self, seat: int, cards: tuple[Card, ...]) -> None:
        """The hand holds a different card for each of these."""
        name, exact = self.players[seat], [card for card in cards if card.known]
        if len(cards) > self.sizes[seat]:
            raise Refusal("false-claim.count", name=name, count=self.sizes[seat])
        for card in exact:
            if exact.count(card) > 1:
                raise Refusal("duplicate-card.move", card=card)
            self.find(seat, card, "false-claim")
        vague = [card for card in cards if not card.known and card is not ANY]
        if self.loose:
            return
        if not self.hidden(seat):
            if pair_off(vague, list(each(self.held[seat] & ~union(exact)))) is None:
                hand = list(each(self.held[seat]))
                raise HandIsKnown("false-claim.hand", seat, name=name, hand=hand)
            return
        for some in _hall_sets(set(vague)):
            fitting = union(some) & ~union(exact)
            wanted = sum(map(vague.count, some)) - (fitting & self.held[seat]).bit_count()
            if wanted > 0:
                fact = Fact(fitting & self.unseen, self.arrived[seat], wanted)
                self.facts.setdefault(fact, self.cause)

    def lies_at(self, slot: int, card: Card) -> None:
        """The card at this slot is that one, or one of those that it could be."""
        if card.known:
            self.learn(card & self.open_cards, 1 << slot)
        elif not self.pinned[slot]:
            self.learn(self.open_cards & ~card, ~(1 << slot))

    def name_draw(self, seat: int, first: int, cards: tuple[Card, ...]) -> None:
        """These are the cards that the seat drew, from the slot ``first`` on."""
        if cards == self.pinned[first : first + len(cards)]:
            return
        slots = range(first, first + len(cards))
        there = [self.pinned[slot] or self.open_cards for slot in slots]
        order = pair_off(cards, there)
        if order is None:
            due = [self.pinned[slot] or ANY for slot in slots]
            stray = next((card for card in cards if not card & union(there)), None)
            if stray and ANY in due:
                raise Contradiction("wrong-draw.elsewhere", **self.about(seat, stray))
            raise TalonIsKnown("wrong-draw.cards", name=self.players[seat], due=due)
        # Cards that the tags do not place keep the order in which they were named.
        free = iter(sorted(at for at in order if not self.pinned[first + at]))
        for card, at in zip(cards, order, strict=True):
            if self.pinned[first + at]:
                continue
            if card.known and not card & self.could_hold(seat):
                raise Contradiction("wrong-draw.elsewhere", **self.about(seat, card))
            self.lies_at(first + next(free), card)
            if card.known:
                self.see(seat, card)


def _hall_sets(kinds: set[Card]) -> list[tuple[Card, ...]]:
    """The groups of kinds that must each have as many cards as were claimed of them together.

    Suits never overlap, nor do ranks, so beside the single kinds only mixtures need checking.
    """
    suits = sorted(kind for kind in kinds if kind.rank is None)
    ranks = sorted(kinds.difference(suits))
    alone: list[tuple[Card, ...]] = [(kind,) for kind in suits + ranks]
    if not suits or not ranks:
        return alone
    if len(kinds) > _MOST_KINDS:
        raise OutOfBudget

    def subsets(of: list[Card]) -> list[tuple[Card, ...]]:
        return [some for size in range(len(of)) for some in combinations(of, size + 1)]

    return [*alone, *(some + others for some in subsets(suits) for others in subsets(ranks))]


def _known(cards: tuple[Card, ...]) -> int:
    known = 0
    for card in cards:
        if card.known:
            known |= card
    return known
