"""Imagined steps: play that the record does not have, such as the refutation of a wrong answer.

All their cards are face up. Lines that run together share their steps.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from notation import Card, Verb
from notation.cards import DECKS, each, union

from ..analysis.refutations import joined
from ..deduction.budget import OutOfBudget
from ..deduction.sight import Sight
from ..results.steps import Step
from ..rules import Action, Position
from .picks import CARDLESS
from .tree import Node

_MOST_STEPS = 1500


class Imagined:
    """A lesson's imagined steps. Their numbers go on from those of its ``written`` ones.

    Raises ``OutOfBudget`` when there come to be too many.
    """

    def __init__(self, written: int) -> None:
        self.written = written
        self.nodes: list[Node] = []
        self._endings: dict[Hashable, Node] = {}

    def line(
        self, parent: Node, position: Position, own: Sequence[Action], then: Sequence[Action]
    ) -> Node:
        """Play an option's ``own`` actions, and ``then`` to the end. Returns the first step."""
        move, *moves = [*joined(own), *joined(then)]
        first, last, position = self.play(parent, position, move)
        fresh: dict[Hashable, Node] = {}
        while moves := moves or list(_giving_up(position)):
            key = position.key, position.talon, *moves
            if key in self._endings:
                last.next = self._endings[key]
                break
            following, end, position = self.play(last, position, moves.pop(0))
            last.next = fresh[key] = following
            last = end
        self._endings |= fresh
        return first

    def play(self, parent: Node, position: Position, move: Action) -> tuple[Node, Node, Position]:
        """The step of a move, the last of those that follow by themselves, and the position."""
        after = position.laid(move)
        first = last = self._add(parent, position, move, after)
        while after.table.due:
            position, after = after, after.after_due()
            last.next = self._add(last, position, position.table.due[0], after)
            last = last.next
        return first, last, after

    def _add(self, parent: Node, before: Position, move: Action, after: Position) -> Node:
        if len(self.nodes) == _MOST_STEPS:
            raise OutOfBudget
        step = _step(parent.step, before, move, after)
        self.nodes.append(Node(self.written + len(self.nodes), "", step, parent, parent.seats))
        return self.nodes[-1]


def _giving_up(position: Position) -> Iterator[Action]:
    """The take that ends a lost defence, which the solver's line leaves out."""
    if position.table.hopeless and not position.table.over:
        yield next(move for move in position.moves() if move.verb in CARDLESS)


def _step(last: Step, before: Position, move: Action, after: Position) -> Step:
    table, lying, held = after.table, before.table.cards, union(after.hands)
    cards = move.cards
    if move.verb is Verb.DRAWS:
        cards = before.talon[: len(cards)]
    elif move.verb in CARDLESS:
        cards = tuple(card for card in lying if card not in table.cards) or lying
    under: dict[Card | None, Card] = {cover: card for card, cover in table.pairs}
    covers = cards if move.verb is Verb.BEATS else ()
    discard = DECKS[table.settings.deck] & ~held & ~union((*table.cards, *after.talon))
    return replace(
        last,
        player=table.name(move.seat),
        action=move.verb,
        cards=cards,
        beaten=tuple(under.get(cover, lying[-1]) for cover in covers),
        hands={table.name(seat): tuple(each(hand)) for seat, hand in enumerate(after.hands)},
        talon=table.talon,
        table=table.cards,
        mark="",
        comment=(),
        question=(),
        claims=(),
        variations=(),
        foul=None,
        state=table,
        sight=Sight(after.hands, (0,) * len(after.hands), held, discard, union(after.talon), 0),
    )
