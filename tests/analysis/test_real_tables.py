"""Records with gaps, fouls, unseen cards and giving up."""

import pytest

import notation
import replayer
from replayer import Game
from tests.support import one

DEAL = """Game: podkidnoy
Players: Anna, Boris
First: Anna
Trump: 9♠
Hand Anna: 6♥ 7♣ 9♥ 10♦ Q♣ A♠
"""
CHAIN = "Hand Anna: 9♠ Q♦ 8♣ A♣\nHand Boris: 8♠ K♠ J♦ 9♣\nFirst: Anna\n"
ENDING = "Game: podkidnoy\nPlayers: Anna, Boris\nTrump: ♠\nStart: position\n"


def analysed(text, **options):
    """The analysis, once it is shown to report and to annotate soundly."""
    options = {"effort": 40, "playouts": 20} | options
    analysis = replayer.analyse(one(text), **options)
    assert analysis.report("en") != analysis.report("ru")
    written = notation.write(analysis.annotated())
    assert notation.write(replayer.analyse(one(written), **options).annotated()) == written
    return analysis


def test_the_play_on_both_sides_of_a_gap_is_judged():
    text = f"{DEAL}1. Anna leads A♠; Boris takes\n...\n{CHAIN}9. Anna leads 9♠\n"
    analysis = analysed(text, effort=400, player="Anna")
    assert [(m.turn, m.exact, m.index) for m in analysis.mistakes] == [(9, True, 3), (1, False, 0)]
    marks = [bool(move.mark) for move in analysis.annotated().moves]
    assert marks == [True, False, False, True]
    again = Game.from_record(analysis.before(analysis.mistakes[0]))
    assert (again.mover, again.view("Anna").sizes) == ("Anna", {"Anna": 4, "Boris": 4})


def test_after_a_final_gap_the_estimate_is_of_the_last_position_told():
    told = DEAL + "1. Anna leads 6♥; Boris takes\n"
    assert analysed(told + "and so on\n").estimate == analysed(told).estimate


def test_a_result_taken_on_trust_needs_no_estimate():
    analysis = analysed(DEAL + "1. Anna leads 6♥\n...\nFool: Boris\n")
    assert (analysis.estimate, len(analysis.decisions)) == (None, 1)
    assert "Boris is the fool" in analysis.report()


def test_a_line_of_a_score_sheet_has_nothing_to_judge():
    analysis = analysed("Game: simple\nPlayers: Anna, Boris\n...\nFool: Anna\n")
    assert (analysis.positions, analysis.decisions, analysis.estimate) == ((), (), None)


@pytest.mark.parametrize("foul", ["leads Q♦ 8♣ foul; takes", "leads Q♦; beats Q♦/J♦ foul"])
def test_a_foul_is_not_judged_and_the_play_after_it_is(foul):
    following = "Anna leads A♣" if "takes" in foul else "Boris leads 9♣"
    analysis = analysed(f"{ENDING}{CHAIN}1. {foul}\n2. {following}\n")
    judged = [found.played for found in (*analysis.decisions, *analysis.positions)]
    assert not {"leads Qd 8c", "beats Qd/Jd"} & set(judged)
    assert judged[-2:] == [one(f"{ENDING}{CHAIN}{following}").moves[0].code, None]


def test_the_moves_before_a_resignation_are_judged():
    analysis = analysed(f"{ENDING}{CHAIN}1. Anna leads 9♠\nAnna resigns\n")
    assert [(found.played, found.mistake) for found in analysis.positions] == [("leads 9s", True)]
    assert "Anna is the fool" in analysis.report()


def test_a_card_that_was_not_seen_leaves_the_other_choices_to_be_judged():
    analysis = analysed(
        DEAL + "1. Anna leads 6♥; Boris beats *\n2. Boris leads 7♥; Anna beats 9♥\n"
    )
    assert [found.played for found in analysis.decisions] == ["leads 6h", "beats 7h/9h"]
    assert analysis.unjudged == 2


def test_a_last_take_is_judged_only_if_it_was_made():
    text = ENDING + "Hand Anna: 6♥\nHand Boris: 7♥\n1. Anna leads 6♥\nFool: Boris\n"
    assert not analysed(text).mistakes
    assert "thrown away" not in analysed(text).report()
    take = analysed(text.replace("Fool", "Boris takes\nFool")).annotated().moves[-1]
    assert (take.player, take.code, take.mark) == ("Boris", "takes", "?")
