"""Each player's chance of being the fool, from play-outs of a game that breaks off."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import cast

from notation import Card, Record, Verb
from notation.cards import union

from ..checking import Stretch
from ..checking.lines import Line
from ..checking.opening import Opening
from ..checking.referee import Referee
from ..deduction.budget import OutOfBudget
from ..playouts import CAREFUL, FOOL, PackedDeal, playout
from ..results.dealer import Dealer
from ..rules import Position
from .watch import Watch
from .wording import words

_Z = 1.96


@dataclass(frozen=True)
class Estimate:
    """The outlook of a game that breaks off.

    In so many of the ``playouts`` each player was a fool, and in so many nobody was.
    """

    playouts: int
    seed: int
    fools: Mapping[str, int]
    ties: int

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


def estimate(stretch: Stretch, playouts: int, seed: int, watch: Watch) -> Estimate | None:
    """Play a valid record out so many times, or as often as time allows; None if that is never."""
    rng, players = Random(seed), stretch.record.players
    results: list[list[float]] = []
    walk = stretch.outset().as_written(stretch.line)
    last = walk.frames[-1].action
    passed = [last] if last and last.verb is Verb.PASSES else []
    with suppress(OutOfBudget):
        dealer, position = Dealer(stretch, watch), None
        for done in range(playouts):
            watch.task.begin(words("progress.playouts", done=done, count=playouts))
            watch.spend()
            if stretch.ledger.open_cards or not position:
                position = _last_position(dealer.draw(rng))
            game = playout(position.table, passed, seen=union(walk.public[-1].held))
            results.append(game.play(PackedDeal.of(position, rng), [CAREFUL] * len(players)))
    fools = {name: sum(one[seat] == FOOL for one in results) for seat, name in enumerate(players)}
    ties = sum(FOOL not in scores for scores in results)
    return Estimate(len(results), seed, fools, ties) if results else None


def _last_position(dealt: Record) -> Position:
    """Where a record that names every card stops."""
    opening = Opening(dealt)
    referee = Referee(opening)
    for move in Line.of(dealt.moves, opening.rules).moves:
        referee.step(move)
    table, ledger = referee.table, referee.ledger
    talon = ledger.pinned[ledger.dealt : ledger.dealt + table.talon]
    return Position(table, tuple(ledger.held), cast(tuple[Card, ...], talon))
