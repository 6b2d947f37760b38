"""Cards as play-outs keep them: a bit each, in order of worth, so the cheapest is the lowest bit.

The plain cards come first, three to a rank, and the thirteen trumps last. A set of cards is the
sum of its bits, and ``cards & -cards`` is the cheapest of them.
"""

from functools import cache, lru_cache

from notation.cards import CARDS, Card, each

from ..rules.matching import bits
from ..rules.settings import cover_table


def plain(rank: int) -> int:
    """The plain cards of a rank."""
    return 0b111 << 3 * rank


def trump(rank: int) -> int:
    return 1 << 39 + rank


PLAIN = trump(0) - 1
TRUMPS = trump(13) - 1 - PLAIN
_FIRST_SUIT = PLAIN // 0b111
_SPADES = CARDS[None, 0]


@cache
def bit_of(trump_suit: Card) -> dict[Card, int]:
    """The bit of each card when this suit is trumps."""
    suits = [suit for suit in range(4) if suit != trump_suit.suit]
    found = {CARDS[rank, trump_suit.suit]: trump(rank) for rank in range(13)}
    for rank in range(13):
        found |= {
            CARDS[rank, suit]: bit for suit, bit in zip(suits, bits(plain(rank)), strict=True)
        }
    return found


def packed(cards: int, trump_suit: Card) -> int:
    """A set of the notation's cards."""
    return sum(map(bit_of(trump_suit).__getitem__, each(cards)))


# The same whichever suit is trumps.
_BITS = bit_of(_SPADES)
COVERS = {bit: packed(cover_table(0)[card], _SPADES) for card, bit in _BITS.items()}
PEERS = {bit: packed(card.peers, _SPADES) for card, bit in _BITS.items()}
RANK = {bit: card.rank or 0 for card, bit in _BITS.items()}


@lru_cache(1 << 14)
def ranks_of(cards: int) -> int:
    """All the cards that share a rank with one of these."""
    return sum({PEERS[card] for card in bits(cards)})


def paired(cards: int) -> int:
    """Those of these plain cards that have another of their rank above them."""
    return cards & (cards >> 1 & _FIRST_SUIT * 0b011 | cards >> 2 & _FIRST_SUIT)


def cheapest(cards: int, most: int) -> int:
    """So many of these cards, or all if they are fewer."""
    while cards.bit_count() > most:
        cards ^= 1 << cards.bit_length() - 1
    return cards
