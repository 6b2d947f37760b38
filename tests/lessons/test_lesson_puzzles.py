"""A puzzle asks for the whole line while the opponent replies."""

import pytest
from playwright.sync_api import expect

import replayer
from replayer import replay
from replayer.lessons.puzzle import Puzzle
from replayer.lessons.tree import line_from
from tests.support import bundled, one

# Either seven wins, and the record has only one of them.
TWO_WAYS = """
Game: simple
Players: Anna, Boris
Trump: ♦
Start: position
Hand Anna: 7♠ 7♣ 6♥
Hand Boris: 8♥ 9♥

//? Anna to win.
Anna leads 7♠!
Boris takes
Anna leads 7♣
Boris takes
Anna leads 6♥
"""
PUZZLES = [name for name in replayer.games() if name.startswith("puzzles/")]


@pytest.fixture
def solve(read, page):
    """A reader at a puzzle's first question, whose clock runs only when he waits."""

    def open_puzzle(record):
        page.clock.install()
        page.add_init_script(
            "window.solved = []; addEventListener('durak:solved', e => solved.push(e.detail))"
        )
        reader = read(record)
        reader.find("[data-go=next]").dispatch_event("click")
        return reader

    return open_puzzle


def play(reader, verb, *cards):
    grade = reader.answer(verb, *cards)
    reader.page.clock.run_for(20_000)
    return grade


def test_the_whole_line_is_asked_and_the_page_is_told_when_it_is_solved(solve, page):
    reader = solve(bundled("puzzles/03-three-hearts"))
    assert play(reader, "leads", "Kh") == "right"
    assert "Boris picks up K♥" in reader.text(".dk-told")
    assert play(reader, "leads", "Ah") == "right"
    assert page.evaluate("solved") == []
    assert play(reader, "leads", "Qh") == "right"
    assert "Solved!" in reader.text(".dk-told")
    assert page.evaluate("solved") == [{"unaided": True}]


def test_any_winning_move_is_accepted_and_the_opponent_replies_to_it(solve, page):
    reader = solve(one(TWO_WAYS))
    assert play(reader, "leads", "7c") == "right"
    assert reader.shown()["hands"] == [["6h", "7s"], ["7c", "8h", "9h"]]
    assert play(reader, "leads", "7s") == "right"
    assert play(reader, "leads", "6h") == "solved"
    assert "Solved!" in reader.text(".dk-told")
    assert page.evaluate("solved") == [{"unaided": True}]


def test_a_wrong_move_is_refuted_on_the_table_and_asked_again(solve, page):
    reader = solve(bundled("puzzles/03-three-hearts"))
    play(reader, "leads", "Kh")
    assert play(reader, "leads", "Qh") == "weak"
    reader.find("[data-key=see]").click()
    page.clock.run_for(60_000)
    assert "Only Anna still holds cards" in reader.text(".dk-told")
    assert "Solved" not in reader.text()
    assert reader.text("[data-key=return]") == "Try again"
    reader.find("[data-key=return]").click()
    assert play(reader, "leads", "Ah") == "right"


def test_a_puzzle_whose_answer_was_asked_for_is_not_solved_unaided(solve, page):
    reader = solve(bundled("puzzles/03-three-hearts"))
    reader.find("[data-key=answer]").click()
    page.clock.run_for(20_000)
    play(reader, "leads", "Ah")
    play(reader, "leads", "Qh")
    assert "Solved!" not in reader.text(".dk-told")
    assert page.evaluate("solved") == [{"unaided": False}]


@pytest.mark.parametrize("helped", [False, True])
@pytest.mark.parametrize("way", ["reload", "back", "step back"])
def test_what_was_found_in_mid_line_still_counts_on_coming_back(solve, page, way, helped):
    reader = solve(bundled("puzzles/03-three-hearts"))
    if helped:
        reader.find("[data-key=answer]").click()
        page.clock.run_for(20_000)
    else:
        play(reader, "leads", "Kh")
    if way == "reload":
        page.reload()
    elif way == "back":
        page.goto("about:blank")
        page.go_back()
    else:
        for where in ("previous", "previous", "next", "next"):
            reader.go(where)
    expect(reader.find("[data-key=leads]")).to_be_visible()
    play(reader, "leads", "Ah")
    play(reader, "leads", "Qh")
    assert page.evaluate("solved") == [{"unaided": not helped}]


@pytest.mark.parametrize("name", PUZZLES)
def test_every_pick_in_a_bundled_puzzle_ends_as_it_is_graded(name):
    puzzle = Puzzle.of(replay(bundled(name)))
    for asked, lines in puzzle.lines.items():
        for pick, first in lines.items():
            *_, last = line_from(first)
            fool, chance = last.step.state.fool, puzzle.worths[asked][pick].chance
            assert chance == (0.5 if fool is None else fool != puzzle.seat)


@pytest.mark.parametrize(("old", "new"), [("!", ""), ("Anna leads 6♥", ""), ("8♥ 9♥", "* *")])
def test_another_record_with_a_question_is_no_puzzle(old, new):
    assert Puzzle.of(replay(one(TWO_WAYS)))
    assert not Puzzle.of(replay(one(TWO_WAYS.replace(old, new))))
