"""What can be known of the hands at one moment."""

from functools import lru_cache
from typing import NamedTuple

from notation.cards import Card, blur, each, union

from .constraints import Domains
from .ledger import Ledger


class Sight(NamedTuple):
    """What one viewer knows of where the cards are: as sets of cards, and for hands by seat.

    ``held`` is certainly in a hand, and the rest of that hand is among its ``candidates``.
    ``followed`` are the cards that needed no deduction. ``drawn`` is certain of the last draw.
    ``half_known`` are further cards of each hand that came to it as ``A*`` or ``*♠``.
    """

    held: tuple[int, ...]
    candidates: tuple[int, ...]
    followed: int
    discard: int
    talon: int
    drawn: int
    half_known: tuple[tuple[Card, ...], ...] = ()

    def hand(self, seat: int, size: int) -> tuple[Card, ...]:
        """A hand of this size: its known cards, then ``*``, ``A*`` or ``*♠`` for each other."""
        return _hand(self.held[seat], self.candidates[seat], size)

    def shown(self, seat: int, size: int) -> tuple[Card, ...]:
        """A hand as it is drawn, where each half-known card keeps its own rank or suit."""
        vague = self.half_known[seat] if self.half_known else ()
        return self.hand(seat, size - len(vague)) + vague


# A move changes one hand, and a lesson asks for every hand through every pair of eyes.
@lru_cache(maxsize=256)
def _hand(held: int, candidates: int, size: int) -> tuple[Card, ...]:
    known = tuple(each(held))
    return known + (blur(candidates),) * (size - len(known))


class Origins:
    """The slots that each card may have, looked up by sets of slots."""

    def __init__(self, possible: Domains) -> None:
        self.possible = possible
        self.found: dict[int, tuple[int, int]] = {}

    def within(self, slots: int) -> tuple[int, int]:
        """The cards that must have their origin among these slots, and those that may."""
        if slots not in self.found:
            cards = self.possible.items()
            self.found[slots] = (
                sum(card for card, allowed in cards if not allowed & ~slots),
                sum(card for card, allowed in cards if allowed & slots),
            )
        return self.found[slots]

    def sight(self, ledger: Ledger, talon: int, drawn: int) -> Sight:
        """A ledger's moment, with so many cards left in the talon and so many just drawn."""
        hands = [self.within(slots) for slots in ledger.arrived]
        held = [
            known | must & ledger.unseen & ~ledger.loose
            for known, (must, _) in zip(ledger.held, hands, strict=True)
        ]
        unplaced = ledger.unseen | ledger.loose

        def certain(start: int, end: int) -> int:
            """The cards that must lie in this run of slots."""
            named = union(filter(None, ledger.pinned[start:end]))
            return named | self.within((1 << end) - (1 << start))[0]

        bottom = ledger.dealt + talon
        return Sight(
            tuple(held),
            tuple(
                (may | ledger.loose) & unplaced & ~known if known.bit_count() < size else 0
                for known, (_, may), size in zip(held, hands, ledger.sizes, strict=True)
            ),
            union(ledger.held),
            ledger.discard | certain(bottom, len(ledger.pinned)),
            certain(ledger.dealt, bottom),
            certain(ledger.dealt - drawn, ledger.dealt) if drawn else 0,
        )
