"""The search for a line's readings: the ways to name its half-remembered cards that are legal.

It is a best-first search. Each half-remembered card branches into the cards that it could be. A
branch's *ceiling* is the first move that it certainly cannot get past, which ``lookahead`` finds
cheaply. The branch with the furthest ceiling is followed first.

A line with no half-remembered card has one reading, and the search is a single pass.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import heappop, heappush
from itertools import count

from notation import Card
from notation.cards import VAGUE, each
from notation.diagnostics import Place

from ..deduction.budget import Budget
from ..deduction.constraints import Constraints
from ..deduction.ledger import Fact, Ledger
from ..rules.refusal import Ambiguous, Refusal
from .lines import Line, Path
from .lookahead import Lookahead, filled_in, reach
from .lookalikes import Fills, Lookalikes
from .referee import Referee, is_vague, played_cards

# Where a fact was learnt: from the move at a path, or from the tag at a place.
Cause = Path | Place
Facts = dict[Fact, Cause]


class NoReading(Refusal):
    """None of the cards that a half-remembered play could be can be played."""


@dataclass
class Reading:
    """A line of play walked to its end, with ``fills`` for the vague moves at those indexes.

    It stands for ``weight`` readings that differ only in lookalike cards.
    """

    referee: Referee
    fills: Fills
    weight: int = 1

    @property
    def ledger(self) -> Ledger:
        return self.referee.ledger

    @property
    def constraints(self) -> Constraints:
        return Constraints.of(self.ledger)


@dataclass
class Breakdown:
    """The move, by its ``index``, at which a line could not go on.

    The cause is a ``refusal`` by the rules, or else ``facts`` that no deal fits. ``start`` is the
    referee before the line, and ``reading`` is the attempt as far as it had got.
    """

    line: Line
    start: Referee
    index: int
    reading: Reading
    refusal: Refusal | None = None
    facts: Facts | None = None


@dataclass(frozen=True)
class _Branch:
    """A reading that has come to the move at ``index``, with some of its ``cards`` named.

    A move's cards are a set, so the branches of one move share the sets that were ``followed``.
    It is known not to get past the move at ``ceiling``.
    """

    reading: Reading
    index: int
    cards: tuple[Card, ...]
    weight: int
    ceiling: int
    followed: set[frozenset[Card]]


class ReadingSearch:
    """The search through one line. Iterating over it gives the readings.

    If there is none, ``breakdown`` is the furthest that any attempt got. ``given`` are facts that
    hold besides the line's own, as those of the main line do for a variation.
    """

    def __init__(
        self,
        start: Referee,
        line: Line,
        budget: Budget,
        given: Facts | None = None,
        lookalikes: Lookalikes | None = None,
    ) -> None:
        self.start, self.line, self.budget, self.given = start, line, budget, given
        self.moves = line.moves
        self.vague = [
            index
            for index, move in enumerate(line.moves)
            if not VAGUE.isdisjoint(move.cards + move.covers) and is_vague(move)
        ]
        self.lookalikes = lookalikes or Lookalikes()
        self.breakdown: Breakdown | None = None
        self.solved: set[Hashable] = set()

    @cached_property
    def lookahead(self) -> Lookahead:
        return Lookahead(self.start, self.moves, self.budget)

    def __iter__(self) -> Iterator[Reading]:
        end, order, found = len(self.moves), count(), False
        # Branches by how far they could get, and of equals the latest first; both negated.
        heap: list[tuple[int, int, _Branch]] = []
        ahead = self.go_on(Reading(self.start.fork(), {}), 0, end)
        while True:
            if isinstance(ahead, Reading):
                found = True
                yield ahead
            else:
                for branch in ahead:
                    heappush(heap, (-branch.ceiling, -next(order), branch))
            if not heap:
                return
            *_, branch = heappop(heap)
            most = branch.ceiling
            if most < end and (found or (self.breakdown and self.breakdown.index >= most)):
                return
            ceiling = self.ceiling(branch)
            ahead = [replace(branch, ceiling=ceiling)] if ceiling < most else self.follow(branch)

    def ceiling(self, branch: _Branch) -> int:
        """The index of the first move that this branch certainly cannot get past."""
        reading, index, cards, most = branch.reading, branch.index, branch.cards, branch.ceiling
        self.budget.spend(1 + len(self.vague) // 2)
        ceiling = self.lookahead.ceiling(reading.fills | {index: cards}, most)
        last = index == self.vague[-1] and VAGUE.isdisjoint(cards)
        if ceiling < most or last or not self.lookahead.leave_choice(index, most):
            return ceiling
        return min(most, reach(reading.referee, self.moves, index, cards, self.budget))

    def follow(self, branch: _Branch) -> Reading | list[_Branch]:
        """Name one more card of a branch's move or, if all are named, play it and go on."""
        reading, index, cards = branch.reading, branch.index, branch.cards
        if not VAGUE.isdisjoint(cards):
            return list(self.branches(branch))
        if frozenset(cards) in branch.followed:
            return []
        onward = Reading(reading.referee.fork(), reading.fills | {index: cards}, branch.weight)
        try:
            onward.referee.step(self.moves[index], cards)
        except Refusal as refusal:
            if isinstance(refusal, Ambiguous):
                self.fits(onward, index, refusal)
            return []
        branch.followed.add(frozenset(cards))
        return self.go_on(onward, index + 1, branch.ceiling)

    def go_on(self, reading: Reading, first: int, ceiling: int) -> Reading | list[_Branch]:
        """Walk to the end of the line, or to its next half-remembered play."""
        index = next((at for at in self.vague if at >= first), len(self.moves))
        if not self.advance(reading, first, index):
            return []
        if index == len(self.moves):
            return reading
        cards = played_cards(self.moves[index])
        probe = Reading(reading.referee.fork(), reading.fills)
        try:
            probe.referee.step(self.moves[index])
        except Refusal as refusal:
            if not isinstance(refusal, Ambiguous):
                self.fits(probe, index, refusal)
                return []
        none_fits = NoReading("no-deal.reading", cards=cards)
        self.note(Breakdown(self.line, self.start, index, reading, none_fits))
        return list(self.branches(_Branch(reading, index, cards, reading.weight, ceiling, set())))

    def branches(self, branch: _Branch) -> Iterator[_Branch]:
        """Each card that the last vague one of a branch could be."""
        move, cards, ledger = self.moves[branch.index], branch.cards, branch.reading.ledger
        at = max(at for at, card in enumerate(cards) if not card.known)
        options = cards[at] & ledger.in_play
        written = list(zip(move.cards, move.covers or move.cards, strict=True))
        if written[at] in written[at + 1 :]:
            # Of cards that are written alike, it does not matter which is which.
            options &= cards[written.index(written[at], at + 1)] - 1
        weights = self.lookalikes.weights(
            branch.weight, ledger.unseen, branch.reading.fills, branch.index
        )
        reaches = self.lookahead.reaches.get((branch.index, at), {})
        for card in each(options):
            if card not in cards and (weight := weights.get(card, branch.weight)):
                ceiling = min(branch.ceiling, reaches.get(card, branch.ceiling))
                named = filled_in(cards, at, card)
                yield _Branch(branch.reading, branch.index, named, weight, ceiling, branch.followed)

    def advance(self, reading: Reading, first: int, last: int) -> bool:
        """Walk moves that have no choices in them, and say whether a deal still fits."""
        referee, moves, index = reading.referee, self.moves, first
        self.budget.spend(last - first)
        refusal = None
        try:
            for index in range(first, last):
                referee.step(moves[index])
        except Refusal as raised:
            refusal = raised
        return self.fits(reading, index, refusal)

    def fits(self, reading: Reading, index: int, refusal: Refusal | None) -> bool:
        """Whether the reading may go on. If it may not, its breakdown is noted."""
        ledger = reading.ledger
        breakdown = refusal and Breakdown(self.line, self.start, index, reading, refusal)
        if ledger.facts:
            facts = ledger.facts if self.given is None else ledger.facts | self.given
            if not self.solvable(Constraints.of(ledger, facts)):
                unfit = self.first_unfit(reading, facts)
                breakdown = breakdown if breakdown and breakdown.index <= unfit.index else unfit
        if breakdown:
            self.note(breakdown)
        return not breakdown

    def note(self, breakdown: Breakdown) -> None:
        """Keep the furthest breakdown; of two at one move, the one that has more to say."""
        last = self.breakdown
        says_more = last and breakdown.index == last.index and isinstance(last.refusal, NoReading)
        if not last or breakdown.index > last.index or says_more:
            self.breakdown = breakdown

    def solvable(self, found: Constraints) -> bool:
        """Whether some deal fits. Constraints of one shape are solved only once."""
        shape = found.shape(found.kinds()) if self.vague else None
        if shape not in self.solved:
            if found.solve(self.budget) is None:
                return False
            self.solved.add(shape)
        return True

    def first_unfit(self, reading: Reading, facts: Facts) -> Breakdown:
        """The breakdown at the earliest fact that no deal fits, given that none fits them all."""
        ordered = sorted(facts, key=lambda fact: self.index_of(facts[fact]))

        def too_many(count: int) -> bool:
            return Constraints.of(reading.ledger, ordered[:count]).solve(self.budget) is None

        unfit = bisect_left(range(len(ordered)), True, lo=1, key=too_many)
        known = {fact: facts[fact] for fact in ordered[:unfit]}
        index = self.index_of(facts[ordered[unfit - 1]])
        return Breakdown(self.line, self.start, index, reading, facts=known)

    def index_of(self, cause: Cause) -> int:
        """Where in this line a fact was learnt; -1 if it was learnt elsewhere."""
        return -1 if isinstance(cause, Place) or cause[:-1] != self.line.path else cause[-1]
