"""The exact outcome of an ending, of each move in it, and a line of best play."""

from contextlib import suppress

from notation import Verb

from ..deduction.budget import Budget, OutOfBudget
from ..rules import Action, Position, Settings
from ..rules.bouts import Bouts
from .bout_search import BoutSearch, TransferSearch
from .endings import Outcome, obvious_first
from .pile_search import PileSearch

_LONGEST_LINE = 80


class Solver:
    """Solves endings of one game, and remembers what it finds. Raises ``OutOfBudget``."""

    def __init__(self, settings: Settings, budget: Budget) -> None:
        self.settings, self.budget = settings, budget
        self.pile = PileSearch(settings, budget)
        self.bouts: dict[int, BoutSearch] = {}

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

    def options(self, ending: Position, seat: int | None = None) -> dict[Action, Outcome]:
        """The outcome of each legal move for the player who makes it."""
        return {
            move: self.outcome(ending.after(move), move.seat)
            for move in obvious_first(ending, seat)
        }

    def for_attacker(self, ending: Position, table: Bouts) -> Outcome:
        search = self.search(table)
        try:
            if search.succeeds(ending, table, tie=False):
                return Outcome.WIN
            return Outcome.TIE if search.succeeds(ending, table, tie=True) else Outcome.LOSS
        except RecursionError:
            raise OutOfBudget from None

    def search(self, table: Bouts) -> BoutSearch:
        most = table.most_cards
        if most not in self.bouts:
            kind = TransferSearch if self.settings.rules.transfers else BoutSearch
            self.bouts[most] = kind(self.settings, most, self.budget)
            later = table.copy()
            later.nothing_discarded = False
            self.bouts[most].later = self.search(later)
        return self.bouts[most]

    def line(self, ending: Position, first: Action) -> list[Action]:
        """Best play from this move on, until the game is decided or repeats, or the time is up."""
        line, seen = [first], {ending.key}
        ending = ending.after(first)
        with suppress(OutOfBudget):
            while not (_decided(ending) or ending.key in seen or len(line) >= _LONGEST_LINE):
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


def _decided(ending: Position) -> bool:
    return ending.table.over or ending.table.hopeless


def _is_idle(after: Position, move: Action, seen: set[tuple[object, ...]]) -> bool:
    """Whether a move only goes round in a circle, or beats one card of a bout that is lost."""
    table, hand = after.table, after.hands[move.seat]
    if move.verb is Verb.BEATS and not table.rules.pile:
        return not table.settings.can_beat(hand, table.open)
    return after.key in seen
