"""A judgement: what each option of a choice is worth to its player, from what he knew."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from notation import Verb

from ..deduction.budget import Budget
from ..rules import Action, Position
from ..solver import Outcome, Solver, pass_as_close
from .choices import Choice
from .options import Option
from .race import MATTERS, Race, is_mistake

# A mistake that loses so many points is marked "?", and a smaller one "?!".
GRAVE = 15
# The solver has found nearly all of a line before it is asked for it.
_LINE_STEPS = 50_000
_Figure = TypeVar("_Figure", float, Outcome)


@dataclass(frozen=True)
class SolvedDeal:
    """One way that the cards may lie, and each option's action and outcome there."""

    position: Position
    options: Mapping[Option, Option]
    outcomes: Mapping[Option, Outcome]


@dataclass(frozen=True, eq=False)
class Judgement:
    """The worth of each option of a ``choice``.

    ``chances`` are of not ending as the fool, a tie counting half. ``options`` are those that may
    be advised, the best first. The others, such as covers followed by a take, are only weighed.
    A solved choice has its ``deals``, and is ``exact`` if they prove it. An estimated one has its
    ``race`` and ``margins``.
    """

    choice: Choice
    options: list[Option]
    chances: Mapping[Option, float]
    deals: tuple[SolvedDeal, ...] = ()
    solver: Solver | None = None
    exact: bool = False
    race: Race | None = None
    margins: Mapping[Option, float] = field(default_factory=dict)
    _lines: dict[tuple[Option, int], list[Action]] = field(default_factory=dict)

    @property
    def method(self) -> str:
        """How the figures are known, as the key of its wording."""
        return "proof" if self.exact else "every-deal" if self.deals else "playouts"

    @property
    def playouts(self) -> int:
        return self.race.playouts if self.race else 0

    @property
    def better(self) -> Option:
        """The best option; of several, the most obvious."""
        return self.options[0]

    @property
    def played(self) -> Option | None:
        """What he did. Covers that leave a card open stand for the best that can follow them."""
        played = self.choice.played
        if played is None or played in self.chances:
            return played
        return self.still_open()[0]

    @property
    def mistake(self) -> bool:
        return self.played is not None and self.worse(self.played)

    @property
    def mark(self) -> str:
        """``??``, ``?`` or ``?!`` for a mistake, and nothing for another move."""
        if not self.mistake or self.played is None:
            return ""
        points = percent(self.chances[self.better]) - percent(self.chances[self.played])
        return "??" if self.deals and points == 100 else "?" if points >= GRAVE else "?!"

    def loss(self, option: Option | None = None) -> float:
        """How much of his chance an option gives away; by default the one played."""
        option = option or self.played
        return max(0.0, self.chances[self.better] - self.chances[option]) if option else 0.0

    def margin(self, option: Option) -> float:
        """How far the true loss may lie from that, at 95% confidence over all the options."""
        return self.margins.get(option, 0.0)

    def worse(self, option: Option) -> bool:
        """Whether an option would be called a mistake."""
        if self.race and self.choice.in_ending:
            return False  # in an ending play-outs are at their worst
        if self.deals and self.choice.too_open:
            return all(deal.outcomes[option] < deal.outcomes[self.better] for deal in self.deals)
        return is_mistake(self.loss(option), self.margin(option))

    def near_best(self) -> list[Option]:
        """The options that do about as well as the best, which is the first of them."""
        return [option for option in self.options if self.loss(option) < MATTERS / 2]

    def instead_of(self, option: Option) -> Option:
        """What is advised in its place. An estimated mistake gets the thriftiest of the best."""
        if not (self.race and self.worse(option)):
            return self.better
        trump = self.choice.table.settings.trump
        return min(self.near_best(), key=lambda one: (one.spent & trump).bit_count())

    def figure(self, option: Option) -> int:
        """An option's chance as it is shown, in percent. An estimate is never a certainty."""
        figure = percent(self.chances[option])
        return min(max(figure, 1), 99) if self.race else figure

    def outcome(self, option: Option) -> Outcome:
        """The outcome of an option that is proved."""
        return self.deals[0].outcomes[option]

    def still_open(self) -> list[Option]:
        """The options that the covers he has laid still allow, the best first."""
        first = self.choice.first
        weighed = (o for o in (*self.options, *first.given_up(first.covers)) if o in self.chances)
        found = first.going_on(first.covers, weighed)
        return sorted(found or self.options[-1:], key=lambda option: -self.chances[option])

    def card_by_card(
        self, covers: tuple[Action, ...], figures: Mapping[Option, _Figure]
    ) -> dict[Action, _Figure]:
        """Each single move after these covers, with the figure of the best option that has it."""
        first, take = self.choice.first, Action(Verb.TAKES, self.choice.seat)
        found = {}
        for move in first.next_moves(covers):
            made = (*covers, move)
            whole = first.going_on(made, figures) if move.verb is Verb.BEATS else [Option.of(*made)]
            if known := [figures[option] for option in whole if option in figures]:
                found[move] = max(known)
            elif move.verb is Verb.TAKES or (
                first.given_up(made) and not first.going_on(made, first.options)
            ):
                # A take, or a cover that leaves the rest unbeatable, is no better than taking now.
                found[move] = figures.get(Option.of(*covers, take), figures[Option.of(take)])
        return found

    def refuting_deal(self, option: Option) -> SolvedDeal:
        """The first deal in which an option does worst beside the best one."""
        return min(self.deals, key=lambda d: d.outcomes[option] - d.outcomes[self.better])

    def line(self, option: Option, deal: SolvedDeal | None = None) -> list[Action]:
        """An option and the best play after it; by default in the deal that refutes it."""
        deal = deal or self.refuting_deal(option)
        if (key := (option, id(deal))) not in self._lines:
            assert self.solver
            self.solver.allow(Budget(steps=_LINE_STEPS))
            there = deal.options[option]
            own = [pass_as_close(deal.position.table, action) for action in there.actions]
            self._lines[key] = [*own, *self.solver.line(there.made_in(deal.position))]
        return self._lines[key]


def percent(chance: float) -> int:
    return round(100 * chance)
