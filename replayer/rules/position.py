"""A table with every card known, at which the players are asked for their moves one at a time.

The defender answers all that lies open before more is added. Then each player who holds a card
that may be added is asked in turn, and an addition starts that round again.
"""

from dataclasses import dataclass
from typing import NamedTuple

from notation import Card, Verb
from notation.cards import union

from .table import Action, Table


class Position(NamedTuple):
    """A table with its ``hands`` and ``talon`` known. It never changes: a move gives a new one.

    ``hands`` are sets of cards, by seat, and ``talon`` runs from the top. ``passed`` are the seats
    that have declined to add in this round.
    """

    table: Table
    hands: tuple[int, ...]
    talon: tuple[Card, ...] = ()
    passed: frozenset[int] = frozenset()

    @property
    def to_ask(self) -> list[int]:
        """The seats that have still to say whether they add a card, in order."""
        table = self.table
        waiting = [seat for seat in table.adders if seat not in self.passed]
        return [seat for seat in waiting if self.hands[seat] & table.addable]

    @property
    def mover(self) -> int:
        """Who is asked now. If nobody is left to ask, it is the one who closes the bout."""
        table = self.table
        if not table.answered:
            return table.mover
        return (self.to_ask or table.adders or [table.mover])[0]

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for positions of one deal in which the same can happen."""
        return self.hands, self.passed, self.table.key

    def moves(self) -> list[Action]:
        """The mover's legal moves. Of these ``done`` closes the bout, whoever else could add."""
        seat = self.mover
        return self.table.moves(seat, self.hands[seat])

    def after(self, action: Action) -> "Position":
        """The position once a legal action is made, and all that then happens by itself."""
        if action.verb is Verb.PASSES:
            passed = self.passed | {action.seat} if self.table.answered else self.passed
            return self._replace(passed=passed)
        table, cards = self.table.copy(), _Cards(list(self.hands), self.talon)
        table.carry_out(action, cards)
        return Position(table, tuple(cards.hands), cards.talon)

    def laid(self, action: Action) -> "Position":
        """How the table looks for a moment: the action is made, and nothing has followed yet."""
        table, cards = self.table.copy(), _Cards(list(self.hands), self.talon)
        table.apply(action, cards)
        return Position(table, tuple(cards.hands), cards.talon)

    def after_due(self) -> "Position":
        """The position once the next thing has happened that happens by itself."""
        table, cards = self.table.copy(), _Cards(list(self.hands), self.talon)
        table.play_due(cards)
        return Position(table, tuple(cards.hands), cards.talon)


@dataclass
class _Cards:
    """The witness of a game with nothing hidden: it only moves the cards."""

    hands: list[int]
    talon: tuple[Card, ...]

    def played(self, seat: int, cards: tuple[Card, ...]) -> None:
        self.hands[seat] &= ~union(cards)

    def took(self, seat: int, cards: tuple[Card, ...]) -> None:
        self.hands[seat] |= union(cards)

    def drew(self, seat: int, count: int) -> None:
        self.hands[seat] |= union(self.talon[:count])
        self.talon = self.talon[count:]

    def showed(self, seat: int, card: Card) -> None: ...
    def could_not_beat(self, seat: int, card: Card, covers: int) -> None: ...
    def discarded(self, cards: tuple[Card, ...]) -> None: ...
