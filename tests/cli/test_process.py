"""The command as a real process: closed streams, signals, workers and a terminal."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

import pytest

from tests.cli.files import GOOD, PROCESS, save

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals, a shell and a terminal")

BOTS = """
import os, pathlib, signal, time
def dies(view, rng): os.kill(os.getpid(), signal.SIGKILL)
def hangs(view, rng): pathlib.Path("thinking").touch(); time.sleep(600)
"""


def heed_signals():
    """Tests that run in the background inherit these as ignored."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def in_shell(line):
    return subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *PROCESS], capture_output=True)


@pytest.mark.parametrize(
    "line", ["check - <&-", "fmt simple >&-", "replay road >&-", "stats road --csv >&-", "-h >&-"]
)
def test_a_closed_stream_is_an_error_of_one_line(line):
    run = in_shell(line)
    assert (run.returncode, run.stderr[:7], run.stderr.count(b"\n")) == (2, b"durak: ", 1)
    assert (b"-: cannot be read" if "<" in line else b"standard output") in run.stderr


def test_work_that_needs_no_stream_is_done_without():
    path = save("a.durak", GOOD.replace("1.", "1)"))
    assert in_shell("fmt --write a.durak <&- >&- 2>&-").returncode == 0
    assert path.read_text("utf-8") == GOOD


@pytest.mark.parametrize("saved", ["", "-o games.durak"])
def test_a_killed_worker_is_an_error_of_one_line(saved):
    save("own.py", BOTS)
    run = in_shell(f"match simple own:dies own:dies -j 2 {saved}")
    assert (run.returncode, run.stdout) == (2, b"")
    assert run.stderr == b"durak: a worker process was killed, so the work is not complete\n"


@pytest.mark.parametrize(
    "line", ["--lang ru fmt simple >&-", "match simple own:dies own:dies -j 2 --lang ru"]
)
def test_a_fault_of_the_process_is_told_in_the_language_asked_for(line):
    save("own.py", BOTS)
    assert re.match("durak: [а-я]", in_shell(line).stderr.decode())


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP", "SIGKILL"])
def test_a_signal_leaves_no_worker_and_no_half_written_file(name):
    save("own.py", BOTS)
    old, number = save("games.durak", GOOD), getattr(signal, name)
    command = [*PROCESS, "match", "simple", "own:hangs", "own:hangs", "-j", "2", "-o", old]
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, preexec_fn=heed_signals) as process:
        while not Path("thinking").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(number)
        # The pipes stay open for as long as any worker lives.
        _, errors = process.communicate(timeout=60)
    assert old.read_text("utf-8") == GOOD and b"Traceback" not in errors
    if name != "SIGKILL":
        assert (process.returncode, errors.strip()) == (128 + number, b"")
        assert list(Path().glob(".*")) == []


@pytest.mark.parametrize("module", ["click", "notation", "replayer.checking.checked_game"])
@pytest.mark.parametrize("line", ["replay simple", "--help"])
def test_ctrl_c_during_start_up_is_quiet(module, line):
    start = f"""import signal, sys
def on_import(event, details):
    if event == "import" and details[0] == "{module}": signal.raise_signal(signal.SIGINT)
sys.addaudithook(on_import)
{PROCESS[-1]}"""
    command = [*PROCESS[:-1], start, *line.split()]
    run = subprocess.run(command, capture_output=True, preexec_fn=heed_signals)
    assert (run.returncode, run.stderr.strip()) == (130, b"")


def on_a_terminal(command):
    ours, theirs = os.openpty()
    shown = b""
    env = os.environ | {"NO_COLOR": "1", "LC_ALL": "C.UTF-8"}
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        with suppress(OSError):
            while part := os.read(ours, 1 << 16):
                shown += part
    os.close(ours)
    return shown.decode()


@pytest.mark.parametrize(
    "command",
    ["analyse --annotate", "lesson -o -", "diagram", "fmt", "fmt --diff", "stats", "stats --csv"],
)
def test_a_record_cannot_give_orders_to_a_real_terminal(command):
    order = "\x1b]0;x\x07\x9b"
    tags = f'Title: {order}\nSeries: {order}\nGame: simple\nPlayers: "A{order}", B\nTrump: d\n'
    save("a.durak", f'{tags}Start: position\nHand "A{order}": 6s\nHand B: 7s 8s\n6s // {order}')
    shown = on_a_terminal([*PROCESS, *command.split(), "a.durak"])
    assert "]0;x" in shown
    assert not any(sign in shown for sign in ("\x1b]", "\x07", "\x9b"))


def test_long_work_shows_on_a_terminal_and_is_wiped_off():
    work = "from replayer.cli.progress import busy\nwith busy('a', 2, 'en'): time.sleep(2)"
    shown = on_a_terminal([sys.executable, "-c", f"import time; {work}"])
    assert "a, game 2: working" in shown
    assert shown.endswith("\r\x1b[K")


def test_newlines_are_not_translated_as_on_windows():
    start = "import sys; sys.stdout.reconfigure(newline='\\r\\n'); " + PROCESS[-1]
    command = [*PROCESS[:-1], start, "fmt", save("a.durak", GOOD)]
    assert subprocess.run(command, capture_output=True).stdout == GOOD.encode()


def test_a_check_loads_nothing_that_it_does_not_use():
    start = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); " + PROCESS[-1]
    run = subprocess.run([*PROCESS[:-1], start, "check", "simple"], capture_output=True, text=True)
    loaded = set(run.stdout.split())
    assert "replayer.checking" in loaded
    assert not loaded & {"rich", "jinja2", "multiprocessing", "replayer.play", "replayer.analysis"}
