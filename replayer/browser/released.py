"""A game against the bots as the first release stored it: a seed and the user's choices.

One generator shuffled the deck and then served the bots, so the game is played again in order.
"""

from random import Random

import notation
from notation import Verb

from ..play import bots
from ..play.dealing import dealt
from .board import Json, key
from .practice import Practice, PracticeGame
from .seating import Setup, blank
from .wording import Complaint, words


def game(setup: Setup, seed: int, choices: list[str], lang: str, stop: bool = False) -> Json:
    """The same game as the page stores it now, and its record."""
    rng = Random(seed)
    deal = notation.write(dealt(blank(setup, lang), rng))
    practice = Practice(PracticeGame(deal=deal, moves=[], bot="sensible", seed=seed), lang)
    _let_bots_move(practice, rng)
    for choice in choices:
        codes = {key(action): code for code, action in practice.options().items()}
        if not (code := codes.get(choice.replace(Verb.DONE, Verb.PASSES))):
            raise Complaint(words("complaint.impossible"))
        practice.push(code)
        _let_bots_move(practice, rng)
    text = notation.write(practice.game.record())
    return {"text": text, "play": {**practice.stored, "stopped": stop}}


def _let_bots_move(practice: Practice, rng: Random) -> None:
    while practice.waiting and (mover := practice.game.mover):
        practice.push(bots.sensible(practice.game.view(mover), rng).code)
