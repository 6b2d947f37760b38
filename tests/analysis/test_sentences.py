"""The review's sentences say something, say it once, and claim no more than is known."""

import pytest

from replayer import analyse
from replayer.analysis.wording import words
from replayer.deduction.budget import Budget
from replayer.solver import Solver
from tests.analysis.plain import record_of
from tests.support import one

TWO = "Game: podkidnoy\nPlayers: Anna, Boris\nFirst: Anna\nTrump: s\nStart: position\n"
TWO += "Hand Anna: {}\nHand Boris: {}\n{}\n"


def report(anna, boris, moves, lang="en", **options):
    return analyse(one(TWO.format(anna, boris, moves)), playouts=0, **options).report(
        lang, width=999
    )


@pytest.fixture(scope="module")
def queens():
    return analyse(record_of("plain-queen"), player="Лёша", playouts=0)


def test_a_plain_card_is_advised_where_a_trump_does_hardly_better(queens):
    (mistake,) = (found for found in queens.mistakes if found.played == "passes")
    assert mistake.chances["adds Qd"] > mistake.chances["adds Qc"]
    assert "better to throw in Q♣" in queens.explain(mistake)
    marked = queens.annotated().moves[queens.annotated_index(mistake)]
    assert [line[0].code for line in marked.variations] == ["adds Qc"]


def test_this_take_is_told_from_a_later_one(queens):
    told = queens.report("ru", width=999)
    assert "следующая атака на Лёшу удаётся в 6 случаях из 10; если взять сейчас" in told


def test_a_pass_is_told_in_words(queens):
    assert "Лёша не подкидывает?" in queens.report("ru")
    told = report("6h 6d", "7h 7d 9c", "leads 6h; beats 7h; done", "ru")
    assert "Проигрыш: не подкидывает" in told
    assert "бито" not in told


def test_an_estimate_is_never_shown_as_a_certainty():
    text = TWO.format("As Ks Qs Js 10s 9s", "* * * * * *", "Talon: * * * 6s")
    analysis = analyse(one(text), effort=40, playouts=0)
    assert max(analysis.to_json()["advice"]["chances"].values()) == 1
    assert " 99%" in analysis.report()
    assert "100%" not in analysis.report()


def test_lines_that_begin_alike_are_told_from_where_they_part():
    told = report("6c 7c Qd Kd 9s As", "9c Ac", "leads 7c")
    assert told.count("Boris covers with 9♣; Anna throws in 9♠") == 1
    assert "but later Anna leads Q♦" in told
    assert "after the mistake, Anna leads 6♣; Boris covers with 7♣" in told


def test_a_take_is_not_blamed_for_being_a_take():
    told = report("6h 9d", "7h 8c", "leads 6h; takes")
    assert "The way to win was to beat 6♥ with 7♥. Then Boris leads 8♣" in told


def test_a_cover_that_leaves_cards_open_is_no_defence():
    told = report("Ks Jh Kc Ac", "Qs As Qh Jc", "leads Ks Kc", "ru")
    assert "Boris бьёт дамой пик только К♣ и берёт" in told


def test_a_proof_that_begins_within_the_ending_says_so(monkeypatch):
    solve = Solver.outcome

    def only_small_endings(solver, ending, seat):
        Budget(steps=4).spend(sum(ending.table.sizes))
        return solve(solver, ending, seat)

    monkeypatch.setattr(Solver, "outcome", only_small_endings)
    told = report("6h 8d 9d", "7h 10c Jc", "leads 6h; beats 7h\nleads 10c; takes")
    assert "The ending itself begins before that. " in told
    assert "The ending is proved" not in told


@pytest.mark.parametrize(("rivals", "told"), [(1, "соперник берёт"), (2, "соперники берут")])
def test_one_opponent_is_singular(rivals, told):
    values = dict.fromkeys(["this", "that", "ours", "theirs"], "")
    assert told in words("count.all-rivals-takes", rivals=rivals, **values).say("ru")
