"""The exact outcome of an ending, of each move in it, and a line of best play."""

from contextlib import suppress

from notation import Card, Verb

from ..deduction.budget import Budget, OutOfBudget
from ..rules import Action, Position, Settings
from ..rules.bouts import Bouts
from .bout_search import BoutSearch, TransferSearch
from .obvious_moves import obvious_first
from .packed_cards import packed
from .pile_search import PileSearch
from .two_player_endings import Outcome

_LONGEST_LINE = 80


class Solver:
    """The solver of one game's endings. It remembers what it finds, and raises ``OutOfBudget``."""

    def __init__(self, settings: Settings, budget: Budget) -> None:
        self.settings, self.budget = settings, budget
        self.pile = PileSearch(settings, budget)
        self.bouts: dict[tuple[int, tuple[Card, ...]], BoutSearch] = {}

    def allow(self, budget: Budget) -> None:
        """Go on with another budget."""
        self.budget = self.pile.budget = budget
        for search in self.bouts.values():
            search.budget = budget

    def outcome(self, ending: Position, seat: int) -> Outcome:
        """How the game ends for one of the two players if both do their best."""
        table = ending.table
        if table.over:
            return Outcome.TIE if table.fool is None else Outcome(-1 if table.fool == seat else 1)
        if isinstance(table, Bouts):
            found = self.for_attacker(ending, table)
            return found.opposite if seat == table.defender else found
        found = self.pile.outcome(self.pile.turn(ending))
        return found if seat == table.mover else found.opposite

    def options(self, ending: Position) -> dict[Action, Outcome]:
        """The outcome of each legal move for the player who makes it."""
        return {move: self.outcome(ending.after(move), move.seat) for move in obvious_first(ending)}

    def for_attacker(self, ending: Position, table: Bouts) -> Outcome:
        search = self.search(table.most_cards, ending.talon)
        try:
            if search.succeeds(ending, table, tie=False):
                return Outcome.WIN
            return Outcome.TIE if search.succeeds(ending, table, tie=True) else Outcome.LOSS
        except (OutOfBudget, RecursionError):
            for search in self.bouts.values():
                search.forget_guesses()
            raise OutOfBudget from None

    def search(self, most: int, talon: tuple[Card, ...]) -> BoutSearch:
        """The search for bouts of at most so many cards, with this talon."""
        if (most, talon) not in self.bouts:
            rules, trump = self.settings.rules, self.settings.trump.suit or 0
            kind = TransferSearch if rules.transfers else BoutSearch
            cards = tuple(packed(card, trump) for card in talon)
            search = self.bouts[most, talon] = kind(self.settings, most, cards, self.budget)
            search.later = self.search(rules.most_cards, talon)
            search.after_draw = self.search(most, talon[1:])
        return self.bouts[most, talon]

    def line(self, ending: Position) -> list[Action]:
        """Best play, until the game is decided or repeats, or the budget is spent."""
        line: list[Action] = []
        seen: set[tuple[object, ...]] = set()
        with suppress(OutOfBudget):
            while not (is_decided(ending) or ending.key in seen or len(line) >= _LONGEST_LINE):
                seen.add(ending.key)
                line.append(self.best(ending, seen))
                ending = ending.after(line[-1])
        return line

    def best(self, ending: Position, seen: set[tuple[object, ...]]) -> Action:
        """The most obvious move that keeps the outcome, and gets somewhere if any does."""
        seat, moves = ending.mover, obvious_first(ending)
        due = self.outcome(ending, seat)
        if due is not Outcome.TIE and ending.table.rules.pile:
            lengths = {move: self.length(ending.after(move), seat) for move in moves}
            return max(moves, key=lengths.__getitem__)
        moves.sort(key=lambda move: _is_idle(ending.after(move), move, seen))
        return next(move for move in moves if self.outcome(ending.after(move), seat) is due)

    def length(self, ending: Position, seat: int) -> float:
        """How well a road ending is proven to go: a short win best, and a short loss worst."""
        if ending.table.over:
            return self.outcome(ending, seat)
        if not ending.table.between_turns:
            return max(self.length(ending.after(move), seat) for move in obvious_first(ending))
        turns = self.pile.lengths.get(self.pile.turn(ending))
        return 0 if turns is None else self.outcome(ending, seat) / (turns + 1)


def is_decided(ending: Position) -> bool:
    """Whether the game is over, or nothing that the defender does can change its result."""
    return ending.table.over or ending.table.hopeless


def _is_idle(after: Position, move: Action, seen: set[tuple[object, ...]]) -> bool:
    """Whether a move only goes round in a circle, or beats one card of a bout that is lost."""
    table, hand = after.table, after.hands[move.seat]
    if move.verb is Verb.BEATS and not table.rules.pile:
        return not table.settings.can_beat(hand, table.open)
    return after.key in seen
