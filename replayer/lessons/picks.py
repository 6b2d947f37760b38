"""Picks. A *pick* is a reader's answer: a verb, and the cards that he chose for it.

He lays all his covers at once, and may throw in several cards. A card that the record does not
name is picked as ``*``.
"""

from collections.abc import Iterable
from itertools import combinations, islice
from typing import NamedTuple, Self

from notation import Card, Verb

from ..analysis.options import Option, options
from ..rules import Action, Table

# Cards of these verbs may be played one by one or all at once.
PIECEMEAL = (Verb.BEATS, Verb.ADDS)
CARDLESS = (Verb.TAKES, Verb.DONE, Verb.PASSES)
# A long hand has thousands of ways to throw in. Those beyond are legal, but not graded.
_MOST_WAYS = 60


class Pick(NamedTuple):
    """A verb, and the codes of its cards in order."""

    verb: Verb
    codes: tuple[str, ...]

    @classmethod
    def of(cls, verb: Verb, cards: Iterable[Card] = ()) -> Self:
        """The pick of a move. Passing and closing the bout are one pick: to add nothing."""
        codes = sorted(card.code if card.known else "*" for card in cards)
        verb = Verb.DONE if verb is Verb.PASSES else verb
        return cls(verb, () if verb in CARDLESS else tuple(codes))

    def __str__(self) -> str:
        """As the script knows it: ``leads 7c 7h``."""
        return " ".join([self.verb, *self.codes])


def legal_picks(table: Table, seat: int, hand: int) -> dict[Pick, Option]:
    """All that a seat with these cards may answer."""
    found = [*options(table, seat, hand), *several_thrown_in(table, seat, hand)]
    return {Pick.of(option.verb, option.cards): option for option in found}


def several_thrown_in(table: Table, seat: int, hand: int) -> tuple[Option, ...]:
    """The ways to throw in several cards at once. The review takes them one at a time."""
    cards = [move.cards[0] for move in table.moves(seat, hand) if move.verb is Verb.ADDS]
    sets = (some for count in range(2, len(cards) + 1) for some in combinations(cards, count))
    moves = (Action(Verb.ADDS, seat, some) for some in islice(sets, _MOST_WAYS))
    return tuple(Option.of(move) for move in moves if not table.refusal(move, hand))
