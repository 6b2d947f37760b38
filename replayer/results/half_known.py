"""Half-known cards, such as ``A*`` and ``*♠``, followed through the hands.

A sight tells only what all the unknown cards of a hand have in common, so an ace and a club would
be two blank backs. Here each stays what it was until a card turns up that it may have been.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from notation.cards import ANY, Card, each, union

from ..deduction.sight import Sight

Hands = Sequence[tuple[Card, ...]]


class HandChange(NamedTuple):
    """By seat, the cards that one action takes from a hand, and those that it picks up."""

    played: Hands
    gained: Hands


def half_known(cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if not card.known and card is not ANY]


def with_half_known(
    sights: Sequence[Sight], hands: Hands, changes: Iterable[HandChange]
) -> Iterator[Sight]:
    """The sights of a line that begins with these ``hands``, each with its half-known cards."""
    held = [0] * len(hands)
    vague: list[list[Card]] = [[] for _ in hands]
    dealt = HandChange([()] * len(hands), hands)
    for sight, (played, gained) in zip(sights, (dealt, *changes), strict=True):
        for seat, cards in enumerate(vague):
            _forget(cards, (c for c in played[seat] if not (c.known and c & held[seat])))
            cards += half_known(gained[seat])
            arrived = sight.drawn | union(card for card in gained[seat] if card.known)
            _forget(cards, each(sight.held[seat] & ~held[seat] & ~arrived))
            held[seat] = sight.held[seat]
        yield sight._replace(half_known=tuple(map(tuple, vague)))


def _forget(vague: list[Card], turned_up: Iterable[Card]) -> None:
    """Of each kind that a card fits, drop one: it may have been that one, but no two of them."""
    for card in turned_up:
        for kind in {kind for kind in vague if kind & card}:
            vague.remove(kind)
