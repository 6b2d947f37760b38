"""A record checked once, from its tags to its result: the value that all else is handed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

from notation import Diagnostic, Record, RecordError

from ..deduction.budget import Budget, OutOfBudget
from ..rules import Table
from ..wording import words
from .result import check_result
from .stretch import Stretch, check_stretch
from .verdict import Verdict
from .well_formed import faults_of_form


@dataclass(frozen=True)
class CheckedGame:
    """A record, what is wrong with it, and its play as far as that is legal.

    There are no ``stretches`` if not even the deal could be laid out.
    """

    record: Record
    diagnostics: tuple[Diagnostic, ...]
    stretches: tuple[Stretch, ...]

    @classmethod
    def of(cls, record: Record) -> Self:
        """Check every tag, move, claim and variation. Nothing is raised, whatever is wrong."""
        found, stretch = list(record.diagnostics), None
        faults = faults_of_form(record) if record.tags_sound else []
        if record.tags_sound and not faults:
            try:
                stretch = check_stretch(record, faults, Budget())
            except OutOfBudget:
                faults.append(Diagnostic(record.place_of("Game"), words("limit.budget")))
        if stretch and stretch.whole and record.readable:
            faults += check_result(record, stretch.table)
        found = sorted(found + faults, key=lambda diagnostic: diagnostic.line)
        return cls(record, tuple(found), (stretch,) if stretch else ())

    @property
    def valid(self) -> bool:
        return not any(found.is_error for found in self.diagnostics)

    @property
    def first(self) -> Stretch:
        """The play from the deal."""
        return self.stretches[0]

    @property
    def last(self) -> Stretch:
        """The play that leads to the last position told."""
        return self.stretches[-1]

    @property
    def table(self) -> Table:
        """How the game stands at the end."""
        return self.last.table

    @property
    def finished(self) -> bool:
        """Whether the record is valid, and tells how the game ended."""
        return self.valid and self.table.over

    @property
    def fool(self) -> str | None:
        return self.table.fool_name if self.valid else None

    @property
    def fools(self) -> tuple[str, ...]:
        """All who have lost."""
        return self.table.fools if self.valid else ()

    @property
    def verdict(self) -> Verdict:
        """What the check found, small enough to keep for each game of an archive."""
        record = self.record
        return Verdict(
            record.number,
            self.finished,
            self.fool,
            self.diagnostics,
            record.series,
            (record.dealer, record.place_of("Dealer")),
            fools=self.fools,
            game=record.game or None,
            players=record.players,
            out=tuple(map(self.table.name, self.first.table.out)) if self.valid else (),
            moves=sum(len(stretch.moves) for stretch in self.stretches),
        )


def check(record: Record) -> Verdict:
    """Check every tag, move, claim and variation of a record."""
    return CheckedGame.of(record).verdict


def check_all(records: Iterable[Record]) -> Iterator[CheckedGame]:
    """Check the records of one file, each as the game that follows the one before."""
    previous = None
    for game in map(CheckedGame.of, records):
        previous = game.verdict.after(previous)
        yield replace(game, diagnostics=previous.diagnostics)


def checked(game: Record | CheckedGame) -> CheckedGame:
    """The game, checked unless it already is. Raises ``RecordError`` if it is not valid."""
    game = game if isinstance(game, CheckedGame) else CheckedGame.of(game)
    if not game.valid:
        raise RecordError(game.diagnostics)
    return game
