"""Every record, ``durak`` command and piece of Python in the README and the site is run.

The listings that site/listings.py writes are left to test_manual.py.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown import markdown
from pymdownx.superfences import SuperFencesCodeExtension

import notation
import replayer
from tests.support import ROOT, missing

EXAMPLES = ROOT / "site/examples"
FAULTY = {"faults", "mistake", "oshibka", "oshibki"}
DOCUMENTS = [ROOT / "README.md", *sorted((ROOT / "site/docs").rglob("*.md"))]
RECORD = re.compile(r"^\s*(Game|Игра):", re.MULTILINE)
LISTING = re.compile(r"^<!-- .*\n(?:(?!<!-- ).*\n)*<!-- end -->", re.MULTILINE)
SHELLS = ("console", "sh", "bash", "shell")


def fences(text):
    """Each fence's language and text, with those inside an example of Markdown."""
    found = []

    def keep(body, kind, *_, **__):
        found.extend(fences(body) if kind == "markdown" else [(kind, body)])
        return ""

    every = {"name": "*", "class": "", "format": keep, "validator": lambda *_: True}
    markdown(LISTING.sub("", text), extensions=[SuperFencesCodeExtension(custom_fences=[every])])
    return found


def commands(kind, body):
    """Each ``durak`` command of a fence, with the lines that it is shown to print."""
    found = []
    for line in body.replace("\\\n", "").splitlines() if kind in SHELLS else ():
        if line.startswith(("$ ", "durak ")) or kind != "console":
            found.append((line.removeprefix("$ "), []))
        elif found:
            found[-1][1].append(line)
    return [(command, shown) for command, shown in found if command.startswith("durak ")]


def is_record(kind, body):
    return kind == "durak" or (kind == "text" and RECORD.search(body))


def has_examples(path):
    return any(
        fence[0] == "python" or is_record(*fence) or commands(*fence)
        for fence in fences(path.read_text("utf-8"))
    )


def run(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "LC_ALL": "C.UTF-8", "COLUMNS": "80", "BROWSER": "true"}
    return subprocess.run(
        command,
        cwd=folder,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def run_document(text, folder):
    """Go through a document as its reader would, saving a record or a story when it is asked for.

    A record may be faulty only if a command then shows its error. In the output shown, … stands
    for anything.
    """
    record, story, unsaved, faults = "", "", False, ()
    for kind, body in fences(text):
        if is_record(kind, body):
            assert not faults, record
            record, unsaved = body, True
            faults = [d for found in notation.read(body) for d in replayer.check(found).diagnostics]
        elif kind == "text":
            story = body
        elif kind == "python":
            (folder / "example.py").write_text(body, "utf-8")
            done = run([sys.executable, "example.py"], folder)
            assert done.returncode == 0, done.stdout
        for command, shown in commands(kind, body):
            wanted = re.search(r"[^\s/]+\.durak", command.partition(">")[0])
            if (told := re.search(r"\S+\.txt", command)) and not (folder / told[0]).exists():
                (folder / told[0]).write_text(story, "utf-8")
            fails = any("error[" in line or "ошибка[" in line for line in shown)
            if wanted and unsaved and (faults or not (folder / wanted[0]).exists()):
                (folder / wanted[0]).write_text(record, "utf-8")
                unsaved, faults = False, () if fails else faults
            done = run(["bash", "-o", "pipefail", "-c", command], folder)
            assert done.returncode == fails, f"{command}\n{done.stdout}"
            for piece in "…".join(shown).split("…"):
                assert " ".join(piece.split()) in " ".join(done.stdout.split()), command
    assert not faults, record


@pytest.fixture
def folder(tmp_path):
    if not shutil.which("bash"):
        missing("no bash on PATH")
    return tmp_path


@pytest.mark.parametrize("path", [*filter(has_examples, DOCUMENTS)], ids=lambda path: path.name)
def test_the_examples_of_a_document(path, folder):
    if path.name != "README.md":
        shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
    run_document(path.read_text("utf-8"), folder)


def test_no_document_holds_the_remains_of_a_merge():
    marker = re.compile(r"^(<{7}|>{7}) ", re.MULTILINE)
    assert [path.name for path in DOCUMENTS if marker.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "stale",
    [
        "```sh\ndurak check simple --gone\n```",
        "```console\n$ durak deal simple\n3 deals fit\n```",
        "```text\nGame: simple\nPlayers: A, B\nTrump: A♦\n7♠/6♠\n```",
        "```python\nfrom replayer import gone\n```",
    ],
)
def test_a_stale_example_is_caught(stale, folder):
    with pytest.raises(AssertionError):
        run_document(stale, folder)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.durak")), ids=lambda path: path.name)
def test_an_example_file_is_faulty_only_on_purpose(path, durak):
    assert durak("check", "--strict", path).exit_code == (path.stem in FAULTY)


def test_the_command_under_each_game_of_the_gallery(site, durak):
    # A puzzle's page does not print its name, which would give the idea away.
    for name in (name for name in replayer.games() if not name.startswith("puzzles/")):
        text = re.sub("<[^>]+>", "", (site / f"games/{name}.html").read_text("utf-8"))
        (command,) = re.findall(r"durak (replay \S+)", text)
        assert durak(*command.split()).exit_code == 0
