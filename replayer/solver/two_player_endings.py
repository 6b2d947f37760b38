"""Endings: positions with two players left, and at most the last draws in the talon."""

from enum import IntEnum

from notation import Verb

from ..rules import Action, Table

# The longest talon that the solver is asked to play through: one hidden card and the face-up one.
LAST_DRAWS = 2


class Outcome(IntEnum):
    """How a game ends for one player. Endless repetition is a tie."""

    LOSS = -1
    TIE = 0
    WIN = 1

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def chance(self) -> float:
        """The outcome as a chance of not being the fool, in which a tie counts half."""
        return (self + 1) / 2

    @property
    def opposite(self) -> "Outcome":
        return Outcome(-self)


def is_ending(table: Table, talon: int = 0) -> bool:
    """Whether the rest of the game is between two players, with at most so many cards to draw."""
    left = {*table.left, table.defender} - {None}
    partners = table.rules.teams and len(left) > 1 and table.one_side_is_left
    return len(left) <= 2 and not partners and table.talon <= talon and not table.due


def rival(table: Table, seat: int) -> int:
    """The other player of an ending. In a bout he may have played his last card already."""
    other = table.stand_in(table.after(seat))
    return table.actor(Verb.LEADS) if other == seat else other


def pass_as_close(table: Table, move: Action) -> Action:
    """A move as it is made in an ending, where the one attacker's pass closes an answered bout."""
    return move._replace(verb=Verb.DONE) if move.verb is Verb.PASSES and table.answered else move
