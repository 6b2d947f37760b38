"""Bounds for the search for readings: how far a line could get with one vague card named.

A dozen unseen covers have too many readings to try in turn. But each must be a card that lets the
line go on, and those that reach the discard must all differ. That is a bipartite matching, which is
quick.
"""

from bisect import bisect_left

from notation import Card, Move, Verb
from notation.cards import ANY, each, union

from ..deduction.budget import Budget
from ..rules.matching import match
from ..rules.refusal import Ambiguous, Refusal
from .lookalikes import Fills
from .referee import Referee, is_vague, played_cards

# A half-remembered card: the index of its move, and its index among that move's cards.
Blank = tuple[int, int]


def reach(
    start: Referee, moves: list[Move], first: int, cards: tuple[Card, ...], budget: Budget
) -> int:
    """The index of the first move that is surely refused if the one at ``first`` plays these."""
    referee, index = start.fork(), first
    try:
        for index in range(first, len(moves)):
            budget.spend(2)
            referee.step(moves[index], cards if index == first else None)
    except Refusal as refusal:
        # A vague card may leave it open who leads; then nothing later is certain.
        return len(moves) if isinstance(refusal, Ambiguous) else index
    return len(moves)


def filled_in(cards: tuple[Card, ...], at: int, card: Card) -> tuple[Card, ...]:
    return (*cards[:at], card, *cards[at + 1 :])


class Lookahead:
    """What each half-remembered card of a line could be, taken on its own.

    ``reaches[blank][card]`` is the index of the move that the line gets to with only that blank
    filled in, by that card.
    """

    def __init__(self, start: Referee, moves: list[Move], budget: Budget) -> None:
        self.end = len(moves)
        self.reaches: dict[Blank, dict[Card, int]] = {}
        self.whole = True
        referee = start.fork(logged=True)
        for index, move in enumerate(moves):
            cards = played_cards(move)
            for at, vague in enumerate(cards if is_vague(move) else ()):
                if not vague.known:
                    self.reaches[index, at] = {
                        card: reach(referee, moves, index, filled_in(cards, at, card), budget)
                        for card in each(vague & referee.ledger.in_play)
                    }
            try:
                referee.step(move)
            except Refusal:
                self.whole = False
                break
        self.distinct = self.never_taken(referee)
        self.options: dict[int, dict[Blank, int]] = {}

    def never_taken(self, referee: Referee) -> list[Blank]:
        """The blanks that go to no hand, so that no card can be two of them."""
        assert referee.log
        gone: list[int] = []
        lying: list[int] = []
        for frame in referee.log.frames:
            verb = frame.action and frame.action.verb
            if frame.move and verb is not Verb.SHOWS:
                lying.append(frame.at)
            if frame.table.taken or verb is Verb.TAKES:
                lying = []
            elif verb is Verb.DONE:
                gone, lying = gone + lying, []
        indexes = {*gone, *lying}
        return [blank for blank in self.reaches if blank[0] in indexes]

    def getting_to(self, index: int) -> dict[Blank, int]:
        """For each blank before this index, the cards with which the line gets that far."""
        if index not in self.options:
            self.options[index] = {
                blank: union(card for card, far in reaches.items() if far >= index)
                for blank, reaches in self.reaches.items()
                if blank[0] < index
            }
        return self.options[index]

    @property
    def suspects(self) -> int:
        """The cards that some blank may be, in a line that is legal."""
        return union(self.getting_to(self.end).values()) if self.whole else ANY

    def leave_choice(self, move: int, index: int) -> bool:
        """Whether a blank of this move can be filled in two ways that both get to that index."""
        options = self.getting_to(index).items()
        return any(cards.bit_count() > 1 for (at, _), cards in options if at == move)

    def ceiling(self, fills: Fills, most: int) -> int:
        """How far at ``most`` any reading gets that begins with these fills."""

        def blocked(index: int) -> bool:
            options = {
                (move, at): cards & fills[move][at] if move in fills else cards
                for (move, at), cards in self.getting_to(index).items()
            }
            distinct = [options[blank] for blank in self.distinct if blank in options]
            return not all(options.values()) or match(distinct) is None

        return bisect_left(range(most), True, key=blocked) - 1 if blocked(most) else most
