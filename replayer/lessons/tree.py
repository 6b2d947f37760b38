"""A replay's tree of steps laid out in reading order, each step through every pair of eyes."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, takewhile

from notation import Verb
from notation.cards import union

from ..results.history import ONLOOKER
from ..results.steps import Replay, Step


@dataclass(eq=False)
class Node:
    """A step, with its place in the lesson's tree and how it looks in each view.

    A *view* is a pair of eyes. View 0 is the ``step`` itself, and the rest are from the ``seats``.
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
        foreign = parent.depth < self.depth and not _is_own(self.step, self.seats[view - 1])
        return view in parent._shut_out or foreign or _tells(parent.views[view], self.views[view])

    @property
    def hidden_from(self) -> list[int]:
        """The views that would learn from this step what the game itself had not shown them."""
        return [
            view
            for view, seat in enumerate(self.seats, 1)
            if view in self._shut_out or _is_anothers_pass(self.step, seat)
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


def unfold(replay: Replay, *, one_view: bool) -> list[Node]:
    """Every step, the deal first. A variation follows the move that it stands in for.

    With ``one_view`` there is view 0 alone. A player's replay keeps no step hidden from him.
    """
    seats = () if one_view else (*range(len(replay.record.players)), ONLOOKER)
    start, *steps = replay.start, *replay.steps
    if replay.narrowed:
        start, *steps = _without_secrets([start, *steps], replay.seat)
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


def with_whole_moves(replay: Replay) -> Replay:
    """A replay in which a lead or a defence is one step, even if it is written card by card.

    Annotation joins those that it has something to say of. If the others stayed in parts, a view
    could tell from the steps which moves of another player were mistakes.
    """
    steps: list[Step] = []
    for step in replay.steps:
        if steps and _completes(steps[-1], step):
            first = steps.pop()
            whole = replace(step, action=first.action, mark=first.mark, question=first.question)
            cards, beaten = first.cards + step.cards, first.beaten + step.beaten
            steps.append(replace(whole, cards=cards, beaten=beaten, move=first.move, at=first.at))
        else:
            steps.append(step)
    return replace(replay, steps=tuple(steps))


def _completes(first: Step, step: Step) -> bool:
    """Whether a step only adds cards to the move before it, with nothing said between them."""
    verbs = (Verb.LEADS, Verb.TRANSFERS) if step.action is Verb.ADDS else (Verb.BEATS,)
    same = step.action in (Verb.ADDS, Verb.BEATS) and first.action in verbs
    said = first.comment, first.claims, first.variations, first.foul
    return (
        same
        and first.player == step.player
        and not any((*said, step.mark, step.question, step.foul))
    )


def _without_secrets(line: Sequence[Step], seat: int) -> list[Step]:
    """A line with nothing that comes of another player's hand.

    Of his moves, that is the marks, the questions and the variations, and his passes altogether.
    """
    kept: list[Step] = []
    for step in line:
        own = (other for other in step.variations if _is_own(other[0], seat))
        untold = (_until_it_tells(step, other) for other in own)
        variations = tuple(tuple(_without_secrets(other, seat)) for other in untold if other)
        if _is_anothers_pass(step, seat):
            kept[-1] = replace(kept[-1], variations=kept[-1].variations + variations)
        elif _is_own(step, seat):
            kept.append(replace(step, variations=variations))
        else:
            kept.append(replace(step, variations=variations, mark="", question=()))
    return kept


def _is_own(step: Step, seat: int) -> bool:
    return seat != ONLOOKER and step.player == step.state.name(seat)


def _is_anothers_pass(step: Step, seat: int) -> bool:
    """A record has little reason to write a pass, unless the player had something to add."""
    return step.action is Verb.PASSES and not _is_own(step, seat)


def _until_it_tells(before: Step, variation: Sequence[Step]) -> list[Step]:
    pairs = takewhile(lambda pair: not _tells(*pair), pairwise([before, *variation]))
    return [step for _, step in pairs]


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
