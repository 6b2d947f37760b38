"""Limits on work that can explode."""

STEPS = 1_000_000


class OutOfBudget(Exception):
    """The work allowed is done, and no exact answer was reached."""


class Budget:
    """So many steps of work, each about as much as following one move.

    It is not time that is counted, so that a record gets the same answer on any machine.
    """

    def __init__(self, *, steps: int | None = None) -> None:
        self.left = STEPS if steps is None else steps

    def spend(self, steps: int = 1) -> None:
        """Raise ``OutOfBudget`` if these are more than are left."""
        self.left -= steps
        if self.left < 0:
            raise OutOfBudget
