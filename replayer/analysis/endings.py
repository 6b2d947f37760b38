"""An ending: two players left, no talon, and both hands known."""

from enum import IntEnum
from typing import NamedTuple

from notation import Card, Verb
from notation.cards import union

from ..play.bots import cost
from ..rules import Action, Bouts, Table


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
    left = len(table.sizes) - len(table.out)
    if isinstance(table, Bouts) and table.defender in table.out:
        left += 1
    return left <= 2 and not table.talon and not table.due


class Ending(NamedTuple):
    """The rules' table, with the hand of each seat as a set of cards."""

    table: Table
    hands: tuple[int, ...]

    @property
    def mover(self) -> int:
        """Whose choice it is. The defender answers what lies open before more is added."""
        table = self.table
        return (
            self.rival(table.defender)
            if isinstance(table, Bouts) and table.answered
            else table.mover
        )

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for endings of one game in which the same can happen."""
        table = self.table
        if isinstance(table, Bouts):
            bout = union(table.open), table.taken, table.shown, table.most_cards, len(table.attack)
            return self.hands, table.attacker, union(table.cards), bout
        return self.hands, table.mover, table.cards, table.between_turns

    def rival(self, seat: int) -> int:
        """The other player. In a bout he may have played his last card already."""
        table = self.table
        other = table.after(seat)
        return table.attacker if other == seat and isinstance(table, Bouts) else other

    def moves(self, seat: int | None = None) -> list[Action]:
        """The legal moves, the obvious ones first. Out of his turn a player adds or passes."""
        table, mover = self.table, self.mover
        seat = mover if seat is None else seat
        hand = self.hands[seat]
        moves = sorted(table.moves(seat, hand), key=lambda move: cost(table, move, hand))
        return moves if seat == mover else [Action(Verb.PASSES, seat), *moves]

    def after(self, action: Action) -> "Ending":
        table, hands = self.table.copy(), _Hands(self.hands)
        table.apply(action, hands)
        while table.due:
            table.play_due(hands)
        return Ending(table, tuple(hands))


class _Hands(list[int]):
    """The witness of a game with nothing hidden and nothing to draw."""

    def played(self, seat: int, cards: tuple[Card, ...]) -> None:
        self[seat] &= ~union(cards)

    def took(self, seat: int, cards: tuple[Card, ...]) -> None:
        self[seat] |= union(cards)

    def showed(self, seat: int, card: Card) -> None: ...
    def could_not_beat(self, seat: int, card: Card, covers: int) -> None: ...
    def drew(self, seat: int, count: int) -> None: ...
    def discarded(self, cards: tuple[Card, ...]) -> None: ...
