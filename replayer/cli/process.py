"""The command as a process: its standard streams, its signals, and how it ends."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

INVALID, UNUSABLE = 1, 2
INTERRUPTED, BROKEN_PIPE = 130, 141


class Stopped(BaseException):
    """A signal to end, as ``KeyboardInterrupt`` is for Ctrl-C. Its argument is the signal."""


@contextmanager
def orderly() -> Iterator[None]:
    """Let the command clean up and end quietly, even if it is stopped or its streams are closed."""
    try:
        _set_up_streams()
        _set_up_signals()
        yield
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Stopped as stopped:
        sys.exit(128 + stopped.args[0])
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            # Python would try once more on its way out, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _set_up_signals() -> None:
    """Windows has no SIGHUP, and under ``nohup`` it must stay ignored."""

    def stop(number: int, _: object) -> None:
        raise Stopped(number)

    for number in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, stop)


def _set_up_streams() -> None:
    """Records are UTF-8 with bare newlines wherever they go, on Windows too.

    In place of a closed input or output stands one that fails like any file when it is used.
    """
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY), "r")
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
