"""How near a draft is to the true record of its story.

The stories in ``stories/`` were written by models, each from the record beside it. A *play* is one
card led, thrown in, transferred or laid as a cover, or one take, with its player's seat.
"""

from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import replayer
from notation import Verb
from notation.cards import ANY, SYMBOLS, union
from tests.support import one

STORIES = Path(__file__).with_name("stories")
KINDS = {Verb.LEADS: "attack", Verb.ADDS: "attack"} | {
    verb: verb.value for verb in (Verb.TRANSFERS, Verb.BEATS, Verb.TAKES)
}


class Score(NamedTuple):
    true: int
    right: int
    wrong: int
    own_heading: bool
    has_doubts: bool

    @property
    def whole(self):
        return self.right == self.true and not self.wrong


def plays(record, turned=0):
    """Each play, with all the cards that its player put down in the same breath."""
    count = len(record.players)
    moves = [move for move in record.moves if move.verb in KINDS]
    found = []
    for (name, kind), run in groupby(moves, lambda move: (move.player, KINDS[move.verb])):
        seat = (record.players.index(name) + turned) % count
        cards = [card for move in run for card in move.covers or move.cards]
        cards = [None] if kind == "takes" else sorted(cards, key=lambda card: card.code)
        found += [(seat, kind, card, cards) for card in cards]
    return found


def fits(told, true):
    """A half-known card counts if it fits, and cards of one rank may come in any order."""
    if told[:2] != true[:2] or told[2] is ANY:
        return False
    return not told[2] or bool(told[2] & true[2].peers & union(true[3]))


def in_common(told, true):
    """The length of the longest common subsequence."""
    row = [0] * (len(true) + 1)
    for play in told:
        above, row = row, [0]
        for at, other in enumerate(true):
            row.append(above[at] + 1 if fits(play, other) else max(above[at + 1], row[at]))
    return row[-1]


def true_heading(truth):
    players, trump = ", ".join(truth.players), SYMBOLS[truth.trump.suit]
    return f"Game: {truth.game}\nPlayers: {players}\nTrump: {trump}\n"


def score(path):
    """Drafts a story as it stands or, if that asks for the heading, with the true one above it."""
    story, truth = path.read_text("utf-8"), one(path.with_suffix(".durak").read_bytes())
    bare = replayer.draft(story)
    draft = bare if bare.text else replayer.draft(true_heading(truth) + story)
    record, true = one(draft.text), plays(truth)
    assert replayer.check(record).valid
    right = max(in_common(plays(record, turned), true) for turned in range(len(record.players)))
    return Score(len(true), right, len(plays(record)) - right, bool(bare.text), bool(draft.doubts))
