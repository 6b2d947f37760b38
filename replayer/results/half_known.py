"""Half-known cards, such as ``A*`` and ``*♠``, followed through the hands.

A sight tells only what all the unknown cards of a hand have in common, so an ace and a club would
be two blank backs. Here each stays what it was until a card turns up that it may have been.
"""

from collections.abc import Iterable, Iterator, Sequence

from notation import Verb
from notation.cards import ANY, Card, each, union

from ..deduction.sight import Sight
from ..rules import Action, Table


def half_known(cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if not card.known and card is not ANY]


def with_half_known(
    hands: Sequence[Sequence[Card]],
    sights: Sequence[Sight],
    actions: Iterable[Action | None],
    tables: Sequence[Table],
) -> Iterator[Sight]:
    """The sights of a line that begins with these ``hands``, each with its half-known cards.

    The other arguments have one item for each frame of the line.
    """
    vague = [half_known(hand) for hand in hands]
    held = tuple(union(card for card in hand if card.known) for hand in hands)
    sizes = tables[0].sizes
    for sight, action, table in zip(sights, actions, tables, strict=True):
        moved = action.cards if action and action.verb is not Verb.DRAWS else ()
        for seat, cards in enumerate(vague):
            arrived = sight.drawn
            if table.sizes[seat] < sizes[seat]:
                _forget(cards, (card for card in moved if not (card.known and card & held[seat])))
            elif table.sizes[seat] > sizes[seat]:
                cards += half_known(moved)
                arrived |= union(card for card in moved if card.known)
            _forget(cards, each(sight.held[seat] & ~held[seat] & ~arrived))
        held, sizes = sight.held, table.sizes
        yield sight._replace(half_known=tuple(map(tuple, vague)))


def _forget(vague: list[Card], turned_up: Iterable[Card]) -> None:
    """Of each kind that a card fits, drop one: it may have been that one, but no two of them."""
    for card in turned_up:
        for kind in {kind for kind in vague if kind & card}:
            vague.remove(kind)
