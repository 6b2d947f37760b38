"""Lookalikes: cards that a record cannot tell apart, so that one reading can stand for several.

Six vague covers in a short record have hundreds of thousands of readings, but which of two
neighbouring, never-named hearts a cover was changes nothing else. Only the lowest unseen
one is tried, weighted by how many there are, and results are evened out over them afterwards.
"""

from collections.abc import Iterable
from itertools import combinations

from notation import Move, Record, Verb
from notation.cards import DECKS, SUITS, each, union

from ..rules import GAMES
from ..rules.matching import bits
from ..rules.pile import AT_STAKE
from .referee import played_cards


class Lookalikes:
    """``groups`` are the sets of cards that look alike."""

    def __init__(self, groups: Iterable[int] = ()) -> None:
        self.groups = [group for group in groups if group.bit_count() > 1]

    def weights(self, unseen: int) -> dict[int, int]:
        """The lowest unseen card of a group stands for all its unseen ones, the rest for none."""
        weights = {}
        for group in self.groups:
            for nth, card in enumerate(bits(group & unseen)):
                weights[card] = (group & unseen).bit_count() if nth == 0 else 0
        return weights

    def any_of(self, cards: int) -> int:
        """The cards that are in the set in some reading that this one stands for."""
        return cards | union(group for group in self.groups if group & cards)

    def all_of(self, cards: int) -> int:
        """The cards that are in the set in every reading that this one stands for."""
        return cards & ~union(group for group in self.groups if group & ~cards)


def find_lookalikes(record: Record, moves: list[Move]) -> Lookalikes:
    """Runs of unnamed cards of a suit, less all whose order or rank could matter."""
    if any(move.variations for move in moves):
        return Lookalikes()
    tagged = (record.trump, *record.talon, *record.pile, *sum(record.hands.values(), ()))
    named = [*tagged, *(card for m in moves for card in (*m.cards, *m.covers) if card)]
    special = union(card for card in named if card.rank is not None)
    pile = GAMES[record.game].pile
    for bout in _meetings(pile, moves):
        special |= _compared(pile, bout)
    groups = []
    for suit in SUITS:
        run = 0
        for card in each(suit & DECKS[record.deck]):
            groups.append(run if card & special else 0)
            run = 0 if card & special else run | card
        groups.append(run)
    return Lookalikes(groups)


def _compared(pile: bool, bout: list[Move]) -> int:
    """The cards whose rank, or order within a suit, may matter in this group of moves."""
    vague = [(move, card) for move in bout for card in played_cards(move) if not card.known]
    by_rank = [
        card
        for move in bout
        if move.verb is not Verb.BEATS and (move.verb is not Verb.LEADS or len(move.cards) > 1)
        for card in move.cards
    ]
    every = union(card for _, card in vague)
    if not every:
        return 0
    if any(move.verb is Verb.TAKES for move in bout) or not all(card.known for card in by_rank):
        return every | union(card.peers for card in by_rank if card.known)
    special = union(card.peers for card in by_rank)
    for (move, card), (later, other) in combinations(vague, 2):
        # In a bout, covers in moves of their own meet only the cards that they beat.
        if pile or move is later or Verb.LEADS in (move.verb, later.verb):
            special |= card & other
    return special


def _meetings(pile: bool, moves: list[Move]) -> list[list[Move]]:
    """Groups of moves whose cards may be compared with each other."""
    plays = [m for m in moves if m.verb not in (Verb.DRAWS, Verb.HAS, Verb.LACKS, Verb.IS_OUT)]
    if pile:
        return _pile_meetings(plays)
    bouts: list[list[Move]] = [[]]
    for move in plays:
        if move.verb is Verb.LEADS:
            bouts.append([])
        if move.verb is not Verb.TAKES:
            bouts[-1].append(move)
    return bouts


def _pile_meetings(plays: list[Move]) -> list[list[Move]]:
    pile: list[Move] = []
    meetings = []
    for move in plays:
        if move.verb is Verb.TAKES:
            meetings.append([*pile[-1:], Move(Verb.TAKES)])
            del pile[-AT_STAKE:]
        else:
            meetings.append([*pile[-1:], move] if move.verb is Verb.BEATS else [move])
            pile.append(move)
    return meetings
