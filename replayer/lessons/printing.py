"""The lesson as an illustrated text: what is printed, and all there is without JavaScript."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup

from notation import Verb

from .diagram import Diagrams
from .lesson import Lesson
from .tree import Node

# As in a book, there is a diagram every few turns. A very long game spreads them thinner.
_TURNS_A_DIAGRAM = 6
_MOST_DIAGRAMS = 40


class Told(NamedTuple):
    """A step's paragraph. The first move of a variation is played ``instead`` of another."""

    depth: int
    question: list[str]
    instead: bool
    move: str
    why: str
    news: str
    notes: list[str]


@dataclass
class Passage:
    """It opens with a turn, a diagram or a question. A diagram shows the position before it."""

    heading: str = ""
    diagram: str = ""
    question: list[str] = field(default_factory=list)
    steps: list[Told] = field(default_factory=list)


class Text:
    def __init__(self, lesson: Lesson, id: str) -> None:
        self.lesson, self.diagrams = lesson, Diagrams(lesson.replay, lesson.lang, id)
        self.rules_told: set[str] = set()
        self.passages = list(self._passages())
        self.symbols = self.diagrams.symbols()

    def _passages(self) -> Iterator[Passage]:
        lesson = self.lesson
        start, *rest = lesson.nodes
        deal = lesson.texts["ui.deal"]
        passage = Passage(deal, self._diagram(start, deal), steps=[self._told(start)])
        turn = pictured = start.step.turn
        spacing = max(_TURNS_A_DIAGRAM, lesson.nodes[-1].step.turn // _MOST_DIAGRAMS)
        for node in rest:
            step, before = node.step, node.parent
            assert before
            if not node.depth:
                question = [] if lesson.notes_wait else lesson.prompt(node)
                due = step.turn >= pictured + spacing or before.step.action is Verb.GAP
                drawn = before is not start and (
                    question or (due and step.action is not Verb.DRAWS)
                )
                if question or drawn or step.turn != turn:
                    yield passage
                    title = lesson.say("ui.turn", n=step.turn)
                    diagram = self._diagram(before, title) if drawn else ""
                    passage = Passage(title if step.turn != turn else "", diagram, question)
                    turn, pictured = step.turn, step.turn if drawn else pictured
            passage.steps.append(self._told(node))
        yield passage

    def _diagram(self, node: Node, title: str) -> Markup:
        return self.diagrams.figure(node.step, title)

    def _told(self, node: Node) -> Told:
        """Read straight through, the text need not repeat a rule."""
        lesson, step, depth = self.lesson, node.step, node.depth
        move, rule, _, news = lesson.telling(node)
        stale = rule in self.rules_told and not step.foul
        self.rules_told.add(rule)
        return Told(
            depth,
            lesson.prompt(node) if depth and not lesson.notes_wait else [],
            bool(node.parent and node.parent.next is not node),
            move + (step.mark or ("" if move.endswith(".") else ".")),
            " ".join(filter(None, ["" if stale else rule, lesson.narrator.claims(step)])),
            news,
            [] if lesson.notes_wait else lesson.comment(node),
        )
