"""A puzzle: an ending in which the reader has to find every move, against the best defence.

Its record gives one winning line. The others, and the refutation of each wrong move, are steps
that the solver imagines. A position that is reached in several ways is imagined only once.
"""

from collections import deque
from dataclasses import replace

from notation import Card, Verb
from notation.cards import each, union
from notation.vocabulary import PRAISE

from ..deduction.budget import Budget, OutOfBudget
from ..results.steps import Replay, Step
from ..rules import Action, Position
from ..solver import Solver
from .picks import CARDLESS, Pick, whole_moves
from .tree import Node, line_from, unfold
from .worth import Worth, ending_at, proved

_MOST_STEPS = 1500


class Puzzle:
    """Raises ``OutOfBudget`` if there is too much to solve or to imagine.

    ``worths`` and ``lines`` are by the step that the reader is asked for, and then by his pick.
    """

    def __init__(self, written: list[Node]) -> None:
        self.written, start = written, written[0]
        self.seat = start.step.state.mover
        self.solver = Solver(start.step.state.settings, Budget())
        self.imagined: list[Node] = []
        self.worths: dict[Node, dict[Pick, Worth]] = {}
        self.lines: dict[Node, dict[Pick, Node]] = {}
        self._found: dict[tuple[object, ...], Node] = {}
        self._unfinished: deque[tuple[Node, Position, bool]] = deque()
        name = start.step.state.name(self.seat)
        for node in line_from(start):
            if node.parent and node.step.player == name:
                self._ask(node)
        while self._unfinished:
            self._go_on(*self._unfinished.popleft())

    @classmethod
    def of(cls, replay: Replay) -> "Puzzle | None":
        """A record is one if it is an ending with a question, a ``!`` and play to the end."""
        if replay.narrowed or not (replay.finished and replay.steps and ending_at(replay.start)):
            return None
        if not replay.steps[0].question or replay.steps[0].mark not in PRAISE:
            return None
        try:
            puzzle = cls(unfold(replay, one_view=True))
        except OutOfBudget:
            return None
        return puzzle if puzzle._holds() else None

    def _holds(self) -> bool:
        """Whether the first move matters, the record's are right, and right ones reach an end."""
        first = self.worths.get(self.written[1], {}).values()
        if not any(worth.worse for worth in first):
            return False
        for node in line_from(self.written[1]):
            pick = Pick.of(node.step.action or Verb.DONE, node.step.cards)
            if (worth := self.worths.get(node, {}).get(pick)) and worth.worse:
                return False
        # In road a tie is play without end.
        return not self.written[0].step.state.rules.pile or any(w.chance == 1 for w in first)

    def _ask(self, node: Node) -> None:
        assert node.parent
        if node in self.worths or not (ending := ending_at(node.before)):
            return
        moves = whole_moves(ending.table, self.seat, ending.hands[self.seat])
        if [pick.verb for pick in moves] == [Verb.DONE]:
            return
        worths = self.worths[node] = proved(self.solver, ending, self.seat)
        self.lines[node] = {
            pick: self._imagine(node.parent, ending, move, winning=not worths[pick].worse)
            for pick, move in moves.items()
        }

    def _go_on(self, node: Node, ending: Position, winning: bool) -> None:
        """Give an imagined step the best move after it. On a winning line the reader is asked."""
        move = self._best(ending)
        following = self._imagine(node, ending, move, winning=winning)
        if winning or node not in line_from(following):
            node.next = following
        if winning and move.seat == self.seat:
            self._ask(following)

    def _best(self, ending: Position) -> Action:
        """The solver covers card by card, and a reader all at once."""
        move = self.solver.best(ending, set())
        while move.verb is Verb.BEATS and not ending.table.rules.pile:
            after = ending.after(move)
            if not after.table.open:
                break
            more = self.solver.best(after, set())
            if more.verb is not Verb.BEATS:
                return more
            move = Action(Verb.BEATS, move.seat, move.cards + more.cards)
        return move

    def _imagine(self, parent: Node, ending: Position, move: Action, *, winning: bool) -> Node:
        key = ending.key, Pick.of(move.verb, move.cards), winning
        if key not in self._found:
            laid, after = ending.laid(move), ending.after(move)
            last = self._found[key] = self._add(parent, move, laid)
            for due in laid.table.due:
                last.next = self._add(last, due, after)
                last = last.next
            if not after.table.over:
                self._unfinished.append((last, after, winning))
        return self._found[key]

    def _add(self, parent: Node, move: Action, after: Position) -> Node:
        if len(self.imagined) == _MOST_STEPS:
            raise OutOfBudget
        index = len(self.written) + len(self.imagined)
        self.imagined.append(Node(index, "", _step(parent.step, move, after), parent))
        return self.imagined[-1]


def _step(before: Step, move: Action, after: Position) -> Step:
    table, held = after.table, union(after.hands)
    cleared = tuple(card for card in before.table if card not in table.cards)
    under: dict[Card | None, Card] = {cover: card for card, cover in table.pairs}
    covers = move.cards if move.verb is Verb.BEATS else ()
    discard = before.sight.discard | union(cleared) & ~held
    return replace(
        before,
        player=table.name(move.seat),
        action=move.verb,
        cards=(cleared or before.table) if move.verb in CARDLESS else move.cards,
        beaten=tuple(under.get(cover, before.table[-1]) for cover in covers),
        hands={table.name(seat): tuple(each(hand)) for seat, hand in enumerate(after.hands)},
        table=table.cards,
        mark="",
        comment=(),
        question=(),
        claims=(),
        variations=(),
        state=table,
        sight=before.sight._replace(held=after.hands, followed=held, discard=discard),
    )
