"""One dilemma's options tried on the same deals, for as long as a mistake is in doubt."""

from math import sqrt
from operator import sub
from random import Random
from statistics import NormalDist, fmean, stdev

from ..deduction.budget import Budget
from ..play.trials import possible_deals, trial
from ..playouts import CAREFUL, Tally
from ..rules import Action
from .dilemmas import Dilemma

# A mistake loses this much of the player's chance, and still that much at the end of its margin.
_MATTERS, _AT_LEAST = 0.06, 0.025
_FEWEST_DEALS = 4
# Once each layout of the cards has come up this often, there are no more to come.
_REPEATS = 8


def is_mistake(loss: float, margin: float) -> bool:
    return loss >= _MATTERS and loss - margin >= _AT_LEAST


class Weighing:
    """``rivals`` are the options, other than the move played, that are still being tried.

    ``layouts`` tells apart the deals tried, which are few when little is hidden.
    """

    def __init__(self, dilemma: Dilemma, rng: Random) -> None:
        self.dilemma, self.played = dilemma, dilemma.played
        self.tallies = {option: Tally() for option in dilemma.options}
        self.rivals = [option for option in dilemma.options if option != dilemma.played]
        # The best of many looks better than it is, so the margin grows with their number.
        self.sureness = NormalDist().inv_cdf(1 - 0.025 / len(self.rivals))
        self.layouts: set[int] = set()
        self.trials = {
            one: (trial(one.knows, one.actions.values()), possible_deals(one.knows, rng))
            for one in dict.fromkeys(dilemma.versions)
        }

    @property
    def playouts(self) -> int:
        return sum(map(len, self.tallies.values()))

    def play_up_to(self, playouts: int, budget: Budget) -> None:
        options, versions = [self.played, *self.rivals], self.dilemma.versions
        players = [CAREFUL] * len(self.dilemma.choice.position.hands)
        done = len(self.tallies[self.played])
        wanted = max(_FEWEST_DEALS, done + (playouts - self.playouts) // len(options))
        for number in range(done, wanted):
            budget.spend()
            version = versions[number % len(versions)]
            tried, deals = self.trials[version]
            deal = next(deals)
            self.layouts.add(hash((*deal.hands, *deal.talon)))
            for option in options:
                self.tallies[option].append(tried.score(version.actions[option], deal, players))

    def narrow(self, most: int) -> None:
        """Go on with only so many of the best rivals, and none that is far behind the best."""
        self.rivals.sort(key=lambda option: self.tallies[option].mean, reverse=True)
        gaps = ((option, *self.lead(self.rivals[0], option)) for option in self.rivals[:most])
        self.rivals = [option for option, lead, error in gaps if lead < 2 * error]

    @property
    def rival(self) -> Action:
        """The best option but the move played."""
        return max(self.rivals, key=lambda option: self.tallies[option].mean)

    @property
    def in_doubt(self) -> bool:
        """Whether more play-outs could well change what is said of the move."""
        loss, error = self.lead(self.rival, self.played)
        sure = is_mistake(loss - error, self.sureness * error)
        all_tried = len(self.layouts) * _REPEATS < len(self.tallies[self.played])
        return loss + error > _MATTERS and not (sure or all_tried)

    def lead(self, option: Action, other: Action) -> tuple[float, float]:
        """How much better one option did than another, and the standard error of that."""
        lead, error = self.tallies[option].lead_over(self.tallies[other])
        gaps = list(map(sub, self.tallies[option], self.tallies[other]))
        count = len(self.dilemma.versions)
        if len(gaps) >= count > 1:  # the versions are a sample too
            error = max(error, stdev(fmean(gaps[at::count]) for at in range(count)) / sqrt(count))
        # Playing one layout again only repeats the same misjudgement, and adds no evidence.
        return lead, max(error, 1 / len(self.layouts))

    def chances(self) -> dict[Action, float]:
        """An option that dropped out is placed by how it did against the move played till then."""
        played = self.tallies[self.played]
        leads = {option: tally.lead_over(played)[0] for option, tally in self.tallies.items()}
        most = max(0, leads[self.rival])
        chances = {option: played.mean + min(most, lead) for option, lead in leads.items()}
        return {option: min(1.0, max(0.0, chance)) for option, chance in chances.items()}
