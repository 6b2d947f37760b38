"""Matches between bots, from Python and from the command line."""

import json
import re
import subprocess
import sys
from multiprocessing import get_all_start_methods
from pathlib import Path
from statistics import fmean

import pytest

import notation
import replayer
from replayer import BotError, bots, match
from replayer.play import game

PAIR = {"sensible": bots.sensible, "random": bots.random}


def games_of(seated, count, **how):
    records = []
    return match("podkidnoy", seated, count, watch=records.append, **how), records


def by_seat(record):
    return [record.hands[name] for name in record.players], record.talon


def test_each_deal_is_played_from_every_seat_and_depends_on_the_seed_alone():
    result, records = games_of(PAIR | {"third": bots.random}, 5, seed=4)
    assert (result.games, result.deals) == (6, 2)
    assert [record.players.index("sensible") for record in records] == [0, 2, 1] * 2
    deals = list(map(by_seat, records))
    assert deals[0] == deals[1] == deals[2] != deals[3]
    others = dict.fromkeys("abc", bots.sensible)
    assert list(map(by_seat, games_of(others, 5, seed=4)[1])) == deals
    assert by_seat(games_of(others, 1, seed=5)[1][0]) != deals[0]


def test_the_standings_are_those_of_the_records():
    result, records = games_of(PAIR, 30, deck=24)
    fools = [replayer.check(record).fool for record in records]
    assert result.ties == fools.count(None)
    for name, standing in result.bots.items():
        assert (standing.fool, standing.share) == pytest.approx(
            (fools.count(name), fools.count(name) / 30)
        )
        assert standing.score == pytest.approx(1 - standing.share - result.ties / 60)
    assert result.bots["sensible"].score - result.bots["sensible"].score_margin > 0.5


def test_the_margin_covers_the_true_share_and_is_not_far_too_wide():
    twins = dict.fromkeys("ab", bots.random)
    found = [match("simple", twins, 20, seed=seed, deck=24).bots["a"] for seed in range(20)]
    assert sum(abs(each.share - 0.5) <= each.margin for each in found) >= 18
    assert fmean(each.margin for each in found) < 0.3


def test_two_processes_play_the_same_games():
    assert games_of(PAIR, 12, jobs=2)[1] == games_of(PAIR, 12)[1]


def test_a_bot_may_return_its_move_as_text():
    spoken = PAIR | {"random": lambda view, rng: bots.random(view, rng).code}
    assert games_of(spoken, 2)[1] == games_of(PAIR, 2)[1]


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
@pytest.mark.parametrize(
    ("guard", "bot", "cause"),
    [
        ("True", "bots.random", '`if __name__ == "__main__":`'),
        ("__name__ == '__main__'", "hidden", "hidden"),
    ],
)
def test_a_script_that_workers_cannot_import_is_told_why(tmp_path, method, guard, bot, cause):
    if method not in get_all_start_methods():
        pytest.skip(f"no {method} here")
    script = tmp_path / "script.py"
    script.write_text(f"""import multiprocessing
from replayer import bots, match
multiprocessing.set_start_method("{method}", force=True)
if {guard}:
    def hidden(view, rng): ...
    match("simple", dict(a=bots.random, b={bot}), jobs=2)
""")
    run = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert run.returncode == 1 and "killed" not in run.stderr
    assert any(cause in line for line in run.stderr.splitlines() if re.match(r"[\w.]+: ", line))


def test_partners_lose_together():
    four = dict(zip("abcd", [bots.sensible, bots.random] * 2, strict=True))
    a, b, c, d = (each.fool for each in games_of(four, 8, rules=["teams"])[0].bots.values())
    assert a == c < b == d


def test_a_game_that_goes_on_too_long_is_a_tie(monkeypatch):
    monkeypatch.setattr(game, "MOST_MOVES", 4)
    result = match("podkidnoy", PAIR, 2)
    assert (result.ties, result.stopped, result.bots["random"].score) == (2, 2, 0.5)


@pytest.mark.parametrize(
    ("bot", "why"),
    [
        (lambda view, rng: 1 / 0, "ZeroDivisionError"),
        (lambda view, rng: sys.exit(0), "SystemExit"),
        (lambda view, rng: "juggles", "syntax"),
        (lambda view, rng: None, "returned None"),
        (lambda view, rng: notation.Move(notation.Verb.SHOWS, None, view.hand[:1]), "not-in-this"),
    ],
)
def test_a_bot_that_fails_is_named_with_the_game_so_far(bot, why):
    with pytest.raises(BotError, match=why) as failed:
        match("simple", {"sensible": bots.sensible, "mine": bot})
    assert (failed.value.bot, len(failed.value.record.moves)) == ("mine", 1)


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own_bots.py").write_text(
        "first = lambda view, rng: print('hm') or view.legal_moves[0]\n"
        "def broken(view, rng):\n    return view.hand[99]\n"
        "def quits(view, rng):\n    raise SystemExit\n"
    )


def test_the_command_seats_bots_of_ones_own_and_saves_the_games(durak, own_bots):
    seats = "own_bots:first", "own_bots.py:first", "random"
    run = durak("match", "простой", *seats, "--games", 4, "-j", 2, "-o", "a.durak", "--json")
    result = json.loads(run.stdout)
    assert list(result["bots"]) == ["first-1", "first-2", "random"]
    fools = [replayer.check(record).fool for record in notation.read_file("a.durak")]
    assert len(fools) == result["games"] == 6
    assert fools.count("random") == result["bots"]["random"]["fool"]
    assert "hm" not in durak("match", "simple", *seats, "--games", 1).stdout


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_command_shows_a_bots_own_traceback_and_writes_no_file(durak, own_bots, jobs):
    run = durak("match", "simple", "random", "own_bots:broken", "-j", jobs, "-o", "a.durak")
    assert (run.exit_code, run.stdout) == (1, "")
    for part in ("“broken”", "view.hand[99]", "IndexError", "1. random leads"):
        assert part in run.stderr
    assert "matches.py" not in run.stderr
    assert not list(Path().glob("*durak*"))


@pytest.mark.parametrize(
    "args",
    [
        "simple random",
        "simple random clever",
        "simple random nowhere:play",
        "simple random own_bots:nothing",
        "simple random own_bots:first -o own_bots.py",
        "podkidnoy random random --rules teams",
    ],
)
def test_the_command_refuses_a_match_that_cannot_be(durak, own_bots, args):
    run = durak("match", *args.split())
    assert (run.exit_code, run.stdout, run.stderr[:7]) == (2, "", "durak: ")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_exits_has_failed(durak, own_bots, jobs):
    run = durak("match", "simple", "random", "own_bots:quits", "-j", jobs)
    assert (run.exit_code, "“quits” failed" in run.stderr) == (1, True)
    Path("script.py").write_text("raise SystemExit(0)")
    assert durak("match", "simple", "random", "script:play").exit_code == 2


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    "code",
    [
        "from replayer import bots\nplay = bots.NAME",
        "from helper import play",
        "from parts.helper import play",
        "def play(view, rng):\n    import helper\n    return helper.play(view, rng)",
    ],
)
def test_two_versions_of_a_bot_each_play_with_their_own_files(durak, own_bots, code, jobs):
    for folder, name in (("v1", "sensible"), ("v2", "random")):
        Path(folder, "parts").mkdir(parents=True)
        Path(folder, "bot.py").write_text(code.replace("NAME", name))
        for helper in ("helper.py", "parts/helper.py"):
            Path(folder, helper).write_text(f"from replayer import bots\nplay = bots.{name}")
    seats = "v1/bot.py:play", "v2/bot.py:play"
    run = durak("match", "podkidnoy", *seats, "--games", 8, "-j", jobs, "--json")
    fools = [bot["fool"] for bot in json.loads(run.stdout)["bots"].values()]
    assert fools == [bot.fool for bot in match("podkidnoy", PAIR, 8).bots.values()]


@pytest.mark.parametrize("module", ["code", "code.py", "random", "random.py", "my-bot.v2.py"])
def test_a_bots_file_may_have_any_name(durak, own_bots, module):
    code = "from random import Random\nplay = lambda view, rng: Random(0).choice(view.legal_moves)"
    Path(module.removesuffix(".py") + ".py").write_text(code)
    assert durak("match", "simple", f"{module}:play", "random", "--games", 2).exit_code == 0
