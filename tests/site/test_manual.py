"""The manual lists all that the product has, and its listings are fresh."""

import json
import re
import subprocess
import sys

import pytest

import notation.wording
import replayer.wording
from notation import record, vocabulary
from notation.languages import LANGUAGES
from replayer.analysis import judge
from replayer.cli import durak as program
from replayer.deduction import budget
from replayer.drafts import story
from replayer.rules import GAMES, HOUSE_RULES
from tests.support import ROOT, bundled


def page(name, lang="en"):
    return (ROOT / f"site/docs/{name}.{lang}.md").read_text("utf-8")


def rows(text):
    lines = (line.strip("|") for line in text.splitlines() if line.startswith("|"))
    return [[cell.strip() for cell in line.split("|")] for line in lines]


def listings(*arguments):
    command = [sys.executable, ROOT / "site/listings.py", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_no_listing_is_stale():
    done = listings("--check")
    assert done.returncode == 0, done.stderr


def test_a_stale_listing_is_caught_and_rewritten(tmp_path):
    path = tmp_path / "page.md"
    path.write_text("<!-- run durak games -->\nold\n<!-- end -->\nOur words.\n", "utf-8")
    assert "stale: page.md" in listings("--check", path).stderr
    listings(path)
    text = path.read_text("utf-8")
    assert "$ durak games\nsimple" in text
    assert "\nold\n" not in text
    assert text.endswith("<!-- end -->\nOur words.\n")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_error_code_and_no_other(lang):
    def sections(catalogue):
        return list(dict.fromkeys(key.partition(".")[0] for key in catalogue.texts("en")))

    of_play = sections(replayer.wording.words)
    codes = {*sections(notation.wording.words), *of_play[: of_play.index("limit")]}
    listed = re.findall(r"^## `(.+)`", page("reference/errors", lang), re.MULTILINE)
    assert sorted(listed) == sorted(codes - {"list", "diagnostic", "hint"})


def test_every_command_with_its_help():
    listed = re.findall(r"<!-- run durak (\w+) --help", page("reference/commands"))
    assert listed == program.list_commands(None)


@pytest.mark.parametrize(
    ("command", "name", "inner"),
    [
        ("check", "mistake", "diagnostics"),
        ("replay", "ending", "steps"),
        ("deal", "ending", None),
        ("analyse", "ending", "positions"),
    ],
)
def test_every_json_key(command, name, inner, durak):
    found = json.loads(durak(command, ROOT / f"site/examples/{name}.durak", "--json").stdout)
    section = page("reference/json").partition(f"## `{command}`")[2].partition("\n## ")[0]
    keys = {*found, *(found[inner][0] if inner else ())} - {"file", "record"}
    assert keys <= set(re.findall(r'`"?(\w+)', section))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_tag_and_verb(lang):
    first_cells = " ".join(row[0] for row in rows(page("record/notation", lang)))
    for spellings in vocabulary.TAGS.values():
        assert f"`{spellings[lang]}" in first_cells
    for verb in vocabulary.Verb:
        assert f"`{vocabulary.verb_word(verb, lang)}`" in first_cells


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_house_rules_and_the_seats(lang):
    table = rows(page("reference/rules", lang))
    games_of = {row[0].strip("`"): row[2] for row in table if row[0].startswith("`")}
    assert games_of == {
        vocabulary.RULE_NAMES[rule][lang]: ", ".join(
            vocabulary.GAME_NAMES[game][lang] for game in games
        )
        for rule, (games, *_) in HOUSE_RULES.items()
    }
    assert table[2][1:] == [f"2–{rules.most_players(36)}" for rules in GAMES.values()]
    assert table[3][1:] == [str(rules.hand_size) for rules in GAMES.values()]


def test_the_limits():
    most = {row[0]: row[1] for row in rows(page("reference/limits"))}
    assert most["Text"] == f"{record.MAX_BYTES >> 20} MB"
    assert f"`durak draft` has at most {story.MAX_BYTES >> 10} KB" in page("reference/limits")
    assert most["Moves"] == f"{record.MAX_MOVES:,}"
    assert most["Variations inside one another"] == str(record.MAX_DEPTH)
    assert most["Counting deals"] == f"{budget.STEPS:,} steps"
    assert most["Analysis"].startswith(f"{judge.SOLVING:,} steps")


def test_the_readmes_diagram_is_current():
    drawn = (ROOT / "site/docs/assets/simple-deal.svg").read_text(encoding="utf-8")
    assert drawn.strip() == replayer.diagram(bundled("simple")).strip()


def test_the_python_listing_gives_each_public_name_once_and_plainly():
    text = page("reference/python")
    assert not re.findall(r"(?:: |-> )'[A-Z]|ONLOOKER|Sight", text)
    attributes = {}
    for entry in text.split("\n### ")[1:]:
        listed = "".join(re.findall(r"^- Attributes: .*", entry, re.MULTILINE))
        names = attributes[entry.split("`")[1]] = set(re.findall(r"`(\w+)`", listed))
        assert names.isdisjoint(re.findall(r"^- `(\w+)\(", entry, re.MULTILINE))
    assert "foul" in attributes["Step"] and "diagnostics" in attributes["Record"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_reader_lists_every_verb(lang):
    listed = re.split(r"[,:.] ?| and | are ", notation.wording.words("syntax.verb-rule").say(lang))
    verbs = set(vocabulary.Verb) - {vocabulary.Verb.GAP}
    assert {vocabulary.verb_word(verb, lang) for verb in verbs} <= set(listed)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_other_word_has_its_meaning(lang):
    table = page("record/notation", lang).partition("<!-- other_words")[2].partition("<!-- end")[0]
    assert {sum(map(bool, row)) for row in rows(table)} == {3}
