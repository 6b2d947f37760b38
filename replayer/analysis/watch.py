"""The budget of an analysis, which also keeps time and reports progress."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic

from notation.wording import Message

from ..deduction.budget import Budget, OutOfBudget
from .wording import words


@dataclass
class Task:
    """What an analysis is doing now, and the function that is told of it."""

    progress: Callable[[Message], None] | None = None
    message: Message = field(default_factory=lambda: words("progress.deals"))

    def begin(self, message: Message) -> None:
        self.message = message
        if self.progress:
            self.progress(message)


class Watch(Budget):
    """A budget of so many steps or, if ``seconds`` are given, of so much time from now."""

    def __init__(self, task: Task, steps: int, seconds: float | None = None) -> None:
        super().__init__(steps=steps)
        self.task, self.ticks = task, 0
        self.deadline = None if seconds is None else monotonic() + seconds

    def spend(self, steps: int = 1) -> None:
        if self.deadline is None:
            super().spend(steps)
        elif monotonic() > self.deadline:
            raise OutOfBudget
        self.ticks += 1
        if not self.ticks % 1024:
            self.task.begin(self.task.message)
