"""Habits and puzzles: ``python -m tests.benchmarks.coaching habits``, or ``puzzles``.

``habits`` sums up the games of a bot that leads its trumps early, and of the same bot without that
habit. ``puzzles`` draws them from played games and checks each one. Times are processor time.
"""

import argparse
import resource
from collections import Counter
from random import Random
from time import process_time

import notation
import replayer
from replayer import bots
from replayer.analysis.review import review
from replayer.checking import checked
from replayer.coaching.habits import Findings
from replayer.coaching.puzzles import DIFFICULTIES, new_puzzles, puzzles_of
from replayer.coaching.summary import Summary
from replayer.coaching.wording import words
from tests.coaching.players import against_sensible, trump_leader
from tests.coaching.test_drawn_puzzles import is_small, plain_wins, solution
from tests.support import GAMES, played


def habits(games):
    for bot in (trump_leader, bots.sensible):
        summary = Summary(bot.__name__)
        for seed in range(100, 100 + games):
            game = checked(against_sensible(bot, "podkidnoy", seed))
            summary.add(seed, Findings.of(review(game, seat=0).judgements, 0))
        print(summary.player, summary.figures("en"))
        for habit in summary.habits:
            print(f"  {habit.key}: {summary.how_often(habit).say()}", flush=True)


def puzzles(games):
    found, playing, searching = [], 0, 0
    for seed in range(games):
        start = process_time()
        text = notation.write(played(seed, GAMES[seed % 4], seats=2 + seed // 4 % 3, deck=36))
        middle = process_time()
        found += puzzles_of(checked(notation.read(text)[0]))
        playing, searching = playing + middle - start, searching + process_time() - middle
        if 4 * (seed + 1) % games == 0:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{seed + 1} games: {searching:.1f} s, {len(found)} puzzles, {peak:.0f} MB")
    print(f"{searching / playing:.1f} times as long as the bots took to play and write them")
    print(Counter(p.record.game for p in found), Counter(p.difficulty for p in found))
    texts = [notation.write(puzzle.credited(words("puzzle.dealt"), "en")) for puzzle in found]
    clean = sum(not replayer.check(notation.read(text)[0]).diagnostics for text in texts)
    small = [puzzle.record for puzzle in found if is_small(puzzle.record)]
    agreed = sum(plain_wins(record) == [solution(record)] for record in small)
    print(
        f"{clean} of {len(found)} check clean; the plain search confirms {agreed} of {len(small)}"
    )


def dealt(count):
    for game in GAMES:
        for difficulty in DIFFICULTIES:
            endless, times = new_puzzles(game, ("Anna", "Boris"), difficulty, Random(0)), []
            for _ in range(count):
                start = process_time()
                next(endless)
                times.append(process_time() - start)
            print(f"{game} {difficulty}: mean {sum(times) / count:.2f} s, worst {max(times):.2f} s")


if __name__ == "__main__":
    runs = {"habits": (habits, 20), "puzzles": (puzzles, 200), "dealt": (dealt, 10)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=runs)
    parser.add_argument("count", type=int, nargs="?")
    options = parser.parse_args()
    run, usual = runs[options.what]
    run(options.count or usual)
