"""How long the review takes, and how far it can be trusted: ``python -m tests.benchmarks.review``.

The games are played by ``sensible``, with one move in ten made at random. Times are processor time,
and margins are those of a 95% interval.
"""

import argparse
import math
from itertools import count, islice
from random import Random
from statistics import fmean, median
from time import process_time

import replayer
from notation.cards import ACE, union
from replayer import Game, bots
from replayer.analysis.explaining import reason, refutation
from replayer.analysis.race import Race
from replayer.deduction.budget import Budget
from replayer.play.game import play_out
from replayer.playouts import CAREFUL, PackedDeal, playout
from replayer.solver import LAST_DRAWS, is_ending
from tests.support import GAMES, NAMES

# About as many as an option gets with the default effort.
DEALS = 150
CONFIRMING = 1500


def learner(view, rng):
    return (bots.random if rng.random() < 0.1 else bots.sensible)(view, rng)


def review(record, **options):
    return replayer.analyse(record, playouts=0, **options)


def share(hits):
    """With the longer side of Wilson's interval."""
    mean, spread = fmean(hits), 1.96**2 / len(hits)
    root = math.sqrt(mean * (1 - mean) * spread + spread**2 / 4)
    return (
        f"{mean:.0%} ± {100 * (abs(0.5 - mean) * spread + root) / (1 + spread):.0f} of {len(hits)}"
    )


def reviewed(kind, seats, seed):
    """A whole game reviewed with the default budget: the time that it took, and its mistakes."""
    game = Game.deal(kind, NAMES[:seats], seed)
    record = play_out(game, [learner] * seats, Random(seed)).record()
    began = process_time()
    analysis = review(record)
    analysis.report()
    seconds, found = process_time() - began, analysis._review
    draws = [one for one in found.judgements if one.choice.in_ending and one.choice.table.talon]
    solved = [bool(one.deals) for one in draws if not one.choice.forced]
    print(
        f"{kind} for {seats}, seed {seed}: {seconds:.1f} s; {len(found.mistakes)} mistakes;",
        f"{sum(solved)} of {len(solved)} last draws solved; {found.unreached} moves unreached",
        flush=True,
    )
    return seconds, found.mistakes


def explanations(mistakes):
    refuted = [bool(refutation(one, one.played)) for one in mistakes if one.deals]
    reasons = [bool(reason(one, one.played)) for one in mistakes if one.race]
    print(f"Solved mistakes with a refutation: {sum(refuted)} of {len(refuted)}")
    print(f"Estimated mistakes with a reason: {sum(reasons)} of {len(reasons)}", flush=True)


def confirmations(mistakes):
    """Try each estimated mistake again beside its better move, on other deals."""
    worse = []
    for found in (found for found in mistakes if found.race):
        race = Race(found.choice, found.race.options, seed=1)
        race.play([found.better, found.played], islice(race.deals(), CONFIRMING), Budget())
        loss, error = race.lead(found.better, found.played)
        worse.append(loss > 1.96 * error)
    print(f"Estimated mistakes that are worse beyond the margin again: {share(worse)}")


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
        if game.over or is_ending(game.position.table, LAST_DRAWS):
            continue
        view, players = game.view(game.mover), [CAREFUL] * 2
        move = bots.sensible(view, rng)
        action = view.knowledge.options[view.legal_moves.index(move)]
        tried = playout(view.knowledge.table, [action], union(view.knowledge.ledger.held))
        deals = view.knowledge.packed_deals(rng)
        chance = fmean(tried.play(deal, players)[action.seat] for deal in islice(deals, DEALS))
        level = next((level for level in (0.3, 0.5, 0.7) if abs(chance - level) <= 0.1), None)
        if level:
            score = tried.play(PackedDeal.of(game.position, rng), players)[action.seat]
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
    parser.add_argument("--games", type=int, default=5, help="of each kind for two")
    parser.add_argument("--blunders", type=int, default=30)
    parser.add_argument("--moments", type=int, default=2000)
    options = parser.parse_args()
    if options.blunders:
        blunders(options.blunders)
    if options.moments:
        calibration(options.moments)
    if options.games:
        tables = [(kind, 2, seed) for seed in range(options.games) for kind in GAMES]
        tables += [(kind, seats, 0) for seats in (4, 3) for kind in GAMES]
        tables += [(kind, 4, 1) for kind in GAMES[2:]]
        times, found = zip(*(reviewed(*table) for table in tables), strict=True)
        for seats in (2, 3, 4):
            some = [time for time, table in zip(times, tables, strict=True) if table[1] == seats]
            print(f"{seats} players: median {median(some):.1f} s, longest {max(some):.1f} s")
        mistakes = [mistake for some in found for mistake in some]
        explanations(mistakes)
        confirmations(mistakes)


if __name__ == "__main__":
    main()
