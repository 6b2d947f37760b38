"""Properties of the rules, over all games, seat counts, decks and house rules."""

from itertools import combinations
from random import Random

import pytest

import notation
import replayer
from notation import Verb
from notation.cards import DECKS, each
from replayer.checking.opening import Opening
from replayer.checking.referee import Referee
from replayer.rules import Action
from replayer.rules.refusal import Refusal
from tests.support import GAMES, one, played


@pytest.mark.parametrize("seed", range(48))
def test_a_played_game_checks_and_keeps_its_cards(seed):
    record = played(seed)
    game = replayer.replay(one(notation.write(record, ("en", "ru")[seed % 2])))
    assert (game.finished, game.fool) == (bool(record.fool or record.tie), record.fool)
    discard = []
    for last, step in zip((game.start, *game.steps), game.steps, strict=False):
        if step.action is Verb.DONE and step.hands == last.hands:
            discard += step.cards
        talon = record.talon[len(record.talon) - step.talon :]
        cards = [*sum(step.hands.values(), ()), *step.table, *talon, *discard]
        assert sorted(cards) == list(each(DECKS[record.deck]))


def attempts(table, hands, rng):
    """Single moves by anyone: with their own cards and a stray one, at any card on the table."""
    for seat, hand in enumerate(hands):
        cards = sorted({*each(hand), rng.choice(list(each(DECKS[table.settings.deck])))})
        yield Action(Verb.TAKES, seat)
        for card in cards:
            for verb in (Verb.LEADS, Verb.ADDS, Verb.TRANSFERS, Verb.SHOWS):
                yield Action(verb, seat, (card,))
            yield from (Action(Verb.BEATS, seat, (card,), (under,)) for under in table.cards[-3:])
        for pair in combinations(cards[:7], 2):
            yield from (Action(verb, seat, pair) for verb in (Verb.LEADS, Verb.TRANSFERS))


@pytest.mark.parametrize("seed", range(24))
def test_listed_moves_are_accepted_and_others_refused_with_a_reason(seed):
    record, rng = played(seed), Random(seed)
    referee = Referee(Opening(record))
    for move in record.moves[:150]:
        referee.step(move)
        table, hands = referee.table, referee.ledger.held
        if rng.random() < 0.1:
            listed = {m for seat, hand in enumerate(hands) for m in table.moves(seat, hand)}
            assert listed or table.over
            for action in {*attempts(table, hands, rng), *listed}:
                try:
                    referee.fork().act(action)
                except Refusal as refusal:
                    assert action not in listed
                    assert refusal.message.say("en") != refusal.message.say("ru")
                else:
                    assert action in listed


@pytest.mark.parametrize("game", GAMES)
def test_the_same_seed_plays_the_same_game(game):
    assert played(7, game) == played(7, game) != played(8, game)


def test_a_game_that_goes_round_is_written_as_unfinished():
    endless = next(r for seed in range(200) if not (r := played(seed, "road", seats=4)).fool)
    verdict = replayer.check(one(notation.write(endless)))
    assert (verdict.valid, verdict.finished) == (True, False)
