import pytest

import notation
import replayer
from notation.record import paragraphs
from replayer import analyse
from replayer.play.moves import as_move
from replayer.rules import Action
from replayer.solver import Outcome, obvious_first
from tests.analysis.plain import ending_of, whole_graph
from tests.support import GAMES, NAMES, bundled

PUZZLES = [name for name in replayer.games() if name.startswith("puzzles/")]


def code(action):
    return as_move(action, NAMES).code


def first_option(move):
    return code(Action(move.verb, 0, move.cards))


def test_there_are_puzzles_of_every_game_and_difficulty():
    records = [bundled(name) for name in PUZZLES]
    assert len(records) >= 12
    assert {record.game for record in records} == set(GAMES)
    assert {record.text("Difficulty") for record in records} == {"easy", "medium", "hard"}


@pytest.mark.parametrize("name", PUZZLES)
def test_one_move_wins_and_it_is_not_the_obvious_one(name):
    record = bundled(name)
    first, *_ = positions = analyse(record, seconds=120).positions
    solution = record.moves[0]
    assert first.line == solution.place.line
    assert [move for move, found in first.options.items() if found is Outcome.WIN] == [first.played]
    assert first.played != code(obvious_first(ending_of(record))[0])
    assert not any(position.mistake for position in positions)
    assert record.fool == record.players[1]
    assert solution.mark == "!"
    assert solution.variations
    for wrong, *_ in solution.variations:
        assert wrong.mark == "?"
        assert first.options[first_option(wrong)] is not Outcome.WIN


@pytest.mark.parametrize("name", [n for n in PUZZLES if bundled(n).text("Difficulty") == "easy"])
def test_the_plain_search_finds_the_same_solution(name):
    start = ending_of(record := bundled(name))
    won = {ending.key for ending, fool in whole_graph(start) if fool == 1}
    wins = [code(move) for move in start.moves() if start.after(move).key in won]
    assert wins == [first_option(record.moves[0])]


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_is_asked_and_explained_in_both_languages(name):
    record = bundled(name)
    assert notation.write(record) == replayer.games()[name].read_text(encoding="utf-8")
    assert record.text("Title", "en") != record.text("Title", "ru")
    solution = record.moves[0]
    for remarks, asks in (
        (solution.before, True),
        (solution.comment, False),
        (record.conclusion, False),
    ):
        assert paragraphs(remarks, "en", asks=asks) != paragraphs(remarks, "ru", asks=asks)
