"""A replay's tree of steps laid out in reading order, each step through every pair of eyes."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from notation import Verb
from notation.cards import union

from ..results.history import ONLOOKER
from ..results.steps import Replay, Step


@dataclass(eq=False)
class Node:
    """A step in each *view*: view 0 is the ``step`` itself, and the rest are from the ``seats``.

    ``id`` is ``12`` in the main line, and ``12.1.3`` for the third step of the first variation
    that goes on from there; a step that is not in the record has none. A step of a variation is
    ``hidden_from`` the views that would learn from it what the game itself had not shown them.
    """

    index: int
    id: str
    step: Step
    parent: "Node | None"
    seats: tuple[int, ...] = ()
    hidden_from: tuple[int, ...] = ()
    next: "Node | None" = None
    variations: list["Node"] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.depth = self.id.count(".") // 2
        self.sights = (self.step.sight, *map(self.step.sight_of, self.seats))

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

    @cached_property
    def views(self) -> tuple[Step, ...]:
        return self.step, *map(self.step.seen_from, self.seats)

    @cached_property
    def situation(self) -> Hashable:
        """Equal for steps that are the same move from the same position, and look alike to all.

        A very long game is one that goes round in circles, and each round need not be worded anew.
        """
        step = self.step
        if not self.parent or not step.player or step.foul:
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


def unfold(replay: Replay, *, narrowed: bool) -> list[Node]:
    """Every step, the deal first. A variation follows the move that it stands in for.

    If it is ``narrowed``, there is view 0 alone. A player's replay keeps no step hidden from him.
    """
    seats = () if narrowed else (*range(len(replay.record.players)), ONLOOKER)
    nodes = [Node(0, "0", replay.start, None, seats)]

    def follow(line: Sequence[Step], start: Node, prefix: str) -> Node | None:
        """Hang a line on ``start``, and return its first step. Only a variation has a prefix."""
        first, last = None, start
        for number, step in enumerate(line, 1):
            if prefix and replay.narrowed and _tells(last.step, step):
                break
            node = Node(len(nodes), f"{prefix}{number}", step, last, seats)
            node.hidden_from = _hidden_from(last, node) if prefix else ()
            nodes.append(node)
            first = first or node
            if last is not start or not prefix:
                last.next = node
                branch(last)
            last = node
        if first or not prefix:
            branch(last)
        return first

    def branch(node: Node) -> None:
        for number, line in enumerate(node.step.variations, 1):
            if first := follow(line, node, f"{node.id}.{number}."):
                node.variations.append(first)

    follow(replay.steps, nodes[0], "")
    return nodes


def _hidden_from(parent: Node, node: Node) -> tuple[int, ...]:
    return tuple(
        view
        for view in range(1, len(node.views))
        if view in parent.hidden_from or _tells(parent.views[view], node.views[view])
    )


def _tells(before: Step, step: Step) -> bool:
    """Whether a step shows a view something new of the hands or the talon."""
    was, now = before.sight, step.sight
    lying = union(card for card in before.table if card.known)
    shown = union(now.held) | union(card for card in step.table if card.known)
    if shown & ~(union(was.held) | lying | was.talon):
        return True
    if step.action is Verb.DRAWS:
        return False
    # A half-known card, or a take that was forced, tells what kind of cards a hand holds.
    vague = [card for card in step.table if not card.known and card not in before.table]
    held = before.hands[step.player] if step.player else ()
    narrower = (old & ~new for old, new in zip(was.candidates, now.candidates, strict=True) if new)
    return any(card not in held for card in vague) or any(narrower)
