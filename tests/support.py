"""Records for tests: bundled, typed in, and played at random."""

import os
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import notation
import replayer
from notation import Verb
from notation.cards import ANY
from replayer import Game, bots
from replayer.play.dealing import dealt
from replayer.play.game import play_out
from replayer.rules.games import house_rules_of, rules_of

ROOT = Path(__file__).parent.parent
GAMES = ("simple", "road", "podkidnoy", "perevodnoy")
NAMES = ("Anna", "Boris", "Vera", "Gleb", "Dina", "Egor", "Zoya", "Ilya")


def missing(what):
    """Skip for want of a tool, unless the run is meant to be complete."""
    (pytest.fail if os.environ.get("DURAK_FULL_TESTS") else pytest.skip)(what)


def one(text):
    (record,) = notation.read(text)
    return record


def bundled(name):
    return one(replayer.games()[name].read_bytes())


def played(seed, game=None, seats=None, deck=None, rules=None, players=None):
    """A whole game with every card known; whatever is not given is drawn from the seed."""
    rng = Random(seed)
    game, deck = game or rng.choice(GAMES), deck or rng.choice((24, 36, 36, 52))
    seats = seats or rng.randint(2, rules_of(game).most_players(deck))
    if rules is None:
        rules = [r for r in house_rules_of(game) if r != "teams" and rng.random() < 0.3]
    names = players or NAMES[:seats]
    blank = notation.Record(game=game, players=names, deck=deck, rules=tuple(rules))
    seated = [rng.choice((bots.random, bots.sensible, bots.sensible)) for _ in names]
    return play_out(Game(dealt(blank, rng)), seated, rng).record()


def onlookers(record):
    """The record with only what was played."""
    return replace(record, hands={}, talon=())


def exercise(data):
    """Put any bytes through everything: no exception, and nothing read is lost in writing."""
    for record in notation.read(data):
        verdict = replayer.check(record)
        for found in verdict.diagnostics:
            assert found.show("file", "en") != found.show("file", "ru")
        if record.readable:
            text = notation.write(record)
            assert notation.read(text) == [record]
            assert notation.write(one(text)) == text
        if verdict.valid:
            game = replayer.replay(record)
            assert game.finished == game.seen_by(record.players[0]).finished == verdict.finished
            assert replayer.deal(record).to_json()["deals"] != 0


def half_remembered(record, count, rng, blur=lambda card, rng: ANY, verbs=(Verb.BEATS,)):
    """The record with so many of its plays forgotten: by default covers, turned into ``*``."""
    plays = [at for at, move in enumerate(record.moves) if move.verb in verbs]
    moves = record.moves[:]
    for at in rng.sample(plays, min(count, len(plays))):
        field = "covers" if moves[at].covers else "cards"
        cards = tuple(blur(card, rng) for card in getattr(moves[at], field))
        moves[at] = replace(moves[at], **{field: cards})
    return replace(record, moves=moves)
