import json
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

import notation
import replayer
from replayer.checking import checked
from replayer.coaching.puzzles import DIFFICULTIES, difficulty_of, new_puzzles, puzzles_of
from replayer.lessons.puzzle import Puzzle
from replayer.solver import obvious_first
from tests.analysis.plain import ending_of, plain_fool, position, whole_graph
from tests.support import GAMES, bundled, one

MISSED = """
Game: simple
Players: Boris, Anna
Players.ru: Борис, Анна
First: Anna
Trump: ♦
Start: position
Hand Anna: 6♠ A♦
Hand Boris: 7♠ 8♥

1. Anna leads 6♠; Boris beats 6♠/7♠
2. Boris leads 8♥
Fool: Anna
"""
FOUND = MISSED.split("1.")[0] + "1. Anna leads A♦; Boris takes\n2. Anna leads 6♠\nFool: Boris\n"


def is_small(record):
    return max(map(len, record.hands.values())) <= 4


def plain_wins(record):
    """The first moves that win, by a search that knows only the rules."""
    start, cache = ending_of(record), {}
    if record.game in ("simple", "podkidnoy"):
        wins = [move for move in start.moves() if plain_fool(start.after(move), cache) == 1]
    else:
        won = {ending.key for ending, fool in whole_graph(start) if fool == 1}
        wins = [move for move in start.moves() if start.after(move).key in won]
    return [(move.verb, move.cards) for move in wins]


def solution(record):
    move = record.moves[0]
    return move.verb, tuple(sorted(move.covers or move.cards))


def test_a_missed_win_becomes_a_record_that_lesson_makes_a_puzzle_of(durak):
    run = durak("puzzles", "-", input=MISSED)
    record = one(run.stdout)
    assert (run.exit_code, run.stderr) == (0, "1 puzzle from 1 game.\n")
    assert (record.players, record.names("ru")) == (("Anna", "Boris"), ("Анна", "Борис"))
    assert (record.text("Source"), record.text("Difficulty")) == ("-, turn 1", "easy")
    assert (record.moves[0].code, record.moves[0].variations[0][0].code) == ("leads Ad", "leads 6s")
    assert durak("check", "--strict", "-", input=run.stdout).exit_code == 0
    assert Puzzle.of(replayer.replay(record))


def test_a_russian_puzzle_has_its_source_in_russian(durak):
    assert "Источник: -, ход 1\n" in durak("puzzles", "-", "--lang", "ru", input=MISSED).stdout


@pytest.mark.parametrize(
    ("text", "player", "count"), [(MISSED, "анна", 1), (MISSED, "Boris", 0), (FOUND, "Anna", 0)]
)
def test_as_gives_only_what_he_got_wrong(durak, text, player, count):
    run = durak("puzzles", "-", "--as", player, "--json", input=text)
    assert (run.exit_code, len(run.stdout.splitlines())) == (0, count)


def test_a_name_that_is_nobodys_is_refused(durak):
    run = durak("puzzles", "-", "--as", "Ana", input=MISSED)
    assert (run.exit_code, run.stdout) == (2, "")
    assert "Anna" in run.stderr


@pytest.mark.parametrize("jobs", [1, 2])
def test_no_puzzle_comes_twice_even_in_other_suits(durak, jobs):
    recoloured = FOUND.translate(str.maketrans("♠♥♦♣", "♥♦♣♠")).replace("Anna", "Vera")
    archive = "\n---\n".join([MISSED.replace("8♥\nFool", "9♥\nFool"), FOUND, MISSED, recoloured])
    run = durak("puzzles", "-", "--json", "-j", jobs, input=archive)
    (found,) = map(json.loads, run.stdout.splitlines())
    assert (found["record"], found["solution"], found["missed"]) == (2, "leads Ad", False)
    assert one(found["text"]).text("Source") == "-, game 2, turn 1"
    assert run.exit_code == 1
    assert "game 1" in run.stderr


def test_no_file_is_written_without_a_puzzle(durak, tmp_path):
    out = tmp_path / "puzzles.durak"
    assert durak("puzzles", "-", "--as", "Boris", "-o", out, input=MISSED).exit_code == 0
    assert not out.exists()
    durak("puzzles", "-", "-o", out, input=MISSED)
    assert one(out.read_bytes()).position


def test_an_ending_with_an_open_card_is_no_puzzle():
    text = MISSED.split("2.")[0].replace("7♠ 8♥", "7♠ *")
    assert puzzles_of(checked(one(text))) == []


def test_the_last_two_of_a_larger_table_get_a_record_of_their_own():
    text = """
        Game: podkidnoy
        Players: Vera, Boris, Anna
        Rules: neighbours, no-ties
        First: Vera
        Trump: ♦
        Start: position
        Hand Vera: 9♣
        Hand Boris: 7♠ 8♥ 10♣ K♥
        Hand Anna: 6♠ A♦ A♥

        1. Vera leads 9♣; Boris beats 9♣/10♣
        2. Boris leads K♥; Anna beats K♥/A♥
        3. Anna leads 6♠
    """
    (puzzle,) = puzzles_of(checked(one(text)), missed_by=2)
    assert (puzzle.record.players, puzzle.record.rules) == (("Anna", "Boris"), ("no-ties",))
    assert puzzle.turn == 3


@pytest.mark.parametrize("name", [name for name in replayer.games() if name.startswith("puzzles/")])
def test_each_bundled_puzzle_is_found_in_its_own_record(name):
    record = bundled(name)
    assert solution(puzzles_of(checked(record))[0].record) == solution(record)


@pytest.mark.parametrize("game", GAMES)
def test_an_ending_is_a_puzzle_just_if_the_plain_search_says_so(game):
    rng, puzzles = Random(game), 0
    while puzzles < 2:
        record = position(
            rng, game, (rng.randint(2, 3), 2), pile=rng.randrange(2) * (game == "road")
        )
        wins, obvious = plain_wins(record), obvious_first(ending_of(record))[0]
        expected = wins if len(wins) == 1 and wins != [(obvious.verb, obvious.cards)] else []
        assert [solution(puzzle.record) for puzzle in puzzles_of(checked(record))] == expected
        puzzles += len(expected)


@pytest.mark.parametrize(
    ("game", "difficulty"), list(zip(GAMES, ["hard", "easy", "medium", "easy"], strict=True))
)
def test_new_puzzles_are_of_the_game_and_difficulty_asked_for(game, difficulty):
    for puzzle in islice(new_puzzles(game, ("Anna", "Boris"), difficulty, Random(1)), 2):
        record = one(notation.write(puzzle.record))
        assert (record.game, puzzle.difficulty) == (game, difficulty)
        assert puzzle.traps >= DIFFICULTIES[difficulty]
        assert not replayer.check(record).diagnostics
        assert (
            replayer.analyse(replace(record, moves=[], fool=None)).to_json()["advice"]["best"]
            == record.moves[0].code
        )


@pytest.mark.parametrize(("lang", "tag"), [("en", "Difficulty: easy"), ("ru", "Сложность: лёгкая")])
def test_the_difficulty_is_written_in_the_records_language_and_read_back(durak, lang, tag):
    text = durak("puzzles", "-", "--lang", lang, input=MISSED).stdout
    assert tag in text.splitlines()
    assert (difficulty_of(one(text)), one(text).diagnostics) == ("easy", [])
