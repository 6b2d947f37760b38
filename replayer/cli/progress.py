"""A line on standard error that shows long work going on."""

import sys
from time import monotonic

from notation.wording import Message

_PATIENCE = 0.5
_ERASE = "\r\x1b[K"


class Progress:
    """Silent for the first half second. Off a terminal it writes a plain line now and then."""

    def __init__(self) -> None:
        self.terminal = sys.stderr.isatty()
        self.due = monotonic() + (_PATIENCE if self.terminal else 2)
        self.shown = False

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def ready(self) -> bool:
        """Whether it is time for an update."""
        return monotonic() >= self.due

    def show(self, text: str) -> None:
        if self.ready():
            self.due = monotonic() + (0.1 if self.terminal else 5)
            self.shown = self.terminal
            print(
                _ERASE + text if self.terminal else f"{text}\n", end="", file=sys.stderr, flush=True
            )

    def tell(self, task: Message, lang: str) -> None:
        """Show a message, wording it only if an update is due."""
        if self.ready():
            self.show(task.say(lang))

    def clear(self) -> None:
        """Make way for other output."""
        if self.shown:
            self.shown = False
            print(_ERASE, end="", file=sys.stderr, flush=True)
