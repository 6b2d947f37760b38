"""A race: the options of a choice played out on the same deals, for as long as any is in doubt.

The move that was made has no say in it, so the figures are the same before and after that move.
"""

from collections.abc import Iterator
from itertools import count, cycle, islice
from math import sqrt
from operator import sub
from random import Random
from statistics import NormalDist, fmean, stdev

from notation.cards import union

from ..deduction.budget import Budget
from ..playouts import CAREFUL, PackedDeal, Playout, Tally, playout
from .choices import Choice
from .options import Option

# The least that a mistake loses of the player's chance, and the least with its margin taken off.
MATTERS, _AT_LEAST = 0.06, 0.015
# While options are in doubt, a race goes on up to so many times its effort: in all, and for one.
_MOST_EFFORTS, _MOST_FOR_ONE = 8, 2.5
_FEWEST_DEALS = 4
# Once each layout of the cards has come up this often, there are no more to come.
_REPEATS = 8


def is_mistake(loss: float, margin: float) -> bool:
    return loss >= MATTERS and loss - margin >= _AT_LEAST


class Race:
    """The play-outs of one choice. ``options`` are as ``Choice.in_each_view`` gives them."""

    def __init__(self, choice: Choice, options: dict[Option, list[Option]], seed: int) -> None:
        self.choice, self.options, self.seed = choice, options, seed
        self.tallies: dict[Option, Tally] = {}
        # For an option that has been explained, each count in each of some play-outs.
        self.counted: dict[Option, list[list[float]]] = {}
        self.players = [CAREFUL] * len(choice.table.sizes)
        # The deals of a record that leaves open what the player knew are a sample too.
        self.view_count = len(choice.views) if len(set(choice.views)) > 1 else 1
        self._playouts: dict[tuple[object, Option], Playout] = {}
        self._layouts: set[int] = set()

    def deals(self) -> Iterator[tuple[int, PackedDeal]]:
        """Deals that fit what he knew, each with the number of its moment: always the same ones."""
        choice, first = self.choice, self.choice.first
        rng = Random(f"{self.seed} {first.hand} {union(first.table.cards)}")
        if choice.every_deal and choice.in_ending:
            few = [(at, deal) for at, one in enumerate(choice.moments) for deal in one.deals]
            rng.shuffle(few)
            yield from ((at, PackedDeal.of(position, rng)) for at, position in cycle(few))
        dealers = {view: view.knows.packed_deals(rng) for view in choice.views}
        for number in count():
            at = number % self.view_count
            yield at, next(dealers[choice.views[at]])

    def playout(self, option: Option, at: int) -> Playout:
        """The game that goes on from an option, in the moment of this number."""
        view = self.choice.views[at]
        if (view, option) not in self._playouts:
            actions, seen = self.options[option][at].actions, union(view.ledger.held)
            self._playouts[view, option] = playout(view.table, actions, seen)
        return self._playouts[view, option]

    def run(self, runners: list[Option], effort: int, budget: Budget) -> Option:
        """Find the best option. Each drops out once it is clear whether it is a mistake."""
        # The best of many looks better than it is, so the margin grows with their number.
        self.sureness = NormalDist().inv_cdf(1 - 0.025 / max(1, len(runners) - 1))
        deals, more = self.deals(), max(_FEWEST_DEALS, effort // max(4, len(runners)))
        while more:
            self.play(runners, islice(deals, more), budget)
            best = max(runners, key=lambda option: self.tallies[option].mean)
            runners = [one for one in runners if one == best or self.in_doubt(best, one)]
            tried = len(self.tallies[best])
            share = (_MOST_EFFORTS * effort - self.playouts) // len(runners)
            left = min(share, int(_MOST_FOR_ONE * effort) - tried)
            exhausted = len(self._layouts) * _REPEATS < tried
            more = 0 if len(runners) < 2 or exhausted else max(0, min(tried // 2, left))
        return best

    def play(
        self, runners: list[Option], deals: Iterator[tuple[int, PackedDeal]], budget: Budget
    ) -> None:
        seat, tallies = self.choice.seat, [self.tallies.setdefault(o, Tally()) for o in runners]
        for at, deal in deals:
            budget.spend(0)
            self._layouts.add(hash((*deal.hands, *deal.talon)))
            for option, tally in zip(runners, tallies, strict=True):
                tally.append(self.playout(option, at).play(deal, self.players)[seat])

    @property
    def playouts(self) -> int:
        return sum(map(len, self.tallies.values()))

    def in_doubt(self, best: Option, option: Option) -> bool:
        """Whether more play-outs could well change what is said of an option."""
        loss, error = self.lead(best, option)
        # A large loss on few deals is partly luck, so its size is looked into as well.
        sure = is_mistake(loss - error / 2, self.sureness * error) and error < loss / 5 + 0.02
        return loss + error > MATTERS and not sure

    def lead(self, option: Option, other: Option) -> tuple[float, float]:
        """How much better one option did than another, and the standard error of that."""
        lead, error = self.tallies[option].lead_over(self.tallies[other])
        gaps = list(map(sub, self.tallies[option], self.tallies[other]))
        if len(gaps) >= self.view_count > 1:
            means = (fmean(gaps[at :: self.view_count]) for at in range(self.view_count))
            error = max(error, stdev(means) / sqrt(self.view_count))
        # Playing one layout again only repeats the same misjudgement, and adds no evidence.
        return lead, max(error, 1 / len(self._layouts))

    def figures(self, best: Option) -> tuple[dict[Option, float], dict[Option, float]]:
        """Each option's chance, placed by how it did against the winner, and its margin."""
        top, leads = self.tallies[best].mean, {o: self.lead(best, o) for o in self.tallies}
        chances = {option: max(0, top - max(0, lead)) for option, (lead, _) in leads.items()}
        margins = {option: min(1, self.sureness * error) for option, (_, error) in leads.items()}
        others = [option for option in chances if option != best]
        margins[best] = margins[max(others, key=chances.__getitem__)] if others else 0
        return chances, margins
