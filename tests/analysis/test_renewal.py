"""Annotating a corrected record replaces what annotation wrote, and keeps what the author did."""

import math

import pytest

import notation
import replayer
from notation.record import paragraphs
from tests.support import one

# As version 0.1.0 annotated it, before Ben's second card was corrected to a trump.
STALE = """\
Game: simple
Players: Ada, Ben
Trump: ♥
Start: position
Hand Ada: 6♠ A♦
Hand Ben: 7♠ 8♥

// en: From here on the game is solved exactly. With best play on both sides, Ada wins.
// ru: С этого места партия просчитана точно. При лучшей игре обеих сторон Ada выигрывает.

//? en: Ada to move and win. How?
//? ru: Ada ходит и выигрывает. Как?
1. Ada leads 6♠??
   // en: This turns a won game into a lost one.
   // ru: Этот ход превращает выигранную партию в проигранную.
   (Ada leads A♦!
    // en: This wins against any defence.
    // ru: Так выигрыш обеспечен при любой защите.
    Ben takes
    Ada leads 6♠)
   Ben beats 7♠
2. Ben leads 8♥
"""
BARE = STALE[: STALE.index("//")] + "1. Ada leads 6♠\n   Ben beats 7♠\n2. Ben leads 8♥\n"


def annotate(text, **options):
    found = replayer.analyse(one(text), seconds=math.inf, playouts=0, **options)
    return notation.write(found.annotated())


def test_old_verdicts_go_with_their_marks_questions_and_variations():
    assert annotate(STALE) == annotate(BARE)
    assert "Ada loses" in annotate(STALE)
    assert "??" not in annotate(STALE)


def test_verdicts_that_still_hold_are_written_once():
    again = annotate(STALE.replace("8♥", "8♣"))
    assert again == annotate(BARE.replace("8♥", "8♣"))
    assert again.count("This turns a won game") == 1


@pytest.mark.parametrize("command", [("analyse", "--annotate"), ("lesson", "--analyse", "-o", "-")])
def test_an_old_variation_that_is_now_illegal_stops_nothing(durak, command):
    corrected = STALE.replace("Ada: 6♠ A♦", "Ada: 6♠ K♦")
    assert not replayer.check(one(corrected)).valid
    run = durak(*command, "-", input=corrected)
    assert run.exit_code == 0
    assert "This turns a won game" not in run.stdout


def test_the_authors_words_stay_even_within_the_same_paragraph():
    text = STALE.replace("a lost one.\n", "a lost one. I was tired.\n   // Very.\n")
    text = text.replace("6♠??", "6♠!?").replace("Ben takes\n", "Ben takes\n    // He must.\n")
    lead = one(annotate(text)).moves[0]
    assert (lead.mark, paragraphs(lead.comment, "en")) == ("!?", ["I was tired. Very."])
    ((ace, takes, _),) = lead.variations
    assert (ace.mark, ace.comment, paragraphs(takes.comment, "en")) == ("", (), ["He must."])


def test_a_sentence_that_only_quotes_a_verdict_is_the_authors():
    remark = "I doubt that This turns a won game into a lost one."
    assert remark in annotate(BARE.replace("6♠\n   Ben", f"6♠??\n   // {remark}\n   Ben"))


def test_an_old_estimate_goes_too():
    deal = "Game: simple\nPlayers: Я, B. Jones\nTrump: 9♦\nHand Я: 6♠ 7♣ 9♥ 10♠ A♦\n"
    marked = annotate(deal + "1. Я leads A♦\n   // Bold.\n")
    assert "spends a trump early" in marked
    corrected = marked.replace("1. Я leads A♦", "1. Я leads 6♠")
    assert annotate(corrected, effort=0) == annotate(deal + "1. Я leads 6♠\n// Bold.\n", effort=0)
