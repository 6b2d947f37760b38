"""The choices made in a record: from any position on, and in its ending under each deal."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from notation import Verb
from notation.cards import each, union
from notation.vocabulary import PLAYS

from ..checking import Stretch
from ..checking.referee import Frame
from ..checking.walks import Walk, actions_of
from ..deduction.budget import Budget
from ..deduction.ledger import Fact
from ..deduction.puzzle import Puzzle
from ..deduction.sight import Origins
from ..rules import Action, Position
from ..solver import is_ending

_CHOSEN = {*PLAYS, Verb.TAKES, Verb.DONE}


class Choice(NamedTuple):
    """What was ``played`` at a position; None where the record stops.

    ``at`` is the move's place in the spelt-out main line, and ``earlier`` are the cards of
    that move already laid. A close that is not ``written`` has the place of the move after it.
    """

    position: Position
    played: Action | None
    frame: int
    at: int
    written: bool = True
    earlier: tuple[Action, ...] = ()

    @property
    def order(self) -> tuple[int, int]:
        """When in its stretch it was made."""
        return self.frame, len(self.earlier)


class _Play(NamedTuple):
    action: Action
    frame: int
    at: int
    written: bool


def under_each_deal(stretch: Stretch, budget: Budget) -> Iterator[list[Choice]]:
    """The choices in order, once for each reading and each way the hidden cards can lie."""
    # Lookalikes are not spared here: they differ in rank, and that matters to moves not played.
    for run in stretch.walks(budget):
        starts = (at for at, frame in enumerate(run.frames) if is_ending(frame.table))
        if (start := next(starts, None)) is None:
            yield []
            return
        table = run.frames[start].table
        for hands in _hands(run, run.frames[start], budget):
            choices = choices_from(Position(table, hands), run.frames, start)
            yield [c for c in _by_the_rules(choices) if c.played or not run.frames[-1].table.over]


def _by_the_rules(choices: Iterator[Choice]) -> Iterator[Choice]:
    """The solver knows only legal play, so a foul and the rest of its bout are left out."""
    fouled = False
    for choice in choices:
        fouled &= not choice.position.table.between_turns
        fouled |= bool(choice.played and choice.played.foul)
        if not fouled:
            yield choice


def _hands(run: Walk, frame: Frame, budget: Budget) -> Iterator[tuple[int, ...]]:
    """All that the two hands can be at this frame."""
    ledger, first = frame.ledger, run.frames[0].ledger
    sight = Origins(Puzzle.of(first, run.facts).possible(budget)).sight(ledger, 0, 0)

    def complete(hands: tuple[int, ...], facts: list[Fact]) -> Iterator[tuple[int, ...]]:
        seat = len(hands)
        if seat == len(ledger.sizes):
            yield hands
            return
        missing = ledger.sizes[seat] - sight.held[seat].bit_count()
        for some in combinations(each(sight.candidates[seat] & ~union(hands)), missing):
            budget.spend()
            more = [*facts, Fact(union(some), ledger.arrived[seat])] if some else facts
            if not some or Puzzle.of(first, more).solve(budget) is not None:
                yield from complete((*hands, sight.held[seat] | union(some)), more)

    return complete((), list(run.facts))


def _plays(frames: list[Frame], start: int, end: int) -> list[_Play]:
    """The actions that the players chose, as the solver would name them."""
    plays: list[_Play] = []
    actions, index = actions_of(frames), end
    for number in reversed(range(start + 1, len(frames))):
        frame = frames[number]
        action, table = actions[number], frame.table
        assert action
        index = frame.at if frame.move else index
        if action.verb in (Verb.TAKES, Verb.DONE):
            action = action._replace(cards=())
        if action.verb in _CHOSEN and (frame.move or table.rules.throw_in):
            plays.append(_Play(action, number, index, frame.move is not None))
    return _with_whole_leads(plays[::-1])


def _with_whole_leads(plays: list[_Play]) -> list[_Play]:
    """What a player adds to his own lead or transfer before any answer is a part of it."""
    joined: list[_Play] = []
    for play in plays:
        action, last = play.action, (joined[-1] if joined else play).action
        opens = last.verb in (Verb.LEADS, Verb.TRANSFERS)
        if opens and action.verb is Verb.ADDS and action.seat == last.seat:
            whole = last._replace(cards=last.cards + action.cards, foul=last.foul or action.foul)
            joined[-1] = joined[-1]._replace(action=whole)
        else:
            joined.append(play)
    return joined


def choices_from(position: Position, frames: list[Frame], start: int = 0) -> Iterator[Choice]:
    """The choices after the frame ``start``, which has this position."""
    end = max(frame.at + 1 if frame.move else 0 for frame in frames)
    for action, frame, index, written in _plays(frames, start, end):
        if position.table.over:
            return
        parts = _card_by_card(
            action._replace(seat=position.mover) if action.verb is Verb.DONE else action
        )
        for count, part in enumerate(parts):
            yield Choice(position, part, frame, index, written, parts[:count])
            position = position.after(part)
    if not position.table.over:
        yield Choice(position, None, len(frames), end, written=False)


def _card_by_card(action: Action) -> tuple[Action, ...]:
    if action.verb in (Verb.BEATS, Verb.ADDS):
        parts = enumerate(action.cards)
        return tuple(
            action._replace(cards=(c,), targets=action.targets[n : n + 1]) for n, c in parts
        )
    return (action._replace(cards=tuple(sorted(action.cards))),)
