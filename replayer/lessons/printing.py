"""A lesson as an illustrated text: what is printed, and all there is without JavaScript.

A game cannot go on from a question without giving its answer. So on paper each question is a
*problem*, set with its diagram on the pages before the game.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from notation import Verb
from notation.vocabulary import PRAISE

from ..wording import words as game_words
from .diagram import Diagrams
from .lesson import Lesson
from .tree import Node

# As in a book, there is a diagram every few turns. A very long game spreads them thinner.
_TURNS_A_DIAGRAM = 6
_MOST_DIAGRAMS = 40


class Paragraph(NamedTuple):
    """A step in words. The first move of a variation has a ``lead_in``, such as "Instead:"."""

    depth: int
    question: list[str]
    lead_in: str
    move: str
    why: str
    news: str
    notes: list[str]


class Illustration(NamedTuple):
    """A diagram with its caption."""

    picture: str
    caption: str


@dataclass
class Passage:
    """A run of steps that opens with a turn, a question, or a diagram of the position before."""

    heading: str = ""
    illustration: Illustration | None = None
    question: list[str] = field(default_factory=list)
    steps: list[Paragraph] = field(default_factory=list)


class Problem(NamedTuple):
    """A question set by itself, with the step that answers it."""

    illustration: Illustration
    introduction: list[str]
    question: list[str]
    answer: Node


class IllustratedText:
    """The ``passages`` of a lesson and its ``problems``. Their diagrams need ``symbols``.

    With ``problems_only`` it has no passages, as for a puzzle whose answer is printed elsewhere.
    """

    def __init__(self, lesson: Lesson, id: str, *, problems_only: bool = False) -> None:
        self.lesson, self._diagrams = lesson, Diagrams(lesson.replay, lesson.lang, id)
        self._rules_told: set[str] = set()
        self.passages = [] if problems_only else list(self._passages())
        self.problems = [self._problem(node) for node in lesson.nodes if self._question(node)]
        self.symbols = self._diagrams.symbols()

    def answer(self, problem: Problem) -> list[list[Paragraph]]:
        """A puzzle's whole solution, or each move that answers a question, the good ones first.

        The steps come in runs, each of which stays in one line of play.
        """
        played, nodes, texts = problem.answer, self.lesson.nodes, self.lesson.texts
        if self.lesson.puzzle and problem is self.problems[0]:
            return self._runs(nodes[played.index :], "", 0)
        lines = [[played], *map(self._variation, played.alternatives[1:])]
        best, *others = sorted(lines, key=lambda line: line[0].step.mark not in PRAISE)
        runs = self._runs(best, "", 0)
        for line in others:
            if line[0].step.mark in PRAISE:
                runs += self._runs(line, texts["print.or"], 0)
            else:
                lead_in = texts["print.played" if played in line else "page.instead"]
                runs += self._runs(line, lead_in, 1)
        return runs

    def _variation(self, first: Node) -> list[Node]:
        """The steps of a variation, with those of the variations inside it."""
        prefix = first.id.removesuffix("1")
        return [node for node in self.lesson.nodes if node.id.startswith(prefix)]

    def _runs(self, line: list[Node], lead_in: str, depth: int) -> list[list[Paragraph]]:
        """Steps as an answer tells them, at this depth and without the draws and closes."""
        first, *later = line
        runs = [[self._paragraph(first)._replace(depth=depth, lead_in=lead_in)]]
        for node in later:
            told = self._paragraph(node)._replace(depth=depth + node.depth - first.depth)
            if told.lead_in or told.depth != runs[-1][0].depth:
                runs.append([told])
            elif told.news or told.notes or node.step.action not in (Verb.DRAWS, Verb.DONE):
                runs[-1].append(told)
        return runs

    def _passages(self) -> Iterator[Passage]:
        lesson = self.lesson
        start, *rest = lesson.nodes
        opening = self._illustrate(start, lesson.texts["print.start"])
        passage = Passage(lesson.texts["ui.deal"], opening, steps=[self._paragraph(start)])
        turn = pictured = start.step.turn
        spacing = max(_TURNS_A_DIAGRAM, lesson.nodes[-1].step.turn // _MOST_DIAGRAMS)
        for node in rest:
            step, before = node.step, node.parent
            assert before
            if not node.depth:
                question = self._question(node)
                due = step.turn >= pictured + spacing or before.step.action is Verb.GAP
                drawn = before is not start and (
                    question or (due and step.action is not Verb.DRAWS)
                )
                if question or drawn or step.turn != turn:
                    yield passage
                    heading = lesson.say("ui.turn", n=step.turn) if step.turn != turn else ""
                    illustration = self._illustrate(before, self._moment(node)) if drawn else None
                    passage = Passage(heading, illustration, question)
                    turn, pictured = step.turn, step.turn if drawn else pictured
            passage.steps.append(self._paragraph(node))
        yield passage

    def _problem(self, node: Node) -> Problem:
        """A question as a problem. A puzzle is captioned by its game: its title may be a hint."""
        lesson, before = self.lesson, node.parent
        assert before
        known_by = [lesson.game] if lesson.puzzle else [lesson.title, self._moment(node)]
        rules = [game_words(f"house.{rule}").say(lesson.lang) for rule in lesson.record.rules]
        illustration = self._illustrate(before, " · ".join([*known_by, *rules]))
        introduction = lesson.comment(before) if lesson.puzzle and not before.parent else []
        return Problem(illustration, introduction, self._question(node), node)

    def _moment(self, node: Node) -> str:
        """Where in the game the position before a step stands."""
        last = node.parent
        while last and last.step.action is Verb.DRAWS:
            last = last.parent
        begun = last and last.step.player and last.step.turn == node.step.turn
        return self.lesson.say("print.during" if begun else "print.before", n=node.step.turn)

    def _illustrate(self, node: Node, caption: str) -> Illustration:
        return Illustration(self._diagrams.figure(node.step, caption), caption)

    def _question(self, node: Node) -> list[str]:
        return [] if self.lesson.notes_wait else self.lesson.prompt(node)

    def _paragraph(self, node: Node) -> Paragraph:
        """A step in words, without its rule if the text has given that already."""
        lesson, step = self.lesson, node.step
        move, rule, _, news = lesson.telling(node)
        stale = rule in self._rules_told and not step.foul
        self._rules_told.add(rule)
        return Paragraph(
            node.depth,
            self._question(node) if node.depth else [],
            lesson.texts["page.instead"] if node.parent and node.parent.next is not node else "",
            move + (step.mark or ("" if move.endswith(".") else ".")),
            " ".join(filter(None, ["" if stale else rule, lesson.narrator.claims(step)])),
            news,
            lesson.comment(node),
        )
