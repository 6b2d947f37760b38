"""The verdicts on a record's ending: from the end backwards, for as long as the time lasts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import tee

from notation import Move, Verb
from notation.cards import blur, union

from ..checking import Stretch
from ..deduction.budget import Budget, OutOfBudget
from ..play.moves import as_move
from ..rules import Action
from ..solver import Outcome, Solver
from .choices import Choice, under_each_deal

# With more right answers than this a position makes no question, and one line is enough.
_MOST_ANSWERS = 6


@dataclass(frozen=True)
class Decision:
    """One choice in the ending, with the outcome of each option for the ``player``.

    Where a record stops, ``line``, ``played`` and ``outcome`` are None. If it leaves cards
    open, only what all its deals agree on is given, and ``complete`` may be False.
    """

    line: int | None
    player: str
    played: str | None
    outcome: Outcome | None
    options: Mapping[str, Outcome]
    complete: bool
    # For the rest of this package: the choice under one deal, the options as actions with the
    # obvious one first, the move as it is known, whether every deal gives these hands, and the
    # lines that the best options begin.
    _choice: Choice = field(repr=False, compare=False)
    _actions: Mapping[Action, Outcome] = field(repr=False, compare=False)
    _played: Action | None = field(repr=False, compare=False)
    _certain: bool = field(repr=False, compare=False)
    _lines: tuple[list[Action], ...] = field(default=(), repr=False, compare=False)

    @property
    def best(self) -> Outcome:
        """The most that the player is known to be able to get."""
        return max(self.options.values())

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


def option(action: Action) -> str:
    """An action as JSON has it: ``leads 7s 7h``, ``beats 7h/Jh``."""
    under = "".join(f"{card.code}/" for card in action.targets)
    return " ".join([action.verb.value, *(under + card.code for card in action.cards)])


def leading_to(decision: Decision, outcome: Outcome) -> list[Move]:
    """The options that have this outcome, the obvious ones first."""
    players = decision._choice.ending.table.settings.players
    return [as_move(a, players) for a, found in decision._actions.items() if found is outcome]


@dataclass
class Verdicts:
    """``reached`` says whether the record has an ending, ``whole`` whether time sufficed for it,
    and ``disputed`` counts the choices left out because the deals agree on no option."""

    decisions: list[Decision] = field(default_factory=list)
    reached: bool = True
    whole: bool = True
    disputed: int = 0


def judge(stretch: Stretch, budget: Budget, on_line: Callable[[int | None], None]) -> Verdicts:
    """Judge the ending of a valid record. ``on_line`` is told where the work has got to."""
    solver, verdicts = Solver(stretch.opening.settings, budget), Verdicts()
    try:
        deals, first = tee(under_each_deal(stretch, budget))
        choices = next(first)
        verdicts.reached = bool(choices)
        for at in reversed(range(len(choices))):
            on_line(_line(stretch.moves, choices[at]))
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
        return choice.at, choice.ending.mover, choice.played and choice.played[:2]

    return deal[at] if len(deal) == len(first) and kind(deal[at]) == kind(first[at]) else None


def _line(moves: Sequence[Move], choice: Choice) -> int | None:
    if choice.played is None:
        return None
    return moves[choice.at if choice.written else choice.at - 1].place.line


def _decide(solver: Solver, stretch: Stretch, versions: Iterator[Choice | None]) -> Decision | None:
    """What the versions of a choice, one for each deal, agree on; None if that is no option."""
    choice = next(versions)
    assert choice
    ending, played = choice.ending, choice.played
    seat = played.seat if played else ending.mover
    agreed = solver.options(ending, seat)
    outcomes = {agreed[played]} if played else set()
    seen, complete = {(ending.key, played)}, True
    for version in versions:
        solver.budget.spend()
        if version is None:
            return None
        if (key := (version.ending.key, version.played)) in seen:
            continue
        seen.add(key)
        options = solver.options(version.ending, seat)
        complete &= options == agreed
        agreed = {move: found for move, found in agreed.items() if options.get(move) is found}
        if not agreed:
            return None
        if version.played:
            outcomes.add(options[version.played])
    known = _blurred([action for _, action in seen if action])
    decision = Decision(
        line=_line(stretch.moves, choice),
        player=ending.table.name(seat),
        played=known and option(known),
        outcome=outcomes.pop() if len(outcomes) == 1 else None,
        options={option(move): found for move, found in agreed.items()},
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
