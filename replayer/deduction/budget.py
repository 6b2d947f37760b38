"""A limit on work that can explode."""

from time import monotonic

SECONDS = 5.0


class OutOfBudget(Exception):
    """The time is up, and no exact answer was reached."""


class Budget:
    """Some seconds, counted from now."""

    def __init__(self, seconds: float = SECONDS) -> None:
        self.deadline = monotonic() + seconds

    def spend(self) -> None:
        """Raise ``OutOfBudget`` if the time is up."""
        if monotonic() > self.deadline:
            raise OutOfBudget
