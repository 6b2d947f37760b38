"""A verdict or an estimate in a sentence or two."""

from notation import Verb
from notation.wording import Message

from ..rules import Action, Table
from .appraisals import Appraisal
from .decisions import Decision
from .wording import words

# An estimated mistake that loses so many points is marked "?", and a smaller one "?!".
_GRAVE = 15


def explanation(choice: Decision | Appraisal, move: str | None) -> list[Message]:
    """Of one option; by default the move played, or where the record stops the best."""
    move = move or choice.played or choice.better
    better = _advice(choice._options[choice.better], choice._choice.position.table)
    if isinstance(choice, Decision):
        outcome = choice.outcome if move == choice.played else choice.options[move]
        if outcome is None:
            return [words("proved.open")]
        if outcome is choice.best:
            return [words(f"proved.{outcome}")]
        verdict = words(f"mistake.{choice.best}-{outcome}")
        return [verdict, words(f"proved.better-{choice.best}", better=better)]
    chance, best = percent(choice.chances[move]), percent(choice.chances[choice.better])
    if move == choice.better:
        return [words("guess.best", chance=chance)]
    if not choice.worse(move):
        return [words("guess.close", better=better, best=best, chance=chance)]
    figures = words("guess.worse", better=better, best=best, chance=chance)
    return [*filter(None, [choice.reason(move)]), figures]


def percent(chance: float) -> int:
    return round(100 * chance)


def mark_of(mistake: Decision | Appraisal) -> str:
    if isinstance(mistake, Decision):
        return "?" * round(2 * mistake.loss)
    return estimate_mark(*(percent(mistake.chances[m]) for m in (mistake.better, mistake.played)))


def estimate_mark(best: int, chance: int) -> str:
    return "?" if best - chance >= _GRAVE else "?!"


def _advice(action: Action, table: Table) -> Message:
    """A move as one would advise it: "to lead 7♠"."""
    verb = Verb.PASSES if action.verb is Verb.DONE else action.verb
    key = "lays" if verb is Verb.LEADS and table.rules.pile else verb.value
    return words(f"advice.{key}", cards=action.cards, under=action.targets)
