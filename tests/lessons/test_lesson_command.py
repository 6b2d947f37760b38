"""``durak lesson``: what it writes, and what it will not."""

import json
import webbrowser
from pathlib import Path

import pytest

from replayer.lessons import render
from tests.support import bundled

RECORD = "Game: simple\nPlayers: Anna, Boris\nTrump: A♦\nleads 7♠\n"
ILLEGAL = RECORD + "beats 6♠\n"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, text=RECORD):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


def pages(folder="."):
    return sorted(path.name for path in Path(folder).glob("*.html"))


def test_one_record_makes_one_page_named_after_it(durak):
    result = durak("lesson", "road", "--lang", "ru")
    assert (result.exit_code, result.stdout) == (0, "Записано: road.html\n")
    assert Path("road.html").read_text("utf-8") == render(bundled("road"), "ru")


@pytest.mark.parametrize(
    ("output", "page"), [("new/a.html", "new/a.html"), ("new/", "new/lesson.html")]
)
def test_the_output_may_be_a_file_or_a_folder(durak, output, page):
    result = durak("lesson", "-", "-o", output, "--json", input=RECORD)
    expected = {"file": "-", "record": 1, "page": str(Path(page)), "index": None}
    assert json.loads(result.stdout) == expected
    assert Path(page).is_file()


def test_a_page_can_be_printed(durak):
    assert durak("lesson", "-", "-o", "-", input=RECORD).stdout.startswith("<!doctype html>")
    assert pages() == []


def test_several_records_get_safe_names_of_their_own(durak):
    names = ["a/x.durak", "b/X.durak", "index.durak", "con.durak", "вечер #1 & co.durak"]
    result = durak("lesson", *map(save, names), save("two.durak", f"{RECORD}---\n{RECORD}"))
    assert result.exit_code == 0
    stems = ["X-2", "con-1", "index-2", "index", "two-1", "two-2", "x", "вечер-1-co"]
    assert pages("lessons") == [f"{stem}.html" for stem in stems]


def test_the_index_leads_to_each_lesson_and_back(durak, page):
    durak("lesson", "road", save("вечер.durak", f"Title: <i>Ours</i>\n{RECORD}"), "-o", "out")
    page.goto(Path("out/index.html").resolve().as_uri())
    page.get_by_text("<i>Ours</i>").click()
    assert page.inner_text("h1") == "<i>Ours</i>"
    page.get_by_text("All lessons").click()
    assert page.locator("main a").count() == 2


def test_a_bad_record_is_reported_and_the_rest_are_written(durak):
    result = durak("lesson", save("two.durak", f"{ILLEGAL}---\n{RECORD}"), "-o", "out")
    assert (result.exit_code, pages("out")) == (1, ["index.html", "two-2.html"])
    assert "cannot-beat" in result.stderr
    assert (durak("lesson", "two.durak", "--game", 1).exit_code, pages()) == (1, [])


@pytest.mark.parametrize("output", ["game.txt", "other.durak"])
def test_a_record_is_never_overwritten(durak, output):
    result = durak("lesson", save("game.txt"), "-o", save(output))
    assert (result.exit_code, Path(output).read_text("utf-8")) == (2, RECORD)


@pytest.mark.parametrize("output", ["both.html", "-", "game.txt"])
def test_several_records_need_a_folder(durak, output):
    result = durak("lesson", "road", save("game.txt"), "-o", output)
    assert (result.exit_code, pages()) == (2, [])
    assert "folder" in result.stderr


def test_a_picked_deal_leaves_no_card_unknown(durak):
    unknown = "unknown cards"
    assert unknown in durak("lesson", "road", "-o", "-").stdout
    picked = durak("lesson", "road", "--pick", 5, "-o", "-").stdout
    assert unknown not in picked
    assert "seed 5" in picked


def test_analysis_marks_the_losing_move(durak):
    ending = save(
        "end.durak",
        "Game: simple\nPlayers: Anna, Boris\nTrump: ♦\nStart: position\n"
        "Hand Anna: 6♠ 6♥\nHand Boris: 7♠ 8♣\nleads 6♠",
    )
    assert '"mark":"?' not in durak("lesson", ending, "-o", "-").stdout
    assert '"mark":"?' in durak("lesson", ending, "--analyse", "-o", "-").stdout


def test_open_hands_the_page_to_a_browser(durak, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    result = durak("lesson", save("a.durak"), "--open")
    assert opened == [Path("a.html").resolve().as_uri()]
    assert (result.exit_code, "no browser could be started" in result.stderr) == (0, True)
