"""Why each deduced card is where it is, in a sentence."""

from typing import NamedTuple

from notation import Card, Verb
from notation.cards import each, union
from notation.vocabulary import PLAYS
from notation.wording import Message

from ..checking import Stretch
from ..checking.referee import is_vague, played_cards
from ..deduction.budget import Budget, OutOfBudget
from ..rules.matching import bits
from ..wording import words
from .fitting_deals import FittingDeals
from .steps import numbers_so_far
from .telling import claim


class Reason(NamedTuple):
    """Why a card is where it is.

    ``played_by`` is set if the whole reason is that this player played it.
    """

    text: Message
    played_by: str | None = None


def reasons(
    stretch: Stretch, names: tuple[str, ...], fitting: FittingDeals | None = None
) -> dict[Card, Reason]:
    """A reason for each certain card of the hands and the talon that no tag or draw states."""
    fitting = fitting or FittingDeals.of(stretch, Budget())
    opening, reasoner = stretch.opening, _Reasoner(stretch, names, fitting)
    drawn = [c for move in stretch.moves if move.verb is Verb.DRAWS for c in move.cards if c.known]
    deduced = stretch.ledger.open_cards & ~union(drawn)
    hands = zip(opening.hand_slots, names, strict=True)
    spots = [*hands, *((slot, None) for slot in bits(opening.talon_slots))]
    return {
        card: reasoner.reason(card, slots, name)
        for slots, name in spots
        for card in each(fitting.within(slots)[0] & deduced)
    }


class _Reasoner:
    """The finder of a card's reason. It leaves out clues until the card is no longer certain.

    A *clue* is a claim or a forced take, and is known by its index in the main line.
    """

    def __init__(self, stretch: Stretch, names: tuple[str, ...], fitting: FittingDeals) -> None:
        self.stretch, self.moves = stretch, stretch.moves
        self.budget = Budget()
        self.names = dict(zip(stretch.record.players, names, strict=True))
        forced = stretch.opening.rules.must_beat
        telling = (Verb.HAS, Verb.LACKS, Verb.TAKES) if forced else (Verb.HAS, Verb.LACKS)
        self.clues = [
            at for at, move in enumerate(self.moves) if move.verb in telling and not move.foul
        ]
        self.without: dict[frozenset[int], FittingDeals] = {frozenset(): fitting}
        self.times = [
            words("reason.line", n=move.place.line) if n is None else words("reason.turn", n=n)
            for move, n in zip(self.moves, numbers_so_far(self.moves), strict=True)
        ]

    def certain(self, card: Card, slots: int, ignored: list[int]) -> bool:
        """Whether the card must lie among these slots even without the ``ignored`` clues."""
        key = frozenset(ignored)
        if key not in self.without:
            self.budget.spend()
            paths = frozenset((clue,) for clue in ignored)
            self.without[key] = FittingDeals.of(self.stretch, self.budget, paths)
        return bool(self.without[key].within(slots)[0] & card)

    def needed(self, card: Card, slots: int) -> list[int]:
        """The clues without which the card would not be certain."""
        if self.certain(card, slots, self.clues):
            return []
        spare: list[int] = []
        for clue in reversed(self.clues):
            if self.certain(card, slots, [*spare, clue]):
                spare.append(clue)
        return [clue for clue in self.clues if clue not in spare]

    def clue(self, at: int) -> Message:
        move = self.moves[at]
        if move.verb is not Verb.TAKES:
            said = claim(move, list(self.names.values()), self.stretch.opening.settings)
            return words("reason.claim", when=self.times[at], claim=said)
        name = self.names.get(move.player or "")
        key = "reason.takes" if name else "reason.someone-takes"
        return words(key, when=self.times[at], name=name)

    def reason(self, card: Card, slots: int, name: str | None) -> Reason:
        """Why the card is in the hand of the player so named, or with no name in the talon."""
        try:
            clues = self.needed(card, slots)
        except OutOfBudget:
            return Reason(words("reason.all-deals"))
        if clues:
            claims = [self.moves[at] for at in clues if self.moves[at].verb is Verb.HAS]
            key = "claimed" if any(card in move.cards for move in claims) else "clues"
            return Reason(words(f"reason.{key}", clues=[self.clue(at) for at in clues]))
        timed = zip(self.moves, self.times, strict=True)
        plays = [(move, when) for move, when in timed if move.verb is None or move.verb in PLAYS]
        whose = "hand" if name else "talon"
        for move, when in plays:
            if card in played_cards(move):
                return Reason(words(f"reason.played-{whose}", name=name, when=when), name)
        vague = [(union(played_cards(move)), when) for move, when in plays if is_vague(move)]
        for cards, when in vague:
            if card & cards:
                return Reason(words("reason.vague", when=when))
        named = union(c for move in self.moves for c in move.cards + move.covers if c and c.known)
        others = self.stretch.ledger.open_cards & ~named & ~card & ~union(c for c, _ in vague)
        return Reason(words(f"reason.{'left' if others else 'last'}-{whose}", name=name))
