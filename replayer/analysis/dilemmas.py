"""The choices of a stretch as their players faced them, each knowing only what he could.

Where a record leaves cards open, so is what a player knew. Then several whole deals that fit are
drawn, and each gives a *version* of the choice.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_
from random import Random
from typing import NamedTuple

from notation import Card, Record, Verb
from notation.cards import ANY, CARDS, each, union

from ..checking import Stretch
from ..checking.opening import Opening
from ..checking.referee import Frame
from ..checking.walks import walk_of
from ..deduction.budget import Budget
from ..play.knowledge import Knowledge
from ..results.dealer import Dealer
from ..rules import Action
from ..solver import cost
from .choices import Choice, choices_from

_DEALS = 40
MOST_OPEN = 2


@dataclass(frozen=True, eq=False)
class Version:
    """``actions`` has what each option of the dilemma is in this deal.

    Deals that look alike to the player share one version.
    """

    knows: Knowledge
    actions: dict[Action, Action]


@dataclass(frozen=True)
class Dilemma:
    """``choice`` is under the first deal. Elsewhere an open card is written as ``A*`` or ``*``.

    ``options`` are those that every version has, the obvious first.
    """

    choice: Choice
    played: Action
    options: tuple[Action, ...]
    hand: tuple[Card, ...]
    table: tuple[Card, ...]
    versions: list[Version]

    @property
    def too_open(self) -> bool:
        return len(self.options) < 2 or sum(not card.known for card in self.hand) > MOST_OPEN


class _Faced(NamedTuple):
    choice: Choice
    played: Action
    knows: Knowledge


def dilemmas(stretch: Stretch, rng: Random, budget: Budget) -> Iterator[Dilemma]:
    """Every move that had another beside it, in the order of play."""
    dealer = Dealer(stretch, budget)
    count = _DEALS if stretch.ledger.open_cards else 1
    found: dict[tuple[object, ...], list[_Faced]] = {}
    for _ in range(count):
        budget.spend()
        for faced in _faced(dealer.draw(rng)):
            found.setdefault((faced.choice.order, *faced.played[:2]), []).append(faced)
    for versions in found.values():
        free = [len(version.knows.options) > 1 for version in versions]
        # Whoever may have held nothing to add is not known to have passed.
        if all(free) if versions[0].played.verb is Verb.PASSES else any(free):
            yield _dilemma(versions)


def _faced(dealt: Record) -> Iterator[_Faced]:
    """Each choice of a record that names every card, with all that its player knew."""
    opening = Opening(dealt)
    frames, ledger = walk_of(opening).frames, opening.ledger(public=True)
    tags = replace(dealt, hands={}, talon=(), moves=[])
    for choice in choices_from(opening.position(), frames):
        table, hands = choice.position.table, choice.position.hands
        if not choice.played:
            return
        for own in _passes(choice, frames) if choice.played.verb is Verb.DONE else [choice]:
            assert own.played
            seat, options = own.played.seat, _options(own, own.played)
            if own.played in options:  # a foul is not among them
                knows = Knowledge(seat, hands[seat], options, table, ledger, tags, ())
                yield _Faced(own, own.played, knows)
        ledger = ledger.copy()
        table.copy().carry_out(choice.played, ledger)


def _passes(close: Choice, frames: list[Frame]) -> Iterator[Choice]:
    """When a bout closes, all who might have added have passed, whether or not it is written."""
    said: dict[int, int] = {}
    frame = close.frame - 1
    while (action := frames[frame].action) and action.verb is Verb.PASSES:
        said[action.seat] = frames[frame].at
        frame -= 1
    following = frames[close.frame - 1].at + 1
    for seat in close.position.table.adders:
        passes, at = Action(Verb.PASSES, seat), said.get(seat, following)
        yield close._replace(played=passes, at=at, written=seat in said)


def _options(choice: Choice, played: Action) -> tuple[Action, ...]:
    table, hand = choice.position.table, choice.position.hands[played.seat]
    moves = [move for move in table.moves(played.seat, hand) if move.verb is not Verb.DONE]
    if played.verb in (Verb.ADDS, Verb.PASSES):
        moves.append(Action(Verb.PASSES, played.seat))
    return tuple(sorted(moves, key=lambda move: cost(table, move, hand)))


def _dilemma(faced: list[_Faced]) -> Dilemma:
    hands = _names([one.knows.hand for one in faced])
    tables = _names([union(one.knows.table.cards) for one in faced])

    def named(action: Action, at: int) -> Action:
        cards = tuple(sorted(hands[at][card] for card in action.cards))
        return action._replace(cards=cards, targets=tuple(tables[at][c] for c in action.targets))

    played, versions = named(faced[0].played, 0), []
    alike: dict[tuple[object, ...], Version] = {}
    for at, (_, action, knows) in enumerate(faced):
        actions = {named(option, at): option for option in reversed(knows.options)}
        key = action, knows.hand, knows.table.key, knows.unseen, *knows.ledger.held
        versions.append(alike.setdefault(key, Version(knows, actions | {played: action})))
    options = tuple(
        option
        for option in dict.fromkeys(named(option, 0) for option in faced[0].knows.options)
        if all(option in version.actions for version in versions)
        and (option == played or ANY not in option.cards)
    )
    hand = tuple(sorted(hands[0].values(), key=lambda card: (not card.known, card)))
    table = tuple(tables[0][card] for card in faced[0].knows.table.cards)
    versions = versions if len(alike) > 1 else versions[:1]
    return Dilemma(faced[0].choice, played, options, hand, table, versions)


def _names(versions: list[int]) -> list[dict[Card, Card]]:
    """For each version of a set of cards, what can be said of each of them in all versions."""
    certain = reduce(and_, versions)

    def name(card: Card) -> Card:
        kinds = card, CARDS[card.rank, None], CARDS[None, card.suit]
        told = (kind for kind in kinds if all(cards & ~certain & kind for cards in versions))
        return card if card & certain else next(told, ANY)

    names = {card: name(card) for card in each(union(versions))}
    return [{card: names[card] for card in each(cards)} for cards in versions]
