"""A lesson's tree: the steps of the main line and its variations, in the order they are read."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..results.history import ONLOOKER
from ..results.steps import Replay, Step
from .views import is_anothers_pass, is_own, reveals, without_secrets


@dataclass(eq=False)
class Node:
    """A step, with its place in the lesson's tree and how it looks in each view.

    View 0 has all that the record tells, and the other views are from the ``seats``.
    ``id`` is ``12`` in the main line, and ``12.1.3`` for the third step of the first variation
    that goes on from there. An imagined step has none, and looks the same in every view.
    """

    index: int
    id: str
    step: Step
    parent: "Node | None"
    seats: tuple[int, ...] = ()
    next: "Node | None" = None
    variations: list["Node"] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.depth = self.id.count(".") // 2
        seen = self.step.sight_of if self.id else lambda _: self.step.sight
        self.sights = (self.step.sight, *map(seen, self.seats))
        self._shut_out = {
            view for view in range(1, len(self.sights)) if self.depth and self._is_secret(view)
        }

    def _is_secret(self, view: int) -> bool:
        """Whether a view may not go this far into a variation.

        It may try its own player's moves alone, and only until a step would show it something new.
        """
        parent = self.parent
        assert parent
        foreign = parent.depth < self.depth and not is_own(self.step, self.seats[view - 1])
        return view in parent._shut_out or foreign or reveals(parent.views[view], self.views[view])

    @property
    def hidden_from(self) -> list[int]:
        """The views that would learn from this step what the game itself had not shown them."""
        return [
            view
            for view, seat in enumerate(self.seats, 1)
            if view in self._shut_out or is_anothers_pass(self.step, seat)
        ]

    @property
    def before(self) -> Step:
        """The step that this one follows. The deal has none."""
        assert self.parent
        return self.parent.step

    @property
    def seat(self) -> int:
        """Whose step it is. The deal and a gap are nobody's."""
        assert self.step.player
        return self.step.state.settings.players.index(self.step.player)

    @property
    def is_last(self) -> bool:
        """Whether the record's main line ends here."""
        return bool(self.id) and not self.depth and not self.next

    @property
    def alternatives(self) -> list["Node"]:
        """This step, and the first of each variation in which its player moves otherwise."""
        others = self.parent.variations if self.parent and self.parent.next is self else []
        return [self, *(line for line in others if line.step.player == self.step.player)]

    @cached_property
    def views(self) -> tuple[Step, ...]:
        return self.step, *(
            self.step.seen_from(seat) if self.id else self.step for seat in self.seats
        )

    @cached_property
    def situation(self) -> Hashable:
        """A key that is equal for the same move from the same position, if it looks alike to all.

        A very long game is one that goes round in circles, and each round need not be worded anew.
        """
        step = self.step
        if not self.parent or not step.player or step.foul or self.is_last:
            return self
        table, cards = self.before.state, self.before.table
        position = step.stretch.offset, table.key, *table.sizes, table.talon, table.out, cards
        move = step.action, step.player, step.cards, step.beaten, step.table
        return position, move, self.parent.sights, self.sights


def line_from(node: Node | None) -> Iterator[Node]:
    """A step, and those after it in its own line."""
    while node:
        yield node
        node = node.next


def unfold(replay: Replay, *, one_view: bool) -> list[Node]:
    """Every step, the deal first. A variation follows the move that it stands in for.

    With ``one_view`` there is view 0 alone. A player's replay keeps no step hidden from him.
    """
    seats = () if one_view else (*range(len(replay.record.players)), ONLOOKER)
    start, *steps = replay.start, *replay.steps
    if replay.narrowed:
        start, *steps = without_secrets([start, *steps], replay.seat)
    nodes = [Node(0, "0", start, None, seats)]

    def follow(line: Sequence[Step], start: Node, prefix: str) -> Node:
        """Hang a line on ``start``, and return its last step. Only a variation has a prefix."""
        last = start
        for number, step in enumerate(line, 1):
            node = Node(len(nodes), f"{prefix}{number}", step, last, seats)
            nodes.append(node)
            if prefix and last is start:
                start.variations.append(node)
            else:
                last.next = node
                branch(last)
            last = node
        return last

    def branch(node: Node) -> None:
        for number, line in enumerate(node.step.variations, 1):
            branch(follow(line, node, f"{node.id}.{number}."))

    branch(follow(steps, nodes[0], ""))
    return nodes
