"""What each pick is worth, as the solver proves it or the review estimates it."""

from typing import NamedTuple

from notation import Verb
from notation.wording import Message

from ..analysis.decisions import Appraisal, Decision
from ..analysis.judgement import percent
from ..results.steps import Step
from ..rules import Position
from ..solver import Outcome, Solver, is_ending
from .picks import PIECEMEAL, Pick, whole_moves
from .wording import words

Judgement = Decision | Appraisal
# An estimate so near the best one counts as sound.
_NEAR = 0.06


class Worth(NamedTuple):
    """``chance`` is the mover's of not ending as the fool, and a tie counts half.

    A pick is ``worse`` if the best one clearly beats it, and ``sound`` if it is about as good. The
    ``reasons`` name no other move, since they are shown while the question is open.
    """

    chance: float
    exact: bool
    worse: bool
    sound: bool
    reasons: tuple[Message, ...]


def ending_at(step: Step) -> Position | None:
    """The position after a step, if the solver could take it: an ending with every card known."""
    table, hands = step.state, step.sight.held
    known = all(hand.bit_count() == size for hand, size in zip(hands, table.sizes, strict=True))
    if known and not table.over and is_ending(table) and all(card.known for card in step.table):
        return Position(table, hands)
    return None


def proved(solver: Solver, ending: Position, seat: int) -> dict[Pick, Worth]:
    """Empty for a seat that has no move. Raises ``OutOfBudget`` if the ending is too large."""
    outcomes = {
        pick: solver.outcome(ending.after(move), seat)
        for pick, move in whole_moves(ending.table, seat, ending.hands[seat]).items()
    }
    best = max(outcomes.values(), default=Outcome.LOSS)
    return {pick: _proved(outcome, best) for pick, outcome in outcomes.items()}


def judged(choice: Judgement, before: Step, seat: int) -> dict[Pick, Worth]:
    """An analysis weighs covers and additions one by one, and a reader picks several at once.

    Such a pick is estimated by its worst card. Nothing is proved of it that way.
    """
    codes = {_pick(code): code for code in sorted(choice.chances, key=choice.chances.__getitem__)}
    worths = {}
    for pick in whole_moves(before.state, seat, before.sight.held[seat]):
        singly = pick.verb in PIECEMEAL and not choice.exact
        parts = [Pick(pick.verb, (card,)) for card in pick.codes] if singly else [pick]
        if all(part in codes for part in parts):
            code = min((codes[part] for part in parts), key=choice.chances.__getitem__)
            worths[pick] = _worth(choice, code)
    return worths


def _worth(choice: Judgement, code: str) -> Worth:
    if isinstance(choice, Decision):
        return _proved(choice.options[code], choice.best)
    chance, best, worse = choice.chances[code], choice.chances[choice.better], choice.worse(code)
    figures = words("worth.estimate", chance=percent(chance), best=percent(best))
    sound = not worse and best - chance <= _NEAR
    reasons = [choice.reason(code), figures] if worse else [figures]
    if not worse and not sound:
        reasons.append(words("worth.unclear"))
    return Worth(chance, False, worse, sound, tuple(filter(None, reasons)))


def _proved(outcome: Outcome, best: Outcome) -> Worth:
    verdict = words("worth.all-lose" if best is Outcome.LOSS else f"worth.{outcome}")
    sound = outcome is best and best is not Outcome.LOSS
    return Worth((outcome + 1) / 2, True, outcome < best, sound, (verdict,))


def _pick(code: str) -> Pick:
    """``beats 7h/Jh`` is a pick of the jack."""
    verb, *cards = code.split()
    picked = sorted(card.split("/")[-1] for card in cards)
    return Pick.of(Verb(verb))._replace(codes=tuple(picked))
