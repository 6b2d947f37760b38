"""The deal, reconstructed: what is certain, what is open and how likely."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import factorial, prod

from notation import Card, Record
from notation.cards import blur, each
from notation.wording import Message

from ..checking.survey import Survey
from ..deduction.budget import Budget, OutOfBudget
from ..rules.matching import bits
from .homes import Family, Homes
from .reasons import reasons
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
    """``deals`` counts the deals that fit the main line; None if the budget ran out."""

    deals: int | None
    hands: Mapping[str, Hand]
    talon: tuple[Card, ...]
    _survey: Survey = field(repr=False, compare=False)
    _homes: Homes = field(repr=False, compare=False)

    @cached_property
    def _reasons(self) -> dict[Card, Message]:
        return reasons(self._survey, self._homes)

    def reasons(self, lang: str = "en") -> dict[Card, str]:
        """Why each card that the record does not simply state is where it is."""
        return {card: reason.say(lang) for card, reason in self._reasons.items()}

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


def deal(record: Record) -> Deal:
    """Reconstruct a record's deal. Raises ``RecordError`` if the record is not valid."""
    survey = Survey(record).require_valid()
    opening, homes = survey.opening, Homes.of(survey, Budget(10))
    try:
        deals, odds = _odds(survey, homes.families, Budget())
    except OutOfBudget:
        deals, odds = None, None
    hands = {}
    for seat, (name, places) in enumerate(zip(record.players, opening.hand_places, strict=True)):
        known, maybe = homes.within(places)
        chances = {card: odds[seat][card] if odds else None for card in each(maybe & ~known)}
        hands[name] = Hand(opening.sizes[seat], tuple(each(known)), chances)
    talon = tuple(blur(homes.within(place)[1]) for place in bits(opening.talon_places))
    return Deal(deals, hands, talon, survey, homes)


def _odds(
    survey: Survey, families: list[Family] | None, budget: Budget
) -> tuple[int, list[dict[int, Fraction]]]:
    if families is None:
        raise OutOfBudget
    opening, ledger = survey.opening, survey.start.ledger
    # For each hand: in how many deals each card of a set is there.
    total, shares = 0, [Counter[int]() for _ in opening.hand_places]
    for family in families:
        counted = family.count(budget)
        total += counted.total * family.weight
        for tally, ways in zip(shares, counted.shares(opening.hand_places), strict=True):
            for (model, cards), weight in family.roles.items():
                tally[cards] += ways[model] * weight

    def chance(card: int, tally: Counter[int]) -> Fraction:
        twins = survey.twins.any_of(card)
        ways = sum(number * (cards & twins).bit_count() for cards, number in tally.items())
        return Fraction(ways, total * twins.bit_count())

    odds = [{card: chance(card, tally) for card in bits(ledger.open_cards)} for tally in shares]
    # A hand and the discard are sets: the orders of their open places are one deal.
    unordered = (*opening.hand_places, opening.discard_places)
    return total // prod(factorial((p & ledger.open_places).bit_count()) for p in unordered), odds
