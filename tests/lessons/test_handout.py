"""Games and puzzles on paper."""

import json
from pathlib import Path

import pytest

import replayer
from replayer.lessons.rendering import handout
from tests.support import bundled, one

PUZZLES = sorted((Path(replayer.games()["simple"]).parent / "puzzles").glob("*.durak"))[:2]
ASKED = """Title: <i>Mine</i>
Game: podkidnoy
Players: Anna, Boris
Trump: A♦
Rules: first-five
1. Anna leads 6♠
   //? How does <b>Boris</b> beat it?
   Boris beats 6♠/7♠ // The cheapest.
   (Boris takes // Too timid.
   )
2. Boris leads 8♥
"""


def printed(read, html):
    page = read(html).page
    page.emulate_media(media="print")
    return page


def test_the_problems_come_first_and_their_answers_last(read, durak):
    result = durak("lesson", "--handout", "road", *PUZZLES, "-o", "-")
    page = printed(read, result.stdout)
    problems, game, answers = page.locator("article").all()
    asked = sum(bool(step.question) for step in replayer.replay(bundled("road")).steps)
    numbers = [f"{n}." for n in range(1, asked + len(PUZZLES) + 1)]
    assert problems.locator("figcaption > b").all_inner_texts() == numbers
    assert [t.split()[0] for t in answers.locator(".dk-heading").all_inner_texts()] == numbers
    for puzzle in PUZZLES:
        title = one(puzzle.read_bytes()).text("Title", "en")
        assert title in answers.inner_text()
        assert title not in problems.inner_text() + game.inner_text()
    for question in problems.locator(".dk-task").all_inner_texts():
        assert question not in game.inner_text()
    assert all(figure.locator("figcaption").inner_text() for figure in page.locator("figure").all())
    assert page.locator("script").count() == 0
    used = page.locator("use").evaluate_all("all => all.map(use => use.href.baseVal.slice(1))")
    ids = page.locator("[id]").evaluate_all("all => all.map(one => one.id)")
    assert set(used) <= set(ids) and len(ids) == len(set(ids))


def test_an_answer_is_the_move_and_what_else_was_tried(read):
    page = printed(read, handout([(replayer.replay(one(ASKED)), None)], "en"))
    problem, answer = page.inner_text(".dk-problems"), page.inner_text(".dk-answers")
    assert "<i>Mine</i> · During turn\xa01 · " in problem and "five" in problem
    assert "How does <b>Boris</b> beat it?" in problem
    assert "The cheapest." in answer and "Too timid." in answer
    assert "8♥" not in answer


def test_an_answer_begins_with_the_good_move_where_the_game_had_a_bad_one(read):
    text = ASKED.replace("Boris takes //", "Boris takes! //").replace("7♠ //", "7♠? //")
    page = printed(read, handout([(replayer.replay(one(text)), None)], "en"))
    good, played = page.locator(".dk-answers p").all_inner_texts()
    assert good.startswith("Boris takes") and played.startswith("In the game: Boris beats")


def test_a_printed_lesson_asks_on_one_page_and_answers_on_another(read):
    page = printed(read, one(ASKED))
    assert "How does" in page.inner_text(".dk-printed")
    assert "cheapest" not in page.inner_text(".dk-printed")
    assert "cheapest" in page.inner_text(".dk-text")
    assert "How does" not in page.inner_text(".dk-text")
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 2
    page.emulate_media(media="screen")
    assert not page.locator(".dk-printed").is_visible()


def test_the_command_writes_one_file_and_names_each_record(durak, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = durak("lesson", "--handout", *PUZZLES, "--json")
    assert [json.loads(line)["page"] for line in result.stdout.splitlines()] == ["handout.html"] * 2
    assert durak("lesson", "--handout", *PUZZLES, "-o", "class.html").exit_code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.html", "handout.html"]
    Path("handout.html").write_text("mine")
    assert durak("lesson", "--handout", *PUZZLES).exit_code == 2
    assert Path("handout.html").read_text() == "mine"


@pytest.mark.parametrize("flags", [(), ("--handout",)])
def test_a_name_that_ends_in_pdf_is_refused_with_advice(durak, tmp_path, flags):
    result = durak("lesson", *flags, *PUZZLES, "-o", tmp_path / "handout.pdf")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "handout.html, open it in a browser" in result.stderr
