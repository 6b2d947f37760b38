"""What the tests of the commands share."""

import json
import sys
from pathlib import Path

GOOD = "Game: simple\nPlayers: Anna, Boris\nTrump: A♦\n\n1. 7♥/J♥\n"
BAD = GOOD.replace("J♥", "J♣")
UNTIDY = "game:simple\nplayers:Anna,Boris\ntrump:Ad\n1) 7h/Jh"
PROCESS = [sys.executable, "-c", "from replayer.cli import main; main()"]


def save(name, text, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
