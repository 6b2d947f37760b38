"""Speed as ratios to a peer measured in the same run: ``python -m tests.benchmarks.speed``.

Times are processor time, the best of a few rounds taken in turn.
"""

import io
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import chess
import chess.pgn

import notation
import replayer
from notation.reading.familiar import meaning
from notation.writer import SEPARATOR
from tests.support import half_remembered, onlookers, played

GAMES = 2000
DURAK = [str(Path(sys.executable).with_name("durak"))]


def names(rng, count):
    return tuple("".join(rng.choices("bdgklmnprstaeiou", k=7)).title() for _ in range(count))


def durak_games(count, game=None):
    rng = Random(1)
    games = (
        played(seed, game, deck=36, players=names(rng, rng.randint(2, 5)))
        for seed in range(count * 2)
    )
    return [
        record
        for record, _ in zip((g for g in games if len(g.moves) < 300), range(count), strict=False)
    ]


def chess_games(count):
    rng, games = Random(1), []
    for _ in range(count):
        board = chess.Board()
        while board.ply() < 80 and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
        game = chess.pgn.Game.from_board(board)
        game.headers["White"], game.headers["Black"] = names(rng, 2)
        games.append(str(game))
    return "\n\n".join(games)


def archive(records):
    return SEPARATOR.join(map(notation.write, records)).encode()


def check_rate(data):
    meaning.cache_clear()
    start, moves = time.process_time(), 0
    for record in notation.read_file(io.BytesIO(data)):
        assert replayer.check(record).valid
        moves += len(record.moves)
    return moves / (time.process_time() - start)


def chess_rate(text):
    stream, start = io.StringIO(text), time.process_time()
    plies = []
    while game := chess.pgn.read_game(stream):
        paused = time.process_time()
        plies.append(game.end().ply())
        start += time.process_time() - paused
    return sum(plies) / (time.process_time() - start)


def process_time(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def best_of(rounds, pick, *measures):
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [pick(column) for column in zip(*results, strict=True)]


def peak_memory(command, path):
    """Megabytes, as the checking process itself reports them."""
    script = (
        "import atexit, re, replayer.cli as c;"
        "peak = lambda: re.search(r'VmHWM:.*?([0-9]+)', open('/proc/self/status').read())[1];"
        "atexit.register(lambda: print(peak()));"
        "c.main()"
    )
    run = subprocess.run([sys.executable, "-c", script, command, path], capture_output=True)
    return int(run.stdout.split()[-1]) / 1024


def with_draws(record):
    """The record with a line for every draw: far more of its lines are unlike any other."""
    steps = [step for step in replayer.replay(record).steps if step.action != "done"]
    moves = [step.move or notation.Move(step.action, step.player, step.cards) for step in steps]
    return replace(record, moves=moves)


def throughput(records):
    data, drawn, pgn = archive(records), archive(map(with_draws, records)), chess_games(GAMES)
    ours, wordy, theirs = best_of(
        3, max, lambda: check_rate(data), lambda: check_rate(drawn), lambda: chess_rate(pgn)
    )
    print(f"check: {ours:,.0f} moves/s; python-chess: {theirs:,.0f} half-moves/s")
    print(f"ratio: {ours / theirs:.2f}x; with every draw written out: {wordy / theirs:.2f}x")


def hidden_throughput():
    records = durak_games(300, "podkidnoy")
    known, hidden = archive(records), archive(map(onlookers, records))
    full, blind = best_of(3, max, lambda: check_rate(known), lambda: check_rate(hidden))
    print(f"onlookers' podkidnoy records: {blind / full:.2f}x the speed of fully known ones")


def unseen_covers():
    seconds = []
    for seed in range(40):
        record = played(seed, "podkidnoy", seats=4, deck=36, rules=())
        record = half_remembered(onlookers(record) if seed % 2 else record, 12, Random(seed))
        start = time.process_time()
        assert replayer.check(record).valid
        seconds.append(time.process_time() - start)
    typical, worst = median(seconds), max(seconds)
    print(f"40 games of four with 12 unseen covers: median {typical:.2f} s, worst {worst:.2f} s")


def long_game(folder):
    """Three players of whom none ever beats, for 10,000 moves."""
    game = replayer.Game.deal("simple", ("Anna", "Boris", "Vera"), seed=1)
    for _ in range(5000):
        game.push(game.legal_moves[0])
        game.push("takes")
    path = folder / "long.durak"
    path.write_bytes(archive([game.record()]))
    for command in (["replay"], ["lesson", "-o", "-"]):
        runs = (partial(process_time, *DURAK, *run, path) for run in (["check"], command))
        check, ours = best_of(2, min, *runs)
        print(f"{command[0]} of 10,000 moves: {ours:.1f} s, {ours / check:.1f}x its check")


def start_up(folder):
    peer, check = best_of(
        9,
        min,
        lambda: process_time(sys.executable, "-c", "import chess.pgn"),
        lambda: process_time(*DURAK, "check", "simple"),
    )
    print(f"durak check simple: {check * 1000:.0f} ms, {check / peer:.2f}x import chess.pgn")
    roads = []
    for seed in range(20):
        game = onlookers(played(seed, "road", seats=6, deck=36, rules=()))
        roads.append(folder / f"road-{seed}.durak")
        roads[-1].write_bytes(archive([replace(game, moves=game.moves[: 12 + seed], fool=None)]))
    for name in ("simple", "road"):
        print(f"durak deal {name}: {process_time(*DURAK, 'deal', name) / check:.1f}x check simple")
    ratios = sorted(process_time(*DURAK, "deal", path) / check for path in roads)
    print(
        f"durak deal, 20 six-player road records: median {ratios[10]:.1f}x, worst {ratios[-1]:.1f}x"
    )


def scaling(folder, records):
    small, large = folder / "small.durak", folder / "large.durak"
    small.write_bytes(archive(records[:1000]))
    large.write_bytes(archive(records[:1000] * 10))
    runs = (partial(process_time, *DURAK, "check", file) for file in ("road", small, large))
    idle, once, tenfold = best_of(4, min, *runs)
    print(f"10,000 games against 1,000: {(tenfold - idle) / (once - idle):.1f}x past start-up")
    for command in ("check", "stats"):
        most, least = (peak_memory(command, file) for file in (large, small))
        print(f"peak memory of {command}: {most:.0f} MB against {least:.0f} MB")


def limits(folder):
    tags = "Game: simple\nPlayers: Anna, Boris\nTrump: A♦\n"
    texts = {
        "size": tags + "// padding\n" * 100_000,
        "moves": tags + "Anna leads 7♥\n" * 20_001,
        "moves in a line": tags + "takes;" * 20_001,
        "depth": tags + "7♥ (" * 33,
    }
    for name, text in texts.items():
        (folder / "limit.durak").write_text(text, encoding="utf-8")
        start = time.perf_counter()
        run = subprocess.run([*DURAK, "check", folder / "limit.durak"], capture_output=True)
        assert b"[limit]" in run.stdout
        print(f"past the limit of {name}: refused in {time.perf_counter() - start:.2f} s")


def hard_cases(folder):
    rng, letters = Random(1), "abcdefghijklmnopqrstuvwxyz    "
    tags = "Game: simple\nPlayers: Anna, Boris\nTrump: A♦\n"
    lines = "\n".join("".join(rng.choices(letters, k=59)) for _ in range(16_000))
    garbage = {"bytes": rng.randbytes(10**6), "words": lines.encode()}
    garbage["words after tags"] = (tags + lines).encode()
    garbage["words in one line"] = (tags + lines.replace("\n", " ")).encode()
    for name, data in garbage.items():
        start = time.process_time()
        assert not replayer.check(notation.read(data)[0]).valid
        print(f"a megabyte of random {name}: refused in {time.process_time() - start:.2f} s")
    (folder / "vague.durak").write_text(tags + "1. *♠/*♠ 2. *♥/*♥ 3. *♣/*♣", encoding="utf-8")
    seconds = process_time(*DURAK, "deal", folder / "vague.durak")
    print(f"durak deal on three vague leads with vague covers: {seconds:.2f} s")


def main():
    records = durak_games(GAMES)
    throughput(records)
    hidden_throughput()
    unseen_covers()
    with tempfile.TemporaryDirectory() as folder:
        start_up(Path(folder))
        scaling(Path(folder), records)
        long_game(Path(folder))
        limits(Path(folder))
        hard_cases(Path(folder))


if __name__ == "__main__":
    main()
