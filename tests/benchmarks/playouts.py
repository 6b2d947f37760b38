"""Play-outs against games through the rules: ``python -m tests.benchmarks.playouts``.

All start from the same deals. Through the rules a player makes the cheapest legal move, with no
``Game`` or ``View`` round him. So does the play-outs' thrifty player; the counting one thinks more.
Times are processor time, and the margin is that of a 95% interval over the rounds.
"""

from random import Random
from statistics import fmean, stdev
from time import process_time

from replayer import Game
from replayer.playouts import COUNTING, THRIFTY, PackedDeal, playout
from replayer.solver import cost
from tests.support import GAMES, NAMES

ROUNDS, DEALS, REPEATS = 8, 10, 20
STUDENT = 2.36


def through_the_rules(position, rng):
    for _ in range(1000):
        if position.table.over:
            return
        table, hand = position.table, position.hands[position.mover]
        moves = position.moves()
        cheapest = min(moves, key=lambda move: cost(table, move, hand))
        position = position.after(rng.choice(moves) if rng.random() < 0.03 else cheapest)


def played_out(start, policy, rng):
    game, deal = playout(start.table), PackedDeal.of(start, rng)
    players = [policy] * len(deal.hands)
    for _ in range(REPEATS):
        # Other whims alone would leave too much of each game in the policy's cache.
        rest = deal.talon[1:]
        talon = deal.talon[:1] + rng.sample(rest, len(rest))
        yield game, PackedDeal(deal.hands, talon, rng.randbytes(len(deal.whims))), players


def one_round(kind, seats, rng):
    """The seconds that a game takes through the rules, and by each player of the play-outs."""
    starts = [Game.deal(kind, NAMES[:seats], rng.randrange(10**6)).position for _ in range(DEALS)]
    began = process_time()
    for start in starts:
        through_the_rules(start, rng)
    yield (process_time() - began) / DEALS
    for policy in (THRIFTY, COUNTING):
        games = [one for start in starts for one in played_out(start, policy, rng)]
        began = process_time()
        for game, deal, players in games:
            game.play(deal, players)
        yield (process_time() - began) / len(games)


def compared(slow, fast):
    ratios = [rules / quick for rules, quick in zip(slow, fast, strict=True)]
    margin = STUDENT * stdev(ratios) / ROUNDS**0.5
    return f"{fmean(fast) * 1e6:.0f} µs, {fmean(ratios):.0f} ± {margin:.0f} times as fast"


def main():
    print("| Game | Players | Through the rules | Thrifty play-out | Counting play-out |")
    print("|---|---|---|---|---|")
    for kind in GAMES:
        for seats in (2, 4):
            rng = Random(0)
            slow, *quick = zip(
                *(list(one_round(kind, seats, rng)) for _ in range(ROUNDS)), strict=True
            )
            cells = " | ".join(compared(slow, fast) for fast in quick)
            print(f"| {kind} | {seats} | {fmean(slow) * 1e3:.1f} ms | {cells} |")


if __name__ == "__main__":
    main()
