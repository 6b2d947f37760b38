"""Cards as they are said aloud. No record is read this way: it only makes an error's help."""

import re

from .cards import CARDS
from .vocabulary import RANK_OF, SUIT_OF, fold
from .wording import Message, words

# From the two to the ace. The Russian words may be in any grammatical case.
_RANKS = (
    "two|deuce|двойк.{1,2}",
    "three|тройк.{1,2}",
    "four|четверк.{1,2}",
    "five|пятерк.{1,2}",
    "six|шесть|шестерк.{1,2}",
    "seven|семь|семерк.{1,2}",
    "eight|восемь|восьмерк.{1,2}",
    "nine|девять|девятк.{1,2}",
    "ten|десять|десятк.{1,2}",
    "jack|knave|валет.{0,2}|вальт.{1,2}",
    "queen|дам.{1,2}",
    "king|корол.{1,2}",
    "ace|туз.{0,2}",
)
_SUITS = (
    "spades?|пик.{0,4}|вин.{1,4}",
    "hearts?|черв.{0,5}",
    "diamonds?|буб.{0,5}",
    "clubs?|треф.{0,4}|крест.{0,4}",
)
_TWO_WORDS = r"(?i)([♠-♧]|\d{1,2}+|[^\W\d]{1,12}+)(?: of |[ -]?)([♠-♧]|\w{1,12})(?!\w)"


def _meaning(word: str, signs: dict[str, int], names: tuple[str, ...]) -> int | None:
    named = (n for n, name in enumerate(names) if re.fullmatch(name, word))
    return signs.get(word, next(named, None))


def spoken_card(text: str, start: int = 0) -> tuple[int, int, Message] | None:
    """The fault and its span, if “jack of spades”, “пиковой дамой” or the like stands here."""
    if found := re.compile(_TWO_WORDS).match(text, start):
        first, second = map(fold, found.groups())
        for rank_word, suit_word in (first, second), (second, first):
            rank, suit = _meaning(rank_word, RANK_OF, _RANKS), _meaning(suit_word, SUIT_OF, _SUITS)
            if rank is not None and suit is not None:
                return *found.span(), words(
                    "bad-card.spoken", word=found[0], card=CARDS[rank, suit]
                )
    return None
