"""The deal, reconstructed: what is certain, what is open and how likely."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import factorial, prod

from notation import Card, Record
from notation.cards import blur, each

from ..checking import CheckedGame, Stretch, checked
from ..deduction.budget import Budget, OutOfBudget
from ..rules.matching import bits
from .deal_reasons import Reason, reasons
from .fitting_deals import Cast, Family, FittingDeals
from .steps import codes


@dataclass(frozen=True)
class Hand:
    """A starting hand: its certain cards, and each other card's chance of having been in it.

    A chance is None if the deals could not be counted.
    """

    size: int
    known: tuple[Card, ...]
    open: Mapping[Card, Fraction | None]


@dataclass(frozen=True)
class Deal:
    """A game's starting ``hands`` and ``talon``, as far as its record shows them.

    ``deals`` counts the deals that fit the main line; it is None if the budget ran out.
    """

    deals: int | None
    hands: Mapping[str, Hand]
    talon: tuple[Card, ...]
    game: CheckedGame = field(repr=False, compare=False)
    fitting: FittingDeals = field(repr=False, compare=False)

    @cached_property
    def _reasons(self) -> dict[Card, Reason]:
        return reasons(self.game.first, self.game.record.players, self.fitting)

    def reasons(self, lang: str = "en") -> dict[Card, str]:
        """Why each card that the record does not simply state is where it is."""
        return {card: reason.text.say(lang) for card, reason in self._reasons.items()}

    def to_json(self, lang: str = "en") -> dict[str, object]:
        return {
            "deals": self.deals,
            "hands": {
                name: {
                    "known": codes(hand.known),
                    "open": {c.code: odds and float(odds) for c, odds in hand.open.items()},
                }
                for name, hand in self.hands.items()
            },
            "talon": codes(self.talon),
            "reasons": {card.code: reason for card, reason in self.reasons(lang).items()},
        }


def deal(record: Record | CheckedGame) -> Deal:
    """Reconstruct a record's deal. Raises ``RecordError`` if the record is not valid."""
    game = checked(record)
    fitting = FittingDeals.of(game.first, Budget())
    return Deal(*reconstruct(game.first, fitting), game, fitting)


def reconstruct(
    stretch: Stretch, fitting: FittingDeals
) -> tuple[int | None, dict[str, Hand], tuple[Card, ...]]:
    """How many deals fit the start of a stretch, and what its hands and its talon then are."""
    opening = stretch.opening
    try:
        deals, odds = _odds(stretch, fitting.families, Budget())
    except OutOfBudget:
        deals, odds = None, None
    hands = {}
    for seat, (name, slots) in enumerate(zip(opening.seats, opening.hand_slots, strict=True)):
        known, maybe = fitting.within(slots)
        chances = {card: odds[seat][card] if odds else None for card in each(maybe & ~known)}
        hands[name] = Hand(opening.sizes[seat], tuple(each(known)), chances)
    talon = tuple(blur(fitting.within(slot)[1]) for slot in bits(opening.talon_slots))
    return deals, hands, talon


def _odds(
    stretch: Stretch, families: list[Family] | None, budget: Budget
) -> tuple[int, list[dict[int, Fraction]]]:
    if families is None:
        raise OutOfBudget
    opening, ledger = stretch.opening, stretch.ledger
    # For each hand: in how many deals each card of a set is there.
    total, shares = 0, [Counter[Cast]() for _ in opening.hand_slots]
    for family in families:
        counted = family.count(budget)
        total += counted.total * family.weight
        for tally, ways in zip(shares, counted.shares(opening.hand_slots), strict=True):
            for (model, cast), weight in family.roles.items():
                tally[cast] += ways[model] * weight
    odds = [dict.fromkeys(bits(ledger.open_cards), Fraction()) for _ in shares]
    spread = {cast: stretch.lookalikes.shares(*cast) for cast in shares[0]}
    for chances, tally in zip(odds, shares, strict=True):
        for cast, number in tally.items():
            for card, share in spread[cast].items():
                chances[card] += share * number / total
    # A hand and the discard are sets: the orders of their open slots are one deal.
    unordered = (*opening.hand_slots, opening.discard_slots)
    return total // prod(factorial((p & ledger.open_slots).bit_count()) for p in unordered), odds
