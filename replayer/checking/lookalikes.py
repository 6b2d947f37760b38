"""Lookalikes: cards that a record cannot tell apart, so that one reading can stand for several.

Six vague covers in a short record have hundreds of thousands of readings, but which of two
neighbouring, never-named hearts a cover was changes nothing else. Only the lowest unseen
one is tried, weighted by how many there are, and results are evened out over them afterwards.

A *duel* is a half-remembered lead that lies alone, and its half-remembered cover. The two may be
lookalikes, although they are compared: of any two, the lower is the lead.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, groupby
from math import comb

from notation import Card, Move, Record, Verb
from notation.cards import DECKS, SUITS, each, union
from notation.vocabulary import PLAYS

from ..rules import GAMES
from ..rules.matching import bits
from ..rules.pile import AT_STAKE
from .referee import played_cards

# The cards that are named for the moves at these indexes, in place of those that are written.
Fills = dict[int, tuple[Card, ...]]


class Lookalikes:
    """The lookalike cards of one line, in ``groups``.

    ``duels`` gives the index of each duel's lead by that of its cover, and ``duelling`` are the
    cards that could be either.
    """

    def __init__(
        self, groups: Iterable[int] = (), duels: Mapping[int, int] | None = None, duelling: int = 0
    ) -> None:
        self.groups = [group for group in groups if group.bit_count() > 1]
        self.duels, self.duelling = duels or {}, duelling

    def outside_duels(self) -> "Lookalikes":
        """Only the groups in which any card can take any other's place."""
        return Lookalikes(group for group in self.groups if not group & self.duelling)

    def weights(self, weight: int, unseen: int, fills: Fills, index: int) -> dict[int, int]:
        """What a reading of this weight comes to if a lookalike is played by the move at ``index``.

        The lowest unseen card of a group stands for all its unseen ones, and the rest for none.
        """
        lead = fills[self.duels[index]][0] if index in self.duels else 0
        weights = {}
        for group in self.groups:
            ways = weight * (group & unseen).bit_count()
            for nth, card in enumerate(bits(group & unseen)):
                weights[card] = 0 if nth else ways // 2 if lead & group else ways
        return weights

    def pairs(self, fills: Fills) -> Iterator[tuple[Card, Card]]:
        """The lead and the cover of each duel of a reading in which they are of one group."""
        for cover, lead in self.duels.items():
            if self.any_of(fills[lead][0]) & fills[cover][0]:
                yield fills[lead][0], fills[cover][0]

    def shares(self, cards: int, leads: int, covers: int) -> dict[int, Fraction]:
        """For each card, its chance to be in the set, over the readings that this one stands for.

        Some of the set may be the ``leads`` or the ``covers`` of ``pairs``.
        """
        shares: dict[int, Fraction] = {}
        for card in bits(cards):
            group = list(bits(self.any_of(card)))
            for below, other in enumerate(group):
                partners = below if card & covers else len(group) - 1 - below
                share = Fraction(1, len(group))
                if card & (leads | covers):
                    share = Fraction(partners, comb(len(group), 2))
                if share:
                    shares[other] = shares.get(other, 0) + share
        return shares

    def any_of(self, cards: int) -> int:
        """The cards that are in the set in some reading that this one stands for."""
        return cards | union(group for group in self.groups if group & cards)

    def all_of(self, cards: int) -> int:
        """The cards that are in the set in every reading that this one stands for."""
        return cards & ~union(group for group in self.groups if group & ~cards)


def find_lookalikes(record: Record, moves: list[Move], gone: int) -> Lookalikes:
    """Runs of unnamed cards of a suit, less those ``gone`` and all whose order could matter."""
    if any(move.variations for move in moves):
        return Lookalikes()
    tagged = (record.trump, *record.talon, *record.pile, *sum(record.hands.values(), ()))
    named = [*tagged, *(card for m in moves for card in (*m.cards, *m.covers) if card)]
    special = gone | union(card for card in named if card.rank is not None)
    pile = GAMES[record.game].pile
    index = {id(move): at for at, move in enumerate(moves)}
    duels, duelling, taken = {}, 0, 0
    for bout in _meetings(pile, moves):
        played = [move for move in bout if move.verb in PLAYS or not move.verb]
        if any(move.verb is Verb.TAKES for move in bout):
            # A take from the pile reaches deeper than its top card, and bares another.
            lying = [move for move in moves if move.verb in PLAYS] if pile else played
            taken |= union(c for move in lying for c in played_cards(move) if not c.known)
        elif _is_duel(played):
            duels[index[id(played[1])]] = index[id(played[0])]
            duelling |= played[0].cards[0] & played_cards(played[1])[0]
            continue
        special |= _compared(pile, [m for m in bout if pile or m.verb is not Verb.TAKES])
    # A card that was taken may come back in a duel, and is then no longer like the unseen ones.
    special |= duelling & taken
    groups = []
    for suit in SUITS:
        runs = groupby(each(suit & DECKS[record.deck]), lambda card: not card & special)
        groups += [union(run) for alike, run in runs if alike]
    return Lookalikes(groups, duels, duelling)


def _is_duel(played: Sequence[Move]) -> bool:
    cards = [card for move in played for card in played_cards(move)]
    answered = [move.verb for move in played] == [Verb.LEADS, Verb.BEATS] and len(cards) == 2
    fair = not any(move.foul for move in played)
    return answered and fair and not any(card.known for card in cards)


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
