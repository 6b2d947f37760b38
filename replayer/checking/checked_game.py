"""The whole check of a record, and the ``CheckedGame`` that it gives."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

from notation import Diagnostic, Move, Record, RecordError

from ..deduction.budget import STEPS, Budget, OutOfBudget
from ..rules import Table
from ..rules.refusal import BadTag
from ..wording import words
from .explanations import explain_tags
from .fool_tag import check_result, on_trust
from .gaps import cut_at_gaps, faults_across, resumed
from .house_rules import with_own_rules, without_remarked_rules
from .opening import Opening
from .stretch import Stretch, check_stretch
from .verdict import Verdict, in_series
from .well_formed import faults_of_form

# Twice the usual budget: what runs out here costs the record its verdict.
_STEPS = 2 * STEPS


@dataclass(frozen=True)
class CheckedGame:
    """A record, what is wrong with it, and its play as far as that is legal.

    Gaps cut the play into ``stretches``; there are none if not even the deal could be laid out.
    If it is valid, ``record`` is in plain signs, however its moves were told.
    ``stretches``, ``first``, ``last``, ``table`` and ``joined`` serve this package, and may change.
    """

    record: Record
    diagnostics: tuple[Diagnostic, ...]
    stretches: tuple[Stretch, ...]

    @classmethod
    def of(cls, record: Record) -> Self:
        """Check every tag, move, claim and variation. Nothing is raised, whatever is wrong."""
        found = faults_of_form(record) if record.tags_sound else []
        sound = record.tags_sound and not found
        record = without_remarked_rules(record, found) if sound and record.rules else record
        stretches = tuple(_stretches(record, found)) if sound else ()
        game = cls(record, (), stretches)
        if stretches and record.readable and _is_whole(stretches[-1]):
            record = check_result(record, game.table, found)
        read = [with_own_rules(diagnostic, record.game) for diagnostic in record.diagnostics]
        found = sorted([*read, *found], key=lambda diagnostic: diagnostic.line)
        if not any(diagnostic.is_error for diagnostic in found):
            moves = game.joined(stretch.record.moves for stretch in stretches)
            record = record if moves == record.moves else replace(record, moves=moves)
        return cls(record, tuple(found), stretches)

    def joined(self, lines: Iterable[list[Move]]) -> list[Move]:
        """A main line made of one for each stretch, with the gaps between them."""
        pairs = zip(lines, self.stretches, strict=True)
        return list(chain.from_iterable(line + stretch.gaps for line, stretch in pairs))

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
        return on_trust(self.record, self.last.table) if self.last.gaps else self.last.table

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
            epaulettes=record.epaulettes if self.fools else 0,
            game=record.game or None,
            players=record.players,
            out=tuple(map(self.table.name, self.first.table.out)) if self.valid else (),
            moves=sum(len(stretch.moves) for stretch in self.stretches),
        )


def _stretches(record: Record, found: list[Diagnostic]) -> Iterator[Stretch]:
    """Each stretch up to the first that is not wholly legal. Faults are added to ``found``."""
    budget, before = Budget(steps=_STEPS), None
    for moves, gaps in cut_at_gaps(record, found):
        own = resumed(record, before) if before else record
        if before or gaps:
            own = replace(own, moves=moves)
        if gaps:
            own = replace(own, fool=None, also_fools=(), tie=False)
        try:
            opening = Opening(own, before.discard if before else 0)
            if before and (fault := next(faults_across(before, opening), None)):
                found.append(fault)
                return
            offset = before.offset + len(before.moves) + len(before.gaps) if before else 0
            before = check_stretch(opening, offset, gaps, found, budget)
        except BadTag as refusal:
            found.append(explain_tags(own, refusal))
            return
        except OutOfBudget:
            found.append(Diagnostic(record.place_of("Game"), words("limit.budget")))
            return
        if not before:
            return
        if not before.whole:
            yield replace(before, gaps=[])
            return
        yield before


def _is_whole(last: Stretch) -> bool:
    """Whether the main line was followed to its end."""
    return last.whole and not (last.gaps and last.gaps[-1].position)


def check(record: Record) -> Verdict:
    """Check every tag, move, claim and variation of a record."""
    return CheckedGame.of(record).verdict


def check_all(records: Iterable[Record]) -> Iterator[CheckedGame]:
    """Check the records of one file, each as the game that follows the one before."""
    games = map(CheckedGame.of, records)
    for game, verdict in in_series((game, game.verdict) for game in games):
        yield replace(game, diagnostics=verdict.diagnostics)


def checked(game: Record | CheckedGame) -> CheckedGame:
    """The game, checked unless it already is. Raises ``RecordError`` if it is not valid."""
    game = game if isinstance(game, CheckedGame) else CheckedGame.of(game)
    if not game.valid:
        raise RecordError(game.diagnostics)
    return game
