from functools import partial
from random import Random

import pytest

import replayer
from replayer import Game, bots
from replayer.deduction.budget import Budget
from replayer.play.game import play_out
from replayer.rules.games import house_rules_of
from replayer.solver import Outcome, Solver
from tests.analysis.plain import position
from tests.support import GAMES, NAMES, one

quick = partial(bots.strong, effort=20)


@pytest.mark.parametrize("kind", GAMES)
def test_it_plays_a_legal_game_under_all_the_house_rules_at_once(kind):
    game = Game.deal(kind, NAMES[:4], seed=1, rules=house_rules_of(kind), deck=24)
    play_out(game, [quick, bots.sensible] * 2, Random(0))
    assert replayer.check(game.record()).finished


@pytest.mark.parametrize("kind", GAMES)
def test_cards_that_it_cannot_see_do_not_change_its_move(kind):
    game, rng, compared = Game.deal(kind, NAMES[:3], seed=3), Random(0), 0
    for seed in range(14):
        view = game.view(game.mover)
        twin = view.sample(rng)
        compared += len(view.legal_moves) > 1 and twin.position.hands != game.position.hands
        move = quick(view, Random(seed))
        assert quick(twin.view(game.mover), Random(seed)) == move
        game.push(move)
    assert compared > 5


@pytest.mark.parametrize("kind", GAMES)
def test_it_wins_a_short_ending_that_can_be_won_against_itself(kind):
    won = 0
    for seed in range(8):
        game = Game(position(Random(seed), kind, (3, 3)))
        name, ending = game.mover, game.position
        if Solver(ending.table.settings, Budget()).outcome(ending, ending.mover) is Outcome.WIN:
            (fool,) = play_out(game, [bots.strong] * 2, Random(seed)).fools
            assert fool != name
            won += 1
    assert won > 2


def test_it_keeps_its_trump_ace_at_the_start():
    tags = "Game: podkidnoy\nPlayers: A, B\nFirst: A\nTrump: 9d\nHand A: 6s 7c 9h 10s Qc Ad"
    game = Game.from_record(one(tags), seed=0)
    assert bots.strong(game.view("A"), Random(0)).code != "leads Ad"
