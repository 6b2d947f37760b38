"""A line of play walked with its history kept, under each reading, and seen through any eyes."""

from functools import cached_property, reduce
from operator import and_

from notation import Card, Move, Verb
from notation.cards import blur, union

from ..checking.lookalikes import Lookalikes
from ..checking.readings import Facts, Fills, Search, puzzle
from ..checking.referee import Frame, Referee
from ..checking.short_form import spelt_out
from ..checking.survey import Survey
from ..deduction.budget import Budget, OutOfBudget
from ..deduction.ledger import Fact, Ledger
from ..deduction.sight import Origins, Sight
from ..rules import GAMES
from ..rules.refusal import Refusal

ONLOOKER = -1
_MOST_READINGS = 2000


class Run:
    """One reading of a line. ``forks`` holds, by move, where its variations set out from."""

    def __init__(
        self, start: Referee, public: Ledger, moves: list[Move], fills: Fills, given: Facts | None
    ) -> None:
        referee, self.public_start = start.fork(logged=True), public
        self.forks: dict[int, tuple[int, Referee]] = {}
        for index, move in enumerate(moves):
            if move.variations:
                self.forks[index] = referee.last_frame, referee.fork()
            try:
                referee.step(move, fills.get(index))
            except Refusal:  # only where vague cards, left as written, do not say who moves
                break
        referee.finish()
        assert referee.log
        self.frames, self.asides = referee.log.frames, referee.log.asides
        self.facts = referee.ledger.facts | (given or {})
        self.given = self.facts if given is None else given

    @cached_property
    def public(self) -> list[Ledger]:
        """The ledger at each frame of someone who sees the table and nothing else."""
        ledgers = [self.public_start]
        for last, frame in zip(self.frames, self.frames[1:], strict=False):
            table, ledger = last.table.copy(), ledgers[-1].copy()
            if table.due:
                table.play_due(ledger)
            elif frame.action:
                table.apply(frame.action, ledger)
            ledgers.append(ledger)
        return ledgers

    def sights(self, budget: Budget) -> list[Sight]:
        """Each frame with all that the whole record tells."""
        origins = Origins(puzzle(self.frames[0].ledger, self.facts).possible(budget))
        return [origins.sight(f.ledger, f.table.talon, _drawn(f)) for f in self.frames]

    def sights_of(self, seat: int, truth: list[Sight]) -> list[Sight]:
        """Each frame as one player knew it, who knows of his own cards what ``truth`` does."""
        sights, last, origins = [], None, Origins({})
        for frame, ledger, known in zip(self.frames, self.public, truth, strict=True):
            own = 0 if seat == ONLOOKER else known.held[seat]
            mine = Fact(own & ledger.unseen, ledger.arrived[seat] if own else 0)
            if last != (last := (len(ledger.facts), mine)):
                origins = Origins(puzzle(ledger, [*ledger.facts, mine]).possible(Budget()))
            sight = origins.sight(ledger, frame.table.talon, _drawn(frame))
            drew = frame.action is not None and frame.action.seat == seat
            drawn = known.drawn if drew else sight.drawn
            sights.append(sight._replace(followed=sight.followed | own, drawn=drawn))
        return sights


def _drawn(frame: Frame) -> int:
    return len(frame.action.cards) if frame.action and frame.action.verb is Verb.DRAWS else 0


class History:
    """What the readings of a line agree on. ``variations`` pairs each with its starting frame.

    If the readings are too many, half-remembered cards stay as written and ``exact`` is False.
    """

    def __init__(
        self,
        survey: Survey,
        moves: list[Move],
        starts: list[tuple[Referee, Ledger, Facts | None]],
        budget: Budget,
        lookalikes: Lookalikes,
    ) -> None:
        self.moves, self.lookalikes, self.exact = moves, lookalikes, True
        self.runs: list[Run] = []
        try:
            for start, public, given in starts:
                for reading in Search(start, moves, budget, given, lookalikes):
                    self.runs.append(Run(start, public, moves, reading.fills, given))
                    if len(self.runs) > _MOST_READINGS:
                        raise OutOfBudget
            if not self.runs:
                raise OutOfBudget
            truth = self.agree([run.sights(budget) for run in self.runs])
        except OutOfBudget:
            start, public, _ = starts[0]
            self.runs, self.lookalikes, self.exact = (
                [Run(start, public, moves, {}, {})],
                Lookalikes(),
                False,
            )
            # Without its lower bounds a puzzle is quick, and what it makes certain still is.
            self.runs[0].facts = {f: c for f, c in self.runs[0].facts.items() if f.least is None}
            truth = self.runs[0].sights(budget)
        self.frames, self.asides = self.runs[0].frames, self.runs[0].asides
        self.seen: dict[int | None, list[Sight]] = {None: truth}
        self.variations = [
            (frame, self.branch(survey, index, variation, budget))
            for index, (frame, _) in self.runs[0].forks.items()
            for variation in moves[index].variations
            if survey.fits(variation)
        ]

    @classmethod
    def of(cls, survey: Survey) -> "History":
        """The main line of a record, as far as it is legal."""
        start = survey.start, survey.opening.ledger(public=True), None
        return cls(survey, survey.moves, [start], Budget(), survey.lookalikes)

    def branch(
        self, survey: Survey, index: int, variation: list[Move], budget: Budget
    ) -> "History":
        starts: list[tuple[Referee, Ledger, Facts | None]] = []
        for run in self.runs:
            frame, referee = run.forks[index]
            starts.append((referee, run.public[frame], run.given))
        return History(
            survey, spelt_out(variation, GAMES[survey.record.game]), starts, budget, Lookalikes()
        )

    def sights(self, seat: int | None = None) -> list[Sight]:
        """Each frame as the record knows it, or as a seat or the ``ONLOOKER`` did."""
        if seat is not None and seat not in self.seen:
            self.seen[seat] = self.agree(
                [run.sights_of(seat, self.seen[None]) for run in self.runs]
            )
        return self.seen[seat]

    def agree(self, runs: list[list[Sight]]) -> list[Sight]:
        if len(runs) == 1 and not self.lookalikes.groups:
            return runs[0]
        return [self.common(sights) for sights in zip(*runs, strict=False)]

    def common(self, sights: tuple[Sight, ...]) -> Sight:
        def always(sets: tuple[int, ...]) -> int:
            return self.lookalikes.all_of(reduce(and_, sets))

        held, candidates, *others = zip(*sights, strict=True)
        hands = list(zip(*held, strict=True))
        certain = tuple(map(always, hands))
        maybe = tuple(
            self.lookalikes.any_of(union(hand) | union(open_cards)) & ~known
            for hand, open_cards, known in zip(
                hands, zip(*candidates, strict=True), certain, strict=True
            )
        )
        return Sight(certain, maybe, *map(always, others))

    def cards(self, versions: list[tuple[Card, ...]]) -> tuple[Card, ...]:
        """One row of cards from its version in each reading, blurred where those differ."""
        if not self.lookalikes.groups and len({union(version) for version in versions}) == 1:
            return versions[0]
        return tuple(
            blur(self.lookalikes.any_of(union(same))) for same in zip(*versions, strict=False)
        )
