"""A game with every card dealt, played move by move, and each player's view of it.

A game gives views, and a view gives games that fit it, so the two share this module.
"""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import islice
from random import Random
from typing import NamedTuple, Self

from notation import Card, Move, Record, Verb
from notation.cards import ANY, CARDS, each

from ..checking import CheckedGame, checked, outcome
from ..checking.opening import Opening
from ..deduction.ledger import Ledger
from ..results.dealer import whole_deal
from ..rules import Action, Position
from ..rules.table import seen_talon
from ..wording import words
from .dealing import dealt
from .knowledge import Knowledge
from .moves import as_move, chosen, read_move

# Road, perevodnoy and any game of three can go round for ever.
MOST_MOVES = 1000
_SHOWN = "name partners hand legal_moves trump talon sizes known discard table defender taken"


class _Snapshot(NamedTuple):
    """A position, what an onlooker knows there, and the actions that led to it, less passes."""

    position: Position
    ledger: Ledger
    history: tuple[Action, ...] = ()

    def after(self, action: Action) -> "_Snapshot":
        position = self.position.after(action)
        if action.verb is Verb.PASSES:
            return self._replace(position=position)
        ledger = self.ledger.copy()
        self.position.table.copy().carry_out(action, ledger)
        return _Snapshot(position, ledger, (*self.history, action))


class Game:
    """A game with every card dealt. Make one with ``Game.deal`` or ``Game.from_record``.

    The defender answers all that lies open before more is added. Then each player who holds a
    card that may be added is asked in turn. Bouts close and cards are drawn by themselves.
    """

    def __init__(self, deal: Record, actions: Iterable[Action] = ()) -> None:
        opening = Opening(deal)
        self._deal, self._tags = deal, _face_down(deal)
        self._snapshots = [_Snapshot(opening.position(), opening.ledger(public=True))]
        # For each snapshot but the first, the action that led to it.
        self._actions: list[Action] = []
        # The actions that it began with. A record may have what ``legal_moves`` does not offer.
        self._recorded: tuple[Action, ...] = ()
        for action in actions:
            for seat in _passed_over(self.position, action):
                self._make(Action(Verb.PASSES, seat))
            self._make(action)
        self._recorded = tuple(self._actions)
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
        return self._snapshots[-1].position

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

        An illegal one raises ``IllegalMove``, and changes nothing. A record's move that was
        popped may always be pushed back, even a foul or several covers at once.
        """
        move, recorded = self._read(move), self._next_recorded()
        if recorded and _is_written_as(recorded, move, self._deal.players):
            self._make(recorded)
        else:
            self._make(chosen(move, self.position, self._options))
        self._settle()

    def pop(self) -> Move:
        """Take back the last move, and return it. Raises ``IndexError`` if there is none."""
        while True:
            action = self._actions.pop()
            self._snapshots.pop()
            if action.verb is not Verb.DONE:
                self._options = self._list_options()
                return as_move(action, self._deal.players)

    def copy(self) -> Self:
        """A game that goes its own way from here."""
        game = copy(self)
        game._snapshots, game._actions = self._snapshots[:], self._actions[:]
        return game

    def view(self, name: str) -> "View":
        """The game as this player sees it."""
        if name not in self._deal.players:
            raise ValueError(f"nobody called {name!r} is at the table")
        seat = self._deal.players.index(name)
        position, ledger, history = self._snapshots[-1]
        options = self._options if self._options and self._options[0].seat == seat else ()
        table, hand = position.table.copy(), position.hands[seat]
        return View(Knowledge(seat, hand, options, table, ledger), self._tags, history)

    def record(self) -> Record:
        """The game so far, with its whole deal. A pass is written only if no move follows it."""
        moves: list[Move] = []
        passes: list[Move] = []
        turn = 0
        for action, before in zip(self._actions, self._snapshots, strict=False):
            move = as_move(action, self._deal.players)
            if action.verb is Verb.PASSES:
                passes.append(move)
            elif action.verb is not Verb.DONE:
                if before.position.table.between_turns:
                    move.number = turn = turn + 1
                moves.append(move)
                passes = []
        fool = self.position.table.fool_name
        partners = tuple(name for name in self.fools if name != fool)
        moves += [] if self.over else passes
        tie = self.over and not fool
        return replace(self._deal, moves=moves, fool=fool, also_fools=partners, tie=tie)

    def __str__(self) -> str:
        """The table with every hand open, and who is to move."""
        deal, (table, hands, talon, _) = self._deal, self.position
        pairs = ["/".join(str(card) for card in pair if card) for pair in table.pairs]
        rows = [*zip(deal.players, map(each, hands), strict=True)]
        lines = [*rows, ("Pile" if table.rules.pile else "Table", pairs), ("Talon", talon)]
        width = max(len(label) for label, _ in lines)
        shown = [f"{label:{width}}  {' '.join(map(str, cards)) or '-'}" for label, cards in lines]
        heading = f"{words(f'game.{deal.game}').say()}, trumps {str(deal.trump)[-1]}"
        ending = outcome(True, self.fools).say() if self.over else f"{self.mover} is to move."
        return "\n".join([heading, *shown, ending])

    def _read(self, move: Move | str) -> Move:
        return read_move(move, self._deal) if isinstance(move, str) else move

    def _next_recorded(self) -> Action | None:
        """What came next in the record, if moves were popped and the game has not left its line."""
        made = len(self._actions)
        on_line = made < len(self._recorded) and self._recorded[:made] == tuple(self._actions)
        return self._recorded[made] if on_line else None

    def _make(self, action: Action) -> None:
        self._snapshots.append(self._snapshots[-1].after(action))
        self._actions.append(action)

    def _settle(self) -> None:
        """Close the bout if nobody is left to ask."""
        position = self.position
        if recorded := self._next_recorded():
            if recorded.verb is Verb.DONE:
                self._make(recorded)
        elif position.table.answered and not position.to_ask and not self.over:
            self._make(Action(Verb.DONE, position.table.mover))
        self._options = self._list_options()

    def _list_options(self) -> tuple[Action, ...]:
        """Where the rules would let the mover close the bout, here he can only pass."""
        moves = [] if self.over else self.position.moves()
        return tuple(Action(Verb.PASSES, a.seat) if a.verb is Verb.DONE else a for a in moves)


class View:
    """A game as one player sees it, with no way to the rest. Later moves do not change it."""

    def __init__(self, knowledge: Knowledge, tags: Record, history: tuple[Action, ...]) -> None:
        self.knowledge, self._tags, self._history = knowledge, tags, history
        self._table, self._players = knowledge.table, tags.players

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
        return self._tags.talon[-1] if self._tags.talon else self._tags.trump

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

    def sample(self, rng: Random) -> Game:
        """The game so far, on a deal drawn evenly from those that fit what he has seen.

        Nothing is inferred from who was asked to add a card, or who passed.
        """
        tags, cards = self._tags, iter(self.knowledge.layout(rng))
        hands = {name: tuple(sorted(islice(cards, len(hand)))) for name, hand in tags.hands.items()}
        deal = replace(tags, hands=hands, talon=tuple(islice(cards, len(tags.talon))))
        passes = [Action(Verb.PASSES, seat) for seat in sorted(self.knowledge.passed)]
        return Game(deal, [*self._history, *passes])

    def _shown(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in _SHOWN.split()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._shown() == other._shown()

    def __repr__(self) -> str:
        return f"View({', '.join(f'{name}={value!r}' for name, value in self._shown().items())})"


# A bot that may also return its move as text.
AnyBot = Callable[[View, Random], Move | str]


def _passed_over(position: Position, action: Action) -> list[int]:
    """The seats that must have passed for this action to come next. Records do not write that."""
    if action.verb not in (Verb.ADDS, Verb.DONE) or not position.table.answered:
        return []
    asked = position.to_ask
    if action.verb is Verb.DONE:
        return asked
    return asked[: asked.index(action.seat)] if action.seat in asked else []


def _is_written_as(action: Action, move: Move, players: Sequence[str]) -> bool:
    own = as_move(action, players)
    same_cards = (move.cards, move.covers) == (own.cards, own.covers)
    return same_cards and move.verb is own.verb and move.player in (None, own.player)


def _face_down(deal: Record) -> Record:
    """The tags that say how a game is played, with only the cards that everyone sees."""
    return Record(
        deal.game,
        deal.players,
        deal.trump,
        dealer=deal.dealer,
        first=deal.first,
        hands={name: (ANY,) * len(deal.hands[name]) for name in deal.players},
        talon=seen_talon(deal.talon),
        deck=deal.deck,
        rules=deal.rules,
        position=deal.position,
        pile=deal.pile,
        discard=deal.discard,
        lang=deal.lang,
    )


def play_out(game: Game, bots: Sequence[AnyBot], rng: Random) -> Game:
    """Let a bot for each seat play on, to the end or to the first turn after ``MOST_MOVES``."""
    made = 0
    while game.mover and (made < MOST_MOVES or not game.position.table.between_turns):
        move = game._read(bots[game.position.mover](game.view(game.mover), rng))
        game.push(move)
        made += move.verb is not Verb.PASSES
    return game
