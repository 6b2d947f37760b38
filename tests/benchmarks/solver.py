"""The solver against a plain search in the same run: ``python -m tests.benchmarks.solver``.

Both find the outcome of every lead in random endings, starting with nothing remembered. The
plain search walks the rules' own legal moves with a cache and no cut-offs. Times are processor
time, and so is the budget.
"""

import argparse
from random import Random
from statistics import median
from time import process_time

from replayer.deduction.budget import Budget, OutOfBudget
from replayer.solver import Solver, bout_search, packed_cards
from tests.analysis.plain import ending_of, outcome, plain_fool, position
from tests.support import GAMES

# About what `durak analyse` leaves to solving the last position of a record.
BUDGET = 6


class ProcessorBudget(Budget):
    def __init__(self, seconds):
        self.deadline, self.ticks = process_time() + seconds, 0

    def spend(self, steps=1):
        self.ticks += 1
        if not self.ticks % 256 and process_time() > self.deadline:
            raise OutOfBudget


def endings(game, size, count):
    return [ending_of(position(Random(seed), game, (size, size))) for seed in range(count)]


def solved(ending):
    """The outcome of each lead, or None if the budget ran out; and the time taken."""
    for thing in (*vars(packed_cards).values(), *vars(bout_search).values()):
        if hasattr(thing, "cache_clear"):
            thing.cache_clear()
    start = process_time()
    try:
        options = Solver(ending.table.settings, ProcessorBudget(BUDGET)).options(ending)
    except OutOfBudget:
        options = None
    return options, process_time() - start


def against_plain_search(count):
    ours, plain = [], []
    for ending in endings("podkidnoy", 5, count):
        options, seconds = solved(ending)
        start, cache = process_time(), {}
        found = {move: outcome(plain_fool(ending.after(move), cache), 0) for move in options}
        plain.append(process_time() - start)
        ours.append(seconds)
        assert found == options
    ratio = median(slow / fast for slow, fast in zip(plain, ours, strict=True))
    print(f"podkidnoy, 5 against 5, {count} endings")
    print(f"  solver {median(ours) * 1000:.1f} ms, plain search {median(plain):.2f} s (medians)")
    print(f"  {sum(plain) / sum(ours):.0f} times as fast in all; median ratio {ratio:.0f}")


def within_budget(game, size, count):
    runs = [solved(ending) for ending in endings(game, size, count)]
    done, middle = sum(options is not None for options, _ in runs), median(t for _, t in runs)
    took = f"{middle * 1000:.0f} ms" if done * 2 > count else "over the budget"
    print(f"{game}, {size} against {size}: {done} of {count} in {BUDGET:.2f} s; median {took}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20, help="endings of each size")
    parser.add_argument("--game", choices=GAMES, default="podkidnoy")
    parser.add_argument("--sizes", type=int, nargs="*", default=[5, 6, 7, 8])
    arguments = parser.parse_args()
    for size in arguments.sizes:
        if (arguments.game, size) == ("podkidnoy", 5):
            against_plain_search(arguments.count)
        else:
            within_budget(arguments.game, size, arguments.count)


if __name__ == "__main__":
    main()
