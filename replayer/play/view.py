"""A game as one player sees it."""

from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from notation import Card, Move, Verb
from notation.cards import each

from ..rules import Action
from .knowledge import Knowledge
from .moves import as_move

if TYPE_CHECKING:
    from .game import Game

_SHOWN = "name partners hand legal_moves trump talon sizes known discard table defender taken"


class View:
    """All that one player may know, and no way to the rest. Later moves do not change it."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._table, self._players = knowledge.table, knowledge.tags.players

    @property
    def name(self) -> str:
        """Whose view it is."""
        return self._players[self.knowledge.seat]

    @property
    def partners(self) -> tuple[str, ...]:
        """Those who win or lose with him: nobody, unless the game is played in teams."""
        return tuple(map(self._table.name, self._table.settings.sides[self.knowledge.seat][1:]))

    @property
    def hand(self) -> tuple[Card, ...]:
        """The player's own cards."""
        return tuple(each(self.knowledge.hand))

    @cached_property
    def legal_moves(self) -> tuple[Move, ...]:
        """What he may do; nothing unless he is asked."""
        return tuple(as_move(action, self._players) for action in self.knowledge.options)

    @property
    def trump(self) -> Card:
        """The card that was turned up, or only its suit if there was none."""
        tags = self.knowledge.tags
        return tags.talon[-1] if tags.talon else tags.trump

    @property
    def talon(self) -> int:
        """How many cards are left to draw."""
        return self._table.talon

    @property
    def sizes(self) -> dict[str, int]:
        """How many cards each player holds."""
        return dict(zip(self._players, self._table.sizes, strict=True))

    @property
    def known(self) -> dict[str, tuple[Card, ...]]:
        """The cards that each player is certain to hold."""
        hands = zip(self._players, self.knowledge.sight.held, strict=True)
        return {name: tuple(each(hand)) for name, hand in hands}

    @property
    def discard(self) -> tuple[Card, ...]:
        """The cards that have left the game."""
        return tuple(each(self.knowledge.ledger.discard))

    @property
    def table(self) -> tuple[tuple[Card, Card | None], ...]:
        """Each attacking card with its cover or None; in road the pile, bottom first."""
        return self._table.pairs

    @property
    def defender(self) -> str | None:
        """Who is attacked, or will be by the next lead; None in road."""
        seat = self._table.defender
        return None if seat is None else self._players[seat]

    @property
    def taken(self) -> bool:
        """Whether the defender has said that he takes."""
        return self._table.taken

    def sample(self, rng: Random) -> "Game":
        """The game so far, on a deal drawn evenly from those that fit what he has seen.

        Nothing is inferred from who was asked to add a card, or who passed.
        """
        from .game import Game  # a game gives views, and a view gives games

        knows = self.knowledge
        passes = [Action(Verb.PASSES, seat) for seat in sorted(knows.passed)]
        return Game(knows.deal(rng), [*knows.history, *passes])

    def _shown(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in _SHOWN.split()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._shown() == other._shown()

    def __repr__(self) -> str:
        return f"View({', '.join(f'{name}={value!r}' for name, value in self._shown().items())})"
