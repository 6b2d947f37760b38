"""Drawing one whole deal from those that fit a record."""

from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate, pairwise
from random import Random
from typing import TypeVar

from notation import Card, Diagnostic, Move, Record, RecordError, Verb
from notation.cards import ANY, each

from ..checking import CheckedGame, Stretch
from ..checking.opening import Opening
from ..checking.walks import walk_of
from ..deduction.budget import Budget, OutOfBudget
from ..rules import Action
from ..rules.matching import bits
from ..wording import words
from .deals import reconstruct
from .fitting_deals import FittingDeals, families

T = TypeVar("T")


class Dealer:
    """Draws deals that fit the main line of a stretch, each as likely as another."""

    def __init__(self, stretch: Stretch, budget: Budget) -> None:
        if stretch.record.trump is ANY:
            raise cannot_deal(stretch.record, "missing-tag.trump")
        self.stretch = stretch
        found = families(stretch.readings(budget), stretch.lookalikes)
        self.families = [(family, family.count(budget)) for family in found]

    def draw(self, rng: Random) -> Record:
        """The record with one deal in its tags, and its half-remembered plays named."""
        stretch, opening = self.stretch, self.stretch.opening
        family, ways = _choose(rng, self.families, [f.weight * n.total for f, n in self.families])
        reading = _choose(rng, family.readings, [one.weight for one in family.readings])
        kinds = reading.constraints.kinds()
        # The deal is drawn for the family's first reading; each card then gives way to its like.
        like: dict[int, Card] = {}
        for kind, cards in family.constraints.kinds().items():
            like |= zip(each(cards), each(kinds[kind]), strict=True)
        swap: dict[int, Card] = {}
        for group in stretch.lookalikes.groups:
            lookalikes = list(each(group))
            swap |= zip(lookalikes, rng.sample(lookalikes, len(lookalikes)), strict=True)
        for lead, cover in stretch.lookalikes.pairs(reading.fills):
            swap[lead], swap[cover] = sorted((swap[lead], swap[cover]))
        at = {1 << slot: card for slot, card in enumerate(stretch.ledger.pinned) if card}
        at |= {slot: swap.get(like[card], like[card]) for card, slot in ways.sample(rng).items()}
        hands = [tuple(sorted(at[slot] for slot in bits(p))) for p in opening.hand_slots]
        moves = stretch.moves[:] if reading.fills else stretch.record.moves
        for index, fill in reading.fills.items():
            moves[index] = _named(moves[index], [swap.get(card, card) for card in fill])
        return replace(
            stretch.record,
            hands=dict(zip(stretch.record.players, hands, strict=True)),
            talon=tuple(at[slot] for slot in bits(opening.talon_slots)),
            moves=moves,
        )


def _choose(rng: Random, choices: list[T], weights: list[int]) -> T:
    """As ``rng.choices``, but exact for weights that no float can hold."""
    ends = list(accumulate(weights))
    return choices[bisect_right(ends, rng.randrange(ends[-1]))]


def _named(move: Move, cards: list[Card]) -> Move:
    if not move.covers:
        return replace(move, cards=tuple(cards))
    rows = list(zip(move.cards, move.covers, cards, strict=True))
    return replace(
        move,
        cards=tuple(under if cover else card for under, cover, card in rows),
        covers=tuple(cover and card for _, cover, card in rows),
    )


def whole_deal(game: CheckedGame, seed: int | None) -> tuple[Record, list[Action]]:
    """A deal that fits the last stretch, in tags with no moves, and that stretch's actions.

    With no seed, only one deal may fit.
    """
    stretch = game.last
    if seed is None and not _is_settled(stretch):
        raise cannot_deal(game.record, "missing-tag.deal")
    try:
        return played_out(Dealer(stretch, Budget()).draw(Random(seed)))
    except OutOfBudget:
        raise cannot_deal(game.record, "limit.pick") from None


def cannot_deal(record: Record, key: str) -> RecordError:
    return RecordError((Diagnostic(record.place_of("Game"), words(key)),))


def _is_settled(stretch: Stretch) -> bool:
    if not stretch.ledger.open_cards:
        return True
    deals, *_ = reconstruct(stretch, FittingDeals.of(stretch, Budget()))
    return deals == 1


def played_out(record: Record) -> tuple[Record, list[Action]]:
    """A valid record that names every card, as its tags alone and the actions of its main line."""
    opening = Opening(record)
    frames = walk_of(opening).frames
    table = frames[-1].table
    made = ((before, frame.action) for before, frame in pairwise(frames))
    actions = [action for before, action in made if action and not before.table.due]
    if table.hopeless and table.open and not table.conceded and opening.rules.last_lead_answered:
        actions.append(Action(Verb.TAKES, table.mover))
    tags = replace(
        record, moves=[], fool=None, also_fools=(), tie=False, epaulettes=0, conclusion=()
    )
    if record.moves and opening.left_of_dealer is None:
        tags.first = record.players[opening.first]
    return tags, actions
