"""Play-outs from what one player knows."""

from collections.abc import Iterable, Iterator
from random import Random

from notation.cards import union

from ..playouts import Deal, Trial, reshuffles
from ..rules import Action
from .knowledge import Knowledge


def trial(knows: Knowledge, moves: Iterable[Action]) -> Trial:
    return Trial(knows.table, moves, seen=union(knows.ledger.held))


def possible_deals(knows: Knowledge, rng: Random) -> Iterator[Deal]:
    """Deals without end, drawn evenly from those that fit what he has seen."""
    if knows.has_clues:
        while True:
            yield Deal.of(knows.position(rng), rng)
    yield from reshuffles(knows.position(rng), knows.unseen, rng)
