"""Two against two, and three against three."""

from itertools import product
from random import Random

import pytest

import notation
import replayer
from notation import RecordError
from notation.cards import DECKS, each
from replayer import Game, IllegalMove, bots
from replayer.rules.games import house_rules_of
from tests.support import NAMES, one


@pytest.mark.parametrize(
    ("kind", "seats", "seed"), list(product(("podkidnoy", "perevodnoy"), (4, 6), range(4)))
)
def test_every_card_is_kept_and_no_listed_move_is_against_a_partner(kind, seats, seed):
    rng, names = Random(seed), NAMES[:seats]
    rules = [rule for rule in house_rules_of(kind) if rule == "teams" or rng.random() < 0.3]
    game = Game.deal(kind, names, seed, rules=rules)
    while not game.over:
        view = game.view(game.mover)
        lying = [card for pair in view.table for card in pair if card]
        held = [card for name in names for card in game.view(name).hand]
        assert sorted([*held, *lying, *view.discard, *game.position.talon]) == list(each(DECKS[36]))
        for move in view.legal_moves:
            if move.verb in ("leads", "adds", "transfers", "shows"):
                game.push(move)
                assert game.view(view.name).defender not in (view.name, *view.partners)
                game.pop()
        game.push(rng.choice((bots.random, bots.sensible))(view, rng))
    assert game.fools in ((), names[0::2], names[1::2])
    assert not any(game.view(name).hand for name in names if name not in game.fools)
    assert replayer.check(one(notation.write(game.record()))).diagnostics == ()


def ending(*moves, game="podkidnoy", rules="teams", **hands):
    tags = [f"Game: {game}", f"Rules: {rules}", f"Players: {', '.join(hands)}", "Trump: d"]
    tags += ["Start: position", *(f"Hand {name}: {cards}" for name, cards in hands.items())]
    position = Game.from_record(one("\n".join(tags)))
    for move in moves:
        position.push(move)
    return position


def next_bout(game):
    return game.mover, game.view(game.mover).defender


def test_a_partner_may_not_add():
    game = ending("leads 7s", "beats 8s", Anna="7s 7h", Boris="8s Ad", Vera="6h", Gleb="7c")
    assert (game.view("Boris").partners, game.mover) == (("Gleb",), "Anna")
    with pytest.raises(IllegalMove, match="partner"):
        game.push("Gleb adds 7c")


def test_a_partner_plays_the_empty_seat_and_the_turn_goes_on_from_that_seat():
    game = ending("leads 6s", "beats 7s", Anna="6s 8h 9h", Boris="7s", Vera="Jc Qc", Gleb="10c Ah")
    assert next_bout(game) == ("Gleb", "Vera")
    game.push("leads 10c")
    game.push("takes")
    assert next_bout(game) == ("Gleb", "Anna")


def test_a_position_may_start_at_the_seat_of_a_player_who_is_out():
    tags = "Game: podkidnoy\nRules: teams\nPlayers: A, B, C, D\nTrump: d\nStart: position\n"
    hands = "Hand A:\nHand B: 7s\nHand C: 8s\nHand D: 9s\n"
    assert next_bout(Game.from_record(one(f"{tags}{hands}First: A"))) == ("C", "B")
    assert next_bout(Game.from_record(one(f"{tags}{hands}First: C"))) == ("C", "D")


def test_a_transfer_to_an_empty_seat_goes_to_the_partner():
    hands = {"Anna": "6s 8h 9h", "Boris": "6h 7c", "Vera": "", "Gleb": "Ah"}
    game = ending("leads 6s", "transfers 6h", game="perevodnoy", **hands)
    assert game.mover == "Anna"
    game.push("takes")
    assert next_bout(game) == ("Gleb", "Anna")


@pytest.mark.parametrize(
    ("rules", "gleb", "fools"),
    [
        ("teams", "Ah", ("Boris", "Gleb")),
        ("teams", "", ()),
        ("teams, no-ties", "", ("Boris", "Gleb")),
    ],
)
def test_the_last_attack_is_answered(rules, gleb, fools):
    game = ending("leads 6s", "beats 7s", rules=rules, Anna="6s", Boris="7s", Vera="", Gleb=gleb)
    assert (game.over, game.fools) == (True, fools)


@pytest.mark.parametrize(("kind", "seats"), [("podkidnoy", 2), ("podkidnoy", 5), ("simple", 4)])
def test_teams_need_a_throw_in_game_of_four_or_six(kind, seats):
    with pytest.raises(RecordError, match="bad-tag"):
        Game.deal(kind, NAMES[:seats], rules=["teams"])
