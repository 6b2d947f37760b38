"""Sets of cards as the searches keep them: a byte for each rank, and in it a bit for each suit.

Trumps are always the fourth suit. The upper half of each byte is free for a second hand.
"""

from functools import lru_cache
from itertools import combinations

from notation.cards import each

from ..rules.matching import bits

_SUIT = int.from_bytes(b"\1" * 13, "little")
TRUMPS = _SUIT << 3
_PLACES = [(1 << 8 * rank + suit, rank, suit) for rank in range(13) for suit in range(4)]
PEERS = {card: 0xF << 8 * rank for card, rank, _ in _PLACES}
COVERS = {
    card: _SUIT << suit & -card << 1 | (0 if card & TRUMPS else TRUMPS) for card, _, suit in _PLACES
}


def packed(cards: int, trump: int) -> int:
    """A set of the notation's cards, with this suit as trumps."""
    return sum(1 << 8 * (c.rank or 0) + ((c.suit or 0) + 3 - trump) % 4 for c in each(cards))


@lru_cache(1 << 13)
def cheapest(cards: int) -> tuple[int, ...]:
    """The cards of a set by rank, with trumps last."""
    return (*bits(cards & ~TRUMPS), *bits(cards & TRUMPS))


@lru_cache(1 << 13)
def subsets(cards: int, most: int) -> tuple[int, ...]:
    """Every choice of at most so many cards, from the most plain cards and the fewest trumps."""
    sizes = range(min(most, cards.bit_count()) + 1)
    found = [sum(some) for size in sizes for some in combinations(cheapest(cards), size)]
    return tuple(sorted(found, key=lambda some: 2 * (some & TRUMPS).bit_count() - some.bit_count()))
