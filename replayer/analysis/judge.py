"""The judge: the one place that says what the options of a choice are worth.

It solves a choice in every deal that fits what the player knew, if it can, and otherwise estimates
it by play-outs. Reports, annotations, lessons, hints, habits and puzzles all ask it.
"""

from contextlib import suppress
from itertools import islice
from statistics import fmean

from notation import Verb

from ..deduction.budget import Budget, OutOfBudget
from ..rules import Settings
from ..solver import Solver
from .choices import Choice
from .judgement import Judgement, SolvedDeal
from .options import Option
from .race import Race

EFFORT = 600
# A record's budget: steps of the solver, and play-outs for each seat at the default effort.
SOLVING, PLAYING = 500_000, 50_000
# While there are cards to draw, an ending with more deals than this is left to the play-outs.
_MOST_DEALS = 60
# Of a long hand's defences, play-outs try the cheapest so many, and one for each other cover.
_MOST_DEFENCES = 12
# Setting up a position for the solver takes about as long as so many of its steps.
_SETTING_UP = 8


class Judge:
    """The judge of one game's choices. Its budgets decide which it reaches, and by which method.

    ``solving`` counts the solver's steps. ``playing`` counts play-outs, and is never spent in the
    middle of a choice. The figures depend only on what the player knew, ``seed`` and ``effort``.
    """

    def __init__(
        self,
        settings: Settings,
        *,
        solving: Budget,
        seed: int = 0,
        effort: int = EFFORT,
        playing: Budget | None = None,
    ) -> None:
        self.seed, self.effort = seed, effort
        self.solving, self.playing = solving, playing or Budget()
        self.solver = Solver(settings, self.solving)

    def judge(self, choice: Choice) -> Judgement | None:
        """None if there is nothing to say of it. Raises ``OutOfBudget`` if it is not reached."""
        wanted = choice.worth_judging
        if choice.for_the_solver and (wanted or choice.table.talon < 2):
            with suppress(OutOfBudget):
                return self.solve(choice)
        return self.estimate(choice) if wanted and self.effort and not choice.too_open else None

    def solve(self, choice: Choice) -> Judgement | None:
        """The judgement of an ending by the solver. Raises ``OutOfBudget`` if it is too large."""
        self.solver.allow(self.solving)
        self.solving.spend(0)
        deals = {
            (deal.key, deal.talon, moment.played): (at, deal)
            for at, moment in enumerate(choice.moments)
            for deal in moment.deals
        }
        if choice.table.talon and len(deals) > _MOST_DEALS:
            raise OutOfBudget
        weighed = choice.in_each_view(
            lambda view: [*view.options, *view.ways_to_give_up(), *view.also]
        )
        options = [option for option in choice.first.options if option in weighed]
        if not options:
            return None
        solved = []
        for at, position in deals.values():
            self.solving.spend(_SETTING_UP * len(weighed))
            here = {option: same[at] for option, same in weighed.items()}
            endings = {option: one.made_in(position) for option, one in here.items()}
            outcomes = {o: self.solver.outcome(end, choice.seat) for o, end in endings.items()}
            solved.append(SolvedDeal(position, here, outcomes))
        chances = {o: fmean(deal.outcomes[o].chance for deal in solved) for o in weighed}
        # For a proof he must know the deal, and the record must name all his options.
        agreed = all(deal.outcomes == solved[0].outcomes for deal in solved)
        known = all(len(v.options) == len(options) and len(v.deals) == 1 for v in choice.views)
        options.sort(key=lambda option: -chances[option])
        return Judgement(choice, options, chances, tuple(solved), self.solver, agreed and known)

    def estimate(self, choice: Choice) -> Judgement | None:
        """The judgement by a race. What he did is tried afterwards, if it was not in the race."""
        self.playing.spend(0)
        first = choice.first
        weighed = choice.in_each_view(
            lambda view: [*view.options, *view.given_up(view.covers), *view.also]
        )
        runners = _worth_racing(choice, [one for one in first.options if one in weighed])
        if not runners or (len(weighed) < 2 and not first.pending):
            return None
        race = Race(choice, weighed, self.seed)
        best = race.run(runners, self.effort, self.playing)
        asked = dict.fromkeys([first.played, *first.given_up(first.covers), *first.also])
        late = [one for one in asked if one and one in weighed and one not in runners]
        if late:
            race.play(late, islice(race.deals(), len(race.tallies[best])), self.playing)
        with suppress(OutOfBudget):
            self.playing.spend(race.playouts)
        chances, margins = race.figures(best)
        runners.sort(key=lambda option: (option != best, -chances[option]))
        return Judgement(choice, runners, chances, race=race, margins=margins)


def _worth_racing(choice: Choice, options: list[Option]) -> list[Option]:
    """All the options, unless there are too many defences."""
    defences = [option for option in options if option.verb is Verb.BEATS]
    if len(defences) <= _MOST_DEFENCES:
        return options
    kept = set(defences[:_MOST_DEFENCES])
    for move in choice.first.next_moves(()):
        if move.verb is Verb.BEATS:
            kept.update(islice((o for o in defences if o.after((move,), choice.table)), 1))
    return [option for option in options if option in kept or option.verb is not Verb.BEATS]
