"""Lessons as HTML: a whole page, a viewer for a page of one's own, an index, and a handout."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from notation import Card, Record

from ..analysis.analysis import Analysis
from ..checking import CheckedGame
from ..results.steps import Replay, replay
from .data import data
from .graph import graph
from .lesson import Lesson
from .page import script, styles, stylesheet, templates
from .printing import IllustratedText
from .tree import line_from
from .wording import words


class IndexEntry(NamedTuple):
    """A lesson as an index lists it."""

    file: str
    title: str
    subtitle: list[str]
    trump: Card


def render(record: Record | CheckedGame, lang: str = "en") -> str:
    """A record as one self-contained page. Raises ``RecordError`` if it is not valid."""
    return page(replay(record), lang)


def page(
    replay: Replay, lang: str = "en", *, index: str | None = None, analysis: Analysis | None = None
) -> str:
    """A replay as one self-contained page, with a link to ``index`` if that is given.

    With an ``analysis``, whose ``annotated()`` record the replay must be of, the page has the graph
    of chances, every option's figure, and a mode that asks for a better move at each mistake.
    """
    lesson = Lesson(replay, lang, analysis)
    return templates.get_template("lesson.html").render(
        lesson=lesson,
        lang=lang,
        index=index,
        viewer=Markup(_viewer(lesson, "step")),
        stylesheet=Markup(stylesheet(review=bool(analysis)) + styles("page")),
        script=Markup(script(review=bool(analysis))),
    )


def viewer(
    replay: Replay,
    lang: str = "en",
    *,
    id: str,
    analysis: Analysis | None = None,
    preview: bool = False,
    notes: bool = False,
) -> str:
    """A replay as a fragment of HTML, for a page that has ``stylesheet()`` and ``script()``.

    ``id`` must be unique on that page: ``#id-12`` is a link to the twelfth step. The
    ``analysis`` is as for ``page``. A ``preview`` is made sooner: it estimates and refutes nothing.
    In a replay that one player sees, the author's words wait to be asked for, unless ``notes``.
    """
    return _viewer(Lesson(replay, lang, analysis, preview=preview, notes=notes), id)


def entry(file: str, replay: Replay, lang: str) -> IndexEntry:
    lesson = Lesson(replay, lang)
    turns = lesson.say("page.turns", count=len({step.turn for step in replay.steps}))
    return IndexEntry(file, lesson.title, [*lesson.subtitle, turns], replay.record.trump)


def index(entries: list[IndexEntry], lang: str) -> str:
    """A page of links to lessons."""
    return templates.get_template("index.html").render(
        entries=entries,
        lang=lang,
        texts=words.texts(lang),
        stylesheet=Markup(styles("colours", "page", "index")),
    )


def handout(games: Sequence[tuple[Replay, Analysis | None]], lang: str) -> str:
    """Games and puzzles as one document to print: the problems, the games, and then the answers."""
    lessons = [Lesson(played, lang, analysis, preview=True) for played, analysis in games]
    texts = [
        IllustratedText(lesson, f"game{at}", problems_only=bool(lesson.puzzle))
        for at, lesson in enumerate(lessons)
    ]
    review = ["review"] if any(lesson.analysis for lesson in lessons) else []
    return templates.get_template("handout.html").render(
        title=words("print.title").say(lang),
        lang=lang,
        texts=words.texts(lang),
        lessons=texts,
        problems=[(text, problem) for text in texts for problem in text.problems],
        games=[(text, graph(text.lesson)) for text in texts if text.passages],
        stylesheet=Markup(styles("colours", *review, "base", "text", "page", "handout")),
    )


def _viewer(lesson: Lesson, id: str) -> str:
    return templates.get_template("viewer.html").render(
        lesson=lesson,
        id=id,
        data=data(lesson),
        questions=sum(bool(node.step.question) for node in line_from(lesson.nodes[0])),
        graph=graph(lesson),
        text=IllustratedText(lesson, id),
    )
