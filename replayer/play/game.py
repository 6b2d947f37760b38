"""A game with every card dealt, which a program, a finger or a bot plays move by move."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from random import Random
from typing import NamedTuple, Self

from notation import Move, Record, Verb
from notation.cards import ANY, CARDS

from ..checking import CheckedGame, checked
from ..checking.opening import Opening
from ..deduction.ledger import Ledger
from ..results.dealer import whole_deal
from ..rules import Action, Position
from .dealing import dealt
from .knowledge import Knowledge
from .legality import chosen, read_move
from .moves import as_move
from .view import View

# Road, perevodnoy and any game of three can go round for ever.
MOST_MOVES = 1000


class _Moment(NamedTuple):
    """A position, what an onlooker knows there, and the actions that led to it, less passes."""

    position: Position
    ledger: Ledger
    history: tuple[Action, ...] = ()

    def after(self, action: Action) -> "_Moment":
        position = self.position.after(action)
        if action.verb is Verb.PASSES:
            return self._replace(position=position)
        ledger = self.ledger.copy()
        self.position.table.copy().carry_out(action, ledger)
        return _Moment(position, ledger, (*self.history, action))


class Game:
    """A game with every card dealt. Make one with ``Game.deal`` or ``Game.from_record``.

    The defender answers all that lies open before more is added. Then each player who holds a
    card that may be added is asked in turn. Bouts close and cards are drawn by themselves.
    """

    def __init__(self, deal: Record, actions: Iterable[Action] = ()) -> None:
        opening = Opening(deal)
        self._deal, self._tags = deal, _face_down(deal)
        self._moments = [_Moment(opening.position(), opening.ledger(public=True))]
        # For each moment but the first, the action that led to it.
        self._actions: list[Action] = []
        for action in actions:
            self._make(action)
        self._settle()

    @classmethod
    def deal(
        cls,
        game: str,
        players: Sequence[str],
        seed: int | None = None,
        *,
        rules: Sequence[str] = (),
        deck: int = 36,
    ) -> Self:
        """A new game, with the players named clockwise. The same seed deals the same cards.

        Raises ``RecordError`` if there is no such game, or it cannot be played so.
        """
        blank = Record(game, tuple(players), CARDS[None, 0], deck=deck, rules=tuple(rules))
        checked(blank)
        return cls(dealt(blank, Random(seed)))

    @classmethod
    def from_record(cls, record: Record | CheckedGame, seed: int | None = None) -> Self:
        """The game at the end of a record's main line. Raises ``RecordError`` if that is not valid.

        If cards are hidden, ``seed`` picks a deal evenly, and without one that is an error too.
        """
        return cls(*whole_deal(checked(record), seed))

    @property
    def position(self) -> Position:
        """The position as the rules have it. Unlike the rest of a game, its shape may change."""
        return self._moments[-1].position

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.position.table.over

    @property
    def fools(self) -> tuple[str, ...]:
        """Who has lost: nobody if it is a tie, or the game goes on."""
        return self.position.table.fools

    @property
    def mover(self) -> str | None:
        """The name of the player who is asked now; None once the game is over."""
        return None if self.over else self._deal.players[self.position.mover]

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """What the mover may do. Covers and additions are made a card at a time."""
        return tuple(as_move(action, self._deal.players) for action in self._options)

    def push(self, move: Move | str) -> None:
        """Make a move, given as a ``Move`` or as its text, such as ``beats 7h/Jh``.

        An illegal one raises ``IllegalMove``, and changes nothing.
        """
        move = read_move(move, self._deal) if isinstance(move, str) else move
        self._make(chosen(move, self.position, self._options))
        self._settle()

    def pop(self) -> Move:
        """Take back the last move, and return it. Raises ``IndexError`` if there is none."""
        while True:
            action = self._actions.pop()
            self._moments.pop()
            if action.verb is not Verb.DONE:
                self._options = self._list_options()
                return as_move(action, self._deal.players)

    def copy(self) -> Self:
        """A game that goes its own way from here."""
        game = copy(self)
        game._moments, game._actions = self._moments[:], self._actions[:]
        return game

    def view(self, name: str) -> View:
        """The game as this player sees it."""
        if name not in self._deal.players:
            raise ValueError(f"nobody called {name!r} is at the table")
        seat = self._deal.players.index(name)
        position, ledger, history = self._moments[-1]
        options = self._options if self._options and self._options[0].seat == seat else ()
        table, hand = position.table.copy(), position.hands[seat]
        return View(Knowledge(seat, hand, options, table, ledger, self._tags, history))

    def record(self) -> Record:
        """The game so far, with its whole deal. A pass is written only if no move follows it."""
        moves: list[Move] = []
        passes: list[Move] = []
        turn = 0
        for action, before in zip(self._actions, self._moments, strict=False):
            move = as_move(action, self._deal.players)
            if action.verb is Verb.PASSES:
                passes.append(move)
            elif action.verb is Verb.DONE:
                unasked = before.position.to_ask
                passes += [Move(Verb.PASSES, self._deal.players[seat]) for seat in unasked]
            else:
                if before.position.table.between_turns:
                    move.number = turn = turn + 1
                moves.append(move)
                passes = []
        fool = self.position.table.fool_name
        partners = tuple(name for name in self.fools if name != fool)
        moves += [] if self.over else passes
        tie = self.over and not fool
        return replace(self._deal, moves=moves, fool=fool, also_fools=partners, tie=tie)

    def _make(self, action: Action) -> None:
        self._moments.append(self._moments[-1].after(action))
        self._actions.append(action)

    def _settle(self) -> None:
        """Close the bout if nobody is left to ask."""
        position = self.position
        if position.table.answered and not position.to_ask and not self.over:
            self._make(Action(Verb.DONE, position.table.mover))
        self._options = self._list_options()

    def _list_options(self) -> tuple[Action, ...]:
        """Where the rules would let the mover close the bout, here he can only pass."""
        moves = [] if self.over else self.position.moves()
        return tuple(Action(Verb.PASSES, a.seat) if a.verb is Verb.DONE else a for a in moves)


def _face_down(deal: Record) -> Record:
    """The tags that say how a game is played, with only the cards that everyone sees."""
    return Record(
        deal.game,
        deal.players,
        deal.trump,
        dealer=deal.dealer,
        first=deal.first,
        hands={name: (ANY,) * len(deal.hands[name]) for name in deal.players},
        talon=(ANY,) * len(deal.talon[1:]) + deal.talon[-1:],
        deck=deal.deck,
        rules=deal.rules,
        position=deal.position,
        pile=deal.pile,
        lang=deal.lang,
    )


def play_out(game: Game, bots: Sequence[Callable[[View, Random], Move]], rng: Random) -> Game:
    """Let a bot for each seat play on, to the end or to the first turn after ``MOST_MOVES``."""
    made = 0
    while game.mover and (made < MOST_MOVES or not game.position.table.between_turns):
        move = bots[game.position.mover](game.view(game.mover), rng)
        game.push(move)
        made += move.verb is not Verb.PASSES
    return game
