"""Cards, and sets of cards as bit masks.

A card is the set of cards it could be: one bit when it is known, a whole suit for ``*♠``,
a whole rank for ``A*``. So ``hand & card`` asks the same question of all three.
"""

from collections.abc import Iterable, Iterator
from itertools import product

SYMBOLS = "♠♥♦♣"
SUIT_LETTERS = {"en": "shdc", "ru": "пчбт"}
_PIPS = tuple(str(pips) for pips in range(2, 11))
RANK_NAMES = {"en": (*_PIPS, *"JQKA"), "ru": (*_PIPS, *"ВДКТ")}
TEN, JACK, QUEEN, KING, ACE = range(8, 13)

SUITS = tuple(0x1FFF << 13 * suit for suit in range(4))
RANKS = tuple(sum(1 << 13 * suit + rank for suit in range(4)) for rank in range(13))
DECKS = {size: sum(RANKS[13 - size // 4 :]) for size in (24, 36, 52)}


class Card(int):
    """A card, possibly half known. ``str(card)`` is ``10♥``; ``card.code`` is ``10h``."""

    rank: int | None
    suit: int | None
    known: bool
    code: str
    peers: int

    def spell(self, lang: str = "en", *, letters: bool = False) -> str:
        """The card as a record in that language writes it."""
        rank = "*" if self.rank is None else RANK_NAMES[lang][self.rank]
        suit = "*" if self.suit is None else (SUIT_LETTERS[lang] if letters else SYMBOLS)[self.suit]
        return "*" if rank == suit else rank + suit

    def __repr__(self) -> str:
        return self.spell()

    def __reduce__(self) -> tuple[object, tuple[int]]:
        return blur, (int(self),)


def _make(rank: int | None, suit: int | None) -> Card:
    peers = DECKS[52] if rank is None else RANKS[rank]
    card = Card(peers if suit is None else peers & SUITS[suit])
    card.rank, card.suit, card.peers = rank, suit, peers
    card.known = rank is not None and suit is not None
    card.code = card.spell(letters=True)
    return card


CARDS = {face: _make(*face) for face in product((*range(13), None), (*range(4), None))}
ANY = CARDS[None, None]
VAGUE = frozenset(card for card in CARDS.values() if not card.known)
_BY_MASK = {int(card): card for card in CARDS.values()}


def blur(cards: int) -> Card:
    """The most exact card that stands for all of a set: ``A*`` for two aces."""
    if cards in _BY_MASK:
        return _BY_MASK[cards]
    return next((_BY_MASK[kind] for kind in (*SUITS, *RANKS) if cards and not cards & ~kind), ANY)


def each(cards: int) -> Iterator[Card]:
    """The cards of a set, from the lowest spade to the highest club."""
    while cards:
        lowest = cards & -cards
        yield _BY_MASK[lowest]
        cards ^= lowest


def union(cards: Iterable[int]) -> int:
    """All the cards that any of these could be."""
    found = 0
    for card in cards:
        found |= card
    return found
