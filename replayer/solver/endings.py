"""An ending is a position with two players left and no talon."""

from enum import IntEnum

from notation import Verb

from ..rules import Action, Position, Table
from .costs import cost


class Outcome(IntEnum):
    """How a game ends for one player. Endless repetition is a tie."""

    LOSS = -1
    TIE = 0
    WIN = 1

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def opposite(self) -> "Outcome":
        return Outcome(-self)


def is_ending(table: Table) -> bool:
    """Whether the talon is gone and the rest of the game is between two players."""
    left = {*table.left, table.defender} - {None}
    partners = table.rules.teams and len(left) > 1 and table.one_side_is_left
    return len(left) <= 2 and not partners and not table.talon and not table.due


def rival(table: Table, seat: int) -> int:
    """The other player of an ending. In a bout he may have played his last card already."""
    other = table.stand_in(table.after(seat))
    return table.actor(Verb.LEADS) if other == seat else other


def obvious_first(ending: Position, seat: int | None = None) -> list[Action]:
    """The legal moves, the obvious ones first. Out of his turn a player adds or passes."""
    table, mover = ending.table, ending.mover
    seat = mover if seat is None else seat
    hand = ending.hands[seat]
    moves = sorted(table.moves(seat, hand), key=lambda move: cost(table, move, hand))
    return moves if seat == mover else [Action(Verb.PASSES, seat), *moves]
