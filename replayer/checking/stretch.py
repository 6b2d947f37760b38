"""A stretch of play: a deal or a position, and the moves that follow from it without a gap."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from notation import Diagnostic, Move, Record
from notation.cards import ANY, each, union
from notation.wording import Message

from ..deduction.budget import Budget
from ..deduction.ledger import Ledger
from ..deduction.sight import Origins
from ..rules import Table
from ..wording import words
from .explanations import explain
from .fouls import fouls, has_fouls
from .lines import Line, Path
from .lookalikes import Lookalikes, find_lookalikes
from .loose_moves import settled
from .opening import Opening
from .readings import Reading, ReadingSearch
from .referee import Referee
from .variations import Variations
from .walks import Outset, Walk


@dataclass(frozen=True)
class Stretch:
    """A deal or a position, with the moves that follow it up to a gap, after they are checked.

    - ``line`` is its main line as far as that is legal, and ``whole`` says if that is all of it.
    - ``offset`` counts the moves and gaps of the game before it, and ``gaps`` are those after it.
    - ``table`` is how it ends, under one reading.
    - ``fitting`` are the paths of its legal variations.
    - ``fouls`` say which rule each foul broke.
    - ``suspects`` are all the cards that a half-remembered one of the main line could be.
    """

    opening: Opening
    offset: int
    line: Line
    whole: bool
    table: Table
    gaps: list[Move]
    fitting: set[Path]
    fouls: dict[Path, Message]
    lookalikes: Lookalikes
    suspects: int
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
        return self.outset(ignored).readings(self.line, budget, self.lookalikes)

    def walks(self, budget: Budget) -> Iterator[Walk]:
        """The main line frame by frame, under every reading."""
        outset = self.outset()
        for reading in outset.readings(self.line, budget, Lookalikes()):
            yield Walk(outset, self.line, reading.fills)

    def as_written(self, ignored: frozenset[Path] = frozenset()) -> Walk:
        """The main line frame by frame, with its half-remembered cards left vague."""
        return self.outset(ignored).as_written(self.line, ANY if ignored else self.suspects)

    @cached_property
    def discard(self) -> int:
        """The cards that are known to be in the discard at the end."""
        return self.as_written().frames[-1].ledger.discard


def check_stretch(
    opening: Opening, offset: int, gaps: list[Move], found: list[Diagnostic], budget: Budget
) -> Stretch | None:
    """Check one stretch, adding its faults to ``found``. None if no deal fits even its tags."""
    start, told, faults = Referee(opening), opening.record.moves, len(found)
    if (moves := settled(start, told, found)) is not told:
        opening.record = replace(opening.record, moves=moves)
    line, whole = Line.of(moves, opening.rules), not any(d.is_error for d in found[faults:])
    search = ReadingSearch(start, line, budget)
    if search.vague:
        search.lookalikes = find_lookalikes(opening.record, line.moves, opening.gone)
    lookalikes, reading = search.lookalikes, next(iter(search), None)
    if not reading:
        assert search.breakdown
        found.append(explain(search.breakdown, line, budget))
        if search.breakdown.index < 0:
            return None
        line, whole = line.up_to(search.breakdown.index), False
        search = ReadingSearch(start, line, budget, None, lookalikes)
        reading = next(iter(search))
    reading.referee.finish()
    found += _counted_short(opening)
    found += _first_lead(start, reading, budget)
    variations = Variations(budget)
    if line.variations:
        variations.try_all(start, line, search)
        found += [explain(breakdown, line, budget) for breakdown in variations.failed.values()]
    stretch = Stretch(
        opening=opening,
        offset=offset,
        line=line,
        whole=whole,
        table=reading.referee.table,
        gaps=gaps,
        fitting=variations.fitting,
        fouls={},
        lookalikes=lookalikes,
        suspects=search.lookahead.suspects if search.vague else 0,
        _start=start,
    )
    return _with_fouls(stretch, found) if has_fouls(line) else stretch


def _with_fouls(stretch: Stretch, found: list[Diagnostic]) -> Stretch:
    wrong = dict(fouls(stretch.outset(), stretch.line, stretch.fitting, stretch.suspects))
    for path, why in wrong.items():
        place = stretch.line.leading_to(path)[-1].place
        text = words("foul.stood", why=why) if why else words("foul.legal")
        found.append(Diagnostic(place, text, "notice" if why else "warning"))
    return replace(stretch, fouls={path: why for path, why in wrong.items() if why})


def _counted_short(opening: Opening) -> Iterator[Diagnostic]:
    """Warn of a hand or a talon given as a number that the deal does not have."""
    record = opening.record
    rows = {f"Hand {name}": (hand, opening.rules.hand_size) for name, hand in record.hands.items()}
    for tag, (cards, size) in (rows | {"Talon": (record.talon, len(opening.talon))}).items():
        place = record.places.get(tag)
        short = not record.position and len(cards) < size and set(cards) <= {ANY}
        if short and place and re.search(r": *[0-9]", place.source):
            yield Diagnostic(place, words("bad-tag.counted-short", count=size), "warning")


def _first_lead(start: Referee, reading: Reading, budget: Budget) -> Iterator[Diagnostic]:
    """Warn if the first lead is not by whom the dealer's seat or the lowest trump says."""
    opening, ledger, record = start.opening, start.ledger, start.opening.record
    due, why = opening.left_of_dealer, "dealer"
    if opening.rules.lowest_trump_leads and not record.position and record.trump is not ANY:
        hands = ledger.held[:]
        if ledger.unseen:
            origins = Origins(reading.constraints.possible(budget))
            for seat, slots in enumerate(ledger.arrived):
                hands[seat] |= origins.within(slots)[0]
        if [hand.bit_count() for hand in hands] == opening.sizes:
            lowest = next(each(union(hands) & opening.settings.trump), 0)
            due, why = next((s for s, hand in enumerate(hands) if hand & lowest), None), "trump"
    if due is not None and due != opening.first and (record.first or record.moves):
        place = record.place_of("First") if record.first else record.moves[0].place
        yield Diagnostic(place, words(f"first-lead.{why}", due=record.players[due]), "warning")
