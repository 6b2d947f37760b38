"""What each way of reading a mention costs. Nothing here knows what is legal.

A cost is the logarithm of how many times less likely a way is than the likeliest one, so 1 is
a slight stretch and 4 goes against the story's words. What the words cost comes from the weights
of their clues. The other figures are set here by judgement.
"""

from enum import StrEnum
from functools import lru_cache

from .clues import COMMENTARY
from .mentions import Mention
from .weights import weight


class Way(StrEnum):
    """What a mention is taken to tell."""

    LEADS = "leads"
    ADDS = "adds"
    TRANSFERS = "transfers"
    BEATS = "beats"
    TAKES = "takes"
    # One more card of the lead or the transfer that was just made.
    JOINS = "joins"
    # A cover or a take that is told before the card that it answers.
    EARLY = "early"
    # The card on the table that is to be beaten next, or another card that lies there.
    POINTS = "points"
    RECALLS = "recalls"
    REMARK = "remark"


TAKE_WAYS = Way.TAKES, Way.EARLY, Way.REMARK
CARD_WAYS = tuple(way for way in Way if way is not Way.TAKES)

# A card that is only spoken of seldom happens to be playable, so a remark costs more than its
# words say. It costs less if they plainly mark it as commentary.
IDLE_CARD, PLAIN_REMARK = 2.5, 1.5
# A card that is said to be of "the same suit" is not; one that is said to be shown is played.
OTHER_SUIT, NOT_SHOWN = 3.0, 4.0
# A card that is told by its suit alone is not of a rank that was just named.
OTHER_RANK = 1.0
# A remark is made while a card waits for its answer.
DELAY = 0.3
# A cover is laid on another card than the one that was just pointed at.
OTHER_TARGET = 3.2
# A card is thrown in before the last one is answered, or not by the player who attacked last.
HASTY, OTHER_ADDER = 2.5, 0.3
# A card is recalled that the last move did not touch.
OLD_CARD = 1.4
# A take or a card that nobody told, and a cover that must be another card than the one named.
SUPPLIED, MISNAMED = 5.5, 5.5
# A whole bout that nobody told, of one card and its cover.
SUPPLIED_BOUT = 6.0
# The story ends on a card that is not answered.
UNANSWERED = 2.8
# The story is given up, and then at most so much for each mention that is left.
GIVEN_UP, UNREAD = 12.0, 3.0


def way_clues(mention: Mention, last: Way) -> tuple[str, ...]:
    """The clues of a mention's words and, if it runs on from the last, how that one was read."""
    return (*mention.clues, f"after {last}, {mention.link}") if mention.link else mention.clues


def of_ways(mention: Mention, last: Way = Way.REMARK) -> dict[Way, float]:
    """The cost of each way of reading a mention, after one that was read in the ``last`` way."""
    found = _of_clues(way_clues(mention, last), is_card=mention.is_card)
    return found | {Way.REMARK: 0} if mention.optional else found


@lru_cache(maxsize=1024)
def _of_clues(clues: tuple[str, ...], *, is_card: bool) -> dict[Way, float]:
    odds = {way: weight(clues, way) for way in (CARD_WAYS if is_card else TAKE_WAYS)}
    if is_card:
        odds[Way.REMARK] += -IDLE_CARD if COMMENTARY.isdisjoint(clues) else PLAIN_REMARK
    return {way: max(odds.values()) - odds[way] for way in odds}


def of_player(mention: Mention, part: str, name: str) -> float:
    """The cost of giving a player this part in the move that a mention tells."""
    best = max(weight(clues, part) for clues in mention.players.values())
    return best - weight(mention.players[name], part)


def of_trump(mention: Mention, *, is_trump: bool) -> float:
    """The cost of taking a card whose suit is not named for a trump, or for a plain card."""
    for_trump = weight(mention.clues, "trump")
    return max(-for_trump if is_trump else for_trump, 0)
