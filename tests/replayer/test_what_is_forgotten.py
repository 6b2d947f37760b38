"""True games, with bouts cut out of them and cards forgotten, are still true."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

import replayer
from notation import Move, Verb
from notation.cards import ANY
from notation.record import Position
from notation.vocabulary import PLAYS
from replayer import CheckedGame, Game
from replayer.results.filled import filled, picked
from replayer.results.forms import long_form, short_form
from tests.support import half_remembered, onlookers, played


def true_game(seed):
    if seed % 5:
        return played(seed)
    return played(seed, "perevodnoy", seats=4, deck=36, rules=["teams"])


def told(verdict):
    return "\n".join(found.show("game") for found in verdict.diagnostics)


def with_gap(record, rng, hidden=False):
    """The record with some whole turns cut out, and the true position after them."""
    game = replayer.replay(record)
    steps = (game.start, *game.steps)
    starts = [(step.move, last) for last, step in pairwise(steps) if step.move and step.move.number]
    (cut, _), (resumed, before) = sorted(rng.sample(starts, 2), key=lambda s: s[0].number)
    talon, table = record.talon[len(record.talon) - before.talon :], before.state
    position = Position(
        hands={name: (ANY,) * len(h) if hidden else h for name, h in before.hands.items()},
        talon=(ANY,) * len(talon) if hidden else talon,
        pile=before.table,
        first=table.name(table.turn),
    )
    first, last = record.moves.index(cut), record.moves.index(resumed)
    gap = Move(Verb.GAP, position=position)
    return replace(record, moves=[*record.moves[:first], gap, *record.moves[last:]]), before


@pytest.mark.parametrize("seed", range(40))
def test_cutting_out_whole_bouts_leaves_the_same_fools(seed):
    record, hidden = true_game(seed), seed % 2
    cut, resumed = with_gap(record, Random(seed), hidden)
    game = CheckedGame.of(cut)
    assert game.valid, told(game)
    assert game.finished == bool(record.fool or record.tie)
    assert set(game.fools) == set(record.fools)
    (gap,) = (step for step in replayer.replay(game).steps if step.action is Verb.GAP)
    assert gap.talon == resumed.talon
    assert hidden or gap.hands == resumed.hands
    assert replayer.deal(game).deals == 1
    for rewritten in (long_form(game), short_form(game), filled(game), picked(game, 1).record):
        assert replayer.check(rewritten).fools == game.fools
    assert Game.from_record(game, seed=1).fools == game.fools


@pytest.mark.parametrize("seed", range(40))
def test_forgetting_a_few_cards_leaves_the_same_fools(seed):
    record, rng = true_game(seed), Random(seed)
    record = record if len(record.moves) < 200 else played(seed, "podkidnoy")
    vague = half_remembered(onlookers(record) if seed % 2 else record, 4, rng, verbs=PLAYS)
    verdict = replayer.check(vague)
    assert verdict.valid, told(verdict)
    assert set(verdict.fools) == set(record.fools)
