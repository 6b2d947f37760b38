"""The table of the course's chapter on the middle game: ``python -m tests.benchmarks.advice``.

Each cell is one ``durak match`` of a bot of site/examples/advice.py against pupils: how often in
a hundred games he was the fool, a tie counting half, with its 95% margin. The figures, rounded
to whole games, are saved in advice.json, from which ``python site/listings.py`` makes the table.
"""

import argparse
import json
import subprocess
import sysconfig
from pathlib import Path

from tests.support import ROOT

DURAK = Path(sysconfig.get_path("scripts"), "durak")
SAVED = Path(__file__).with_suffix(".json")
TABLES = {"podkidnoy": 2, "simple": 4}
IN_ANY_GAME = (
    "leads_high",
    "splits_pairs",
    "spends_trumps",
    "risks_a_trump",
    "never_trumps",
    "saves_high_trumps",
)
IN_PODKIDNOY = ("never_throws_in", "throws_in_high", "throws_in_trumps")


def fooled(bot, game, games):
    seats = [f"advice:{bot}", *["advice:pupil"] * (TABLES[game] - 1)]
    command = [DURAK, "match", game, *seats, f"--games={games}", "--json"]
    printed = subprocess.check_output(command, cwd=ROOT / "site/examples")
    standing = json.loads(printed)["bots"][bot]
    return 100 * (1 - standing["score"]), 100 * standing["score_margin"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000)
    games = parser.parse_args().games
    print(f"{'':20}", *(f"{game} for {seats}".ljust(18) for game, seats in TABLES.items()))
    saved = {}
    for bot in IN_ANY_GAME + IN_PODKIDNOY:
        played = TABLES if bot in IN_ANY_GAME else ["podkidnoy"]
        found = {game: fooled(bot, game, games) for game in played}
        cells = (f"{share:.1f} ± {margin:.1f}".ljust(18) for share, margin in found.values())
        print(f"{bot:20}", *cells, flush=True)
        saved[bot] = {game: round(share) for game, (share, _) in found.items()}
    result = {"games": games, "seats": TABLES, "fooled": saved}
    SAVED.write_text(json.dumps(result, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
