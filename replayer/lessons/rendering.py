"""Lessons as HTML: a whole page, a viewer for a page of one's own, and an index of pages."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from notation import Card, Record, Verb
from notation.record import paragraphs

from ..checking import CheckedGame
from ..results.steps import Replay, replay
from .data import data
from .lesson import Lesson
from .narration import Telling
from .page import page_stylesheet, script, stylesheet, templates
from .tree import Node
from .wording import words


class Turn(NamedTuple):
    """A section of the printed text. ``pictured`` is the step that its diagram shows."""

    number: int
    nodes: list[Node]
    pictured: Node


class Entry(NamedTuple):
    """A lesson as an index lists it."""

    file: str
    title: str
    facts: list[str]
    trump: Card


def render(record: Record | CheckedGame, lang: str = "en") -> str:
    """A record as one self-contained page. Raises ``RecordError`` if it is not valid."""
    return page(replay(record), lang)


def page(replay: Replay, lang: str = "en", *, index: str | None = None) -> str:
    """A replay as one self-contained page, with a link to ``index`` if that is given."""
    lesson = Lesson(replay, lang)
    return templates.get_template("lesson.html").render(
        lesson=lesson,
        lang=lang,
        index=index,
        viewer=Markup(_viewer(lesson, "step")),
        stylesheet=Markup(stylesheet() + page_stylesheet()),
        script=Markup(script()),
    )


def viewer(replay: Replay, lang: str = "en", *, id: str) -> str:
    """A replay as a fragment of HTML, for a page that has ``stylesheet()`` and ``script()``.

    ``id`` must be unique on that page: ``#id-12`` is a link to the twelfth step.
    """
    return _viewer(Lesson(replay, lang), id)


def entry(file: str, replay: Replay, lang: str) -> Entry:
    lesson = Lesson(replay, lang)
    turns = lesson.say("page.turns", count=len({step.turn for step in replay.steps}))
    return Entry(file, lesson.title, [*lesson.facts, turns], replay.record.trump)


def index(entries: list[Entry], lang: str) -> str:
    """A page of links to lessons."""
    return templates.get_template("index.html").render(
        entries=entries, lang=lang, texts=words.texts(lang), stylesheet=Markup(page_stylesheet())
    )


def _viewer(lesson: Lesson, id: str) -> str:
    return templates.get_template("viewer.html").render(
        lesson=lesson,
        id=id,
        data=data(lesson),
        turns=_turns(lesson),
        tellings=dict(_tellings(lesson)),
        paragraphs=paragraphs,
    )


def _tellings(lesson: Lesson) -> Iterator[tuple[Node, Telling]]:
    """Read straight through, the text need not repeat a rule, unless it explains a defence."""
    told: set[str] = set()
    for node in lesson.nodes:
        telling = lesson.telling(node)
        stale = telling.rule in told and node.step.action not in (Verb.BEATS, Verb.TAKES)
        told.add(telling.rule)
        yield node, telling._replace(rule="") if stale else telling


def _turns(lesson: Lesson) -> list[Turn]:
    start, *rest = lesson.nodes
    numbers, number = {}, 0
    for node in rest:
        number = numbers[node] = number if node.depth else node.step.turn
    turns = [Turn(0, [start], start)]
    for number, group in groupby(rest, numbers.__getitem__):
        nodes = list(group)
        main = [node for node in reversed(nodes) if not node.depth] or [start]
        turns.append(Turn(number, nodes, next((n for n in main if n.step.table), main[0])))
    return turns
