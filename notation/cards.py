"""Cards, and sets of cards as bit masks.

A card is the set of cards it could be: one bit when it is known, a whole suit for ``*♠``,
a whole rank for ``A*``. So ``hand & card`` asks the same question of all three.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import ClassVar

from .languages import VOCABULARY

SYMBOLS = "♠♥♦♣"
SUIT_LETTERS: dict[str, str] = {lang: words["suits"] for lang, words in VOCABULARY.items()}
RANK_NAMES: dict[str, tuple[str, ...]] = {
    lang: tuple(words["ranks"].split()) for lang, words in VOCABULARY.items()
}
TEN, JACK, QUEEN, KING, ACE = range(8, 13)

SUITS = tuple(0x1FFF << 13 * suit for suit in range(4))
RANKS = tuple(sum(1 << 13 * suit + rank for suit in range(4)) for rank in range(13))
DECKS = {size: sum(RANKS[13 - size // 4 :]) for size in (24, 36, 52)}


class Card(int):
    """A card, possibly half known. ``str(card)`` is ``10♥``; ``card.code`` is ``10h``.

    ``peers`` is the set of all cards of its rank. ``Card.parse`` reads any spelling of the
    notation: ``10h``, ``Д♦``, ``the seven of hearts``.
    """

    rank: int | None
    suit: int | None
    known: bool
    code: str
    peers: int
    # Reading takes the whole package, so ``notation/__init__.py`` supplies it.
    parse: ClassVar[Callable[[str], "Card"]]

    def spell(self, lang: str = "en", *, letters: bool = False) -> str:
        """The card as a record in that language writes it."""
        rank = "*" if self.rank is None else RANK_NAMES[lang][self.rank]
        suit = "*" if self.suit is None else (SUIT_LETTERS[lang] if letters else SYMBOLS)[self.suit]
        return "*" if rank == suit else rank + suit

    def __repr__(self) -> str:
        return self.spell()

    def __format__(self, format_spec: str) -> str:
        return format(self.spell(), format_spec)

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


def _signs(rows: Iterable[Sequence[str]], table: str) -> dict[str, int]:
    """Each sign's place in its row, and the same for the languages' tables of further signs."""
    signs = {sign.lower(): at for row in rows for at, sign in enumerate(row)}
    further = (entry for words in VOCABULARY.values() for entry in words[table].items())
    return signs | {sign.lower(): signs[meant.lower()] for sign, meant in further}


RANK_OF = _signs(RANK_NAMES.values(), "more-ranks")
SUIT_OF = _signs([*SUIT_LETTERS.values(), SYMBOLS, "♤♡♢♧"], "more-suits")


def _letters(signs: Iterable[str]) -> str:
    return "".join(filter(str.isalpha, signs))


# The pattern of a card in signs. A suit's symbol may have a space before it, and be an emoji.
SIGN = (
    rf"(?i:(?:[0-9]{{1,2}}|[{_letters(RANK_OF)}t*])"
    rf"(?: ?[♠-♧❤][\ufe0e\ufe0f]?|[{_letters(SUIT_OF)}*](?!\w))|\*(?!\w))"
)


@lru_cache(maxsize=1024)
def spelt(sign: str, lang: str) -> tuple[Card, ...]:
    """The cards that a ``CARD`` of the grammar may mean: one, unless it is misspelt.

    Latin T is the ten, and Cyrillic Т, which looks the same, is the ace.
    """
    text = sign.lower().replace(" ", "").rstrip("\ufe0e\ufe0f")
    rank, suit = text[:-1], text[-1]
    if text == "*":
        return (ANY,)
    if text == "**" or rank not in (*RANK_OF, "t", "*"):
        return ()
    ten, ace, plain = (CARDS[meant, SUIT_OF.get(suit)] for meant in (TEN, ACE, RANK_OF.get(rank)))
    latin_suit = suit in SUIT_LETTERS["en"]
    if rank == "t" and (latin_suit or (lang == "en" and not suit.isalpha())):
        return (ten,)
    return (ten, ace) if rank == "t" or (rank == "т" and latin_suit) else (plain,)


def blur(cards: int) -> Card:
    """The most exact card that stands for all of a set: ``A*`` for two aces."""
    if cards in _BY_MASK:
        return _BY_MASK[cards]
    return next((_BY_MASK[kind] for kind in (*SUITS, *RANKS) if cards and not cards & ~kind), ANY)


def lowest_number(deck: int) -> int:
    """The number on a deck's lowest cards: 6 in a deck of 36."""
    return 15 - deck // 4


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
