"""A path is one way of reading a story: a sense for each mention, and the table that results."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from notation import Card, Verb

from ..deduction.ledger import Ledger
from ..rules import Action, Table
from .costs import Way


@dataclass
class Stage:
    """A table, and what is known of the cards. It never changes: a move gives a new one."""

    table: Table
    ledger: Ledger

    def before(self, verb: Verb) -> "Stage":
        """Where a move of this kind is made: a lead first closes the bout."""
        return self.closed if verb is Verb.LEADS else self

    def after(self, action: Action) -> "Stage":
        """Raises ``Refusal`` if the move is illegal."""
        start = self.before(action.verb)
        start.table.judge(action)
        stage = Stage(start.table.copy(), start.ledger.copy())
        stage.table.carry_out(action, stage.ledger)
        return stage

    @cached_property
    def closed(self) -> "Stage":
        table = self.table
        waits = table.answered and not table.over
        return self.after(Action(Verb.DONE, table.mover)) if waits else self

    @property
    def heading(self) -> tuple[object, ...]:
        """Equal for stages that have the same players, trump and rules."""
        settings = self.table.settings
        return settings.players, settings.trump, settings.rules

    @cached_property
    def key(self) -> tuple[object, ...]:
        """Equal for stages that differ at most in cards that have left the table."""
        return self.heading, self.table.key, tuple(self.table.sizes)


class Sense(NamedTuple):
    """How the mention with the index ``at`` was read, at the stage ``before`` it.

    It gave an ``action``, or spoke of a card that it ``refers`` to, or did neither. An action that
    is ``supplied`` was told by no mention, and comes before this one.
    """

    earlier: "Sense | None"
    at: int
    before: Stage
    way: Way
    cost: float
    action: Action | None = None
    refers: Card | None = None
    supplied: bool = False


class Path(NamedTuple):
    """The senses up to the ``last``, what they cost in all, and the stage that they lead to."""

    cost: float
    stage: Stage
    last: Sense | None = None
    # The last sense that had an action, and the seat that attacked last.
    last_move: Sense | None = None
    attacker: int | None = None
    # The open card that was last pointed at.
    focus: Card | None = None
    # The last senses of paths that came to the same table at nearly the same cost.
    rivals: tuple[Sense | None, ...] = ()
    # The index of the first mention that was not read, if the story was given up.
    stopped: int | None = None

    @property
    def way(self) -> Way:
        """How the last mention was read."""
        return self.last.way if self.last else Way.REMARK


def senses_to(last: Sense | None) -> list[Sense]:
    """The senses of a path, from the first."""
    found = []
    while last:
        found.append(last)
        last = last.earlier
    return found[::-1]
