"""A judgement as programs get it: an entry for each card played, with moves as their codes.

A defence is judged as a whole. Here each of its covers is worth what the best defence that contains
it is worth, and the mistake, if there is one, goes to the cover that gave most away.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from notation import Verb
from notation.wording import Message

from ..play.moves import as_move
from ..rules import Action
from ..solver import Outcome, pass_as_close
from .choices import Choice
from .explaining import reason
from .judgement import Judgement
from .moments import Play
from .options import Option
from .refutations import joined


@dataclass(frozen=True)
class Entry:
    """A judged move, or one cover of a defence: what ``Decision`` and ``Appraisal`` share.

    ``index`` is the move's place in the main line once that is spelt out. A pass that is not
    ``written`` has the place of the move after it.
    """

    line: int | None
    player: str
    turn: int | None = field(kw_only=True)
    index: int = field(kw_only=True)
    # For the rest of this package: the whole choice, how many of its plays came before this one,
    # and the action that each code stands for.
    _judgement: Judgement = field(kw_only=True, repr=False, compare=False)
    _count: int = field(kw_only=True, repr=False, compare=False)
    _actions: Mapping[str, Action] = field(kw_only=True, repr=False, compare=False)

    @property
    def written(self) -> bool:
        """Whether the record has a move for it."""
        return bool(self._play and self._play.written)

    @property
    def part(self) -> int:
        """How many cards of the written move were laid before this one."""
        return len(self._play.earlier) if self._play else 0

    @property
    def _play(self) -> Play | None:
        return next(iter(self._judgement.choice.first.plays[self._count :]), None)

    @cached_property
    def _blamed(self) -> bool:
        """Whether the choice is a mistake, and no other of its plays gave more away."""
        judgement, first = self._judgement, self._judgement.choice.first

        def given_away(count: int) -> float:
            chances = judgement.card_by_card(first.covers[:count], judgement.chances)
            return max(chances.values(), default=0) - chances.get(first.plays[count].action, 1)

        return judgement.mistake and self._count == max(range(len(first.plays)), key=given_away)

    def _option(self, code: str) -> Option:
        """The best whole option that goes on with this move."""
        judgement, action = self._judgement, self._actions[code]
        if self._play and action == self._play.action and judgement.played:
            return judgement.played
        done = (*judgement.choice.first.covers[: self._count], action)
        if action.verb is not Verb.BEATS and Option.of(*done) in judgement.chances:
            return Option.of(*done)
        whole = judgement.choice.first.going_on(done, judgement.chances)
        take = Option.of(Action(Verb.TAKES, action.seat))
        return max(whole, key=judgement.chances.__getitem__, default=take)

    def _refutation(self) -> list[str] | None:
        judgement = self._judgement
        if not (self._blamed and judgement.deals and judgement.played):
            return None
        line = judgement.line(judgement.played)[len(judgement.played.actions) :]
        return [as_move(action, judgement.choice.record.players).code for action in line]


@dataclass(frozen=True)
class Decision(Entry):
    """A choice that is proved, with the outcome of each option for the ``player``.

    Where a record stops, ``line``, ``played`` and ``outcome`` are None. If it leaves cards
    open, only what all its deals agree on is given, and ``complete`` may be False.
    """

    played: str | None
    outcome: Outcome | None
    options: Mapping[str, Outcome]
    complete: bool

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
        return {option: outcome.chance for option, outcome in self.options.items()}

    @property
    def loss(self) -> float:
        """How much of the player's chance the move gave away."""
        if self.mistake and self.complete:
            return self._judgement.loss()
        return 0 if self.outcome is None else max(0, self.best - self.outcome) / 2

    @property
    def mistake(self) -> bool:
        """Whether another move would certainly have done better."""
        return self._blamed and self.outcome is not None and self.outcome < self.best

    def to_json(self) -> dict[str, object]:
        return {
            "line": self.line,
            "player": self.player,
            "played": self.played,
            "options": {option: str(outcome) for option, outcome in self.options.items()},
            "complete": self.complete,
            "mistake": self.mistake,
            "refutation": self._refutation() if self.mistake else None,
        }


@dataclass(frozen=True)
class Appraisal(Entry):
    """A choice that is not proved, with each option's chance of not ending as the fool.

    A tie counts half. The chances come from so many ``deals`` solved with the cards open or, if
    that is None, from so many ``playouts``. ``better`` is the option that did best.
    """

    played: str
    better: str
    chances: Mapping[str, float]
    playouts: int
    deals: int | None = field(default=None, kw_only=True)

    exact: ClassVar[bool] = False

    @property
    def loss(self) -> float:
        """How much of the player's chance the move gave away."""
        own = self.chances[self.better] - self.chances[self.played]
        return self._judgement.loss() if self.mistake else max(0.0, own)

    @property
    def margin(self) -> float:
        """How far the true loss may lie from that, at 95% confidence over all the options."""
        return self._judgement.margin(self._option(self.played))

    @property
    def mistake(self) -> bool:
        """Whether the loss is large enough to matter, and well clear of its margin."""
        return self._blamed

    def worse(self, option: str) -> bool:
        """Whether this option would be called a mistake."""
        if option == self.played:
            return self.mistake
        behind = self.chances[option] < self.chances[self.better]
        return behind and self._judgement.worse(self._option(option))

    def reason(self, option: str | None = None) -> Message | None:
        """What speaks against an estimated option, by default the one played, if anything does."""
        return reason(self._judgement, self._option(option or self.played))

    def to_json(self) -> dict[str, object]:
        why = self.reason() if self.mistake else None
        solved = "refutation" if self.mistake and self.deals else None
        return {
            "line": self.line,
            "player": self.player,
            "played": self.played,
            "chances": {option: round(chance, 3) for option, chance in self.chances.items()},
            "loss": round(self.loss, 3),
            "margin": round(self.margin, 3),
            "playouts": self.playouts,
            "deals": self.deals,
            "mistake": self.mistake,
            "better": self.better,
            "reason": why.key.partition(".")[2] if why else solved,
            "refutation": self._refutation(),
        }


def as_decisions(judgement: Judgement) -> Iterator[Decision]:
    """The entries of a choice that is proved, or would be if the record named every card.

    They have the options on which all its deals agree. Adding nothing is ``done`` in them.
    """
    choice, first = judgement.choice, judgement.choice.first
    if not judgement.deals or any(len(moment.deals) != 1 for moment in choice.moments):
        return
    for count in range(len(first.plays) + first.pending):
        found, *others = (
            judgement.card_by_card(first.covers[:count], deal.outcomes) for deal in judgement.deals
        )
        agreed = {m: end for m, end in found.items() if all(one[m] is end for one in others)}
        played = next((play.action for play in first.plays[count:]), None)
        moves = filter(None, [*agreed, played])
        codes = {move: _code(choice, pass_as_close(choice.table, move)) for move in moves}
        if agreed:
            yield Decision(
                played=played and codes[played],
                outcome=agreed.get(played) if played else None,
                options={codes[move]: outcome for move, outcome in agreed.items()},
                complete=judgement.exact,
                **_entry_fields(judgement, count, {code: move for move, code in codes.items()}),
            )


def as_appraisals(judgement: Judgement) -> Iterator[Appraisal]:
    """The entries of a choice that is not proved."""
    choice, first = judgement.choice, judgement.choice.first
    if judgement.exact or choice.forced or (choice.too_open and not judgement.mistake):
        return
    for count, play in enumerate(first.plays):
        covers = first.covers[:count]
        chances = judgement.card_by_card(covers, judgement.chances)
        if len(chances) < 2 or play.action not in chances:
            continue
        # Of moves that are worth the same, a cover that leaves the rest unbeatable comes last.
        advisable = (option.after(covers, choice.table) for option in judgement.options)
        ranked = [rest[0] for rest in advisable if rest] + [Action(Verb.TAKES, choice.seat)]
        better = max((move for move in ranked if move in chances), key=chances.__getitem__)
        defences = first.going_on((*covers, play.action), judgement.options)
        sound = play.action.verb is not Verb.BEATS or defences
        better = play.action if sound and chances[play.action] >= chances[better] else better
        # Two open cards may have one code, which then stands for the move played.
        codes = {_code(choice, move): move for move in (*chances, play.action)}
        yield Appraisal(
            played=_code(choice, play.action),
            better=_code(choice, better),
            chances={code: chances[move] for code, move in codes.items()},
            playouts=judgement.playouts,
            deals=len(judgement.deals) or None,
            **_entry_fields(judgement, count, codes),
        )


def advice(judgement: Judgement) -> dict[str, object]:
    """The JSON of a pending choice. Beside the single covers it has the best whole defence."""
    choice, covers = judgement.choice, judgement.choice.first.covers
    best = judgement.still_open()[0]
    moves = judgement.card_by_card(covers, judgement.chances)
    chances = {_code(choice, move): chance for move, chance in moves.items()}
    rest = [choice.told(action) for action in choice.rest_of(best).actions]
    code = as_move(joined(rest)[0], choice.record.players).code
    ranked = sorted(({code: judgement.chances[best]} | chances).items(), key=lambda row: -row[1])
    return {
        "player": choice.player,
        "chances": {move: round(chance, 3) for move, chance in ranked},
        "best": code,
        "deals": 1 if judgement.exact else len(judgement.deals) or None,
        "playouts": judgement.playouts,
    }


def _entry_fields(
    judgement: Judgement, count: int, actions: Mapping[str, Action]
) -> dict[str, Any]:
    choice = judgement.choice
    play = next(iter(choice.first.plays[count:]), None)
    return {
        "line": play and choice.line(play),
        "player": choice.player,
        "turn": choice.turn,
        "index": choice.index(play) if play else choice.end,
        "_judgement": judgement,
        "_count": count,
        "_actions": actions,
    }


def _code(choice: Choice, action: Action) -> str:
    return as_move(choice.told(action), choice.record.players).code
