"""The clock of an analysis."""

from collections.abc import Callable
from time import monotonic

from notation.wording import Message

from ..deduction.budget import Deadline
from .wording import words


class Watch(Deadline):
    """A deadline that keeps telling what the time is being spent on."""

    def __init__(self, seconds: float, progress: Callable[[Message], None] | None) -> None:
        super().__init__(seconds)
        self.seconds, self.start = seconds, monotonic()
        self.progress, self.task, self.ticks = progress, words("progress.deals"), 0

    def until(self, share: float) -> "Watch":
        """Let the next piece of work go on till this share of all the time has passed."""
        self.deadline = self.start + share * self.seconds
        return self

    def begin(self, task: Message) -> None:
        self.task = task
        if self.progress:
            self.progress(task)

    def spend(self, steps: int = 1) -> None:
        super().spend()
        self.ticks += 1
        if not self.ticks % 1024:
            self.begin(self.task)
