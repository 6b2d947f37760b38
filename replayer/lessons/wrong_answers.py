"""Why a legal move is not the answer to a question of fact.

Such a question has one answer, which need not be the strongest move: "Which card is he certain
not to beat?". The reason is the plainest way in which the move falls short of that answer. It
names no card of the answer, since the question is still open.
"""

from collections.abc import Sequence

from notation import Verb
from notation.cards import union
from notation.wording import Message

from ..results.steps import Step
from ..rules import Action, Position
from .narration import could_hold
from .picks import Pick, legal_picks, parts_of, picks_of
from .tree import Node
from .wording import words

_INSTEAD = {Verb.TAKES: "need-not-take", Verb.BEATS: "need-not-beat", Verb.DONE: "can-add"}


def wrong_answers(node: Node, names: Sequence[str]) -> dict[Pick, Message]:
    """What is wrong with each legal pick but those that make this step's move."""
    before, seat, right = node.before, node.seat, dict(picks_of(node))
    cards = tuple(card for part in parts_of(node) for card in part.step.cards)
    answer = Action(Pick.of(node.step.action or Verb.DONE).verb, seat, cards)
    return {
        pick: _why_not(Action(pick.verb, seat, option.cards), answer, before, names)
        for pick, option in legal_picks(before.state, seat, before.sight.held[seat]).items()
        if pick not in right
    }


def _why_not(move: Action, answer: Action, before: Step, names: Sequence[str]) -> Message:
    name = names[move.seat]
    if move.verb is not answer.verb:
        return words(f"fact.{_INSTEAD.get(move.verb, 'other-verb')}", name=name)
    known = all(card.known for card in answer.cards)
    if known and (beaten := _beaten(move, before, names)) and not _beaten(answer, before, names):
        return beaten
    if len(move.cards) < len(answer.cards):
        return words("fact.too-few", count=len(move.cards))
    trump = before.state.settings.trump
    spent, needed = (sum(bool(card & trump) for card in one.cards) for one in (move, answer))
    if spent > needed:
        return words("fact.more-trumps" if needed else "fact.trump", name=name)
    if known and spent == needed and _height(move) > _height(answer):
        return words("fact.too-high", name=name)
    return words("fact.other-cards")


def _beaten(move: Action, before: Step, names: Sequence[str]) -> Message | None:
    """The reason that the next player can beat off an attack, or may; None if he cannot."""
    table = Position(before.state, before.sight.held).laid(move).table
    if move.verb is Verb.BEATS or table.answered or table.over:
        return None
    seat, cards = table.mover, table.open
    for key, hand in (("beaten", before.sight.held[seat]), ("maybe", could_hold(before, seat))):
        if table.settings.can_beat(hand & ~union(move.cards), cards):
            return words(f"fact.{key}", name=names[seat], cards=cards)
    return None


def _height(move: Action) -> int:
    return sum(card.rank or 0 for card in move.cards)
