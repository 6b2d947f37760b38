"""Lessons of 10,000 moves: ``python -m tests.benchmarks.lesson``.

The peer is ``durak check`` of the same file. Times are processor time, the best of rounds taken in
turn.
"""

import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

import notation
from notation import Move, Verb
from tests.support import one

DURAK = str(Path(sys.executable).with_name("durak"))
START = "Game: simple\nPlayers: A1, B1, C1\nTrump: ♦\nStart: position\n"


def all_taken(ranks, choose, bouts=5000):
    """Three players who take every lead, each dealt these ranks of one suit."""
    hands = (" ".join(rank + suit for rank in ranks) for suit in "♠♥♣")
    record = one(START + "".join(f"Hand {n}1: {h}\n" for n, h in zip("ABC", hands, strict=True)))
    held, moves = [list(record.hands[name]) for name in record.players], []
    for bout in range(bouts):
        hand = held[-bout % 3]
        card = hand.pop(choose(len(hand)))
        held[(1 - bout) % 3].insert(0, card)
        moves += [Move(Verb.LEADS, cards=(card,)), Move(Verb.TAKES)]
    return replace(record, moves=moves)


def cost(*command):
    """Seconds and megabytes."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def main():
    games = {
        "goes round in a circle": all_taken("67", lambda size: 0),
        "seldom repeats a position": all_taken("6789J", Random(0).randrange),
    }
    with tempfile.TemporaryDirectory() as folder:
        file, page = Path(folder, "long.durak"), Path(folder, "long.html")
        commands = [(DURAK, "check", file), (DURAK, "lesson", file, "-o", page)]
        for name, record in games.items():
            file.write_text(notation.write(record), encoding="utf-8")
            rounds = [[cost(*command) for command in commands] for _ in range(2)]
            (check, _), (seconds, memory) = map(min, zip(*rounds, strict=True))
            print(f"a game that {name}: {seconds:.1f} s, {memory:.0f} MB")
            print(f"  {seconds / check:.1f}x the time of checking it")


if __name__ == "__main__":
    main()
