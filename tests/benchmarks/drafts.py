"""How right and how quick drafts are: ``python -m tests.benchmarks.drafts [FOLDER]``.

The folder holds stories, each beside its true record; by default, those of the tests.
"""

import sys
import time
from pathlib import Path
from statistics import median

import replayer
from tests.benchmarks.speed import chess_games, chess_rate
from tests.drafts.scoring import STORIES, score


def seconds(story):
    start = time.process_time()
    replayer.draft(story)
    return time.process_time() - start


def accuracy(paths):
    scores = [score(path) for path in paths]
    true, right, wrong, own_heading, _ = map(sum, zip(*scores, strict=True))
    whole = [each for each in scores if each.whole]
    silent = sum(not each.has_doubts for each in scores if not each.whole)
    print(
        f"{len(scores)} stories, {true} plays: {right / true:.1%} right, {wrong / true:.1%} wrong"
    )
    print(f"{len(whole)} whole, {sum(each.has_doubts for each in whole)} of them with doubts")
    print(f"{own_heading} with their own heading; {silent} faulty with no doubt")


def speed(paths):
    stories = [path.read_text("utf-8") for path in paths]
    times = [seconds(story) * 300 / len(story.split()) for story in stories]
    peer = chess_rate(chess_games(100))
    print(f"300 words: median {median(times):.2f} s, worst {max(times):.2f} s")
    print(f"In the median time python-chess reads {median(times) * peer:,.0f} half-moves")
    story = max(stories, key=lambda story: len(story.split()))
    once, tenfold = (min(seconds("\n".join([story] * n)) for _ in range(2)) for n in (1, 10))
    print(f"{len(story.split())} words: {once:.2f} s; ten times over: {tenfold / once:.1f}× that")


if __name__ == "__main__":
    found = sorted(Path(sys.argv[1] if sys.argv[1:] else STORIES).glob("*.txt"))
    accuracy(found)
    speed(found)
