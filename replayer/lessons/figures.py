"""The words of the Review tab: each option of a judged choice with its figure."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from notation import Verb
from notation.wording import Message

from ..analysis.analysis import Analysis
from ..analysis.judgement import Judgement, percent
from ..analysis.options import Option
from ..analysis.refutations import joined
from ..results.telling import tell_action
from ..wording import words as game_words
from .wording import words


class Figure(NamedTuple):
    """One option. Its ``standing`` has the words ``played`` and ``worse``, where true."""

    move: Message
    figure: Message
    percent: int
    standing: str


def figures(judgement: Judgement, names: Sequence[str]) -> Iterator[Figure]:
    """Every option of a choice, the best first."""
    for option in dict.fromkeys(filter(None, [*judgement.options, judgement.played])):
        chance = judgement.figure(option)
        key = judgement.outcome(option) if judgement.exact else judgement.method
        flags = {"played": option == judgement.played, "worse": judgement.worse(option)}
        standing = " ".join(flag for flag, holds in flags.items() if holds)
        move = _told(judgement, option, names)
        yield Figure(move, words(f"figure.{key}", chance=chance), chance, standing)


def _told(judgement: Judgement, option: Option, names: Sequence[str]) -> Message:
    """An option in the sentence that the story would have for it."""
    first, *rest = joined([judgement.choice.told(action) for action in option.actions])
    if first.verb is Verb.TAKES:
        return game_words("move.gives-up", name=names[first.seat])
    told = tell_action(first, judgement.choice.table, names)
    return words("figure.then-takes", covers=told) if rest else told


def method(judgement: Judgement, name: str) -> Message:
    """Where the figures come from."""
    key = f"method.{judgement.method}"
    if judgement.deals:
        return words(key, count=len(judgement.deals))
    margin = percent(max(map(judgement.margin, judgement.options)))
    told = words(key, name=name, count=judgement.playouts, margin=margin)
    return words("method.unsolved", told=told) if judgement.choice.in_ending else told


def omissions(analysis: Analysis) -> Iterator[Message]:
    """What the review left out, and why."""
    if analysis.unjudged:
        yield words("omitted.unjudged", count=analysis.unjudged)
    if analysis.unreached:
        why = "hurried" if analysis.hurried else "unreached"
        yield words(f"omitted.{why}", count=analysis.unreached)
    if not (analysis.unjudged or analysis.unreached or analysis._review.judgements):
        yield words("omitted.no-choice")
