"""Annotating a corrected record replaces what annotation wrote, and keeps what the author did."""

import pytest

import notation
import replayer
from notation.record import paragraphs
from tests.analysis.plain import record_of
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
    found = replayer.analyse(one(text), playouts=0, **options)
    return notation.write(found.annotated())


def test_old_verdicts_go_with_their_marks_questions_and_variations():
    assert annotate(STALE) == annotate(BARE)
    assert "Ada loses" in paragraphs(one(annotate(STALE)).introduction, "en")[0]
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


def test_an_old_reason_goes_though_it_has_been_reworded():
    text = """\
Game: podkidnoy
Players: Ada, Ben
Trump: ♥
1. Ada leads 6♠
   Ben beats 7♠?
   // en: 7♠ lets in 7♦, which the attack is known to have ready. It was probably better to take:
   // the chance of not being the fool is then about 100%, against 55%.
   // ru: К 7♠ есть что подкинуть: известно, что у нападающих на руках 7♦. Пожалуй, лучше было
   // взять: шансы не остаться в дураках — около 100% против 55%.
"""
    cover = one(annotate(text, effort=0)).moves[1]
    assert (cover.mark, cover.comment) == ("", ())


def test_an_authors_sentence_and_mark_that_match_ours_stay():
    (lead, _) = one(annotate(notation.write(record_of("author-words")), effort=0)).moves
    assert lead.mark == "!"
    assert paragraphs(lead.comment, "en") == ["The only move that wins. Try the six and see."]


def test_moves_that_the_author_added_to_an_old_variation_stay():
    (lead,) = one(annotate(notation.write(record_of("author-variation")), effort=0)).moves
    assert (lead.mark, lead.comment) == ("", ())
    assert [[move.code for move in line] for line in lead.variations] == [
        ["leads 9s", "takes", "leads Ac"]
    ]


def test_a_note_carries_a_mark_of_its_own_that_readers_are_not_shown():
    text = annotate(BARE.replace("8♥", "8♣"))
    assert "// en: [%review ??: This turns a won game into a lost one." in text
    lead = one(text).moves[0]
    assert paragraphs(lead.comment, "en")[0].startswith("This turns a won game")
    assert paragraphs(lead.before, "en", asks=True) == ["Ada to move and win. How?"]
    assert "%review" not in replayer.render(one(text))


@pytest.mark.parametrize(
    ("ours", "his"),
    [
        ("Ada leads 6♠)", "Ada leads 6♠; Ben beats 7♠)"),
        ("\n    Ada leads 6♠)", ")"),
        ("Ben takes\n", "Ben takes // He must.\n"),
    ],
)
def test_a_variation_that_the_author_has_changed_is_his(ours, his):
    text = annotate(BARE.replace("8♥", "8♣"))
    assert ours in text
    corrected = text.replace(ours, his).replace("8♣", "8♥")
    (theirs,) = one(corrected).moves[0].variations
    (kept,) = one(annotate(corrected)).moves[0].variations
    assert kept[1:] == theirs[1:]
    assert not one(annotate(text.replace("8♣", "8♥"))).moves[0].variations


def test_words_after_our_note_and_a_mark_that_we_did_not_put_stay():
    text = annotate(BARE.replace("8♥", "8♣").replace("leads 6♠", "leads 6♠??"))
    text = text.replace("]\n   // ru: [%review: Этот", "] Alas.\n   // ru: [%review: Этот")
    lead = one(annotate(text.replace("8♣", "8♥"))).moves[0]
    assert (lead.mark, paragraphs(lead.comment, "en")) == ("??", ["Alas."])
