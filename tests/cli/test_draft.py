"""``durak draft``, and how the other commands point to it."""

import json
from pathlib import Path

import pytest

from tests.drafts.scoring import STORIES

STORY = "Простой дурак, козыри черви. Петя пошёл с шестёрки пик, а Маша побила дамой."
SLIP = STORY + " Маша зашла с девятки треф, Петя побил семёркой треф."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_story_as_it_is_saved_becomes_a_record(durak, encoding):
    Path("story.txt").write_text(STORY + "\r\n", encoding)
    run = durak("draft", "story.txt", "-o", "game.durak")
    assert (run.exit_code, "Windows-1251" in run.stderr) == (0, encoding == "cp1251")
    assert "Маша бьёт 6♠/Д♠" in Path("game.durak").read_text("utf-8")
    assert durak("check", "--strict", "game.durak").exit_code == 0


def test_the_record_is_in_the_language_that_is_asked_for(durak):
    assert "Маша beats 6♠/Q♠" in durak("draft", "--lang", "en", input=STORY).stdout


def test_doubts_are_listed_and_their_places_are_true(durak):
    run = durak("draft", "-", "--json", input=SLIP)
    found = json.loads(run.stdout)
    (doubt,) = found["doubts"]
    assert (run.exit_code, found["file"], found["missing"]) == (0, "-", [])
    assert SLIP[doubt["start"] : doubt["end"]] == "семёркой треф"
    assert "Сомнение" in found["text"].splitlines()[doubt["line"] - 1]
    assert f"line {doubt['line']}" in run.stderr and "7♣ does not beat 9♣" in run.stderr


def test_a_missing_tag_is_named_and_no_file_is_written(durak):
    run = durak("draft", "-o", "game.durak", input=STORY.replace("козыри черви", "вдвоём"))
    assert (run.exit_code, "“Trump: hearts”" in run.stderr) == (1, True)
    assert not Path("game.durak").exists()


def test_a_text_with_no_game_is_not_asked_for_tags(durak):
    run = durak("draft", input="Хорошая погода сегодня.")
    assert (run.exit_code, "names no cards" in run.stderr, "Trump" in run.stderr) == (
        1,
        True,
        False,
    )


def test_the_story_is_never_written_over(durak):
    Path("story.txt").write_text(STORY, "utf-8")
    assert durak("draft", "story.txt", "-o", "story.txt").exit_code == 2
    assert Path("story.txt").read_text("utf-8") == STORY


@pytest.mark.parametrize(("data", "code"), [(b"a " * 60_000, "limit"), (b"%PDF-1.7", "not-text")])
def test_what_is_no_story_is_refused(durak, data, code):
    run = durak("draft", input=data)
    assert (run.exit_code, f"error[{code}]" in run.stderr) == (1, True)


@pytest.mark.parametrize("command", ["check", "replay", "puzzles"])
def test_a_told_game_gets_one_error_that_names_the_draft(durak, command):
    for story in sorted(STORIES.glob("[0-9]*.txt")):
        run = durak(command, story)
        said = run.output.count("error["), run.output.count("durak draft")
        assert (run.exit_code, *said) == (1, 1, 1), story.name


def test_a_record_with_slips_keeps_its_own_errors(durak):
    moves = "".join(f"{n}. Anna leds {n + 5}♠\n" for n in range(1, 6))
    run = durak("check", "-", input="Game: simple\nPlayers: Anna, Boris\nTrump: ♦\n" + moves)
    assert "leds" in run.output and "durak draft" not in run.output
