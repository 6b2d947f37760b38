"""The deals that fit what one player knows, for play-outs and for the solver."""

from collections.abc import Iterable, Iterator
from random import Random

from notation.cards import each, union

from ..deduction.budget import Budget
from ..playouts import PackedDeal, Trial, reshuffles
from ..rules import Action, Position
from .knowledge import Knowledge


def trial(knows: Knowledge, moves: Iterable[Action]) -> Trial:
    return Trial(knows.table, moves, seen=union(knows.ledger.held))


def possible_deals(knows: Knowledge, rng: Random) -> Iterator[PackedDeal]:
    """Deals without end, drawn evenly from those that fit what he has seen."""
    if knows.has_clues:
        while True:
            yield PackedDeal.of(knows.position(rng), rng)
    yield from reshuffles(knows.position(rng), knows.unseen, rng)


def possible_endings(knows: Knowledge, ending: Position) -> list[Position]:
    """Every way that the cards of an ending may lie for all he knows, given one such way.

    He has counted, so all that he cannot tell is which unseen card lies on the face-up one.
    """
    if len(ending.talon) < 2:
        return [ending]
    top, face_up = ending.talon
    theirs, slots = union(ending.hands) & ~knows.hand, knows.puzzle.possible(Budget())
    return [
        ending._replace(
            hands=tuple(hand ^ card ^ top if hand & theirs else hand for hand in ending.hands),
            talon=(card, face_up),
        )
        for card in each((theirs | top) & knows.unseen)
        if slots[card] >> knows.ledger.dealt & 1
    ]
