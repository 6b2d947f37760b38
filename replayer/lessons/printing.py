"""The lesson as an illustrated text: what is printed, and all there is without JavaScript."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from markupsafe import Markup

from notation import Verb
from notation.record import paragraphs

from .diagram import Diagrams
from .lesson import Lesson
from .narration import Telling
from .tree import Node

# As in a book, there is a diagram every few turns. A very long game spreads them thinner.
_TURNS_A_DIAGRAM = 6
_MOST_DIAGRAMS = 40


@dataclass
class Passage:
    """It opens with a turn, a diagram or a question. A diagram shows the position before it."""

    heading: str = ""
    diagram: str = ""
    question: list[str] = field(default_factory=list)
    steps: list[tuple[Node, Telling]] = field(default_factory=list)


class Text:
    def __init__(self, lesson: Lesson, id: str) -> None:
        self.lesson, self.diagrams = lesson, Diagrams(lesson.replay, lesson.lang, id)
        self.passages = list(self._passages())
        self.symbols = self.diagrams.symbols()

    def _passages(self) -> Iterator[Passage]:
        lesson = self.lesson
        (start, opening), *rest = self._tellings()
        deal = lesson.texts["ui.deal"]
        passage = Passage(deal, self._diagram(start, deal), steps=[(start, opening)])
        turn = pictured = start.step.turn
        spacing = max(_TURNS_A_DIAGRAM, lesson.nodes[-1].step.turn // _MOST_DIAGRAMS)
        for node, telling in rest:
            step, before = node.step, node.parent
            assert before
            if not node.depth:
                question = paragraphs(step.question, lesson.lang, asks=True)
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
            passage.steps.append((node, telling))
        yield passage

    def _diagram(self, node: Node, title: str) -> Markup:
        return self.diagrams.figure(node.step, title)

    def _tellings(self) -> Iterator[tuple[Node, Telling]]:
        """Read straight through, the text need not repeat a rule."""
        told: set[str] = set()
        for node in self.lesson.nodes:
            telling = self.lesson.telling(node)
            stale = telling.rule in told and not node.step.foul
            told.add(telling.rule)
            yield node, telling._replace(rule="") if stale else telling
