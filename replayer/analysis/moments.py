"""Moments: the times at which a player has to choose, in one deal of a record."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from notation import Verb
from notation.vocabulary import PLAYS

from ..checking.referee import Frame
from ..deduction.ledger import Ledger
from ..play.knowledge import Knowledge
from ..rules import Action, Position, Table
from .options import Option, options, single_moves


class Play(NamedTuple):
    """A lead, a transfer, one cover, one added card, a take or a pass, and its place in a record.

    ``at`` is the index of its move in the stretch, and ``earlier`` are the cards of that move laid
    before it. A pass that is not ``written`` has the index of the move after it.
    """

    action: Action
    frame: int
    at: int
    written: bool = True
    earlier: tuple[Action, ...] = ()

    @property
    def order(self) -> tuple[int, int]:
        """When in its stretch it was made."""
        return self.frame, len(self.earlier)


@dataclass(frozen=True, eq=False)
class Moment:
    """A player about to choose, in one deal. ``plays`` are what he then did.

    ``ledger`` is what an onlooker knows there. If the record stops before the choice is finished,
    it is ``pending``. In a ``fouled`` bout a foul has been let stand, and the solver is no use.
    ``also`` are options to weigh beside the usual ones, such as several cards added at once.
    """

    position: Position
    ledger: Ledger
    seat: int
    order: tuple[int, int] = (0, 0)
    plays: tuple[Play, ...] = ()
    pending: bool = False
    fouled: bool = False
    also: tuple[Option, ...] = ()

    @property
    def table(self) -> Table:
        return self.position.table

    @property
    def hand(self) -> int:
        return self.position.hands[self.seat]

    @property
    def after_close(self) -> bool:
        """Whether it comes only once the bout in which the record stops has been closed."""
        return self.pending and not self.plays and self.order[1] > 0

    @cached_property
    def options(self) -> list[Option]:
        return options(self.table, self.seat, self.hand)

    @cached_property
    def played(self) -> Option | None:
        return Option.of(*(play.action for play in self.plays)) if self.plays else None

    @cached_property
    def knows(self) -> Knowledge:
        """All that the player knew."""
        moves = tuple(single_moves(self.table, self.seat, self.hand))
        return Knowledge(self.seat, self.hand, moves, self.table, self.ledger)

    @property
    def covers(self) -> tuple[Action, ...]:
        """The covers that he laid."""
        return tuple(play.action for play in self.plays if play.action.verb is Verb.BEATS)

    def next_moves(self, covers: tuple[Action, ...]) -> list[Action]:
        """His single moves once these covers are laid."""
        position = self.position
        for cover in covers:
            position = position.after(cover)
        return single_moves(position.table, self.seat, position.hands[self.seat])

    def going_on(self, made: tuple[Action, ...], options: Iterable[Option]) -> list[Option]:
        """Those of the options that begin with the moves made."""
        return [option for option in options if option.after(made, self.table) is not None]

    def given_up(self, covers: tuple[Action, ...]) -> list[Option]:
        """The option of laying these covers and then taking, if they leave a card unbeaten."""
        unfinished = 0 < len(covers) < len(self.table.open)
        return [Option.of(*covers, Action(Verb.TAKES, self.seat))] if unfinished else []

    def ways_to_give_up(self) -> list[Option]:
        """A take after each cover that he laid, and after each that he might have laid next."""
        found = []
        for count in range(min(len(self.covers) + 1, len(self.table.open) - 1)):
            laid = self.covers[:count]
            covers = (move for move in self.next_moves(laid) if move.verb is Verb.BEATS)
            found += [option for cover in covers for option in self.given_up((*laid, cover))]
        return found

    @cached_property
    def deals(self) -> list[Position]:
        """Every way that the cards may lie for all he knows, in an ending."""
        return self.knows.endings(self.position)


def moments(
    position: Position, ledger: Ledger, frames: list[Frame], start: int = 0
) -> Iterator[Moment]:
    """The moments after the frame ``start``, which has this position and this onlooker's ledger."""
    fouled, stops = False, not frames[-1].table.over
    groups = list(_by_choice(plays(frames, start)))
    for group in groups:
        if position.table.over:
            return
        first = group[0]
        fouled &= not position.table.between_turns
        moment = Moment(position, ledger, first.action.seat, first.order, group, fouled=fouled)
        if first.action.verb is Verb.DONE:
            yield from _passes(moment, frames)
        elif any(play.action.foul for play in group):
            fouled = True
        elif stops and group is groups[-1] and _is_unfinished(moment):
            yield replace(moment, pending=True)
            return
        else:
            yield moment
        for play in group:
            position, ledger = _after(position, ledger, play.action)
    if stops and not position.table.over:
        fouled &= not position.table.between_turns
        order = len(frames), 0
        last = Moment(position, ledger, position.mover, order, pending=True, fouled=fouled)
        yield from _pending(last, frames)


def plays(frames: list[Frame], start: int = 0) -> Iterator[Play]:
    """What the players chose to do after the frame ``start``, with a ``done`` for each close."""
    for play in _with_whole_leads(_chosen(frames, start)):
        action = play.action
        if action.verb in (Verb.BEATS, Verb.ADDS):
            cards = enumerate(action.cards)
            parts = [action._replace(cards=(c,), targets=action.targets[n:][:1]) for n, c in cards]
        else:
            parts = [action._replace(cards=tuple(sorted(action.cards)))]
        for count, part in enumerate(parts):
            yield play._replace(action=part, earlier=tuple(parts[:count]))


def _chosen(frames: list[Frame], start: int) -> list[Play]:
    """The actions that were somebody's choice, which a take implied by the ``Fool`` tag is not."""
    chosen: list[Play] = []
    index = max(frame.at + 1 if frame.move else 0 for frame in frames)
    for number in reversed(range(start + 1, len(frames))):
        frame, action = frames[number], frames[number].action
        assert action
        index = frame.at if frame.move else index
        if action.verb in (Verb.TAKES, Verb.DONE):
            action = action._replace(cards=())
        if action.verb is Verb.TAKES and not frame.move:
            chosen.clear()
        elif action.verb in (*PLAYS, Verb.TAKES) or (
            action.verb is Verb.DONE and frame.table.rules.throw_in
        ):
            chosen.append(Play(action, number, index, frame.move is not None))
    return chosen[::-1]


def _with_whole_leads(chosen: list[Play]) -> list[Play]:
    """The plays, with what a player adds at once to his own lead or transfer joined to it."""
    joined: list[Play] = []
    for play in chosen:
        action, last = play.action, (joined[-1] if joined else play).action
        opens = last.verb in (Verb.LEADS, Verb.TRANSFERS)
        if opens and action.verb is Verb.ADDS and action.seat == last.seat:
            whole = last._replace(cards=last.cards + action.cards, foul=last.foul or action.foul)
            joined[-1] = joined[-1]._replace(action=whole)
        else:
            joined.append(play)
    return joined


def _by_choice(made: Iterator[Play]) -> Iterator[tuple[Play, ...]]:
    """Each play by itself, but covers in a row together, with the take that may end them."""
    group: list[Play] = []
    for play in made:
        defending = group and group[-1].action.verb is Verb.BEATS
        if group and not (defending and play.action.verb in (Verb.BEATS, Verb.TAKES)):
            yield tuple(group)
            group = []
        group.append(play)
    if group:
        yield tuple(group)


def _is_unfinished(defence: Moment) -> bool:
    return len(defence.plays) == len(defence.covers) < len(defence.table.open)


def _after(position: Position, ledger: Ledger, action: Action) -> tuple[Position, Ledger]:
    ledger = ledger.copy()
    position.table.copy().carry_out(action, ledger)
    return position.after(action), ledger


def _said_passes(frames: list[Frame], end: int) -> dict[int, int]:
    """The seats that are written to pass just before the frame ``end``, with each move's index."""
    said = {}
    while (action := frames[end - 1].action) and action.verb is Verb.PASSES:
        end -= 1
        said[action.seat] = frames[end].at
    return said


def _passes(close: Moment, frames: list[Frame]) -> Iterator[Moment]:
    """A pass by each player who might have added when a bout closed, written or not."""
    (done,) = close.plays
    said = _said_passes(frames, done.frame)
    seats = close.table.adders or [close.position.mover]
    for seat in seats:
        written = seat in said or (done.written and len(seats) == 1)
        passes = Play(Action(Verb.PASSES, seat), done.frame, said.get(seat, done.at), written)
        yield replace(close, seat=seat, plays=(passes,))


def _pending(last: Moment, frames: list[Frame]) -> Iterator[Moment]:
    """Who is to move where the record stops. If he can only close the bout, the next one too."""
    if not last.table.answered:
        yield last
        return
    position = last.position._replace(passed=frozenset(_said_passes(frames, len(frames))))
    yield replace(last, seat=position.mover)
    if not position.to_ask:
        position, ledger = _after(position, last.ledger, Action(Verb.DONE, position.mover))
        if not position.table.over:
            yield Moment(position, ledger, position.mover, (len(frames), 1), pending=True)
