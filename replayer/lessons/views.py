"""Views, and what they may not be shown.

A *view* is a pair of eyes: one player's, or an onlooker's. It shows no card that he could not know,
and no mark, variation or step that is there only because of such a card.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from notation import Verb
from notation.cards import union

from ..results.history import ONLOOKER
from ..results.steps import Replay, Step


def without_secrets(line: Sequence[Step], seat: int) -> list[Step]:
    """A line as one seat may see it.

    The other players' passes are left out, and so are their marks, questions and variations.
    """
    kept: list[Step] = []
    for step in line:
        own = (other for other in step.variations if is_own(other[0], seat))
        harmless = (_until_it_reveals(step, other) for other in own)
        variations = tuple(tuple(without_secrets(other, seat)) for other in harmless if other)
        if is_anothers_pass(step, seat):
            kept[-1] = replace(kept[-1], variations=kept[-1].variations + variations)
        elif is_own(step, seat):
            kept.append(replace(step, variations=variations))
        else:
            kept.append(replace(step, variations=variations, mark="", question=()))
    return kept


def is_own(step: Step, seat: int) -> bool:
    return seat != ONLOOKER and step.player == step.state.name(seat)


def is_anothers_pass(step: Step, seat: int) -> bool:
    """Whether another player passes. That is hidden: it suggests that he had a card to add."""
    return step.action is Verb.PASSES and not is_own(step, seat)


def _until_it_reveals(before: Step, variation: Sequence[Step]) -> list[Step]:
    pairs = takewhile(lambda pair: not reveals(*pair), pairwise([before, *variation]))
    return [step for _, step in pairs]


def reveals(before: Step, step: Step) -> bool:
    """Whether a step shows a view something new of the hands or the talon."""
    was, now = before.sight, step.sight
    lying = union(card for card in before.table if card.known)
    shown = union(now.held) | union(card for card in step.table if card.known)
    if shown & ~(union(was.held) | lying | was.talon):
        return True
    if step.action is Verb.DRAWS:
        return False
    # A half-known card, or a take that was forced, tells what kind of cards a hand holds.
    vague = [card for card in step.table if not card.known and card not in before.table]
    held = before.hands[step.player] if step.player else ()
    narrower = (old & ~new for old, new in zip(was.candidates, now.candidates, strict=True) if new)
    return any(card not in held for card in vague) or any(narrower)


def with_whole_moves(replay: Replay) -> Replay:
    """A replay in which a lead or a defence is one step, even if it is written card by card.

    Annotation joins those that it has something to say of. If the others stayed in parts, a view
    could tell from the steps which moves of another player were mistakes.
    """
    steps: list[Step] = []
    for step in replay.steps:
        if steps and _completes(steps[-1], step):
            first = steps.pop()
            whole = replace(step, action=first.action, mark=first.mark, question=first.question)
            cards, beaten = first.cards + step.cards, first.beaten + step.beaten
            steps.append(replace(whole, cards=cards, beaten=beaten, move=first.move, at=first.at))
        else:
            steps.append(step)
    return replace(replay, steps=tuple(steps))


def _completes(first: Step, step: Step) -> bool:
    """Whether a step only adds cards to the move before it, with nothing said between them."""
    verbs = (Verb.LEADS, Verb.TRANSFERS) if step.action is Verb.ADDS else (Verb.BEATS,)
    same = step.action in (Verb.ADDS, Verb.BEATS) and first.action in verbs
    said = first.comment, first.claims, first.variations, first.foul
    return (
        same
        and first.player == step.player
        and not any((*said, step.mark, step.question, step.foul))
    )
