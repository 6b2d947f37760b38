"""The verdicts on a record's ending: from the end backwards, for as long as the time lasts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import tee
from typing import ClassVar

from notation import Move, Verb
from notation.cards import blur, union

from ..checking import Stretch
from ..deduction.budget import OutOfBudget
from ..play.moves import as_move
from ..rules import Action
from ..solver import Outcome, Solver
from .choices import Choice, under_each_deal
from .judged import Judged, code, line_of, turn_of
from .watch import Watch
from .wording import words

# With more right answers than this a position makes no question, and one line is enough.
_MOST_ANSWERS = 6


@dataclass(frozen=True)
class Decision(Judged):
    """One choice in the ending, with the outcome of each option for the ``player``.

    Where a record stops, ``line``, ``played`` and ``outcome`` are None. If it leaves cards
    open, only what all its deals agree on is given, and ``complete`` may be False.
    """

    played: str | None
    outcome: Outcome | None
    options: Mapping[str, Outcome]
    complete: bool
    # For the rest of this package: the options as actions with the obvious one first, the move as
    # it is known, whether every deal gives these hands, and the lines that the best options begin.
    _actions: Mapping[Action, Outcome] = field(repr=False, compare=False)
    _played: Action | None = field(repr=False, compare=False)
    _certain: bool = field(repr=False, compare=False)
    _lines: tuple[list[Action], ...] = field(default=(), repr=False, compare=False)

    exact: ClassVar[bool] = True

    @property
    def best(self) -> Outcome:
        """The most that the player is known to be able to get."""
        return max(self.options.values())

    @property
    def better(self) -> str:
        """The most obvious of the options that get it."""
        return max(self.options, key=self.options.__getitem__)

    @property
    def chances(self) -> dict[str, float]:
        """The options as an estimate gives them: 1 for a win, 0.5 for a tie and 0 for a loss."""
        return {option: (outcome + 1) / 2 for option, outcome in self.options.items()}

    @property
    def loss(self) -> float:
        return 0 if self.outcome is None else max(0, self.best - self.outcome) / 2

    @property
    def _options(self) -> dict[str, Action]:
        return {code(action): action for action in self._actions}

    @property
    def mistake(self) -> bool:
        """Whether another move would certainly have done better."""
        return self.outcome is not None and self.outcome < self.best

    def to_json(self) -> dict[str, object]:
        return {
            "line": self.line,
            "player": self.player,
            "played": self.played,
            "options": {option: str(outcome) for option, outcome in self.options.items()},
            "complete": self.complete,
            "mistake": self.mistake,
        }


def leading_to(decision: Decision, outcome: Outcome) -> list[Move]:
    """The options that have this outcome, the obvious ones first."""
    players = decision._choice.position.table.settings.players
    return [as_move(a, players) for a, found in decision._actions.items() if found is outcome]


@dataclass
class Verdicts:
    """``reached`` says whether the record has an ending, ``whole`` whether time sufficed for it,
    and ``disputed`` counts the choices left out because the deals agree on no option."""

    decisions: list[Decision] = field(default_factory=list)
    reached: bool = True
    whole: bool = True
    disputed: int = 0

    def covers(self, choice: Choice) -> bool:
        """Whether a choice of the same stretch lies in the part that is solved."""
        return bool(self.decisions) and choice.order >= self.decisions[0]._choice.order

    @property
    def settle_the_end(self) -> bool:
        """Whether the record stops at a position that is wholly solved."""
        return any(found.played is None and found.complete for found in self.decisions)


def judge(stretch: Stretch, solver: Solver, watch: Watch) -> Verdicts:
    """Judge the ending of a valid record. A solver that has tried before gets further."""
    verdicts = Verdicts()
    try:
        deals, first = tee(under_each_deal(stretch, watch))
        choices = next(first)
        verdicts.reached = bool(choices)
        for at in reversed(range(len(choices))):
            line = line_of(choices[at], stretch.moves)
            watch.begin(words("progress.line" if line else "progress.last", line=line))
            deals, again = tee(deals)
            if decision := _decide(
                solver, stretch, (_same_choice(deal, choices, at) for deal in again)
            ):
                verdicts.decisions.insert(0, decision)
            else:
                verdicts.disputed += 1
    except OutOfBudget:
        verdicts.whole = False
    return verdicts


def _same_choice(deal: list[Choice], first: list[Choice], at: int) -> Choice | None:
    """A choice under another deal; None if a vague card there is another kind of move."""

    def kind(choice: Choice) -> object:
        return choice.at, choice.position.mover, choice.played and choice.played[:2]

    return deal[at] if len(deal) == len(first) and kind(deal[at]) == kind(first[at]) else None


def _decide(solver: Solver, stretch: Stretch, versions: Iterator[Choice | None]) -> Decision | None:
    """What the versions of a choice, one for each deal, agree on; None if that is no option."""
    choice = next(versions)
    assert choice
    ending, played = choice.position, choice.played
    seat = played.seat if played else ending.mover
    agreed = solver.options(ending, seat)
    outcomes = {agreed[played]} if played else set()
    seen, complete = {(ending.key, played)}, True
    for version in versions:
        solver.budget.spend()
        if version is None:
            return None
        if (key := (version.position.key, version.played)) in seen:
            continue
        seen.add(key)
        options = solver.options(version.position, seat)
        complete &= options == agreed
        agreed = {move: found for move, found in agreed.items() if options.get(move) is found}
        if not agreed:
            return None
        if version.played:
            outcomes.add(options[version.played])
    known = _blurred([action for _, action in seen if action])
    decision = Decision(
        line=line_of(choice, stretch.moves),
        turn=turn_of(choice, stretch.moves),
        index=stretch.offset + choice.at,
        player=ending.table.name(seat),
        played=known and code(known),
        outcome=outcomes.pop() if len(outcomes) == 1 else None,
        options={code(move): found for move, found in agreed.items()},
        complete=complete,
        _choice=choice,
        _actions=agreed,
        _played=known,
        _certain=len({key for key, _ in seen}) == 1,
    )
    if played and not decision.mistake:
        return decision
    best = [move for move, found in agreed.items() if found is decision.best]
    best = best if len(best) <= _MOST_ANSWERS else best[:1]
    # A longer line would name cards that are there in only some of the deals.
    lines = (solver.line(ending, move) if decision._certain else [move] for move in best)
    return replace(decision, _lines=tuple(lines))


def _blurred(versions: list[Action]) -> Action | None:
    """One action for all its readings, with vague cards where they differ."""
    if not versions:
        return None
    cards, targets = (
        tuple(blur(union(same)) for same in zip(*rows, strict=True))
        for rows in ([v.cards for v in versions], [v.targets for v in versions])
    )
    return versions[0]._replace(cards=cards, targets=targets)


def as_moves(line: Sequence[Action], players: Sequence[str]) -> list[Move]:
    """A line as people write it: covers or additions in a row are one move, closes go unsaid."""
    joined: list[Action] = []
    for action in line:
        last = joined[-1] if joined else None
        if last and last[:2] == action[:2] and action.verb in (Verb.BEATS, Verb.ADDS):
            cards, targets = last.cards + action.cards, last.targets + action.targets
            joined[-1] = last._replace(cards=cards, targets=targets)
        elif not last or action.verb is not Verb.PASSES:
            joined.append(action)
    first, *rest = (as_move(action, players) for action in joined)
    return [first, *(move for move in rest if move.verb is not Verb.DONE)]
