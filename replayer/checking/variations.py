"""Checking variations. One is legal if it is so under some reading of the line that it leaves."""

from collections.abc import Iterable
from itertools import chain

from ..deduction.budget import Budget
from .lines import Line, Path
from .readings import Breakdown, Facts, Reading, ReadingSearch
from .referee import Referee


class Variations:
    """The check of a line's variations, and of those within them.

    ``fitting`` are the paths of the legal ones, and ``failed`` has the furthest breakdown of each
    other one.
    """

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.fitting: set[Path] = set()
        self.failed: dict[Path, Breakdown] = {}

    def try_all(
        self, start: Referee, line: Line, readings: Iterable[Reading], given: Facts | None = None
    ) -> None:
        """Try a line's variations under its readings, until each has fitted one."""
        for reading in readings:
            facts = reading.ledger.facts if given is None else given
            referee = start.fork()
            self.budget.spend(len(line.moves))
            for index, move in enumerate(line.moves):
                for variation in line.variations.get(index, ()):
                    if not self.all_fit([variation]):
                        self.try_one(referee.entering(variation.path), variation, facts)
                referee.step(move, reading.fills.get(index))
            if self.all_fit(chain(*line.variations.values())):
                return

    def try_one(self, start: Referee, line: Line, given: Facts) -> None:
        search = ReadingSearch(start, line, self.budget, given)
        if next(iter(search), None):
            self.fitting.add(line.path)
            self.failed.pop(line.path, None)
            if not self.all_fit([line]):
                self.try_all(start, line, search, given)
        elif search.breakdown and line.path not in self.fitting:
            furthest = self.failed.get(line.path)
            if not furthest or search.breakdown.index > furthest.index:
                self.failed[line.path] = search.breakdown

    def all_fit(self, lines: Iterable[Line]) -> bool:
        """Whether these variations fit, and all those within them."""
        return all(
            line.path in self.fitting and self.all_fit(chain(*line.variations.values()))
            for line in lines
        )
