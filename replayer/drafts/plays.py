"""The moves of a path, as they are to be written: with no suit that was only guessed."""

from typing import NamedTuple

from notation import Card, Verb
from notation.cards import CARDS

from ..rules import Action
from .mentions import Mention
from .offers import expected_suit
from .paths import Sense, senses_to


class ToldPlay(NamedTuple):
    """An action, and the indexes of the mentions that tell it, from ``first`` to ``last``.

    One that is ``supplied`` was told by none, and comes before the mention ``first``.
    """

    action: Action
    first: int
    last: int
    supplied: bool = False


def plays_to(last: Sense | None, mentions: list[Mention]) -> list[ToldPlay]:
    """The plays of a path, given its last sense. The close of a bout is left to the next lead."""
    senses = [sense for sense in senses_to(last) if sense.action or sense.refers]
    plays: list[ToldPlay] = []
    written: dict[Card, Card] = {}
    before = None
    for index, sense in enumerate(senses):
        if not (action := sense.action) or action.verb is Verb.DONE:
            continue
        for card in action.cards[-1:]:
            under = written.get(action.targets[0], action.targets[0]) if action.targets else None
            sure = sense.supplied or _is_given(card, under, action, sense, mentions[sense.at])
            sure = sure or _is_shown_later(card, senses[index + 1 : index + 30], mentions)
            written[card] = card if sure else CARDS[card.rank, None]
        cards = tuple(written.get(card, card) for card in action.cards)
        targets = tuple(written.get(card, card) for card in action.targets)
        first = plays.pop().first if sense.before is before else sense.at
        action = action._replace(cards=cards, targets=targets)
        plays.append(ToldPlay(action, first, sense.at, sense.supplied))
        before = sense.before
    return plays


def _is_given(
    card: Card, under: Card | None, action: Action, sense: Sense, mention: Mention
) -> bool:
    """Whether a card's suit is named, is plainly meant, or is all that the rules allow."""
    table, ledger = sense.before.table, sense.before.before(action.verb).ledger
    if mention.suited or card.suit == expected_suit(mention, table, under):
        return True
    possible = mention.cards & card.peers & ledger.could_hold(action.seat)
    return card == (possible & table.settings.covers[under] if under else possible)


def _is_shown_later(card: Card, senses: list[Sense], mentions: list[Mention]) -> bool:
    """Whether a card's suit is spoken of while it lies there, or its cover follows suit."""
    for sense in senses:
        table, action = sense.before.table, sense.action
        if action and action.verb is Verb.LEADS and table.answered:
            break
        if not sense.supplied and mentions[sense.at].suited:
            follows = action and card in action.targets and action.cards[0].suit == card.suit
            if sense.refers == card or (follows and not card & table.settings.trump):
                return True
    return False
