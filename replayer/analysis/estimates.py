"""Each player's chance of being the fool, from play-outs of a game that breaks off."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import sqrt
from random import Random

from notation import Record

from ..checking import Stretch
from ..deduction.budget import Budget, OutOfBudget
from ..play.bots import sensible
from ..play.game import Game, play_out
from ..results.filled import Dealer, played_out

_Z = 1.96


@dataclass(frozen=True)
class Estimate:
    """In how many of the ``playouts`` each player was the fool. In the rest nobody was."""

    playouts: int
    seed: int
    fools: Mapping[str, int]

    @property
    def ties(self) -> int:
        return self.playouts - sum(self.fools.values())

    def chance(self, player: str) -> float:
        return self.fools[player] / self.playouts

    def margin(self, player: str) -> float:
        """How far the further end of Wilson's 95% interval lies from the chance."""
        share, spread = self.chance(player), _Z**2 / self.playouts
        shift = abs(0.5 - share) * spread
        return (shift + sqrt(share * (1 - share) * spread + spread**2 / 4)) / (1 + spread)

    def to_json(self) -> dict[str, object]:
        return {
            "playouts": self.playouts,
            "seed": self.seed,
            "ties": self.ties,
            "fool": {
                name: {"chance": round(self.chance(name), 4), "margin": round(self.margin(name), 4)}
                for name in self.fools
            },
        }


def estimate(
    stretch: Stretch, playouts: int, seed: int, budget: Budget, on_playout: Callable[[int], None]
) -> Estimate | None:
    """Play a valid record out so many times, or as often as time allows; None if that is never."""
    rng, fools = Random(seed), Counter[int | None]()
    with suppress(OutOfBudget):
        dealer = Dealer(stretch, budget)
        for done in range(playouts):
            on_playout(done)
            budget.spend()
            fools[_fool(dealer.draw(rng), rng)] += 1
    tally = {name: fools[seat] for seat, name in enumerate(stretch.record.players)}
    return Estimate(fools.total(), seed, tally) if fools else None


def _fool(dealt: Record, rng: Random) -> int | None:
    game = Game(*played_out(dealt))
    return play_out(game, [sensible] * len(dealt.players), rng).position.table.fool
