"""No file is passed over, and none is lost."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.cli.files import BAD, GOOD, PROCESS, UNTIDY, rows, save
from tests.support import ROOT

RUSSIAN = "Игра: простой\nИгроки: Анна, Борис\nКозырь: Тб\nАнна ходит 7ч; Борис бьёт Вч\n"


def test_a_folder_is_searched_in_any_case(durak):
    save("club/a.durak", GOOD)
    save("club/old/B.DURAK", BAD)
    save("club/a.durak.orig", BAD)
    result = durak("check", "club", "--json")
    assert [Path(row["file"]).name for row in rows(result)] == ["a.durak", "B.DURAK"]
    assert result.exit_code == 1


def test_a_subfolder_that_cannot_be_read_is_an_error(durak, monkeypatch):
    save("club/a.durak", GOOD)
    save("club/locked/b.durak", GOOD)

    # Permissions would not stop a test that is run by root.
    def scandir(path, scan=os.scandir):
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied", path)
        return scan(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", scandir)
        result = durak("check", "club")
    assert result.exit_code == 2
    assert "locked: cannot be read (Permission denied)" in result.stderr
    assert "a.durak: valid" in result.stdout


def test_fmt_keeps_the_bytes_of_a_file_whose_encoding_was_a_guess(durak):
    earlier = save("a.durak.orig", "an earlier copy")
    path = save("a.durak", RUSSIAN, "cp1251")
    path.chmod(0o600)
    assert "kept as a.durak.orig2" in durak("fmt", "--write", path).stderr
    assert Path("a.durak.orig2").read_bytes() == RUSSIAN.encode("cp1251")
    assert Path("a.durak.orig2").stat().st_mode == path.stat().st_mode
    assert earlier.read_text() == "an earlier copy"
    assert "Анна ходит 7♥" in path.read_text("utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_fmt_keeps_no_copy_where_nothing_was_guessed(durak, encoding):
    path = save("a.durak", RUSSIAN, encoding)
    assert durak("fmt", "--write", path).exit_code == 0
    assert list(Path().iterdir()) == [path]


@pytest.mark.parametrize(
    "command", ["check", "replay", "deal", "lesson", "diagram", "fmt", "analyse", "stats"]
)
def test_a_guessed_encoding_is_told_first_and_once(durak, command):
    save("a.durak", "---\n".join([RUSSIAN.replace("Вч", "6ч")] * 2), "cp1251")
    output = durak(command, "a.durak").output
    assert "[encoding]" in output.splitlines()[0]
    assert output.count("[encoding]") == 1


def test_windows_newlines_are_canonical_too(durak):
    path = save("a.durak", GOOD.replace("\n", "\r\n"))
    assert durak("fmt", "--check", path).exit_code == 0
    assert durak("fmt", "--write", path).output == ""


def test_fmt_diff_shows_the_change_and_makes_none(durak):
    path = save("a.durak", GOOD.replace("1.", "1)").rstrip())
    result = durak("fmt", "--diff", path, save("tidy.durak", GOOD))
    assert (result.exit_code, result.stdout.splitlines()[:2]) == (1, ["--- a.durak", "+++ a.durak"])
    assert result.stdout.endswith("-1) 7♥/J♥\n\\ No newline at end of file\n+1. 7♥/J♥\n")
    assert "1)" in path.read_text("utf-8")
    assert durak("fmt", "--diff", "tidy.durak").exit_code == 0


def test_the_published_hooks_format_and_refuse(durak):
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    entries = {hook["id"]: shlex.split(hook["entry"])[1:] for hook in hooks}
    path = save("a.durak", UNTIDY)
    assert durak(*entries["durak-fmt"], path).exit_code == 0
    assert path.read_text("utf-8") == GOOD
    assert durak(*entries["durak-check"], path, save("b.durak", BAD)).exit_code == 1


@pytest.mark.parametrize("name", ["index.html", "a.html"])
def test_a_page_that_we_did_not_write_is_not_replaced(durak, name):
    records = save("a.durak", GOOD), save("b.durak", GOOD)
    own = save(f"site/{name}", "<h1>My club</h1>")
    result = durak("lesson", *records, "-o", "site")
    assert (result.exit_code, list(own.parent.iterdir())) == (2, [own])
    assert own.read_text() == "<h1>My club</h1>"
    own.unlink()
    assert [durak("lesson", *records, "-o", "site").exit_code for _ in range(2)] == [0, 0]


def test_only_a_page_that_is_named_outright_is_replaced_whoever_wrote_it(durak):
    record, own = save("a.durak", GOOD), save("a.html", "mine")
    assert (durak("lesson", record).exit_code, own.read_text()) == (2, "mine")
    assert durak("lesson", record, "-o", own).exit_code == 0


@pytest.mark.parametrize("command", ["lesson", "diagram"])
def test_an_input_is_not_written_over_under_any_name(durak, command):
    path = save("s.txt", GOOD)
    os.link(path, "link.txt")
    assert [durak(command, path, "-o", name).exit_code for name in (path, "link.txt")] == [2, 2]
    with path.open("rb") as stdin:
        run = subprocess.run([*PROCESS, command, "-", "-o", path], stdin=stdin, capture_output=True)
    assert (run.returncode, path.read_text("utf-8")) == (2, GOOD)


@pytest.mark.parametrize(("command", "kind"), [("lesson", "HTML"), ("diagram", "SVG")])
def test_a_name_that_promises_another_format_is_warned_of(durak, command, kind):
    record = save("a.durak", GOOD)
    assert f"x.png will hold {kind}" in durak(command, record, "-o", "x.png").stderr
    assert durak(command, record, "-o", f"x.{kind}").stderr == ""


WRITERS = [
    "new podkidnoy Anna Boris",
    "new simple Anna Boris --play --seed 1 --count 2",
    "fmt simple road",
    "stats simple road",
    "stats simple --csv",
    "stats simple --json",
    "diagram simple",
]


def files():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize("line", WRITERS)
def test_a_file_gets_just_what_would_be_printed(durak, line):
    printed = durak(*line.split()).stdout_bytes
    for _ in range(2):
        run = durak(*line.split(), "-o", "out")
        assert (run.exit_code, run.output, files()) == (0, "", ["out"])
        assert Path("out").read_bytes().replace(b"\r", b"") == printed.replace(b"\r", b"")
    assert durak(*line.split(), "-o", "-").stdout_bytes == printed


@pytest.mark.parametrize("line", [*WRITERS, "match simple random random --games 2", "lesson road"])
def test_a_file_that_the_command_did_not_write_is_kept_as_a_copy(durak, line):
    save("mine", RUSSIAN, "cp1251")
    run = durak(*line.split(), "-o", "mine")
    assert (run.exit_code, files()) == (0, ["mine", "mine.orig"])
    assert "kept as mine.orig" in run.stderr
    assert Path("mine.orig").read_bytes() == RUSSIAN.encode("cp1251") != Path("mine").read_bytes()


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(
    ("line", "first", "second"),
    [
        ("match simple random random --games 2 --seed", 1, 2),
        ("new simple Anna Boris --play --seed", 1, 2),
        ("stats --csv", "simple", "teams"),
        ("stats --json", "simple", "teams"),
        ("diagram", "simple", "road"),
        ("lesson", "simple", "road"),
    ],
)
def test_a_commands_own_file_is_replaced_without_a_copy(durak, line, first, second, lang):
    durak(*line.split(), first, "-o", "out", "--lang", lang)
    before = Path("out").read_bytes()
    durak(*line.split(), second, "-o", "out")
    assert (files(), Path("out").read_bytes() != before) == (["out"], True)


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text + "// A fine game.\n",
        lambda text: text + "---\n" + GOOD,
        lambda text: "Date: Friday\n" + text,
        lambda text: text.replace("takes", "takes?", 1),
    ],
)
def test_saved_games_that_were_worked_on_are_kept(durak, edit):
    line = ["match", "simple", "random", "random", "--games", "2", "-o", "a.durak"]
    durak(*line)
    edited = edit(Path("a.durak").read_text("utf-8"))
    save("a.durak", edited)
    durak(*line)
    assert Path("a.durak.orig").read_text("utf-8") == edited


@pytest.mark.parametrize(
    "line",
    [
        "fmt a.durak -o a.durak",
        "stats a.durak -o a.durak",
        "fmt missing -o a.durak",
        "stats missing -o a.durak",
        "fmt simple garbled.durak -o a.durak",
        "fmt simple --check -o a.durak",
    ],
)
def test_a_file_is_left_alone_if_it_is_read_or_the_work_fails(durak, line):
    path, _ = save("a.durak", UNTIDY), save("garbled.durak", GOOD + "2. ???")
    assert durak(*line.split()).exit_code > 0
    assert (path.read_text("utf-8"), files()) == (UNTIDY, ["a.durak", "garbled.durak"])


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_the_name_of_the_file_chooses_the_format_of_the_score(durak, kind):
    durak("stats", "simple", "-o", f"score.{kind}")
    assert Path(f"score.{kind}").read_text("utf-8") == durak("stats", "simple", f"--{kind}").stdout


def test_a_score_with_epaulettes_is_the_commands_own_too(durak):
    save("a.durak", "Game: podkidnoy\nPlayers: Anna, Boris\n...\nFool: Boris with epaulettes")
    durak("stats", "a.durak", "-o", "score.csv")
    assert "Epaulettes" in Path("score.csv").read_text("utf-8")
    durak("stats", "simple", "-o", "score.csv")
    assert files() == ["a.durak", "score.csv"]


@pytest.mark.parametrize("command", [("diagram", "simple"), ("new", "simple", "Anna", "Boris")])
def test_an_output_that_is_a_link_to_itself_gives_no_traceback(durak, tmp_path, command):
    (tmp_path / "loop").symlink_to("loop")
    assert durak(*command, "-o", tmp_path / "loop").exit_code == 0
    assert (tmp_path / "loop").read_text("utf-8")
