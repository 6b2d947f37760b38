"""Points: what one solved option achieves that another does not, in the same deal."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from notation import Record, Verb
from notation.cards import each, union
from notation.wording import Message

from ..rules import Action, Position
from ..solver import rival
from .refutations import last_drawer
from .wording import name, words


class _Course(NamedTuple):
    """How a line goes for a seat, up to the end of its first bout or of the answering road turn.

    ``face_up`` is the seat that draws the card under the talon, however much later.
    """

    actions: list[Action]
    played: int
    taker: int | None
    face_up: int | None


def points(
    record: Record, position: Position, seat: int, better: list[Action], worse: list[Action]
) -> Iterator[Message]:
    """The plain differences that favour the better of two lines, the most telling first."""
    table, other = position.table, rival(position.table, seat)
    good, bad = _course(position, seat, better), _course(position, seat, worse)
    names = {"name": name(record, table.name(seat)), "rival": name(record, table.name(other))}
    # If the worse option is itself a take, it goes without saying that the better one is not.
    gave_up = any(a.verb is Verb.TAKES for a in takewhile(lambda a: a.seat == seat, worse))
    if good.taker == other != bad.taker:
        yield words("point.rival-takes", **names)
    elif bad.taker == seat != good.taker and not gave_up:
        yield words("point.no-take", **names)
    if (good.face_up, bad.face_up) == (seat, other):
        yield words("point.face-up", card=position.talon[-1], **names)
    thrown = [a.cards[0] for a in bad.actions if (a.verb, a.seat) == (Verb.ADDS, other)]
    if better[0].verb is Verb.BEATS and thrown and not _may_add(position, better, other):
        yield words("point.nothing-to-add", card=thrown[0], **names)
    if seat not in (good.taker, bad.taker):
        kept = bad.played & ~good.played & table.settings.trump
        if kept > good.played & ~bad.played & table.settings.trump:
            yield words("point.keeps", cards=tuple(each(kept)), name=names["name"])
        shed, instead = good.played.bit_count(), bad.played.bit_count()
        if shed > instead:
            yield words("point.sheds", count=shed - instead, name=names["name"])


def _course(position: Position, seat: int, line: list[Action]) -> _Course:
    first: list[Action] = []
    face_up, over = None, False
    for action in line:
        after = position.after(action)
        if face_up is None:
            face_up = last_drawer(position, after)
        if not over:
            first.append(action)
            over = after.table.between_turns and not (
                after.table.rules.pile and action.seat == seat
            )
        position = after
    own = (action for action in first if action.seat == seat and action.verb is not Verb.SHOWS)
    taker = next((action.seat for action in first if action.verb is Verb.TAKES), None)
    return _Course(first, union(card for action in own for card in action.cards), taker, face_up)


def _may_add(position: Position, line: list[Action], seat: int) -> bool:
    """Whether a seat holds a card to add, once the covers that begin a line are laid."""
    for action in line:
        if action.verb is not Verb.BEATS:
            break
        position = position.after(action)
    return bool(position.hands[seat] & position.table.addable)
