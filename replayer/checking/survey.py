"""A record checked from its tags to its last variation, and what the check found on the way."""

from collections.abc import Iterable, Iterator

from notation import Diagnostic, Move, Record, RecordError
from notation.cards import each, union

from ..deduction.budget import Budget, OutOfBudget
from ..deduction.sight import Origins
from ..rules import GAMES
from ..rules.refusal import BadTag
from ..wording import words
from .explanations import explain, explain_tags
from .lookalikes import Lookalikes, find_lookalikes
from .opening import Opening
from .readings import Facts, Fills, Reading, Search, Stop, puzzle
from .referee import Referee
from .short_form import spelt_out


class Survey:
    """``moves`` is the main line, spelt out, as far as it is legal; ``reading`` is one of it.

    ``reading`` is None if not even the deal could be laid out.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.diagnostics = list(record.diagnostics)
        self.reading: Reading | None = None
        # For each variation tried, by id: None if it fits, or else how it failed.
        self.variations: dict[int, tuple[Stop, list[Move], list[Move]] | None] = {}
        if record.tags_sound:
            try:
                self.check(Budget())
            except OutOfBudget:
                self.reading = None
                self.diagnostics.append(Diagnostic(record.place_of("Game"), words("limit.budget")))
        self.diagnostics.sort(key=lambda found: found.line)

    @property
    def valid(self) -> bool:
        return not any(found.is_error for found in self.diagnostics)

    def require_valid(self) -> "Survey":
        if not self.valid:
            raise RecordError(tuple(self.diagnostics))
        return self

    def search(self, budget: Budget, ignored: frozenset[int] = frozenset()) -> Search:
        """The readings of the main line, learning nothing from the moves with these ids."""
        start = self.start.fork()
        start.ledger.ignored = ignored
        return Search(start, self.moves, budget, lookalikes=self.lookalikes)

    def check(self, budget: Budget) -> None:
        record = self.record
        try:
            self.opening = Opening(record)
            self.start = Referee(self.opening)
        except BadTag as refusal:
            self.diagnostics.append(explain_tags(record, refusal))
            return
        self.moves = spelt_out(record.moves, GAMES[record.game])
        self.lookalikes, whole = Lookalikes(), record.readable
        search = self.search(budget)
        if search.vague:
            self.lookalikes = search.lookalikes = find_lookalikes(record, self.moves)
        self.reading = next(iter(search), None)
        if not self.reading:
            assert search.stop
            self.diagnostics.append(explain(search.stop, self.moves, [], budget))
            if search.stop.index < 0:
                return
            whole, self.moves = False, self.moves[: search.stop.index]
            self.reading = next(iter(self.search(budget)))
        self.reading.referee.finish()
        self.check_first_lead(self.reading, budget)
        if whole:
            self.check_result(self.reading)
        if any(move.variations for move in self.moves):
            self.try_variations(self.start, self.moves, self.search(budget), None, [], budget)
            failures = filter(None, self.variations.values())
            self.diagnostics += [explain(*failure, budget) for failure in failures]

    def check_result(self, reading: Reading) -> None:
        record, table = self.record, reading.referee.table
        fool = table.fool_name
        if (record.fool or record.tie) and not (table.over and record.fool == fool):
            why = "unfinished" if not table.over else "fool" if fool else "tie"
            holders = [name for name, size in zip(record.players, table.sizes, strict=True) if size]
            text = words(f"wrong-result.{why}", fool=fool, due=table.name(table.mover), of=holders)
            self.diagnostics.append(Diagnostic(record.place_of("Fool"), text))

    def check_first_lead(self, reading: Reading, budget: Budget) -> None:
        """Warn if the first lead is not by whom the dealer's seat or the lowest trump says."""
        record, opening, ledger = self.record, self.opening, self.start.ledger
        due, why = opening.left_of_dealer, "dealer"
        if opening.rules.lowest_trump_leads and not record.position:
            hands = ledger.held[:]
            if ledger.unseen:
                origins = Origins(puzzle(reading.referee.ledger).possible(budget))
                for seat, places in enumerate(ledger.arrived):
                    hands[seat] |= origins.within(places)[0]
            if [hand.bit_count() for hand in hands] == opening.sizes:
                lowest = next(each(union(hands) & opening.settings.trump), 0)
                due, why = next((s for s, hand in enumerate(hands) if hand & lowest), None), "trump"
        if due not in (None, opening.first) and (record.first or record.moves):
            place = record.places.get("First") or record.moves[0].place
            text = words(f"first-lead.{why}", due=record.players[due or 0])
            self.diagnostics.append(Diagnostic(place, text, "warning"))

    def try_variations(
        self,
        start: Referee,
        moves: list[Move],
        readings: Iterable[Reading],
        given: Facts | None,
        before: list[Move],
        budget: Budget,
    ) -> None:
        """Try a line's variations under its readings, until each has fitted one."""
        for reading in readings:
            facts = reading.referee.ledger.facts if given is None else given
            for index, fork, variation in _forks(start, moves, reading.fills):
                if self.settled(variation):
                    continue
                line = spelt_out(variation, GAMES[self.record.game])
                search = Search(fork, line, budget, facts)
                if next(iter(search), None):
                    self.variations[id(variation)] = None
                    if not self.settled(variation):
                        self.try_variations(
                            fork, line, search, facts, before + moves[:index], budget
                        )
                elif search.stop:
                    failed = search.stop, line, before + moves[:index]
                    best = self.variations.setdefault(id(variation), failed)
                    if best and best[0].index < search.stop.index:
                        self.variations[id(variation)] = failed
            if all(self.settled(variation) for move in moves for variation in move.variations):
                return

    def fits(self, variation: list[Move]) -> bool:
        return self.variations.get(id(variation), ()) is None

    def settled(self, variation: list[Move]) -> bool:
        inner = (nested for move in variation for nested in move.variations)
        return self.fits(variation) and all(map(self.settled, inner))


def _forks(
    start: Referee, moves: list[Move], fills: Fills
) -> Iterator[tuple[int, Referee, list[Move]]]:
    referee = start.fork()
    for index, move in enumerate(moves):
        for variation in move.variations:
            yield index, referee.fork(), variation
        referee.step(move, fills.get(index))
