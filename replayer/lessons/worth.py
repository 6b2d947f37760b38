"""What a reader's pick is worth. The review's judge says it, so the two cannot disagree."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from notation.wording import Message

from ..analysis.choices import Choice
from ..analysis.explaining import closing, reason, verdict
from ..analysis.judgement import Judgement
from ..analysis.moments import Moment
from ..analysis.options import Option
from ..analysis.race import MATTERS
from ..analysis.refutations import joined
from ..results.steps import Step
from ..rules import Action, Position
from ..solver import is_ending
from .picks import Pick, several_thrown_in
from .wording import words


class Worth(NamedTuple):
    """One option of a judgement, as the answer to a question."""

    judgement: Judgement
    option: Option

    @property
    def chance(self) -> float:
        """The mover's chance of not ending as the fool. A tie counts half."""
        return self.judgement.chances[self.option]

    @property
    def move(self) -> Action:
        """The option as one action. It must be of an ending, where one pass closes the bout."""
        return closing(self.judgement, joined(self.option.actions)[0])

    @property
    def worse(self) -> bool:
        """Whether the review would call it a mistake."""
        return self.judgement.worse(self.option)

    @property
    def sound(self) -> bool:
        """Whether it is about as good as the best move, and that is of some use."""
        judgement = self.judgement
        # Play-outs are not trusted in an ending, to praise any more than to blame.
        trusted = judgement.deals or not judgement.choice.in_ending
        return bool(trusted and self.chance) and judgement.loss(self.option) < MATTERS

    def reasons(self) -> list[Message]:
        """Why it is worth that. They name no other move, since the question may still be open."""
        judgement, option = self
        best = judgement.chances[judgement.better]
        if judgement.exact:
            return [words(f"worth.{judgement.outcome(option)}" if best else "worth.all-lose")]
        if judgement.deals:
            return [verdict(judgement, option)]
        chance, top = judgement.figure(option), judgement.figure(judgement.better)
        figures = words("worth.estimate", chance=chance, best=top)
        if self.worse:
            return [*filter(None, [reason(judgement, option)]), figures]
        return [figures] if self.sound else [figures, words("worth.unclear")]


def worths(judgement: Judgement, covers: Sequence[Action] = ()) -> dict[Pick, Worth]:
    """The picks of a judged choice, once these covers of its defence have been laid."""
    choice, found = judgement.choice, {}
    for option in judgement.chances:
        rest = option.after(covers, choice.table)
        # Covers followed by a take are no answer, unless the covers lie there already.
        if rest and len({action.verb for action in rest}) == 1:
            cards = choice.told_cards(Option.of(*rest).cards)
            if all(card.known for card in cards) or option == judgement.played:
                found[Pick.of(option.verb, cards)] = Worth(judgement, option)
    return found


def with_every_pick(choice: Choice) -> Choice:
    """A choice in which the judge is also to weigh several cards thrown in at once."""
    moments = [
        replace(moment, also=several_thrown_in(moment.table, moment.seat, moment.hand))
        for moment in choice.moments
    ]
    return replace(choice, moments=moments)


def ending_at(step: Step) -> Position | None:
    """The position after a step, if it is an ending with no talon and every card known."""
    table, hands = step.state, step.sight.held
    known = all(hand.bit_count() == size for hand, size in zip(hands, table.sizes, strict=True))
    if known and not table.over and is_ending(table) and all(card.known for card in step.table):
        return Position(table, hands)
    return None


def choice_after(step: Step, seat: int) -> Choice | None:
    """A seat's choice after a step that need not be in the main line, if ``ending_at`` has it."""
    if not (ending := ending_at(step)):
        return None
    # Nothing is hidden in such an ending, so it does not matter what the ledger has seen.
    ledger = step.stretch.opening.ledger(public=True)
    return with_every_pick(Choice(step.stretch, [Moment(ending, ledger, seat)]))
