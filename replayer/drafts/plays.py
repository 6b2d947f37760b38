"""The moves of a path, as they are to be written: with no suit that was only guessed."""

from typing import NamedTuple

from notation import Card, Verb
from notation.cards import CARDS

from ..rules import Action
from .mentions import Mention
from .search import Choice


class Play(NamedTuple):
    """An action, and the indexes of the mentions that tell it, from ``first`` to ``last``.

    One that is ``supplied`` was told by none, and comes before the mention ``first``.
    """

    action: Action
    first: int
    last: int
    supplied: bool = False


def plays_of(choices: list[Choice], mentions: list[Mention]) -> list[Play]:
    """The plays that these choices make. The close of a bout is left to the next lead."""
    plays: list[Play] = []
    # How each card in the middle is written.
    written: dict[Card, Card] = {}
    before = None
    for index, choice in enumerate(choices):
        if not (action := choice.action) or action.verb is Verb.DONE:
            continue
        for card in action.cards[-1:]:
            named = choice.supplied or _is_sure(card, choices[index:], mentions, written)
            written[card] = card if named else CARDS[card.rank, None]
        cards, targets = (tuple(written.get(c, c) for c in some) for some in action[2:4])
        first = plays.pop().first if choice.before is before else choice.at
        plays.append(Play(Action(*action[:2], cards, targets), first, choice.at, choice.supplied))
        before = choice.before
    return plays


def _is_sure(
    card: Card, choices: list[Choice], mentions: list[Mention], written: dict[Card, Card]
) -> bool:
    """Whether the story or the rules give the suit of the card that the first choice plays."""
    choice, action = choices[0], choices[0].action
    assert action
    mention, moment = mentions[choice.at], choice.before
    settings = moment.table.settings
    if mention.suited or (mention.trumping and card & settings.trump):
        return True
    start = moment.closed if action.verb is Verb.LEADS else moment
    possible = mention.cards & card.peers & start.ledger.could_hold(action.seat)
    if action.verb is Verb.BEATS:
        under = written.get(action.targets[0], action.targets[0])
        if card.suit == under.suit:
            return True
        possible &= settings.covers[under]
    return possible == card or _is_shown_later(card, choices[1:], mentions)


def _is_shown_later(card: Card, choices: list[Choice], mentions: list[Mention]) -> bool:
    """Whether the card's suit is spoken of while it lies there, or its cover follows suit."""
    for choice in choices:
        table, action = choice.before.table, choice.action
        if action and action.verb is Verb.LEADS and table.answered:
            break
        if not choice.supplied and mentions[choice.at].suited:
            covers = (
                action and card in action.targets and not action.cards[0] & table.settings.trump
            )
            if covers or choice.refers == card:
                return True
    return False
