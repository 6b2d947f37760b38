"""A walk: one reading of a line, with a frame kept for every action."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from notation import Verb
from notation.cards import ANY

from ..deduction.budget import Budget
from ..deduction.ledger import Ledger
from ..rules.bouts import Bouts
from ..rules.refusal import Refusal
from .lines import Line
from .lookalikes import Fills, Lookalikes
from .opening import Opening
from .readings import Facts, Reading, ReadingSearch
from .referee import Frame, Referee


class Outset(NamedTuple):
    """The state from which a line starts.

    ``public`` is the ledger of someone who sees only the table. A variation is ``given`` the facts
    that the main line has shown.
    """

    referee: Referee
    public: Ledger
    given: Facts | None

    def readings(self, line: Line, budget: Budget, lookalikes: Lookalikes) -> Iterator[Reading]:
        return iter(ReadingSearch(self.referee, line, budget, self.given, lookalikes))

    def as_written(self, line: Line, suspects: int = ANY) -> "Walk":
        """The walk that leaves half-remembered cards vague. It holds for every reading.

        It can tell more if those cards are known to be among the ``suspects``.
        """
        referee, public = self.referee.fork(), self.public.copy()
        referee.ledger.suspects = public.suspects = suspects
        return Walk(Outset(referee, public, {}), line, {})


class Walk:
    """One reading of a line, followed to its end with a frame kept for every action.

    ``facts`` are all that is known of the deal by then. ``forks`` has the frame before each move
    with variations, by that move's index.
    """

    def __init__(self, outset: Outset, line: Line, fills: Fills) -> None:
        referee, self.outset = outset.referee.fork(logged=True), outset
        self.forks: dict[int, int] = {}
        self._referees: dict[int, Referee] = {}
        for index, move in enumerate(line.moves):
            if move.variations:
                self.forks[index], self._referees[index] = referee.last_frame, referee.fork()
            try:
                referee.step(move, fills.get(index))
            except Refusal:  # only where vague cards, left as written, do not say who moves
                break
        referee.finish()
        assert referee.log
        self.frames, self.asides = referee.log.frames, referee.log.asides
        _settle_covers(self.frames)
        self.facts = referee.ledger.facts | (outset.given or {})

    def outset_of(self, index: int, variation: Line) -> Outset:
        """Where a variation on the move at this index sets out."""
        frame, referee = self.forks[index], self._referees[index]
        given = self.facts if self.outset.given is None else self.outset.given
        return Outset(referee.entering(variation.path), self.public[frame], given)

    @cached_property
    def public(self) -> list[Ledger]:
        """The onlooker's ledger at each frame."""
        ledgers = [self.outset.public]
        for last, frame in pairwise(self.frames):
            table, ledger = last.table.copy(), ledgers[-1].copy()
            if table.due:
                table.play_due(ledger)
            elif frame.action:
                table.apply(frame.action, ledger)
            ledgers.append(ledger)
        return ledgers


def _settle_covers(frames: list[Frame]) -> None:
    """Lay each cover from the start where the end of its bout shows it to lie."""
    for at in reversed(range(1, len(frames))):
        frame, before = frames[at], frames[at - 1].table
        action, table = frame.action, frame.table
        if not (isinstance(table, Bouts) and isinstance(before, Bouts) and table.unsettled):
            continue
        covers = list(table.covers)
        if action and action.verb is Verb.BEATS:
            targets = []
            for target, cover in zip(action.targets, action.cards, strict=True):
                # Unseen covers look alike, so one that has not moved is known by its target.
                spots = [n for n, lying in enumerate(covers) if lying == cover]
                spot = next((n for n in spots[::-1] if table.attack[n] == target), spots[0])
                targets.append(table.attack[spot])
                covers[spot] = None
            frames[at] = replace(frame, action=action._replace(targets=tuple(targets)))
        before.covers = tuple(covers[: len(before.attack)])


def walk_of(opening: Opening) -> Walk:
    """The main line, as it is written, of a record that is known to be valid."""
    outset = Outset(Referee(opening), opening.ledger(public=True), None)
    return outset.as_written(Line.of(opening.record.moves, opening.rules))
