"""A *pick* is a reader's answer: a verb and the cards that he chose for it.

He lays all his covers at once, and may add several cards. A card that the record does not name
is picked as ``*``.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from typing import NamedTuple

from notation import Card, Verb
from notation.cards import each, union

from ..rules import Action, Table

# Cards of these verbs may be played one by one or all at once, and it comes to the same.
PIECEMEAL = (Verb.BEATS, Verb.ADDS)
CARDLESS = (Verb.TAKES, Verb.DONE)
# A long hand has thousands of ways to cover a long attack. Those beyond are legal, but not graded.
_MOST_WAYS = 200


class Pick(NamedTuple):
    verb: Verb
    codes: tuple[str, ...]

    @classmethod
    def of(cls, verb: Verb, cards: Iterable[Card] = ()) -> "Pick":
        """To the reader, passing and closing the bout are one choice: to add nothing."""
        verb = Verb.DONE if verb is Verb.PASSES else verb
        codes = sorted(card.code if card.known else "*" for card in cards)
        return cls(verb, () if verb in CARDLESS else tuple(codes))


def whole_moves(table: Table, seat: int, hand: int) -> dict[Pick, Action]:
    """The legal picks of a seat that holds these cards."""
    legal = table.moves(seat, hand)
    moves = [move for move in legal if move.verb not in PIECEMEAL]
    for verb in PIECEMEAL:
        cards = list(each(union(move.cards[0] for move in legal if move.verb is verb)))
        counts = [len(table.open)] if verb is Verb.BEATS else range(1, table.room + 1)
        tried = (Action(verb, seat, some) for some in islice(_sets(cards, counts), _MOST_WAYS))
        moves += [move for move in tried if move.cards and not table.refusal(move, hand)]
    return {Pick.of(move.verb, move.cards): move for move in moves}


def _sets(cards: list[Card], counts: Iterable[int]) -> Iterator[tuple[Card, ...]]:
    return (some for count in counts for some in combinations(cards, count))
