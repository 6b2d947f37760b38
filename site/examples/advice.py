"""Bots that put the book's advice to the test, for the course's chapter on the middle game.

``pupil`` follows every piece of advice. Each other bot differs from him in one habit:

    durak match podkidnoy advice:leads_high advice:pupil --games 4000
"""

from dataclasses import dataclass
from random import Random

from notation import Card, Move, Verb
from replayer import View, bots

TEN, JACK, ACE = 8, 9, 12


@dataclass(frozen=True)
class Habits:
    """How to play while the talon lasts. The ending is left to the built-in ``sensible``."""

    lead_low: bool = True
    lead_pairs: bool = True
    pair_with_a_trump: bool = False
    trumps_last: bool = True
    highest_to_throw_in: int = TEN
    throw_in_trumps: bool = False
    highest_trump_to_spend: int = ACE

    def __call__(self, view: View, rng: Random) -> Move:
        if not view.talon:
            return bots.sensible(view, rng)
        moves: dict[Verb | None, list[Move]] = {}
        for move in rng.sample(view.legal_moves, len(view.legal_moves)):
            moves.setdefault(move.verb, []).append(move)
        if Verb.LEADS in moves:
            return self.lead(view, moves[Verb.LEADS])
        if Verb.PASSES in moves:
            return self.throw_in(view, moves[Verb.ADDS]) or moves[Verb.PASSES][0]
        return self.cover(view, moves.get(Verb.BEATS, [])) or moves[Verb.TAKES][0]

    def worth(self, view: View, card: Card) -> int:
        return rank(card) + 20 * (self.trumps_last and is_trump(view, card))

    def lead(self, view: View, leads: list[Move]) -> Move:
        plain = [card for card in view.hand if self.worth(view, card) <= ACE]
        first = (min if self.lead_low else max)(plain or view.hand, key=rank)

        def order(move: Move) -> tuple[int, int]:
            spared = 0 if self.pair_with_a_trump else sum(c not in plain for c in move.cards)
            return spared * bool(plain), -len(move.cards) if self.lead_pairs else len(move.cards)

        return min((move for move in leads if first in move.cards), key=order)

    def throw_in(self, view: View, additions: list[Move]) -> Move | None:
        def spare(card: Card) -> bool:
            allowed = self.throw_in_trumps or not is_trump(view, card)
            return allowed and rank(card) <= self.highest_to_throw_in

        cheap = [move for move in additions if all(map(spare, move.cards))]
        return min(cheap, key=lambda move: self.worth(view, move.cards[0]), default=None)

    def cover(self, view: View, covers: list[Move]) -> Move | None:
        """The cheapest cover, if every open card has one that he is willing to spend."""
        willing = [
            move
            for move in covers
            if not is_trump(view, move.covers[0])
            or rank(move.covers[0]) <= self.highest_trump_to_spend
        ]
        if {card for card, cover in view.table if not cover} - {move.cards[0] for move in willing}:
            return None
        return min(willing, key=lambda move: self.worth(view, move.covers[0]))


def rank(card: Card) -> int:
    return card.rank or 0


def is_trump(view: View, card: Card) -> bool:
    return card.suit == view.trump.suit


pupil = Habits()
leads_high = Habits(lead_low=False)
splits_pairs = Habits(lead_pairs=False)
spends_trumps = Habits(trumps_last=False)
risks_a_trump = Habits(pair_with_a_trump=True)
never_trumps = Habits(highest_trump_to_spend=-1)
saves_high_trumps = Habits(highest_trump_to_spend=JACK)
never_throws_in = Habits(highest_to_throw_in=-1)
throws_in_high = Habits(highest_to_throw_in=ACE)
throws_in_trumps = Habits(throw_in_trumps=True)
