"""``strong`` at tables of ``sensible``: ``python -m tests.benchmarks.strength [--games N]``.

Two-handed podkidnoy gets ``--duel`` games, and every other table ``--games``. Margins are those of
a 95% interval, and the time is processor time.
"""

import argparse

import replayer
from replayer import bots
from tests.support import GAMES, NAMES

TABLES = [(game, seats, ()) for seats in (2, 3, 4) for game in GAMES]
TABLES += [("podkidnoy", 4, ("teams",))]


def row(game, seats, rules, games, jobs):
    side = range(0, seats, 2) if rules else [0]
    seated = {NAMES[seat]: bots.strong if seat in side else bots.sensible for seat in range(seats)}
    result = replayer.match(game, seated, games, seed=1, rules=rules, jobs=jobs)
    ours, fair = result.bots[NAMES[0]], len(side) / seats
    cells = [
        " ".join((game, *rules)),
        seats,
        result.games,
        f"{ours.score:.1%} ± {100 * ours.score_margin:.1f}",
        f"{ours.share:.0%} ± {100 * ours.margin:.0f}",
        f"{fair:.0%}",
        f"{ours.seconds * 1000:.0f} ms",
    ]
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--duel", type=int, default=1000)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    print("| Game | Players | Games | Score | The fool in | Fair share | A move |")
    print("|---|---|---|---|---|---|---|")
    for game, seats, rules in TABLES:
        if games := options.duel if (game, seats) == ("podkidnoy", 2) else options.games:
            row(game, seats, rules, games, options.jobs)


if __name__ == "__main__":
    main()
