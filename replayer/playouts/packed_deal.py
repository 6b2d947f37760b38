"""Deals as play-outs keep them."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple, Self

from ..rules import Position
from ..rules.matching import bits
from .cards_by_worth import bit_of, packed

MOST_TURNS = 300


class PackedDeal(NamedTuple):
    """Where the cards lie, with the talon's next card last; and a random byte for each turn.

    That byte is the *whim* of the player who leads. It stands in for dice, so that two moves
    tried on one deal meet the same luck. When the whims run out the game is a tie.
    """

    hands: list[int]
    talon: list[int]
    whims: bytes

    @classmethod
    def of(cls, position: Position, rng: Random) -> Self:
        trump = position.table.settings.trump
        hands = [packed(hand, trump) for hand in position.hands]
        talon = [bit_of(trump)[card] for card in reversed(position.talon)]
        return cls(hands, talon, rng.randbytes(MOST_TURNS))


def reshuffles(position: Position, hidden: int, rng: Random) -> Iterator[PackedDeal]:
    """Deals without end, in which the hidden cards change places and the others stay."""
    hands, talon, _ = PackedDeal.of(position, rng)
    hidden = packed(hidden, position.table.settings.trump)
    cards, face_up = list(bits(hidden)), [card for card in talon if not card & hidden]
    counts = [len(talon) - len(face_up), *((hand & hidden).bit_count() for hand in hands)]
    top, *shares = (slice(*ends) for ends in pairwise([0, *accumulate(counts)]))
    known = [(hand & ~hidden, share) for hand, share in zip(hands, shares, strict=True)]
    random = rng.random
    while True:
        cards.sort(key=lambda _: random())  # twice as quick as shuffle
        hands = [hand + sum(cards[share]) for hand, share in known]
        yield PackedDeal(hands, face_up + cards[top], rng.randbytes(MOST_TURNS))
