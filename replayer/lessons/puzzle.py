"""Puzzles: endings in which the reader has to find every move, against the best defence.

A puzzle's record gives one winning line. The others, and the refutation of each wrong move, are
imagined. A position that is reached in several ways is imagined only once.
"""

from collections import deque
from collections.abc import Hashable
from typing import Self

from notation import Verb
from notation.vocabulary import PRAISE

from ..analysis.judge import Judge
from ..analysis.refutations import joined
from ..deduction.budget import Budget, OutOfBudget
from ..results.steps import Replay
from ..rules import Action, Position
from .imagined import Imagined
from .picks import Pick
from .tree import Node, line_from, unfold
from .worth import Worth, choice_after, ending_at, worths


class Puzzle:
    """A puzzle with all its lines. Raises ``OutOfBudget`` if there is too much to imagine.

    For each step that the reader is asked for, ``worths`` has what each of his picks is worth, and
    ``lines`` the step that it leads to.
    """

    def __init__(self, written: list[Node]) -> None:
        self.written, table = written, written[0].step.state
        self.seat = table.mover
        self.judge = Judge(table.settings, solving=Budget())
        self.imagined = Imagined(len(written))
        self.worths: dict[Node, dict[Pick, Worth]] = {}
        self.lines: dict[Node, dict[Pick, Node]] = {}
        self._found: dict[Hashable, Node] = {}
        self._unfinished: deque[tuple[Node, Position, bool]] = deque()
        for node in line_from(written[1]):
            if node.step.player == table.name(self.seat):
                self._ask(node)
        while self._unfinished:
            self._go_on(*self._unfinished.popleft())

    @classmethod
    def of(cls, replay: Replay) -> Self | None:
        """The record as a puzzle, if it is an ending with a question, a ``!`` and a result."""
        if replay.narrowed or not (replay.finished and replay.steps and ending_at(replay.start)):
            return None
        if not replay.steps[0].question or replay.steps[0].mark not in PRAISE:
            return None
        try:
            puzzle = cls(unfold(replay, one_view=True))
        except OutOfBudget:
            return None
        return puzzle if puzzle._is_sound() else None

    def _is_sound(self) -> bool:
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
        """Judge every pick in place of a step, unless the reader can only close the bout."""
        assert node.parent
        choice = choice_after(node.before, self.seat)
        if node in self.worths or not choice or choice.table.due:
            return
        verbs = [option.verb for option in choice.first.options]
        if verbs == [Verb.PASSES] or not (judgement := self.judge.solve(choice)):
            return
        ending, found = choice.first.position, worths(judgement)
        self.worths[node] = found
        self.lines[node] = {
            pick: self._imagine(node.parent, ending, worth.move, winning=not worth.worse)
            for pick, worth in found.items()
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
        """The solver's move. It covers card by card, and a step shows the whole defence."""
        moves = [self.judge.solver.best(ending, set())]
        while moves[-1].verb is Verb.BEATS and not ending.table.rules.pile:
            ending = ending.after(moves[-1])
            if not ending.table.open:
                break
            moves.append(self.judge.solver.best(ending, set()))
        return joined(moves)[-1]

    def _imagine(self, parent: Node, ending: Position, move: Action, *, winning: bool) -> Node:
        key = ending.key, Pick.of(move.verb, move.cards), winning
        if key not in self._found:
            self._found[key], last, after = self.imagined.play(parent, ending, move)
            if not after.table.over:
                self._unfinished.append((last, after, winning))
        return self._found[key]
