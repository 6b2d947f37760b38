"""Counting the deals that fit, finding each card's share of them, and drawing one evenly.

This is dynamic programming: slots are filled one at a time, by player and then by time. Cards that
no later slot tells apart are of one *kind*, and only the number left of each kind matters.

A *state* is one integer. If n cards of a kind are left, the lowest n bits of that kind's mask are
set. Above the 52 bits for cards, each lower bound has a bit for every card that it still wants.
"""

from dataclasses import dataclass
from itertools import accumulate
from math import factorial
from random import Random

from ..rules.matching import bits
from .budget import Budget
from .constraints import Constraints, Domains, partition

_CARD_BITS = 52
_DEAD = -1


@dataclass
class _Filling:
    """Filling one slot: the kinds that may go there, each with the bounds that it serves."""

    slot: int
    kinds: list[tuple[int, list[int]]]
    spent: int
    merged: list[tuple[int, list[int]]]

    def after(self, state: int, kind: int, counters: list[int]) -> int:
        state ^= 1 << (state & kind).bit_length() - 1
        for counter in counters:
            if state & counter:
                state ^= 1 << (state & counter).bit_length() - 1
        if state & self.spent:
            return _DEAD
        for cards, lowest in self.merged:
            state = state & ~cards | lowest[(state & cards).bit_count()]
        return state


def _lowest(cards: int) -> list[int]:
    """For each n, the lowest n of these cards."""
    return list(accumulate(bits(cards), initial=0))


class DealCount:
    """The count for one set of constraints: ``total`` ways to give every card a slot of its own."""

    def __init__(self, constraints: Constraints, owners: list[int], budget: Budget) -> None:
        self.budget = budget
        self.cards = sum(constraints.domains)
        order = [slot for owner in owners for slot in bits(owner & constraints.slots)]
        order += bits(constraints.slots & ~sum(order))
        self.start, self.stages = self.plan(constraints, order)
        # For each stage and state: the moves that can be finished, as (kind, next state).
        self.moves: list[dict[int, list[tuple[int, int]]]] = []
        states = {self.start}
        for stage in self.stages:
            moves = {}
            for state in states:
                budget.spend(2)
                moves[state] = [
                    (kind, following)
                    for kind, counters in stage.kinds
                    if state & kind and (following := stage.after(state, kind, counters)) != _DEAD
                ]
            self.moves.append(moves)
            states = {following for options in moves.values() for _, following in options}
        self.ways = [dict.fromkeys(states, 1)]
        for moves in reversed(self.moves):
            later, ways = self.ways[-1], {}
            for state, options in moves.items():
                options[:] = [option for option in options if later[option[1]]]
                ways[state] = sum((state & kind).bit_count() * later[to] for kind, to in options)
            self.ways.append(ways)
        self.ways.reverse()
        self.total = self.ways[0][self.start]

    def plan(self, constraints: Constraints, order: list[int]) -> tuple[int, list[_Filling]]:
        bounds, shift = [], _CARD_BITS
        for cards, slots, least in constraints.bounds:
            bounds.append((cards, slots, (1 << least) - 1 << shift))
            shift += least
        allowed = [sum(c for c, slots in constraints.domains.items() if slots & p) for p in order]
        stages: list[_Filling] = []
        ahead = wanted = 0
        later = [self.cards]
        for slot, cards in zip(reversed(order), reversed(allowed), strict=True):
            served = [bound for bound in bounds if bound[1] & slot]
            cuts = [cards, *(bound[0] for bound in served)]
            kinds = [piece for kind in later for piece in partition(kind, cuts)]
            choices = [
                (kind, [counter for fitting, _, counter in served if fitting & kind])
                for kind in kinds
                if kind & cards
            ]
            ended = sum(counter for _, slots, counter in bounds if not slots & ahead)
            merged = [(kind, _lowest(kind)) for kind in later if kind not in kinds]
            stages.append(_Filling(slot, choices, self.cards & ~wanted | ended, merged))
            ahead, wanted, later = ahead | slot, wanted | cards, kinds
        return self.cards | sum(counter for *_, counter in bounds), stages[::-1]

    def shares(self, groups: list[int]) -> list[dict[int, int]]:
        """For each set of slots, in how many of the ways each card is there."""
        cards = list(bits(self.cards))
        # One long integer holds a field for each card: the paths on which it is still unplaced.
        width = factorial(len(cards)).bit_length() + 1
        field = {card: (1 << width) - 1 << n * width for n, card in enumerate(cards)}
        paths = {self.start: sum(1 << n * width for n in range(len(cards)))}
        sums = [0] * len(groups)
        left = sum(groups) & sum(stage.slot for stage in self.stages)
        for stage, moves, later in zip(self.stages, self.moves, self.ways[1:], strict=True):
            if not left:
                break
            left &= ~stage.slot
            fields = {kind: sum(field[card] for card in bits(kind)) for kind, _ in stage.kinds}
            onward: dict[int, int] = {}
            here = 0
            for state, unplaced in paths.items():
                self.budget.spend(2)
                for kind, following in moves[state]:
                    placed = unplaced & fields[kind]
                    here += placed * later[following]
                    still = unplaced * (state & kind).bit_count() - placed
                    onward[following] = onward.get(following, 0) + still
            paths = onward
            sums = [old + here * bool(g & stage.slot) for old, g in zip(sums, groups, strict=True)]
        return [{c: (total & field[c]) >> n * width for n, c in enumerate(cards)} for total in sums]

    def sample(self, rng: Random) -> Domains:
        """One of the ways, each as likely as another."""
        state, left, deal = self.start, self.cards, {}
        for n, stage in enumerate(self.stages):
            ticket = rng.randrange(self.ways[n][state])
            for kind, following in self.moves[n][state]:
                ticket -= (state & kind).bit_count() * self.ways[n + 1][following]
                if ticket < 0:
                    break
            card = rng.choice(list(bits(left & kind)))
            state, left, deal[card] = following, left ^ card, stage.slot
        return deal
