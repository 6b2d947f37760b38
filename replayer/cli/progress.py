"""A line on standard error that shows long work going on."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic

from notation.diagnostics import printable
from notation.wording import Message

from .wording import words

_PATIENCE = 0.5
_ERASE = "\r\x1b[K"


class Progress:
    """A line that tells how far the work has come, once it has lasted half a second.

    On a terminal it is rewritten in place. Elsewhere a plain line is added now and then.
    """

    # When any of them last wrote, since they all share the one line.
    last_shown = 0.0

    def __init__(self, lang: str) -> None:
        self.lang, self.terminal = lang, sys.stderr.isatty()
        self.due = monotonic() + (_PATIENCE if self.terminal else 2)
        self.shown = False

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def tell(self, task: Message) -> None:
        """Show a message, if an update is due."""
        if (now := monotonic()) < self.due:
            return
        self.due = now + (0.1 if self.terminal else 5)
        self.shown, Progress.last_shown = self.terminal, now
        text = printable(task.say(self.lang))
        print(_ERASE + text if self.terminal else f"{text}\n", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Make way for other output."""
        if self.shown:
            self.shown = False
            print(_ERASE, end="", file=sys.stderr, flush=True)


@contextmanager
def busy(file: str, record: int, lang: str) -> Iterator[None]:
    """On a terminal, count the seconds of work on a record that tells of no progress itself."""
    if not sys.stderr.isatty():
        yield
        return
    done, start = Event(), monotonic()

    def count() -> None:
        with Progress(lang) as progress:
            while not done.wait(1):
                if monotonic() - Progress.last_shown > 0.9:
                    seconds = round(monotonic() - start)
                    progress.tell(words("file.busy", file=file, n=record, s=seconds))

    counter = Thread(target=count, daemon=True)
    counter.start()
    try:
        yield
    finally:
        done.set()
        counter.join()
