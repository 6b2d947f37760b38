"""Why each deduced card is where it is, in a sentence."""

from collections import Counter

from notation import Card, Move, Verb
from notation.cards import ANY, each, union
from notation.vocabulary import PLAYS
from notation.wording import Message

from ..checking.referee import is_vague, played_cards
from ..checking.survey import Survey
from ..deduction.budget import Budget, OutOfBudget
from ..rules.matching import bits
from ..wording import words
from .fitting_deals import FittingDeals


def describe(cards: tuple[Card, ...], *, counted: bool = True) -> list[object]:
    """A claim's cards in words: ``*♣ *♣ A♦`` is two clubs and A♦."""
    parts: list[object] = []
    for card, count in Counter(cards).items():
        kind = "any" if card is ANY else card.code.strip("*")
        parts.append(
            card if card.known else words(f"{'some' if counted else 'no'}.{kind}", n=count)
        )
    return parts


def reasons(
    survey: Survey, fitting: FittingDeals, lang_names: tuple[str, ...] = ()
) -> dict[Card, Message]:
    """A reason for each certain card of the hands and the talon that no tag or draw states."""
    return _Reasoner(survey, fitting, lang_names or survey.record.players).reasons()


class _Reasoner:
    def __init__(self, survey: Survey, fitting: FittingDeals, names: tuple[str, ...]) -> None:
        self.survey, self.fitting, self.budget = survey, fitting, Budget(2)
        self.names = dict(zip(survey.record.players, names, strict=True))
        forced = survey.opening.rules.must_beat
        telling = (Verb.HAS, Verb.LACKS, Verb.TAKES) if forced else (Verb.HAS, Verb.LACKS)
        self.clues = [move for move in survey.moves if move.verb in telling]
        self.without: dict[frozenset[int], FittingDeals] = {frozenset(): fitting}
        self.times: dict[int, Message] = {}
        turn = None
        for move in survey.moves:
            turn = turn if move.number is None else move.number
            line = words("reason.line", n=move.place.line)
            self.times[id(move)] = line if turn is None else words("reason.turn", n=turn)

    def reasons(self) -> dict[Card, Message]:
        opening, moves = self.survey.opening, self.survey.moves
        drawn = [c for move in moves if move.verb is Verb.DRAWS for c in move.cards if c.known]
        deduced = self.survey.start.ledger.open_cards & ~union(drawn)
        spots: list[tuple[int, str | None]] = [(slot, None) for slot in bits(opening.talon_slots)]
        spots[:0] = zip(opening.hand_slots, self.names.values(), strict=True)
        return {
            card: self.reason(card, slots, name)
            for slots, name in spots
            for card in each(self.fitting.within(slots)[0] & deduced)
        }

    def certain(self, card: Card, slots: int, ignored: list[Move]) -> bool:
        key = frozenset(map(id, ignored))
        if key not in self.without:
            self.budget.spend()
            self.without[key] = FittingDeals.of(self.survey, self.budget, key)
        return bool(self.without[key].within(slots)[0] & card)

    def needed(self, card: Card, slots: int) -> list[Move]:
        """The claims and forced takes without which the card would not be certain."""
        if self.certain(card, slots, self.clues):
            return []
        spare: list[Move] = []
        for clue in reversed(self.clues):
            if self.certain(card, slots, [*spare, clue]):
                spare.append(clue)
        return [clue for clue in self.clues if all(clue is not other for other in spare)]

    def clue(self, move: Move) -> Message:
        cards = describe(move.cards, counted=move.verb is Verb.HAS)
        name = self.names.get(move.player or "")
        key = f"reason.{move.verb}" if name else "reason.someone-takes"
        return words(key, when=self.times[id(move)], name=name, cards=cards)

    def reason(self, card: Card, slots: int, name: str | None) -> Message:
        try:
            clues = self.needed(card, slots)
        except OutOfBudget:
            return words("reason.all-deals")
        if clues:
            stated = any(card in clue.cards for clue in clues if clue.verb is Verb.HAS)
            key = "reason.claimed" if stated else "reason.clues"
            return words(key, clues=[self.clue(clue) for clue in clues])
        plays = [move for move in self.survey.moves if move.verb is None or move.verb in PLAYS]
        whose = "hand" if name else "talon"
        for move in plays:
            if card in played_cards(move):
                return words(f"reason.played-{whose}", name=name, when=self.times[id(move)])
        for move in filter(is_vague, plays):
            if card & union(played_cards(move)):
                return words("reason.vague", when=self.times[id(move)])
        named = union(
            c for move in self.survey.moves for c in move.cards + move.covers if c and c.known
        )
        left = self.survey.start.ledger.open_cards & ~named
        alone = (
            not left & ~card & ~union(c for m in filter(is_vague, plays) for c in played_cards(m))
        )
        return words(f"reason.{'last' if alone else 'left'}-{whose}", name=name)
