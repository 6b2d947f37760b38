import itertools
import os
import subprocess
import sys
from pathlib import Path

import pytest

import notation
import replayer
from notation.writer import SEPARATOR
from replayer.cli import durak as program
from tests.cli.files import BAD, GOOD, PROCESS, UNTIDY, rows, save
from tests.support import GAMES, one, played


def test_every_bundled_game_is_listed_valid_and_canonical(durak):
    names = [row["name"] for row in rows(durak("games", "--json"))]
    assert names[:4] == list(GAMES)
    assert durak("check", "--strict", *names).exit_code == 0
    assert durak("fmt", "--check", *names).stderr == ""


def test_a_bad_record_does_not_stop_the_others(durak):
    save("club/a.durak", f"{BAD}---\n{GOOD}")
    result = durak("check", "club", "nowhere.durak", "-", "--json", input=GOOD)
    assert [(row["file"][-7:], row["record"], row["valid"]) for row in rows(result)] == [
        ("a.durak", 1, False),
        ("a.durak", 2, True),
        ("-", 1, True),
    ]
    assert result.exit_code == 2
    assert "nowhere.durak" in result.stderr
    assert durak("check", "club").stdout.endswith("1 valid, 1 invalid, 0 warnings.\n")
    assert [durak("check", "club", "--game", n).exit_code for n in (1, 2, 3)] == [1, 0, 2]


def test_strict_fails_on_warnings(durak):
    text = GOOD + "3. 6♠"
    assert [durak("check", "-", *flag, input=text).exit_code for flag in ([], ["--strict"])] == [
        0,
        1,
    ]


def test_a_file_wins_over_a_bundled_game(durak):
    save("simple", BAD)
    assert durak("check", "simple").exit_code == 1


def test_several_processes_keep_the_order(durak):
    texts = [notation.write(played(seed)) if seed % 9 else BAD for seed in range(150)]
    save("a.durak", SEPARATOR.join(texts))
    run = subprocess.run([*PROCESS, "check", "a.durak", "--json", "-j", "2"], capture_output=True)
    assert run.stdout.decode() == durak("check", "a.durak", "--json").stdout
    assert run.returncode == 1


@pytest.mark.parametrize("command", ["replay", "deal", "analyse"])
def test_an_invalid_record_gives_the_check_object(durak, command):
    result = durak(command, "-", "--json", input=BAD)
    assert (result.exit_code, rows(result)) == (1, rows(durak("check", "-", "--json", input=BAD)))


def test_the_language_follows_the_flag_or_the_locale(durak):
    assert "не бьёт" in durak("check", "-", "--lang", "ru", input=BAD).stdout
    assert "не бьёт" in durak("--lang", "ru", "check", "-", input=BAD).stdout
    env = os.environ | {"LC_ALL": "ru_RU.UTF-8"}
    run = subprocess.run([*PROCESS, "check", "simple"], capture_output=True, env=env)
    assert "В дураках Никита" in run.stdout.decode()


def test_replay_reads_as_a_story(durak):
    story = durak("replay", "simple").stdout
    for line in (
        "Turn 15",
        "  Nikita beats 7♥ with J♥ and",
        "Instead:",
        "Denis, Kirill, Stepan",
    ):
        assert line in story
    assert "\x1b" not in story
    assert "Дальше играет Игорь" in durak("replay", "road", "--lang", "ru").stdout


def test_replay_names_the_teams_and_all_the_fools(durak):
    story = durak("replay", "teams").stdout
    assert "Anna and Vera against Boris and Gleb" in story
    assert story.endswith("Boris and Gleb are the fools.\n")
    assert max(map(len, story.splitlines())) == 100


def test_a_line_of_a_score_sheet_is_replayed_and_counted_as_its_result(durak):
    sheet = "Game: simple\nPlayers: Anna, Boris\n...\nFool: Anna\n"
    assert durak("replay", "-", input=sheet).stdout == "Simple durak\n\nAnna is the fool.\n"
    (score,) = rows(durak("stats", "-", "--json", input=sheet))
    assert score["players"]["Anna"]["fool"] == 1


def test_replay_as_a_player_hides_the_rest(durak):
    story = durak("replay", "road", "--as", "Yana").stdout
    assert "6♠" in story
    assert not any(card in story for card in ("K♠", "8♠", "K♥"))
    assert "did you mean “Yana”" in durak("replay", "road", "--as", "Yanna").stderr


def test_replay_json(durak):
    (game,) = rows(durak("replay", "-", "--json", input=GOOD))
    assert [step["action"] for step in game["steps"]] == [
        "leads",
        "beats",
        "done",
        "draws",
        "draws",
    ]
    assert game["steps"][0] == {
        "line": 5,
        "turn": 1,
        "player": "Anna",
        "action": "leads",
        "cards": ["7h"],
        "hands": {"Anna": ["*"] * 4, "Boris": ["Jh", *"****"]},
        "talon": 26,
        "table": ["7h"],
        "implied": False,
        "foul": False,
    }


def test_deal(durak):
    assert "2 deals fit" in durak("deal", "simple").stdout
    (deal,) = rows(durak("deal", "road", "--json"))
    assert deal["hands"]["Игорь"] == {"known": ["10s", "9c"], "open": {"Js": 0.5, "As": 0.5}}
    assert deal["talon"][-2:] == ["*", "9s"]


@pytest.mark.parametrize("command", ["check", "replay", "deal"])
def test_a_record_cannot_give_orders_to_the_terminal(durak, command):
    text = "Title: \x1b[2J[bold]x\n" + GOOD.replace("Anna", "An\x1b]0;na") + "// \x9b\n3. 6♠"
    output = durak(command, "-", input=text).output
    assert "\ufffd" in output or command == "check"
    assert not {"\x1b", "\x9b"} & set(output)


def test_a_closed_pipe_is_no_error_to_show():
    command = [*PROCESS, "new", "road", "A", "B", "--play", "--count", "5000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert process.stderr.read() == b""


def test_fmt_prints_translates_and_rewrites(durak):
    path = save("a.durak", UNTIDY)
    path.chmod(0o640)
    assert durak("fmt", path).stdout == GOOD
    assert "1. 7ч/Вч" in durak("fmt", path, "--lang", "ru", "--suits", "letters").stdout
    assert "Boris beats 7♥/J♥" in durak("fmt", path, "--form", "long").stdout
    assert [durak("fmt", flag, path).exit_code for flag in ("--check", "--write", "--check")] == [
        1,
        0,
        0,
    ]
    assert (path.read_text("utf-8"), list(Path().iterdir())) == (GOOD, [path])
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("name", ["simple", "road", "perevodnoy", "teams"])
def test_a_game_in_words_reads_back_as_the_same_game(durak, name, lang):
    told = durak("fmt", name, "--form", "words", "--lang", lang).stdout
    assert {"en": " of spades", "ru": " пик"}[lang] in told
    long = ("--form", "long", "--lang", "en")
    assert durak("fmt", "-", *long, input=told).stdout == durak("fmt", name, *long).stdout


def test_fmt_leaves_a_file_that_it_cannot_read_in_full(durak):
    text = f"{UNTIDY}\n---\n{UNTIDY} leeds"
    path = save("a.durak", text)
    assert durak("fmt", "--write", path).exit_code == 1
    assert path.read_text("utf-8") == text
    assert durak("fmt", "--write", "simple").exit_code == 2


def test_fmt_fills_in_the_deal(durak):
    certain = one(durak("fmt", "simple", "--fill").stdout)
    assert "Q♦" in map(str, certain.hands["Никита"])
    assert replayer.deal(certain).deals == 2
    text = durak("fmt", "road", "--fill", "--pick", 3).stdout
    assert replayer.deal(one(text)).deals == 1
    assert "seed 3" in text


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("game", GAMES)
def test_a_blank_record_and_its_example_are_valid(durak, game, lang):
    blank = durak("new", game, "Anna", "O'Neil, Jr.", "As", "--lang", lang).stdout
    example = [line[3:] for line in blank.split("//\n")[1].splitlines()]
    for text in (blank, blank + "\n".join(example)):
        assert replayer.check(one(text)).diagnostics == ()


@pytest.mark.parametrize(("lang", "note"), [("en", "partners"), ("ru", "напарники")])
def test_a_blank_record_of_teams_says_where_partners_sit(durak, lang, note):
    assert note in durak("new", "podkidnoy", *"ABCD", "--rules", "2 на 2", "--lang", lang).stdout


def test_new_plays_reproducibly(durak):
    command = ("new", "переводной", "A", "B", "C", "--rules", "проездной", "--play", "--count", 3)
    first, again, other = (durak(*command, "--seed", seed).stdout for seed in (1, 1, 2))
    assert first == again != other
    assert [replayer.check(record).valid for record in notation.read(first)] == [True] * 3


@pytest.mark.parametrize("args", ["poker A B", "simple A", "simple A A", "simple A B C D E F"])
def test_new_refuses_a_table_that_cannot_be(durak, args):
    result = durak("new", *args.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("durak: ")


def test_a_seeds_deals_are_the_same_whoever_plays(durak):
    command = ("new", "podkidnoy", "A", "B", "--deck", 24, "--play", "--seed", 3, "--count", 3)
    sensible, random = (
        notation.read(durak(*command, "--bot", bot).stdout) for bot in ("sensible", "random")
    )
    assert [(game.hands, game.talon) for game in sensible] == [(g.hands, g.talon) for g in random]
    assert sensible[0].moves != random[0].moves


@pytest.mark.parametrize(
    "args", ["simple A B --deck 24 --bot strong", "throw-in A B C D --rules teams"]
)
def test_new_plays_with_the_strong_bot_and_in_teams(durak, args):
    (verdict,) = rows(
        durak(
            "check", "-", "--json", input=durak("new", *args.split(), "--play", "--seed", 1).stdout
        )
    )
    assert verdict["finished"]
    assert len(verdict["fools"]) == 1 + ("teams" in args)


def test_check_says_how_many_moves_it_checked(durak):
    assert "valid, 0 moves checked" in durak("check", "-", input=GOOD.replace("1.", "//")).stdout


@pytest.mark.parametrize(
    "command", ["check", "replay", "deal", "fmt", "analyse", "lesson", "stats"]
)
def test_a_fault_in_an_archive_names_its_game(durak, command):
    save("a.durak", f"{BAD}---\nTitle: Second night\n{BAD}")
    output = durak(command, "a.durak").output
    assert "a.durak, game 1" in output
    assert "a.durak, game 2, “Second night”" in output
    assert command == "stats" or "game 1" not in durak(command, "-", input=BAD).output


@pytest.mark.parametrize("back", ["\x1b[D", "\xe0K", "\x00K"])
def test_stepping_goes_back_by_the_left_arrow_of_any_system(monkeypatch, capsys, back):
    keys = iter([" ", " ", back, "q"])
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr("click.getchar", lambda: next(keys))
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "dumb")
    with pytest.raises(SystemExit):
        program(["replay", "simple", "--step", "--lang", "en"])
    pages = capsys.readouterr().out.split("q: quit\n")
    assert pages[3] == pages[1] != pages[2]


def test_a_score_sheet_has_no_deal_to_show(durak):
    told = durak("deal", "-", input="Game: road\nPlayers: Anna, Boris\n...\nFool: Anna").stdout
    assert "nothing is known of the deal" in told
    assert "%" not in told


def test_one_slow_game_shows_its_progress(durak, monkeypatch):
    monkeypatch.setattr("replayer.cli.progress.monotonic", itertools.count(step=10).__next__)
    result = durak("new", "simple", "Anna", "Boris", "--play", "--seed", "1")
    assert result.stderr == "1 of 1 game played…\n"


@pytest.mark.parametrize(("lang", "deal"), [("en", "The deal"), ("ru", "Раздача")])
def test_a_position_is_not_called_a_deal(durak, lang, deal):
    assert f"{deal} ─" in durak("replay", "simple", "--lang", lang).stdout
    assert f"{deal} ─" not in durak("replay", "puzzles/07-the-chain", "--lang", lang).stdout
