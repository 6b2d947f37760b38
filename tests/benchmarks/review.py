"""How long the review takes, and how far it can be trusted: ``python -m tests.benchmarks.review``.

The games are played by ``sensible``, with one move in ten made at random. Times are processor time,
and margins are those of a 95% interval.
"""

import argparse
import math
from contextlib import contextmanager
from itertools import count, islice
from random import Random
from statistics import fmean
from time import process_time
from unittest.mock import patch

from replayer.analysis.weighing import Weighing, is_mistake

import replayer
from notation.cards import ACE
from replayer import Game, bots
from replayer.analysis.analysis import SECONDS
from replayer.deduction.budget import Deadline
from replayer.play.game import play_out
from replayer.play.trials import possible_deals, trial
from replayer.playouts import CAREFUL, Deal
from replayer.solver import is_ending
from tests.support import GAMES, NAMES

# About as many as an option gets with the default effort.
DEALS = 150


def learner(view, rng):
    return (bots.random if rng.random() < 0.1 else bots.sensible)(view, rng)


def review(record, **options):
    return replayer.analyse(record, playouts=0, **{"seconds": math.inf} | options)


def share(hits):
    """With the longer side of Wilson's interval."""
    mean, spread = fmean(hits), 1.96**2 / len(hits)
    root = math.sqrt(mean * (1 - mean) * spread + spread**2 / 4)
    return (
        f"{mean:.0%} ± {100 * (abs(0.5 - mean) * spread + root) / (1 + spread):.0f} of {len(hits)}"
    )


def reviewed(kind, seats, games):
    """Whole games reviewed with the default effort, and the clock reading processor time."""
    times, analyses = [], []
    for seed in range(games):
        game = Game.deal(kind, NAMES[:seats], seed)
        record = play_out(game, [learner] * seats, Random(seed)).record()
        began = process_time()
        with processor_clock():
            analyses.append(review(record, seconds=SECONDS * (1 if seats == 2 else 3)))
        times.append(process_time() - began)
    choices = fmean(len(analysis.decisions) for analysis in analyses)
    unreached = sum(analysis.unreached for analysis in analyses)
    hurried = sum(analysis._findings.review.hurried for analysis in analyses)
    print(
        f"{kind} for {seats}, {games} games:",
        f"mean {fmean(times):.1f} s, longest {max(times):.1f} s;",
        f"{choices:.0f} estimates a game; {unreached} choices unreached; {hurried} games hurried",
        flush=True,
    )
    return analyses


@contextmanager
def processor_clock():
    with (
        patch("replayer.analysis.watch.monotonic", process_time),
        patch("replayer.deduction.budget.monotonic", process_time),
    ):
        yield


def confirmations(analyses):
    """Try each marked move again, and its better one, on ten times the deals and another seed."""
    again, worse = [], []
    for found in (found for analysis in analyses for found in analysis.decisions if found.mistake):
        weighing = Weighing(found._dilemma, Random(1))
        weighing.rivals = [found._options[found.better]]
        weighing.play_up_to(10 * found.playouts, Deadline(math.inf))
        loss, error = weighing.lead(weighing.rival, weighing.played)
        again.append(is_mistake(loss, weighing.sureness * error))
        worse.append(loss > weighing.sureness * error)
    print(f"Marked moves that are worse beyond the margin again: {share(worse)}")
    print(f"Marked moves that would be marked again: {share(again)}", flush=True)


def blunders(games):
    """Lead the ace of trumps at once, in the first deals that allow it."""

    def planted():
        for seed in count():
            game = Game.deal("podkidnoy", NAMES[:2], seed)
            view = game.view(game.mover)
            for card in view.hand:
                if (card.rank, card.suit) == (ACE, view.trump.suit):
                    game.push(f"leads {card}")
                    yield game.record()

    found = [review(record, only={0}).decisions[0] for record in islice(planted(), games)]
    loss = fmean(one.loss for one in found)
    print(f"Trump aces found: {share([one.mistake for one in found])}; mean loss {loss:.0%}")


def calibration(moments):
    """Take one moment from each game, estimate it as the review does, and finish the true deal."""
    results = {(level, by): [] for level in (0.3, 0.5, 0.7) for by in ("play-out", "sensible")}
    for seed in range(moments):
        rng = Random(seed)
        game = Game.deal(GAMES[seed % 4], NAMES[:2], seed)
        for _ in range(rng.randrange(5, 40)):
            if not game.over:
                game.push(learner(game.view(game.mover), rng))
        if game.over or is_ending(game.position.table):
            continue
        view, players = game.view(game.mover), [CAREFUL] * 2
        move = bots.sensible(view, rng)
        action = view.knowledge.options[view.legal_moves.index(move)]
        tried, deals = trial(view.knowledge, [action]), possible_deals(view.knowledge, rng)
        chance = fmean(tried.score(action, deal, players) for deal in islice(deals, DEALS))
        level = next((level for level in (0.3, 0.5, 0.7) if abs(chance - level) <= 0.1), None)
        if level:
            score = tried.score(action, Deal.of(game.position, rng), players)
            results[level, "play-out"].append((chance, score))
            game.push(move)
            fools = play_out(game, [bots.sensible] * 2, rng).fools
            results[level, "sensible"].append((chance, view.name not in fools if fools else 0.5))
    for (level, by), found in results.items():
        given, scores = zip(*found, strict=True)
        print(
            f"Given about {level:.0%} (mean {fmean(given):.0%}), by {by} players: {share(scores)}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="of each kind for two")
    parser.add_argument("--blunders", type=int, default=30)
    parser.add_argument("--moments", type=int, default=2000)
    options = parser.parse_args()
    if options.blunders:
        blunders(options.blunders)
    if options.moments:
        calibration(options.moments)
    if options.games:
        tables = [(kind, 2, options.games) for kind in GAMES] + [(kind, 4, 1) for kind in GAMES]
        confirmations([analysis for table in tables for analysis in reviewed(*table)])


if __name__ == "__main__":
    main()
