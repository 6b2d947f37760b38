"""A draft is read again from a move that was put right."""

import pytest

from notation import Card, Verb
from replayer.drafts.drafter import Drafter
from replayer.rules import Action
from replayer.rules.refusal import Refusal
from tests.support import one

TAGS = "Game: podkidnoy\nPlayers: Anna, Boris, Vera\nTrump: ♦\nIt was raining.\n"


def cards(text):
    return tuple(map(Card.parse, text.split()))


def moves(draft):
    return [f"{move.player} {move.code}" for move in one(draft.text).moves]


def test_a_misheard_cover_is_replaced_and_the_rest_is_kept():
    drafter = Drafter(
        TAGS + "Anna led the 7 of spades. Boris beat it with the 10 of hearts. "
        "Vera added the 10 of clubs. Boris took."
    )
    first = drafter.draft()
    assert first.doubts
    mended = drafter.corrected(first, 1, Action(Verb.BEATS, 1, cards("10s"), cards("7s")))
    assert moves(mended) == ["Anna leads 7s", "Boris beats 7s/10s", "Vera adds 10c", "Boris takes"]
    assert not mended.doubts


def test_a_move_that_was_never_told_is_put_in():
    drafter = Drafter(TAGS + "Anna led the 7 of spades. Boris took. Vera led the 9 of clubs.")
    mended = drafter.corrected(drafter.draft(), 1, Action(Verb.ADDS, 2, cards("7h")))
    assert moves(mended) == ["Anna leads 7s", "Vera adds 7h", "Boris takes", "Vera leads 9c"]
    longer = drafter.corrected(mended, 4, Action(Verb.TAKES, 0))
    assert moves(longer) == [*moves(mended), "Anna takes"]


def test_an_illegal_correction_is_refused():
    drafter = Drafter(TAGS + "Anna led the 7 of spades. Boris took.")
    with pytest.raises(Refusal):
        drafter.corrected(drafter.draft(), 1, Action(Verb.BEATS, 1, cards("6s"), cards("7s")))


def test_each_move_knows_its_words_and_its_sentence():
    story = TAGS + "We sat down. Anna led the 7 of spades. Boris took it."
    told = [
        (story[slice(*m.words)], story[slice(*m.sentence)]) for m in Drafter(story).draft()._moves
    ]
    assert told == [("7 of spades", "Anna led the 7 of spades."), ("took", "Boris took it.")]
