"""The deal as a constraint problem: does some deal fit the facts, and where may each card be?"""

from collections.abc import Hashable, Iterable
from functools import cached_property
from random import Random
from typing import Self

from ..rules.matching import bits, match
from .budget import Budget
from .ledger import Fact, Ledger

# The set of slots that each card may have. In a deal each has just one.
Domains = dict[int, int]
# All that the facts say of a card: its slots, and whether it counts towards each bound.
Likeness = tuple[int, ...]
_SWAPS_A_CARD = 50


class Constraints:
    """Cards to be put in as many slots, one in each, so that the facts hold.

    A card's *domain* is the set of slots that it may have, and most facts only narrow domains.
    Those are solved by bipartite matching. A fact that asks for at least so many cards is a
    *bound*, and the search branches only on a bound that the matching leaves unmet.
    """

    def __init__(self, cards: int, slots: int, facts: Iterable[Fact]) -> None:
        self.cards, self.slots, self.facts = cards, slots, list(facts)
        self.bounds = [fact for fact in self.facts if fact.least]

    @classmethod
    def of(cls, ledger: Ledger, facts: Iterable[Fact] | None = None) -> Self:
        """Those on a ledger's open cards, under its own facts unless others are given."""
        return cls(ledger.open_cards, ledger.open_slots, ledger.facts if facts is None else facts)

    @cached_property
    def domains(self) -> Domains:
        domains = dict.fromkeys(bits(self.cards), self.slots)
        for cards, slots, least in self.facts:
            if not least:
                for card in bits(cards):
                    domains[card] &= slots
        return domains

    def solve(self, budget: Budget, domains: Domains | None = None) -> Domains | None:
        """A deal that fits, as each card's slot."""
        stack = [self.domains if domains is None else domains]
        while stack:
            domains = stack.pop()
            chosen = match(list(domains.values()))
            if chosen is None:
                continue
            deal = dict(zip(domains, chosen, strict=True))
            if not (unmet := self.unmet(deal)):
                return deal
            budget.spend(len(domains))
            bound = min(unmet, key=lambda bound: _met(bound, domains) - bound.least)
            if _room(bound, domains) >= bound.least:
                stack += self.split(bound, domains)
        return None

    def stirred(self, rng: Random) -> Domains:
        """A deal that fits, mixed by swapping cards: nearly even, where counting takes too long."""
        deal, domains = self.solve(Budget()), self.domains
        assert deal is not None
        cards = list(deal)
        for _ in range(_SWAPS_A_CARD * len(cards)):
            one, other = rng.choices(cards, k=2)
            if domains[one] & deal[other] and domains[other] & deal[one]:
                swapped = deal | {one: deal[other], other: deal[one]}
                deal = deal if self.unmet(swapped) else swapped
        return deal

    def unmet(self, deal: Domains) -> list[Fact]:
        return [bound for bound in self.bounds if _met(bound, deal) < bound.least]

    def split(self, bound: Fact, domains: Domains) -> list[Domains]:
        """Either one more card counts towards the bound, or no card that is like it does."""
        inside = bound.slots
        undecided = [c for c in bits(bound.cards) if domains[c] & inside and domains[c] & ~inside]
        card = undecided[0]
        likeness = self.likeness(card, domains)
        alike = [other for other in undecided if self.likeness(other, domains) == likeness]
        return [
            domains | {other: domains[other] & ~inside for other in alike},
            domains | {card: domains[card] & inside},
        ]

    def likeness(self, card: int, domains: Domains) -> Likeness:
        return domains[card], *(bool(card & bound.cards) for bound in self.bounds)

    def kinds(self) -> dict[Likeness, int]:
        """The cards, in sets that no fact tells apart."""
        rows = [(self.cards, self.slots)] if self.cards else []
        for cards, slots, least in self.facts:
            if not least:
                rows = [(some & ~cards, allowed) for some, allowed in rows if some & ~cards] + [
                    (some & cards, allowed & slots) for some, allowed in rows if some & cards
                ]
        kinds: dict[Likeness, int] = {}
        for cards, slots in rows:
            parts = partition(cards, (b.cards for b in self.bounds)) if self.bounds else [cards]
            for some in parts:
                likeness = slots, *[bool(some & bound.cards) for bound in self.bounds]
                kinds[likeness] = kinds.get(likeness, 0) | some
        return kinds

    def shape(self, kinds: dict[Likeness, int]) -> Hashable:
        """A key that is equal for problems that differ only in the names of their cards."""
        sizes = frozenset((likeness, cards.bit_count()) for likeness, cards in kinds.items())
        return sizes, tuple(bound[1:] for bound in self.bounds)

    def roughly_possible(self) -> Domains:
        """As ``possible`` without the lower bounds: always quick, and never too narrow."""
        plain = [fact for fact in self.facts if not fact.least]
        return Constraints(self.cards, self.slots, plain).possible(Budget())

    def possible(self, budget: Budget) -> Domains:
        """For each card, the slots that it has in at least one deal. Some deal must fit."""
        deal = self.solve(budget)
        assert deal is not None
        relaxed = _swappable(self.domains, deal)
        if not self.bounds:
            return relaxed
        shown: dict[Likeness, int] = {}
        kinds = {card: self.likeness(card, self.domains) for card in relaxed}
        groups = partition(self.slots, [*self.domains.values(), *(b.slots for b in self.bounds)])
        for card, kind in kinds.items():
            for group in groups:
                if group & relaxed[card] & ~shown.get(kind, 0):
                    found = self.solve(budget, relaxed | {card: group & relaxed[card]}) or {}
                    for other, slot in found.items():
                        allowed = next(group for group in groups if group & slot)
                        shown[kinds[other]] = shown.get(kinds[other], 0) | allowed
        return {card: shown[kind] for card, kind in kinds.items()}


def partition(whole: int, sets: Iterable[int]) -> list[int]:
    """The whole, cut into the parts that none of the sets tells apart, lowest first."""
    parts = [whole] if whole else []
    for cut in set(sets):
        parts = [piece for part in parts for piece in (part & cut, part & ~cut) if piece]
    return sorted(parts, key=lambda part: part & -part)


def _met(bound: Fact, slots: Domains) -> int:
    return sum(bool(slots[card] & bound.slots) for card in bits(bound.cards))


def _room(bound: Fact, domains: Domains) -> int:
    """The most cards that could count, leaving the slots that other cards must have."""
    others = sum(not slots & ~bound.slots for c, slots in domains.items() if not c & bound.cards)
    return min(_met(bound, domains), bound.slots.bit_count() - others)


def _swappable(domains: Domains, deal: Domains) -> Domains:
    """Each card's slots in all perfect matchings, given one of them.

    A card can have another's slot if the two lie on an alternating cycle, that is, in one strongly
    connected component.
    """
    reach = {deal[card]: slots for card, slots in domains.items()}
    for via in reach:
        onward = reach[via]
        for slot, slots in reach.items():
            if slots & via:
                reach[slot] = slots | onward
    rings: dict[int, int] = {}
    for slot, slots in reach.items():
        rings[slots] = rings.get(slots, 0) | slot
    return {card: slots & rings[reach[deal[card]]] for card, slots in domains.items()}
