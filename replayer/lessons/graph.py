"""Each player's chance of not being the fool, at each choice of his, as lines to draw."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..analysis.explaining import proof_begins
from ..analysis.judgement import Judgement
from ..analysis.options import Option
from .lesson import Lesson
from .tree import line_from


class Point(NamedTuple):
    """A choice: its step in the main line, and how far below 100% the chance then lies."""

    x: int
    y: int
    exact: bool
    mistake: bool


class Curve(NamedTuple):
    """One player's SVG paths. A piece of the line is ``proved`` only if both its ends are."""

    name: str
    estimated: str
    proved: str
    choices: str
    mistakes: str


class Graph(NamedTuple):
    """The players' curves over ``width`` steps. From the step ``solved`` on, all is proved."""

    width: int
    solved: int
    curves: list[Curve]


def graph(lesson: Lesson) -> Graph | None:
    """The graph of a lesson, if it has an analysis that judged something."""
    if not lesson.analysis or not lesson.judgements:
        return None
    main = list(line_from(lesson.nodes[0]))
    points: dict[str, list[Point]] = {player: [] for player in lesson.record.players}
    for x, node in enumerate(main):
        judgements = lesson.judgements.get(node, [])
        for judgement in [one for one in judgements if one.mistake][:1] or judgements[-1:]:
            points[judgement.choice.player] += _points(judgement, x)
    start = proof_begins(lesson.analysis._review.judgements)
    begins = (x - 1 for x, node in enumerate(main) if start in lesson.judgements.get(node, ()))
    solved = next(begins, len(main) - 1)
    return Graph(len(main) - 1, solved, list(map(_curve, lesson.names, points.values())))


def _points(judgement: Judgement, x: int) -> Iterator[Point]:
    """The point of a choice. A mistake has one before it too, to show the fall from the best."""

    def below(option: Option) -> int:
        return round(100 - 100 * judgement.chances[option])

    if judgement.mistake:
        yield Point(x - 1, below(judgement.better), judgement.exact, False)
    if judgement.played:
        yield Point(x, below(judgement.played), judgement.exact, judgement.mistake)


def _curve(name: str, points: list[Point]) -> Curve:
    def lines(*, exact: bool) -> str:
        pairs = ((a, b) for a, b in pairwise(points) if (a.exact and b.exact) == exact)
        return "".join(f"M{a.x} {a.y}L{b.x} {b.y}" for a, b in pairs)

    def dots(some: list[Point]) -> str:
        return "".join(f"M{point.x} {point.y}h.001" for point in some)

    mistakes = [point for point in points if point.mistake]
    return Curve(name, lines(exact=False), lines(exact=True), dots(points), dots(mistakes))
