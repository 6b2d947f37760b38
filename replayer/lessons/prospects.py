"""What may be done next, worded from the legal moves of the cards that a player could hold."""

from collections.abc import Sequence

from notation import Verb
from notation.wording import Message

from ..results.steps import Step
from ..rules import Action
from .wording import words


def could_hold(step: Step, seat: int) -> int:
    """The cards that are in a hand or may be, for all that this view knows."""
    return step.sight.held[seat] | step.sight.candidates[seat]


def prospect(step: Step, names: Sequence[str]) -> Message | None:
    """Nothing is said of a lead, nor of answers to a card that is only half remembered."""
    table = step.state
    at_stake = step.table[-1:] if table.rules.pile else step.table
    if (
        table.over
        or step.action in (Verb.PASSES, Verb.GAP)
        or not all(card.known for card in at_stake)
    ):
        return None
    if table.answered:
        return _additions(step, names) if table.rules.throw_in else None
    return _defences(step, names[table.mover]) if table.open and not table.due else None


def _additions(step: Step, names: Sequence[str]) -> Message:
    table = step.state
    if not table.addable:
        return words("ahead.full")
    adders = [names[seat] for seat in table.adders if could_hold(step, seat) & table.addable]
    if not adders:
        return words("ahead.nothing-to-add")
    return words("ahead.pile-on" if table.taken else "ahead.add", names=adders, n=len(adders))


def _defences(step: Step, name: str) -> Message:
    table, seat = step.state, step.state.mover
    could, cards = could_hold(step, seat), table.open
    beats = len(cards) <= table.sizes[seat] and table.settings.can_beat(could, cards)
    options = ["beat"] if beats else []
    if table.rules.transfers:
        verbs = {move.verb for move in table.moves(seat, could & table.open[0].peers)}
        options += ["transfer"] if verbs & {Verb.TRANSFERS, Verb.SHOWS} else []
    if not options:
        return words("ahead.only-take", name=name)
    if table.refusal(Action(Verb.TAKES, seat), step.sight.held[seat]):
        return words("ahead.only-beat", name=name, cards=cards)
    if table.rules.must_beat:
        return words("ahead.beat-if-able", name=name, cards=cards)
    worded = [words(f"option.{option}", cards=cards) for option in (*options, "take")]
    return words("ahead.choice", name=name, options=worded)
