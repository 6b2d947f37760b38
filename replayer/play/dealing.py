"""Shuffling and dealing."""

from dataclasses import replace
from random import Random

from notation import Record
from notation.cards import DECKS, each

from ..rules.games import rules_of


def dealt(blank: Record, rng: Random) -> Record:
    """The blank record (game, players, deck, rules) with a shuffled deal in its tags."""
    rules = rules_of(blank.game, blank.rules)
    size = rules.hand_size
    deck = list(each(DECKS[blank.deck]))
    rng.shuffle(deck)
    hands = {name: deck[seat * size : (seat + 1) * size] for seat, name in enumerate(blank.players)}
    record = replace(
        blank,
        trump=deck[-1],
        dealer=blank.players[-1],
        hands={name: tuple(sorted(hand)) for name, hand in hands.items()},
        talon=tuple(deck[size * len(hands) :]),
    )
    if rules.dealer_decides_lead:
        return record
    trumps = [(c, name) for name, hand in hands.items() for c in hand if c.suit == deck[-1].suit]
    return replace(record, first=min(trumps)[1] if trumps else blank.players[0])
