"""The moves of a path, as they are to be written: with no suit that was only guessed."""

from typing import NamedTuple

from notation import Card, Verb
from notation.cards import CARDS

from ..rules import Action
from .mentions import Mention
from .options import expected_suit
from .paths import Choice, choices_to


class Play(NamedTuple):
    """An action, and the indexes of the mentions that tell it, from ``first`` to ``last``.

    One that is ``supplied`` was told by none, and comes before the mention ``first``.
    """

    action: Action
    first: int
    last: int
    supplied: bool = False


def plays_to(last: Choice | None, mentions: list[Mention]) -> list[Play]:
    """The plays of a path, given its last choice. The close of a bout is left to the next lead."""
    choices = [choice for choice in choices_to(last) if choice.action or choice.refers]
    plays: list[Play] = []
    written: dict[Card, Card] = {}
    before = None
    for index, choice in enumerate(choices):
        if not (action := choice.action) or action.verb is Verb.DONE:
            continue
        for card in action.cards[-1:]:
            under = written.get(action.targets[0], action.targets[0]) if action.targets else None
            sure = choice.supplied or _is_given(card, under, action, choice, mentions[choice.at])
            sure = sure or _is_shown_later(card, choices[index + 1 : index + 30], mentions)
            written[card] = card if sure else CARDS[card.rank, None]
        cards = tuple(written.get(card, card) for card in action.cards)
        targets = tuple(written.get(card, card) for card in action.targets)
        first = plays.pop().first if choice.before is before else choice.at
        action = action._replace(cards=cards, targets=targets)
        plays.append(Play(action, first, choice.at, choice.supplied))
        before = choice.before
    return plays


def _is_given(
    card: Card, under: Card | None, action: Action, choice: Choice, mention: Mention
) -> bool:
    """Whether a card's suit is named, is plainly meant, or is all that the rules allow."""
    table, ledger = choice.before.table, choice.before.before(action.verb).ledger
    if mention.suited or card.suit == expected_suit(mention, table, under):
        return True
    possible = mention.cards & card.peers & ledger.could_hold(action.seat)
    return card == (possible & table.settings.covers[under] if under else possible)


def _is_shown_later(card: Card, choices: list[Choice], mentions: list[Mention]) -> bool:
    """Whether a card's suit is spoken of while it lies there, or its cover follows suit."""
    for choice in choices:
        table, action = choice.before.table, choice.action
        if action and action.verb is Verb.LEADS and table.answered:
            break
        if not choice.supplied and mentions[choice.at].suited:
            follows = action and card in action.targets and action.cards[0].suit == card.suit
            if choice.refers == card or (follows and not card & table.settings.trump):
                return True
    return False
