"""Picks. A *pick* is a reader's answer: a verb, and the cards that he chose for it.

He lays all his covers at once, and may throw in several cards. A card that the record does not
name is picked as ``*``.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple, Self

from notation import Card, Verb
from notation.cards import ANY, each

from ..analysis.options import Option, options
from ..rules import Action, Table
from ..rules.matching import pair_off
from .tree import Node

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


def parts_of(node: Node) -> list[Node]:
    """A step, and those after it that only lay more of the same player's covers or additions."""
    parts, step = [node], node.step
    while step.action in PIECEMEAL and (more := parts[-1].next) and not more.step.question:
        if (more.step.action, more.step.player) != (step.action, step.player):
            break
        parts.append(more)
    return parts


def picks_of(node: Node) -> Iterator[tuple[Pick, Node]]:
    """Each pick that makes a step's move, and the part of that move at which it ends.

    A defence must be whole, but a player who throws in may stop after any part.
    """
    verb, parts = node.step.action, parts_of(node)
    assert verb
    hand, size = node.before.sight.held[node.seat], node.before.state.sizes[node.seat]
    cards: list[Card] = []
    for part in parts:
        cards += () if verb in CARDLESS else part.step.cards
        if part is parts[-1] or verb is Verb.ADDS:
            yield from ((Pick.of(verb, way), part) for way in _ways_to_pick(cards, hand, size))


def _ways_to_pick(cards: Sequence[Card], hand: int, size: int) -> Iterator[list[Card]]:
    """The ways to pick these cards, some of them half remembered, from a hand of this size."""
    named = [card for card in cards if card.known and card & hand]
    vague = [card for card in cards if card not in named]
    rest = [c for c in each(hand) if c not in named and any(c & kind for kind in vague)]
    for hidden in range(min(size - hand.bit_count(), len(vague)) + 1):
        for some in combinations(rest, len(vague) - hidden):
            if pair_off(some, vague) is not None:
                yield [*named, *some, *[ANY] * hidden]
