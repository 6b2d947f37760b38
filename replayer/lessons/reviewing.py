"""An analysis laid over a lesson: which step each judged choice is, and its options' figures."""

from collections.abc import Callable, Iterable
from math import inf

from notation.wording import Message

from ..analysis.analysis import Analysis, analyse
from ..analysis.decisions import Appraisal
from ..analysis.judgement import percent
from ..checking import CheckedGame
from ..solver import Outcome
from .tree import Node
from .wording import as_drawn, words
from .worth import Judgement

# Play-outs for each question of a lesson that was not analysed, times the number of players:
# enough to tell a plain mistake, in about the same time at any table.
_EFFORT = 7200

Choices = dict[Node, list[Judgement]]


def choices_of(analysis: Analysis, line: Iterable[Node]) -> Choices:
    """The choices made at each step of the annotated record. Covers are judged card by card."""
    return _placed((*analysis.decisions, *analysis.positions), line, analysis.annotated_index)


def appraise(game: CheckedGame, asked: list[Node]) -> Choices:
    """Estimates of these steps of the main line alone. They are the same on any machine."""
    effort = _EFFORT // len(game.record.players)
    found = analyse(game, seconds=inf, effort=effort, only=set(map(_index, asked)))
    return _placed(found.decisions, asked, lambda choice: choice.index)


def _index(node: Node) -> int:
    return node.step.stretch.offset + node.step.at


def _placed(
    choices: Iterable[Judgement], line: Iterable[Node], index: Callable[[Judgement], int]
) -> Choices:
    nodes = {(_index(node), node.step.player): node for node in line if node.step.move}
    placed: Choices = {}
    for choice in choices:
        # A pass has a step only if the record writes it, as it does a faulty one once annotated.
        told = choice.played and (choice.written or choice.mistake)
        if told and (node := nodes.get((index(choice), choice.player))):
            placed.setdefault(node, []).append(choice)
    return placed


def figures(analysis: Analysis, choice: Judgement, lang: str) -> list[tuple[str, str, int, str]]:
    """Every option, the best first: its words, its figure, its chance, and how it stands."""
    rows = []
    for option in sorted(choice.chances, key=lambda option: -choice.chances[option]):
        chance = percent(choice.chances[option])
        if isinstance(choice, Appraisal):
            figure, worse = words("figure.about", chance=chance), choice.worse(option)
        else:
            outcome: Outcome = choice.options[option]
            figure, worse = words(f"figure.{outcome}"), outcome < choice.best
        flags = {"played": option == choice.played, "worse": worse}
        standing = " ".join(flag for flag, holds in flags.items() if holds)
        move = as_drawn(analysis.spell(choice, option, lang))
        rows.append((move, figure.say(lang), chance, standing))
    return rows


def method(choice: Judgement, name: str) -> Message:
    """Where the figures come from."""
    if not isinstance(choice, Appraisal):
        return words("figure.proved")
    return words(
        "figure.estimated", name=name, count=choice.playouts, margin=percent(choice.margin)
    )
