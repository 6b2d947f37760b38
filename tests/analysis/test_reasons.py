"""Each reason is given where it is true, and not where it is not."""

import pytest

from replayer import Game
from replayer.analysis.reasons import reason
from replayer.analysis.wording import words
from tests.support import one

# The game, both hands, the moves so far, a move, a better one, and what is said against the first.
# Spades are trumps, and a talon follows the last slash.
CASES = [
    ("podkidnoy", "6h As/7c 8c/9d 6s", "", "leads As", "leads 6h", "early-trump"),
    ("podkidnoy", "6h Ks As/7c 8c/", "", "leads As", "leads 6h", "trump"),
    ("podkidnoy", "6h As/7c 8c/", "", "leads As", "leads 6h", "last-trump"),
    ("simple", "6h 7d/7s As/", "leads 6h", "beats As", "beats 7s", "high-trump"),
    ("simple", "6h 7d/7s As/", "leads 6h", "beats 7s", "beats As", None),
    ("simple", "6h 7d/As 8c/", "leads 6h", "beats As", "takes", "take-was-cheaper"),
    ("simple", "6h 7d/7h 8c/", "leads 6h", "takes", "beats 7h", "needless-take"),
    ("simple", "6h 6d 9c/7h 8c/", "leads 6h 6d", "takes", "beats 6h/7h", None),
    ("podkidnoy", "6h 6d 9c/7h 8c/", "leads 6h 6d", "beats 6h/7h", "takes", "lost-defence"),
    ("simple", "6h Kd 9c/7h 8c/", "", "leads Kd", "leads 6h", "high-card"),
    ("simple", "6h Kd 9c/7h 8c/", "", "leads 9c", "leads 6h", None),
    ("simple", "6h 7d/8h 8d 9h/", "leads 6h", "beats 8h", "beats 9h", "pair"),
    ("simple", "6h 7d 7c/8s 9s 10s/", "", "leads 6h", "leads 7d 7c", "few-cards"),
    ("simple", "6h 7d 7c 9h Jh/8s 9s/6d 6s", "", "leads 6h", "leads 7d 7c", "last-card"),
    ("simple", "6h 7d/8h 9c/", "", "leads 6h", "leads 7d", "known-cover"),
    ("perevodnoy", "6h 7d Ad/6c 9c/", "", "leads 6h", "leads 7d", "known-transfer"),
    ("perevodnoy", "6h 7d/6c 9c/", "", "leads 6h", "leads 7d", None),
    ("perevodnoy", "6h 7d Ad/6c 7h/", "leads 6h", "beats 7h", "transfers 6c", "stays-under-attack"),
    ("podkidnoy", "6h 8d/8h 9h/", "leads 6h", "beats 8h", "beats 9h", "known-rank"),
    ("podkidnoy", "6h Ad/8h 6s Kc/", "leads 6h", "beats 8h", "beats 6s", "new-rank"),
    ("podkidnoy", "6h 6d 9c/7h 8c/", "leads 6h; beats 7h", "passes", "adds 6d", "let-off"),
    ("podkidnoy", "6h 6d 9c/7h 8c/", "leads 6h; takes", "passes", "adds 6d", "kept-from-taker"),
    ("podkidnoy", "6h 6s 9c/7h 8c/", "leads 6h; takes", "adds 6s", "passes", "gift"),
]


def option(game, text):
    """The action that a move's text stands for."""
    tried = game.copy()
    tried.push(text)
    view = game.view(game.mover)
    return view.knowledge.options[view.legal_moves.index(tried.pop())]


@pytest.mark.parametrize(("kind", "cards", "moves", "move", "better", "expected"), CASES)
def test_a_reason_is_true_of_the_position(kind, cards, moves, move, better, expected):
    anna, boris, talon = cards.split("/")
    tags = f"Game: {kind}\nPlayers: Anna, Boris\nFirst: Anna\nTrump: s\nStart: position\n"
    tags += f"Hand Anna: {anna}\nHand Boris: {boris}\n" + f"Talon: {talon}\n" * bool(talon)
    game = Game.from_record(one(tags + moves))
    found = reason(game.view(game.mover).knowledge, option(game, move), option(game, better))
    assert (found and found.key.removeprefix("reason.")) == expected
    assert not found or found.say("en") != found.say("ru")


def test_every_reason_has_a_case():
    keys = {key for key in words.texts("en") if key.startswith("reason.")}
    assert keys == {f"reason.{case[-1]}" for case in CASES if case[-1]}
