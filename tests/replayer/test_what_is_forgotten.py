"""True games, with bouts cut out of them and cards forgotten, are still true."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

import replayer
from notation import Move, Verb
from notation.cards import ANY, CARDS
from notation.record import Layout
from notation.vocabulary import PLAYS
from replayer import CheckedGame, Game
from replayer.deduction import budget
from replayer.results import history
from replayer.results.filled import filled, picked
from replayer.results.forms import long_form, short_form
from tests.support import half_remembered, one, onlookers, played

RECORDS = Path(__file__).with_name("records")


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
    position = Layout(
        hands={name: (ANY,) * len(h) if hidden else h for name, h in before.hands.items()},
        talon=(ANY,) * len(talon) if hidden else talon,
        pile=before.table,
        first=table.name(table.turn),
    )
    first, last = record.moves.index(cut), record.moves.index(resumed)
    gap = Move(Verb.GAP, position=position)
    return replace(record, moves=[*record.moves[:first], gap, *record.moves[last:]]), before


@pytest.mark.parametrize("seed", range(24))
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


@pytest.mark.parametrize("seed", range(24))
def test_forgetting_a_few_cards_leaves_the_same_fools(seed):
    record, rng = true_game(seed), Random(seed)
    record = record if len(record.moves) < 200 else played(seed, "podkidnoy")
    vague = half_remembered(onlookers(record) if seed % 2 else record, 4, rng, verbs=PLAYS)
    verdict = replayer.check(vague)
    assert verdict.valid, told(verdict)
    assert set(verdict.fools) == set(record.fools)


def suit_or_rank(card, rng):
    return rng.choice([CARDS[card.rank, None], CARDS[None, card.suit]])


@pytest.mark.parametrize("seed", range(8))
def test_dozens_of_vague_plays_on_a_tiny_budget_give_a_true_result(seed, monkeypatch):
    rng = Random(seed)
    whole = played(seed, ("simple", "road", "podkidnoy", "perevodnoy")[seed % 4], deck=36)
    record = replace(whole, moves=whole.moves[:60], fool=None, tie=False)
    vague = half_remembered(onlookers(record), 24, rng, suit_or_rank, PLAYS)
    game = CheckedGame.of(vague)
    assert game.valid, told(game)
    truth = replayer.replay(record)
    monkeypatch.setattr(budget, "STEPS", rng.choice((0, 30, 3000)))
    replay = replayer.replay(game)
    assert not replay.exact
    for view in (replay, replay.seen_by(None), replay.seen_by(record.players[1])):
        for step, true in zip(view.steps, truth.steps, strict=True):
            for name, hand in step.hands.items():
                assert len(hand) == len(true.hands[name])
                assert {card for card in hand if card.known} <= set(true.hands[name])
    deal = replayer.deal(game)
    assert deal.deals is None
    assert all(set(hand.known) <= set(record.hands[name]) for name, hand in deal.hands.items())
    assert deal.reasons().keys() >= {card for hand in deal.hands.values() for card in hand.known}
    assert filled(game).moves == vague.moves
    assert "<html" in replayer.render(game)
    assert replayer.analyse(game, seconds=0.2, effort=20).report()


def test_a_dozen_unseen_covers_leave_the_named_cards_in_view(monkeypatch):
    record = played(0, "podkidnoy", seats=4, deck=36, rules=())
    monkeypatch.setattr(history, "MOST_READINGS", 1)
    game = replayer.replay(half_remembered(onlookers(record), 12, Random(0)))
    last_unseen = max(at for at, step in enumerate(game.steps) if ANY in step.cards)
    assert not game.exact
    assert any(card.known for hand in game.steps[last_unseen].hands.values() for card in hand)


def test_forty_vague_moves_are_checked_within_the_budget():
    assert replayer.check(one((RECORDS / "forty-vague-moves.durak").read_bytes())).valid


def test_every_view_of_a_game_with_too_many_readings(monkeypatch):
    game = CheckedGame.of(one((RECORDS / "many-vague-plays.durak").read_bytes()))
    monkeypatch.setattr(budget, "STEPS", 20_000)
    replay = replayer.replay(game)
    assert not replay.exact
    for player in (None, *game.record.players):
        assert len(replay.seen_by(player).steps) == len(replay.steps)


@pytest.mark.parametrize(("cover", "offered"), [("Q♥", True), ("*♣", False)])
def test_help_offers_no_card_that_depends_on_a_forgotten_one(cover, offered):
    record = one(
        "Game: podkidnoy\nPlayers: Anna, Boris\nTrump: 9♥\nHand Anna: 7♣ 6♦ Q♣ A♥ 6♠ 6♥\n"
        f"Anna leads 7♣\nBoris beats 7♣/{cover}\nAnna adds 10♠"
    )
    (fault,) = replayer.check(record).diagnostics
    assert fault.help() == ("Anna could add Q♣, or add nothing." if offered else None)
