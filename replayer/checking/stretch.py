"""A stretch of play: a deal or a position, and the moves that follow from it without a gap."""

from collections.abc import Iterator
from dataclasses import dataclass

from notation import Diagnostic, Move, Record
from notation.cards import each, union

from ..deduction.budget import Budget
from ..deduction.ledger import Ledger
from ..deduction.sight import Origins
from ..rules import Table
from ..rules.refusal import BadTag
from ..wording import words
from .explanations import explain, explain_tags
from .lines import Line, Path
from .lookalikes import Lookalikes, find_lookalikes
from .opening import Opening
from .readings import Reading, Search
from .referee import Referee
from .variations import Variations
from .walks import Outset, Walk


@dataclass(frozen=True)
class Stretch:
    """``line`` is the main line as far as it is legal, and ``whole`` if that is all of it.

    ``table`` is how it ends, under one reading. ``fitting`` are the variations that are legal.
    """

    opening: Opening
    line: Line
    whole: bool
    table: Table
    lookalikes: Lookalikes
    fitting: frozenset[Path]
    _start: Referee

    @property
    def record(self) -> Record:
        """The stretch as a record of its own."""
        return self.opening.record

    @property
    def moves(self) -> list[Move]:
        return self.line.moves

    @property
    def ledger(self) -> Ledger:
        """What the tags tell of the cards, before any move."""
        return self._start.ledger

    def outset(self, ignored: frozenset[Path] = frozenset()) -> Outset:
        """Where the main line sets out. Nothing is learnt from the moves at ``ignored``."""
        start = self._start.fork()
        start.ledger.ignored = ignored
        return Outset(start, self.opening.ledger(public=True), None)

    def readings(self, budget: Budget, ignored: frozenset[Path] = frozenset()) -> Iterator[Reading]:
        """The readings of the main line, one for all that differ only in lookalike cards."""
        return iter(Search(self.outset(ignored).referee, self.line, budget, None, self.lookalikes))

    def walks(self, budget: Budget) -> Iterator[Walk]:
        """The main line frame by frame, under every reading."""
        return self.outset().walks(self.line, budget, Lookalikes())


def check_stretch(record: Record, found: list[Diagnostic], budget: Budget) -> Stretch | None:
    """Adds its faults to ``found``. None if not even the tags can be laid out."""
    try:
        opening = Opening(record)
        start = Referee(opening)
    except BadTag as refusal:
        found.append(explain_tags(record, refusal))
        return None
    line = written = Line.of(record.moves, opening.rules)
    search = Search(start, line, budget)
    if search.vague:
        search.lookalikes = find_lookalikes(record, line.moves)
    lookalikes, reading = search.lookalikes, next(iter(search), None)
    if not reading:
        assert search.stop
        found.append(explain(search.stop, line, budget))
        if search.stop.index < 0:
            return None
        line = line.up_to(search.stop.index)
        reading = next(iter(Search(start, line, budget, None, lookalikes)))
    reading.referee.finish()
    found += _first_lead(start, reading, budget)
    variations = Variations(budget)
    if line.variations:
        variations.try_all(start, line, Search(start, line, budget, None, lookalikes))
        found += [explain(stop, line, budget) for stop in variations.failed.values()]
    fitting = frozenset(variations.fitting)
    return Stretch(opening, line, line is written, reading.table, lookalikes, fitting, start)


def _first_lead(start: Referee, reading: Reading, budget: Budget) -> Iterator[Diagnostic]:
    """Warn if the first lead is not by whom the dealer's seat or the lowest trump says."""
    opening, ledger, record = start.opening, start.ledger, start.opening.record
    due, why = opening.left_of_dealer, "dealer"
    if opening.rules.lowest_trump_leads and not record.position:
        hands = ledger.held[:]
        if ledger.unseen:
            origins = Origins(reading.puzzle.possible(budget))
            for seat, slots in enumerate(ledger.arrived):
                hands[seat] |= origins.within(slots)[0]
        if [hand.bit_count() for hand in hands] == opening.sizes:
            lowest = next(each(union(hands) & opening.settings.trump), 0)
            due, why = next((s for s, hand in enumerate(hands) if hand & lowest), None), "trump"
    if due not in (None, opening.first) and (record.first or record.moves):
        place = record.places.get("First") or record.moves[0].place
        yield Diagnostic(place, words(f"first-lead.{why}", due=record.players[due or 0]), "warning")
