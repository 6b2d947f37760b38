import csv
import io
import json

import pytest

from tests.cli.files import BAD, GOOD, save


def ending(series=None, **hands):
    """A game of podkidnoy in which the first player leads his last card at the second."""
    tags = ["Game: podkidnoy", "Players: " + ", ".join(f'"{name}"' for name in hands), "Trump: d"]
    tags += ["Start: position", *(f'Hand "{name}": {cards}' for name, cards in hands.items())]
    tags += [f"Series: {series}"] * bool(series) + ["Rules: teams"] * (len(hands) == 4)
    return "\n".join([*tags, "6s/7s", ""])


EVENING = "---\n".join(
    [
        ending("Friday", Anna="6s", Пётр="7s 8s"),
        BAD,
        ending("friday", Петр="6s", anna="7s"),
        GOOD,
        ending("Sunday", Anna="6s", Vera="7s", Gleb="", Пётр="9s"),
    ]
)


def test_the_score_of_all_games_and_of_each_series(durak):
    result = durak("stats", save("a.durak", EVENING), "--json")
    score = json.loads(result.stdout)
    assert list(score["players"]) == ["Anna", "Gleb", "Пётр", "Vera"]
    assert score["players"]["Пётр"] == {
        "games": 3,
        "fool": 2,
        "share": 0.6667,
        "first_out": 1,
        "ties": 1,
        "epaulettes": 0,
    }
    assert score["players"]["Vera"]["fool"] == 1
    assert {name: part["games"] for name, part in score["series"].items()} == {
        "Friday": 2,
        "Sunday": 1,
    }
    assert score["series"]["Friday"]["players"]["Пётр"]["fool"] == 1
    assert score["invalid"] == [{"file": "a.durak", "record": 2}]
    assert score["unfinished"] == [{"file": "a.durak", "record": 4}]
    assert (score["games"], result.exit_code) == (3, 1)


def test_the_table_names_what_it_leaves_out(durak):
    lines = [line.split() for line in durak("stats", "-", input=EVENING).stdout.splitlines()]
    for line in ("3 finished games", "Пётр 3 2 67% 1 1", "Friday: 2 games", "-, game 4"):
        assert line.split() in lines
    assert durak("stats", "-", input=GOOD).exit_code == 0


@pytest.mark.parametrize(("lang", "separator"), [("en", ","), ("ru", ";")])
@pytest.mark.parametrize("name", ["=1+1", "+7", "-x", "@home", "007"])
def test_a_spreadsheet_reads_every_name_as_text(durak, name, lang, separator):
    text = ending(**{name: "6s", "Пётр;=2,=3": "7s 8s"}) + "---\n" + GOOD
    sheet = durak("stats", "-", "--csv", "--lang", lang, input=text).stdout
    assert sheet[0] == "\ufeff"
    _, *players = csv.reader(io.StringIO(sheet[1:]), delimiter=separator)
    assert players == [
        [f"'{name}", "1", "0", "0%", "1", "0"],
        ["Пётр;=2,=3", "1", "1", "100%", "0", "0"],
    ]


def test_epaulettes_have_a_column_if_any_were_given(durak):
    game = ending(Anna="6s", Boris="7s 8s")
    plain, given = (
        durak("stats", save("a.durak", game + result)).stdout
        for result in ("", "Fool: Boris with epaulettes")
    )
    assert "Epaulettes" not in plain
    assert [line.split()[-1] for line in given.splitlines()[-3:]] == ["Epaulettes", "0", "1"]
