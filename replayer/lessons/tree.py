"""A replay's tree of steps laid out in reading order, each step through every pair of eyes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..results.steps import Replay, Step


@dataclass(eq=False)
class Node:
    """``views`` holds the step with all hands open, as each seat knew it, and as an onlooker did.

    ``id`` is ``12`` in the main line, and ``12.1.3`` for the third step of the first variation
    that goes on from there.
    """

    index: int
    id: str
    views: tuple[Step, ...]
    parent: "Node | None"
    next: "Node | None" = None
    variations: list["Node"] = field(default_factory=list)

    @property
    def step(self) -> Step:
        return self.views[0]

    @property
    def depth(self) -> int:
        return self.id.count(".") // 2


def unfold(replay: Replay) -> list[Node]:
    """Every step, the deal first. A variation follows the move that it stands in for."""
    views = [replay, *map(replay.seen_by, (*replay.record.players, None))]
    nodes = [Node(0, "0", tuple(view.start for view in views), None)]

    def follow(lines: Sequence[Sequence[Step]], start: Node, prefix: str) -> Node | None:
        first, last = None, start
        for number, steps in enumerate(zip(*lines, strict=True), 1):
            node = Node(len(nodes), f"{prefix}{number}", steps, last)
            nodes.append(node)
            first = first or node
            if last is not start or not prefix:
                last.next = node
                branch(last)
            last = node
        branch(last)
        return first

    def branch(node: Node) -> None:
        alternatives = zip(*(step.variations for step in node.views), strict=True)
        for number, lines in enumerate(alternatives, 1):
            node.variations += filter(None, [follow(lines, node, f"{node.id}.{number}.")])

    follow([view.steps for view in views], nodes[0], "")
    return nodes
