"""The readings of a line of play, or the first move after which it has none.

Each half-remembered play branches into the cards that it could be. Before a branch is followed,
the rest of the line is walked with later vague cards left vague. That walk refuses only what
every reading would, so it tells how far the branch could get, and the best goes first.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, product

from notation import Card
from notation.cards import VAGUE, each
from notation.diagnostics import Place

from ..deduction.budget import Budget
from ..deduction.ledger import Fact, Ledger
from ..deduction.puzzle import Puzzle
from ..rules import Table
from ..rules.refusal import Ambiguous, Refusal
from .lines import Line, Path
from .lookalikes import Lookalikes
from .referee import Referee, is_vague, played_cards

# Where a fact was learnt: from the move at a path, or from the tag at a place.
Cause = Path | Place
Facts = dict[Fact, Cause]
Fills = dict[int, tuple[Card, ...]]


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
    def table(self) -> Table:
        return self.referee.table

    @property
    def ledger(self) -> Ledger:
        return self.referee.ledger

    @property
    def puzzle(self) -> Puzzle:
        return puzzle(self.ledger)


@dataclass
class Stop:
    """Where a line of play broke down: at a refusal, or else at facts that no deal fits."""

    line: Line
    index: int
    start: Referee
    referee: Referee
    fills: Fills
    refusal: Refusal | None = None
    facts: Facts | None = None


def puzzle(ledger: Ledger, facts: Iterable[Fact] | None = None) -> Puzzle:
    """The puzzle of a ledger's open cards, under its own facts unless others are given."""
    return Puzzle(ledger.open_cards, ledger.open_slots, ledger.facts if facts is None else facts)


class Search:
    """Iterating gives the readings. If there is none, ``stop`` is the furthest that any got.

    ``given`` are facts that hold besides, as those of the main line do for a variation.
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
        self.stop: Stop | None = None
        self.solved: set[Hashable] = set()

    def __iter__(self) -> Iterator[Reading]:
        end, order = len(self.moves), count()
        # Each entry: how far it could get (negated), its turn, where it stands, and its state.
        heap = [(-end, 0, 0, Reading(self.start.fork(), {}))]
        found = False
        while heap:
            reach, _, index, reading = heappop(heap)
            if -reach < end and (found or (self.stop and self.stop.index >= -reach)):
                return
            fork = next((at for at in self.vague if at >= index), end)
            if not self.advance(reading, index, fork):
                continue
            if fork == end:
                found = True
                yield reading
                continue
            for branch in self.branches(reading, fork):
                heappush(heap, (-self.reach(branch, fork + 1), -next(order), fork + 1, branch))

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
        ledger = reading.ledger
        stop = refusal and self.stop_at(index, reading, refusal)
        if ledger.facts:
            facts = ledger.facts if self.given is None else ledger.facts | self.given
            if not self.solvable(puzzle(ledger, facts)):
                unfit = self.first_unfit(reading, facts)
                stop = stop if stop and stop.index <= unfit.index else unfit
        if stop and (self.stop is None or stop.index > self.stop.index):
            self.stop = stop
        return not stop

    def solvable(self, found: Puzzle) -> bool:
        """Whether some deal fits. Puzzles that differ only in the cards' names are solved once."""
        shape = found.shape(found.kinds()) if self.vague else None
        if shape not in self.solved:
            if found.solve(self.budget) is None:
                return False
            self.solved.add(shape)
        return True

    def first_unfit(self, reading: Reading, facts: Facts) -> Stop:
        ordered = sorted(facts, key=lambda fact: self.index_of(facts[fact]))
        fitting, unfit = 0, len(ordered)
        while unfit - fitting > 1:
            middle = (fitting + unfit) // 2
            if puzzle(reading.ledger, ordered[:middle]).solve(self.budget) is None:
                unfit = middle
            else:
                fitting = middle
        known = {fact: facts[fact] for fact in ordered[:unfit]}
        return self.stop_at(self.index_of(facts[ordered[unfit - 1]]), reading, facts=known)

    def index_of(self, cause: Cause) -> int:
        """Where in this line a fact was learnt; -1 if it was learnt elsewhere."""
        return -1 if isinstance(cause, Place) or cause[:-1] != self.line.path else cause[-1]

    def stop_at(
        self,
        index: int,
        reading: Reading,
        refusal: Refusal | None = None,
        facts: Facts | None = None,
    ) -> Stop:
        return Stop(self.line, index, self.start, reading.referee, reading.fills, refusal, facts)

    def branches(self, reading: Reading, index: int) -> Iterator[Reading]:
        """The ways to fill in one move. Its cards are a set, so each set comes once."""
        move, referee = self.moves[index], reading.referee
        cards = played_cards(move)
        probe = Reading(referee.fork(), reading.fills)
        try:
            probe.referee.step(move)
        except Refusal as refusal:
            if not isinstance(refusal, Ambiguous):
                self.fits(probe, index, refusal)
                return
        ledger = referee.ledger
        around = ledger.unseen | sum(ledger.held) | sum(filter(None, ledger.pinned[ledger.dealt :]))
        weights = self.lookalikes.weights(ledger.unseen)
        options = [[card] if card.known else list(each(card & around)) for card in cards]
        done: set[frozenset[Card]] = set()
        tried = False
        for fill in product(*options):
            self.budget.spend(4)
            weight = reading.weight
            for card in fill:
                weight *= weights.get(card, 1)
            if not weight or len(set(fill)) < len(fill) or frozenset(fill) in done:
                continue
            branch = Reading(referee.fork(), reading.fills | {index: fill}, weight)
            try:
                branch.referee.step(move, fill)
            except Refusal as refusal:
                if isinstance(refusal, Ambiguous):
                    tried = not self.fits(branch, index, refusal)
                continue
            done.add(frozenset(fill))
            yield branch
        if not done and not tried:
            self.fits(reading, index, NoReading("no-deal.reading", cards=cards))

    def reach(self, branch: Reading, first: int) -> int:
        """The index of the first move that this branch certainly cannot get past."""
        if first > self.vague[-1]:
            return len(self.moves)
        referee = branch.referee.fork()
        for index in range(first, len(self.moves)):
            self.budget.spend()
            try:
                referee.step(self.moves[index])
            except Refusal as refusal:
                # A vague card may leave it open who leads; then nothing later is certain.
                return len(self.moves) if isinstance(refusal, Ambiguous) else index
        return len(self.moves)
