"""Refutations: a line of best play, told in a sentence or two and written as moves."""

from collections.abc import Sequence
from itertools import groupby

from notation import Move, Record, Verb
from notation.cards import each
from notation.wording import Message

from ..play.moves import as_move
from ..rules import Action, Position
from ..solver import is_decided
from .wording import name, words

# A line is told to the end of a bout once it has so many moves, and never beyond so many.
_FEWEST_MOVES, _MOST_MOVES = 2, 4


def told_line(
    record: Record, position: Position, line: list[Action], own: int, opening: str
) -> list[Message]:
    """What follows the first ``own`` actions of a line from a position, and how it all ends.

    ``opening`` is the key of the words that it begins with.
    """
    deeds: list[tuple[int, Message]] = []
    told, first = 0, joined(line[:own])
    for count, action in enumerate(first + joined(line[own:])):
        closed = position.table.between_turns and told >= _FEWEST_MOVES
        told = _MOST_MOVES if closed else told
        after = position.after(action)
        if told < _MOST_MOVES:
            if count >= len(first) and action.verb is not Verb.DONE:
                deeds.append((action.seat, _deed(position, action)))
                told += 1
            if (drawer := last_drawer(position, after)) is not None:
                deeds.append((drawer, words("deed.draws", card=position.talon[-1])))
        position = after
    clauses = [
        words("deed.by", name=name(record, record.players[seat]), deeds=[deed for _, deed in same])
        for seat, same in groupby(deeds, lambda deed: deed[0])
    ]
    ending = _ending(record, position)
    return [words(opening, clauses=clauses), *ending] if clauses else ending


def _deed(position: Position, action: Action) -> Message:
    table = position.table
    key = table.word_for(action.verb)
    if action.verb is Verb.TAKES:
        able = table.settings.can_beat(position.hands[action.seat], table.open)
        key = "takes" if able else "must-take"
    elif 0 < len(action.targets) < len(table.open):
        key = "beats-some"
    under = dict(zip(action.cards, action.targets, strict=False))
    cards = sorted(under, key=lambda cover: table.open.index(under[cover])) or action.cards
    return words(f"deed.{key}", cards=cards, under=sorted(action.targets, key=table.open.index))


def last_drawer(before: Position, after: Position) -> int | None:
    """The seat that draws the face-up card between two positions, if any does."""
    if after.talon or not before.talon:
        return None
    return next(seat for seat, hand in enumerate(after.hands) if hand & before.talon[-1])


def _ending(record: Record, position: Position) -> list[Message]:
    """Nothing if the line stops short of the end, as one that goes round in a circle does."""
    table = position.table
    if not is_decided(position):
        return []
    if table.over and table.fool is None:
        return [words("deed.tie")]
    fool = table.mover if table.fool is None else table.fool
    cards = tuple(each(position.hands[fool]))
    who = name(record, table.name(fool))
    return [words("deed.left", name=who, cards=cards) if cards else words("deed.fool", name=who)]


def joined(line: Sequence[Action]) -> list[Action]:
    """Covers or additions in a row as one action."""
    whole: list[Action] = []
    for action in line:
        last = whole[-1] if whole else None
        if last and last[:2] == action[:2] and action.verb in (Verb.BEATS, Verb.ADDS):
            cards, targets = last.cards + action.cards, last.targets + action.targets
            whole[-1] = last._replace(cards=cards, targets=targets)
        else:
            whole.append(action)
    return whole


def as_moves(line: Sequence[Action], players: Sequence[str]) -> list[Move]:
    """A line as people write it: covers or additions in a row are one move, closes go unsaid."""
    first, *rest = (as_move(action, players) for action in joined(line))
    return [first, *(move for move in rest if move.verb not in (Verb.DONE, Verb.PASSES))]
