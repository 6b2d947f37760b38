"""Habits: the faults of one player in one game, each put down to a habit by its reason."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from notation import Verb
from notation.languages import LANGUAGES

from ..analysis.choices import Choice
from ..analysis.explaining import advised, as_told, reason
from ..analysis.judgement import Judgement, percent
from ..analysis.options import Option
from ..analysis.wording import spoken
from ..solver import Outcome
from .wording import words

# Each habit, with the reasons of the review that a player would call by its name.
_REASONS = {
    "early-trumps": ("reason.early-trump",),
    "dear-trumps": (
        "reason.trump",
        "reason.last-trump",
        "reason.high-trump",
        "reason.take-was-cheaper",
    ),
    "high-cards": ("reason.high-card",),
    "gifts": ("reason.gift",),
    "needless-takes": ("reason.needless-take",),
    "lost-defences": ("reason.lost-defence",),
    "open-covers": ("reason.new-rank",),
    "missed-transfers": ("reason.stays-under-attack",),
    "no-throw-in": ("reason.let-off", "reason.kept-from-taker"),
    "known-cards": ("reason.known-rank", "reason.known-cover", "reason.known-transfer"),
    "few-cards": (
        "reason.pair",
        "reason.few-cards",
        "reason.last-card",
        "count.cards-left",
        "count.last-cards",
        "count.out-first",
    ),
    "easy-attacks": ("count.rival-takes", "count.next-takes", "count.all-rivals-takes"),
    "forced-takes": (
        "count.takes-now",
        "count.takes-next",
        "count.takes-next-turn",
        "count.all-takes",
    ),
    "weak-hand": (
        "count.trumps-left",
        "count.face-up",
        "count.top-trump",
        "count.last-trumps",
        "count.rivals-trumps",
        "count.last-top-cards",
    ),
}
HABIT_OF = {why: habit for habit, reasons in _REASONS.items() for why in reasons}
# A mistake in a solved ending has a refutation and no reason, so it goes by the kind of choice.
_ENDINGS = {Verb.LEADS: "ending-leads", Verb.ADDS: "ending-adds", Verb.PASSES: "ending-adds"}


class Case(NamedTuple):
    """One choice that fell into a ``habit``. ``at`` is what ``moment_of`` gives for it.

    ``played`` and ``better`` are move codes, and ``told`` says both in each language.
    """

    habit: str
    loss: float
    mistake: bool
    win_thrown: bool
    at: list[int]
    turn: int | None
    line: int | None
    played: str
    better: str
    told: dict[str, str]


class Findings(NamedTuple):
    """What the review of one game found of one player. It is plain data, which JSON can hold."""

    choices: int
    mistakes: int
    loss: float
    cases: list[Case]

    @classmethod
    def of(cls, judgements: Iterable[Judgement], seat: int) -> Self:
        own = [one for one in judgements if one.choice.seat == seat and _counts(one)]
        cases = [case for one in own if (case := _case(one))]
        return cls(len(own), sum(one.mistake for one in own), sum(o.loss() for o in own), cases)


def moment_of(choice: Choice) -> list[int]:
    """A key by which a player's choice can be found again in its game."""
    return [choice.index(), *choice.first.order]


def _counts(judgement: Judgement) -> bool:
    """Whether he made a choice, and its figures can be trusted."""
    choice = judgement.choice
    unsolved = judgement.race and choice.in_ending
    unsure = unsolved or (choice.too_open and not judgement.mistake)
    return bool(judgement.played) and not choice.forced and not unsure


def _case(judgement: Judgement) -> Case | None:
    choice, played = judgement.choice, judgement.played
    if not played or not (habit := _habit(judgement, played)):
        return None
    better = judgement.instead_of(played)
    thrown = judgement.exact and judgement.outcome(better) is Outcome.WIN
    moves = [spoken(choice.record, move) for move in as_told(judgement, played)]
    told = words(
        "summary.case",
        played={lang: ", ".join(move[lang] for move in moves) for lang in LANGUAGES},
        better=advised(judgement, better),
        points=percent(judgement.loss()),
    )
    return Case(
        habit,
        judgement.loss(),
        judgement.mistake,
        thrown,
        moment_of(choice),
        choice.turn,
        choice.line(),
        "; ".join(move.code for move in as_told(judgement, played)),
        "; ".join(move.code for move in as_told(judgement, better)),
        {lang: told.say(lang) for lang in LANGUAGES},
    )


def _habit(judgement: Judgement, played: Option) -> str | None:
    """A loss too small to be marked counts too, if it has a named reason and is not mere noise."""
    if judgement.deals:
        return _ENDINGS.get(played.verb, "ending-defences") if judgement.mistake else None
    likely = judgement.mistake or judgement.loss() > judgement.margin(played) / 2
    why = reason(judgement, played) if likely else None
    counted = why and (judgement.mistake or why.key.startswith("reason."))
    return HABIT_OF[why.key] if why and counted else None
