"""The referee, who follows a line and turns each written move into actions on the table."""

from copy import copy
from dataclasses import dataclass, field
from typing import Self, cast

from notation import Card, Move, Verb
from notation.cards import ANY, VAGUE, union
from notation.vocabulary import CLAIMS, PLAYS

from ..deduction.ledger import Ledger
from ..rules import Action, Table
from ..rules.refusal import Ambiguous, Refusal
from .lines import Path
from .opening import Opening

LEADS, BEATS, TAKES, DONE, DRAWS = Verb.LEADS, Verb.BEATS, Verb.TAKES, Verb.DONE, Verb.DRAWS


@dataclass(frozen=True, slots=True)
class Frame:
    """An action, with the table and the ledger as they are after it.

    ``move`` is the written move that made it, and ``at`` that move's index in its line. A draw or a
    close that happened by itself has no ``move``.
    """

    action: Action | None
    move: Move | None
    at: int
    table: Table
    ledger: Ledger


@dataclass(slots=True)
class Log:
    """The frames that a referee has passed through.

    Some moves make no action: a claim, a ``draws`` that names cards already drawn, a ``done`` after
    the bout has closed. These are ``asides``, each kept as two indexes: that of the frame which it
    speaks of, and its own in the line.
    """

    frames: list[Frame] = field(default_factory=list)
    asides: list[tuple[int, int]] = field(default_factory=list)


def played_cards(move: Move) -> tuple[Card, ...]:
    """The cards that leave the hand: of a beaten pair, the cover."""
    if not move.covers:
        return move.cards
    if all(move.covers):
        return cast(tuple[Card, ...], move.covers)
    return tuple([cover or card for card, cover in zip(move.cards, move.covers, strict=True)])


def is_vague(move: Move) -> bool:
    """Whether the move plays a card that is only half remembered."""
    return (move.verb is None or move.verb in PLAYS) and not VAGUE.isdisjoint(played_cards(move))


class Referee:
    """A game in progress, to which written moves are given one at a time.

    It holds the ``table``, which judges each move, and the ``ledger``, which follows the cards. It
    keeps frames only if it was forked as ``logged``.
    """

    __slots__ = (
        "at",
        "closed",
        "last_frame",
        "ledger",
        "line",
        "log",
        "opening",
        "table",
        "unnamed",
    )

    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self.table, self.ledger = opening.table(), opening.ledger()
        # The path of the line that is followed, and the index in it of the latest move.
        self.line: Path = ()
        self.at = -1
        # Draws that a line may still name, in order and by seat: first slot, count, frame.
        self.unnamed: dict[int, tuple[int, int, int]] = {}
        # The frame that closed the last bout unasked, while `done` may still be said of it.
        self.closed: int | None = None
        self.log: Log | None = None
        self.last_frame = 0

    def fork(self, *, logged: bool = False) -> Self:
        """A referee that goes its own way from here, with a new log if any."""
        fork = copy(self)
        fork.table, fork.ledger = self.table.copy(), self.ledger.copy()
        fork.unnamed = {seat: (at, count, 0) for seat, (at, count, _) in self.unnamed.items()}
        fork.closed = None if self.closed is None else 0
        fork.log = Log() if logged else None
        fork.last_frame = 0
        fork.note(None, None)
        return fork

    def entering(self, line: Path) -> Self:
        """A fork that leaves its own line for this variation."""
        fork = self.fork()
        fork.line, fork.at = line, -1
        return fork

    def note(self, action: Action | None, move: Move | None) -> None:
        """Keep the present state as a frame, if there is a log."""
        if self.log:
            self.last_frame = len(self.log.frames)
            frame = Frame(action, move, self.at, self.table.copy(), self.ledger.copy())
            self.log.frames.append(frame)

    def aside(self, frame: int) -> None:
        """Note that the present move only speaks of this frame."""
        if self.log:
            self.log.asides.append((frame, self.at))

    def act(self, action: Action, move: Move | None = None) -> None:
        """Play an action, and all that then happens by itself."""
        table, ledger = self.table, self.ledger
        table.judge(action)
        done = table.apply(action, ledger)
        if self.log:
            self.note(done, move)
        verb = action.verb
        closes = move is None if verb is DONE else verb is TAKES and table.rules.closes_unasked
        self.closed = self.last_frame if closes else None
        if action.cards or verb is TAKES:
            self.unnamed.pop(action.seat, None)
        while table.due:
            slot = ledger.dealt
            done = table.play_due(ledger)
            if self.log:
                self.note(done, None)
            if done.verb is DRAWS:
                self.unnamed.setdefault(done.seat, (slot, len(done.cards), self.last_frame))
            else:
                self.closed = self.last_frame

    def close_bout(self) -> None:
        """Close a bout that only waits for that."""
        table = self.table
        if table.answered:
            self.act(Action(DONE, table.actor(DONE)))

    def step(self, move: Move, cards: tuple[Card, ...] | None = None) -> None:
        """Follow a written move; ``cards`` stand in for those that it half remembers."""
        table, verb = self.table, move.verb
        self.at += 1
        self.ledger.cause = (*self.line, self.at)
        if verb is DRAWS:
            self.name_draw(move)
        elif verb in CLAIMS:
            self.claim(move)
        elif verb is DONE and self.closed is not None:
            self.aside(self.closed)
            self.closed = None
        else:
            cards = cards or (played_cards(move) if move.covers else move.cards)
            verb = verb or self.lead_or_addition(move, cards)
            if verb is LEADS:
                self.close_bout()
            seat = table.actor(verb) if move.player is None else self.opening.seats[move.player]
            targets = move.cards if move.covers else ()
            if not all(move.covers):
                pairs = zip(move.cards, move.covers, strict=True)
                targets = tuple(card if cover else ANY for card, cover in pairs)
            self.act(Action(verb, seat, cards, targets, move.foul), move)

    def lead_or_addition(self, move: Move, cards: tuple[Card, ...]) -> Verb:
        """What a bare card is: whichever its rank, its player and the table allow."""
        table = self.table
        if not table.answered:
            return LEADS if table.between_turns else Verb.ADDS
        closed = self.fork()
        closed.close_bout()
        named = None if move.player is None else self.opening.seats[move.player]
        adder, leader = (table.mover, closed.table.mover) if named is None else (named, named)
        may_lead = not closed.table.refusal(Action(LEADS, leader, cards))
        may_add = not table.refusal(Action(Verb.ADDS, adder, cards, foul=move.foul))
        if may_lead and may_add:
            names = {"adder": table.name(adder), "leader": table.name(leader)}
            raise Ambiguous("ambiguous-move.card", card=cards[0], **names)
        return LEADS if may_lead else Verb.ADDS

    def name_draw(self, move: Move) -> None:
        """Follow a ``draws``, which only names the cards that have been drawn already."""
        name = move.player or ""
        seat = self.opening.seats[name]
        if seat not in self.unnamed:
            self.close_bout()
        if seat not in self.unnamed:
            raise Refusal("wrong-draw.none-due", name=name, size=self.table.rules.hand_size)
        slot, count, frame = self.unnamed[seat]
        if move.cards and len(move.cards) != count:
            raise Refusal("wrong-draw.count", name=name, count=count, named=len(move.cards))
        self.ledger.name_draw(seat, slot, move.cards)
        self.unnamed = {other: draw for other, draw in self.unnamed.items() if draw[0] > slot}
        self.aside(frame)

    def claim(self, move: Move) -> None:
        """Follow a ``has``, a ``lacks`` or an ``is out``."""
        name = move.player or ""
        seat = self.opening.seats[name]
        if self.ledger.cause in self.ledger.ignored:
            return
        if move.verb is Verb.HAS:
            self.ledger.has(seat, move.cards)
        elif move.verb is Verb.LACKS:
            self.ledger.lacks(seat, union(move.cards))
        elif size := self.table.sizes[seat]:
            raise Refusal("false-claim.not-out", name=name, count=size)
        elif self.table.will_draw(seat):
            raise Refusal("false-claim.will-draw", name=name)
        self.aside(self.last_frame)

    def finish(self) -> None:
        """The end of the record closes a bout if that ends the game."""
        table = self.table
        if table.over:
            return
        if table.answered:
            closed = self.fork()
            closed.close_bout()
            if closed.table.over:
                self.close_bout()
        elif table.hopeless:
            table.end_if_one_is_left()
            if self.log:
                self.log.frames[-1].table.end_if_one_is_left()
        elif self.gives_up_unanswered():
            self.act(Action(TAKES, table.mover))
            self.close_bout()

    def gives_up_unanswered(self) -> bool:
        """Whether only the defender holds cards and is named the fool: then he took the rest."""
        table, fool = self.table, self.opening.record.fool
        if self.line or not fool or not table.open or table.talon:
            return False
        alone = table.left == [table.mover]
        return alone and table.same_side(table.mover, self.opening.seats[fool])
