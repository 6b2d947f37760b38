"""Options: the things that a player may do when it is his move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Self

from notation import Card, Verb
from notation.cards import each, union

from ..rules import Action, Position, Table
from ..rules.matching import match
from ..solver import cost, pass_as_close


@dataclass(frozen=True)
class Option:
    """One thing to do: a lead, a transfer, a card to add, a pass, a take, or a whole defence.

    A defence has an action for each cover. Which cover lies on which card changes nothing, so
    options are equal if their last ``verb`` and their ``cards`` are. A take has ``cards`` if
    some covers were laid before it.
    """

    verb: Verb
    cards: tuple[Card, ...]
    actions: tuple[Action, ...] = field(compare=False)

    @classmethod
    def of(cls, *actions: Action) -> Self:
        cards = sorted(card for action in actions for card in action.cards)
        return cls(actions[-1].verb, tuple(cards), actions)

    @property
    def targets(self) -> tuple[Card, ...]:
        """The cards that it beats."""
        return tuple(card for action in self.actions for card in action.targets)

    @property
    def spent(self) -> int:
        """The cards that leave the hand. One that is only shown stays there."""
        return 0 if self.verb is Verb.SHOWS else union(self.cards)

    def made_in(self, position: Position) -> Position:
        """The ending as it is after this option."""
        for action in self.actions:
            position = position.after(pass_as_close(position.table, action))
        return position

    def after(self, covers: Sequence[Action], table: Table) -> tuple[Action, ...] | None:
        """What is left of it once these covers are laid; None if it does not begin with them."""
        if not covers:
            return self.actions
        laid = Option.of(*covers)
        if self.verb is Verb.TAKES:
            return self.actions[-1:] if self.cards == laid.cards else None
        if self.verb is not Verb.BEATS or union(laid.cards) & ~union(self.cards):
            return None
        targets = [card for card in table.open if card not in laid.targets]
        return _covers(table, covers[0].seat, union(self.cards) & ~union(laid.cards), targets)


def single_moves(table: Table, seat: int, hand: int) -> list[Action]:
    """A seat's legal moves, a cover at a time and the obvious first. Adding nothing is a pass."""
    moves = [move for move in table.moves(seat, hand) if move.verb is not Verb.DONE]
    if Verb.ADDS in table.verbs(seat):
        moves.append(Action(Verb.PASSES, seat))
    return sorted(moves, key=lambda move: cost(table, move, hand))


def options(table: Table, seat: int, hand: int) -> list[Option]:
    """A seat's options, the obvious first. Covers that leave a card unbeaten are not one."""
    moves = single_moves(table, seat, hand)
    found = [Option.of(move) for move in moves if move.verb is not Verb.BEATS]
    found += _defences(table, seat, union(m.cards[0] for m in moves if m.verb is Verb.BEATS))
    return sorted(
        found,
        key=lambda option: sorted((cost(table, a, hand) for a in option.actions), reverse=True),
    )


def _defences(table: Table, seat: int, cards: int) -> Iterator[Option]:
    for some in combinations(each(cards), len(table.open)):
        if covers := _covers(table, seat, union(some), table.open):
            yield Option.of(*covers)


def _covers(
    table: Table, seat: int, cards: int, targets: Sequence[Card]
) -> tuple[Action, ...] | None:
    """One of these cards laid on each target, if that can be done."""
    laid = match([cards & table.settings.covers[target] for target in targets])
    if laid is None:
        return None
    named: dict[int, Card] = {card: card for card in each(cards)}
    pairs = zip(targets, laid, strict=True)
    return tuple(Action(Verb.BEATS, seat, (named[cover],), (target,)) for target, cover in pairs)
