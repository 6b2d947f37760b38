"""The exact outcome of an ending, of each move in it, and a line of best play."""

from contextlib import suppress

from ..budget import Budget, OutOfBudget
from ..rules import Action, Bouts, Settings
from .bout_search import BoutSearch, TransferSearch
from .endings import Ending, Outcome
from .pile_search import PileSearch

_LONGEST_LINE = 80


class Solver:
    """Solves endings of one game, and remembers what it finds. Raises ``OutOfBudget``."""

    def __init__(self, settings: Settings, budget: Budget) -> None:
        self.settings, self.budget = settings, budget
        self.pile = PileSearch(settings, budget)
        self.bouts: dict[int, BoutSearch] = {}

    def outcome(self, ending: Ending, seat: int) -> Outcome:
        """How the game ends for one of the two players if both do their best."""
        table = ending.table
        if table.over:
            return Outcome.TIE if table.fool is None else Outcome(-1 if table.fool == seat else 1)
        if isinstance(table, Bouts):
            found = self.for_attacker(ending, table)
            return found.opposite if seat == table.defender else found
        if table.between_turns:
            found = self.pile.outcome(self.pile.turn(ending))
        else:
            found = Outcome.LOSS
            for move in ending.moves():
                if found is not Outcome.WIN:
                    found = max(found, self.outcome(ending.after(move), move.seat))
        return found if seat == table.mover else found.opposite

    def options(self, ending: Ending, seat: int | None = None) -> dict[Action, Outcome]:
        """The outcome of each legal move for the player who makes it."""
        return {move: self.outcome(ending.after(move), move.seat) for move in ending.moves(seat)}

    def for_attacker(self, ending: Ending, table: Bouts) -> Outcome:
        search = self.search(table)
        try:
            if search.succeeds(ending, tie=False):
                return Outcome.WIN
            return Outcome.TIE if search.succeeds(ending, tie=True) else Outcome.LOSS
        except RecursionError:
            raise OutOfBudget from None

    def search(self, table: Bouts) -> BoutSearch:
        most = table.most_cards
        if most not in self.bouts:
            kind = TransferSearch if self.settings.game == "perevodnoy" else BoutSearch
            self.bouts[most] = kind(self.settings, most, self.budget)
            later = table.copy()
            later.nothing_discarded = False
            self.bouts[most].later = self.search(later)
        return self.bouts[most]

    def line(self, ending: Ending, first: Action) -> list[Action]:
        """Best play from this move on, until the game ends or repeats, or the time is up."""
        line, seen = [first], {ending.key}
        ending = ending.after(first)
        with suppress(OutOfBudget):
            while not ending.table.over and ending.key not in seen and len(line) < _LONGEST_LINE:
                seen.add(ending.key)
                line.append(self.best(ending, seen))
                ending = ending.after(line[-1])
        return line

    def best(self, ending: Ending, seen: set[tuple[object, ...]]) -> Action:
        """The most obvious move that keeps the outcome, and gets somewhere if any does."""
        seat, moves = ending.mover, ending.moves()
        due = self.outcome(ending, seat)
        if due is not Outcome.TIE and not isinstance(ending.table, Bouts):
            lengths = {move: self.length(ending.after(move), seat) for move in moves}
            return max(moves, key=lengths.__getitem__)
        moves.sort(key=lambda move: ending.after(move).key in seen)
        return next(move for move in moves if self.outcome(ending.after(move), seat) is due)

    def length(self, ending: Ending, seat: int) -> float:
        """How well a road ending is proven to go: a short win best, and a short loss worst."""
        if ending.table.over:
            return self.outcome(ending, seat)
        if not ending.table.between_turns:
            return max(self.length(ending.after(move), seat) for move in ending.moves())
        turns = self.pile.lengths.get(self.pile.turn(ending))
        return 0 if turns is None else self.outcome(ending, seat) / (turns + 1)
