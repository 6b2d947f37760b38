"""Games played by bots, one of which has a habit planted in it."""

from random import Random

from notation import Verb
from replayer import Game, bots
from replayer.play.game import play_out


def trump_leader(view, rng):
    """Plays as ``sensible`` does, but leads its lowest trump while the talon is thick."""
    leads = (move for move in view.legal_moves if move.verb is Verb.LEADS and not move.cards[1:])
    trumps = [move for move in leads if move.cards[0].suit == view.trump.suit]
    return trumps[0] if trumps and view.talon > 4 else bots.sensible(view, rng)


def against_sensible(bot, game, seed, deck=36):
    """A game in which the bot plays for Anna."""
    dealt = Game.deal(game, ["Anna", "Boris"], seed, deck=deck)
    return play_out(dealt, [bot, bots.sensible], Random(seed)).record()
