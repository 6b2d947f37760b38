"""The moves of a path, as they are to be written: with no suit that was only guessed."""

from typing import NamedTuple

from notation import Card
from notation.cards import ANY, CARDS, each

from ..rules import Action
from .costs import Way
from .mentions import Mention
from .offers import of_suit
from .paths import Sense, senses_to

# A suit is plainly meant if any other would cost this much more.
_PLAIN = 1.5


class ToldPlay(NamedTuple):
    """An action, and the indexes of the mentions that tell it, from ``first`` to ``last``.

    One that is ``supplied`` was told by none, and comes before the mention ``first``.
    """

    action: Action
    first: int
    last: int
    supplied: bool = False


def plays_to(last: Sense | None, mentions: list[Mention]) -> list[ToldPlay]:
    """The plays of a path, given its last sense."""
    senses = [sense for sense in senses_to(last) if sense.action or sense.refers]
    plays: list[ToldPlay] = []
    written: dict[Card, Card] = {}
    for index, sense in enumerate(senses):
        if not (action := sense.action):
            continue
        if action.cards:
            card = action.cards[-1]
            under = written.get(action.targets[0], action.targets[0]) if action.targets else None
            sure = sense.supplied or _is_given(card, under, action, sense, mentions[sense.at])
            sure = sure or _is_shown_later(card, senses[index + 1 : index + 30], mentions)
            written[card] = card if sure else CARDS[card.rank, None]
        cards = tuple(written.get(card, card) for card in action.cards)
        targets = tuple(written.get(card, card) for card in action.targets)
        first = plays.pop().first if sense.way is Way.JOINS else sense.at
        action = action._replace(cards=cards, targets=targets)
        plays.append(ToldPlay(action, first, sense.at, sense.supplied))
    return plays


def _is_given(
    card: Card, under: Card | None, action: Action, sense: Sense, mention: Mention
) -> bool:
    """Whether a card's suit is named, is plainly meant, or is all that the rules allow."""
    table, ledger = sense.before.table, sense.before.before(action.verb).ledger
    if mention.term.suited or card is ANY:
        return True
    possible = card.peers & mention.term.cards & ledger.could_hold(action.seat)
    others = (possible & table.settings.covers[under] if under else possible) & ~card
    own = of_suit(mention, table, card, under)
    return all(of_suit(mention, table, other, under) > own + _PLAIN for other in each(others))


def _is_shown_later(card: Card, senses: list[Sense], mentions: list[Mention]) -> bool:
    """Whether a card's suit is spoken of while it lies there, or its cover follows suit."""
    for sense in senses:
        table, action = sense.before.table, sense.action
        if sense.way is Way.LEADS and table.answered:
            break
        if not sense.supplied and mentions[sense.at].term.suited:
            follows = action and card in action.targets and action.cards[0].suit == card.suit
            if sense.refers == card or (follows and not card & table.settings.trump):
                return True
    return False
