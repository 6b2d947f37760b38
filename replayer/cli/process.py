"""The command as a process: its standard streams, its signals, and how it ends."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

INVALID, UNUSABLE = 1, 2
INTERRUPTED, BROKEN_PIPE = 130, 141


@contextmanager
def orderly() -> Iterator[None]:
    """Let the command clean up and end quietly, even if it is stopped or its streams are closed."""
    _set_up_streams()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            # Python would try once more on its way out, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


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
