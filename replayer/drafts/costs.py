"""How badly each way of reading a mention fits its words. Nothing here knows what is legal.

A cost of 1 is a slight stretch, and one of 4 goes against what the story plainly says.
"""

from notation import Verb

from .mentions import SOMEONE, Cue, Mention

LEADS, ADDS, TRANSFERS, BEATS = Verb.LEADS, Verb.ADDS, Verb.TRANSFERS, Verb.BEATS

# A move that nobody told.
SUPPLIED = 4.5
# A card that is told before the one that it answers.
OUT_OF_ORDER = 2.0
# Giving up on the story, and then each card that is passed over.
STOP, STOPPED = 5.0, 1.6
# A cover whose suit is not named, and is not that of the card under it.
UNSPOKEN_TRUMP = 2.0
# A cover laid on another card than the one just spoken of.
OTHER_TARGET = 0.8
OTHER_PLAYER = 3.5
IGNORED_TAKE = 2.5
# What is left of a verb's weight once it has served for one play.
_SPENT = 0.4

MOVES = (LEADS, ADDS, TRANSFERS, BEATS)
_AFTER_VERB = {
    "leads": (0, 1.5, 1.5, 3),
    "adds": (1.5, 0, 2, 3),
    "transfers": (3, 3, 0, 3),
    "beats": (3, 2.5, 2.5, 0),
    "plays": (0, 0, 0.5, 0),
    "": (0.2, 0.2, 0.7, 0.2),
    "done": (0.5, 0.5, 1, 0.2),
    "fails": (1.5, 1.5, 3, 3),
    "takes": (1.5, 1.5, 3, 2),
    "has": (2.5, 2, 2.5, 2),
    "draws": (4, 4, 4, 4),
}
_IN_FORM = {
    "with": (0.3, 1.5, 0, 0),
    "off": (0, 1, 1, 3),
    "object": (0.3, 0, 0.5, 0.8),
    "on": (0.5, 0.5, 1, 2),
    "": (0, 0, 0, 0),
}
_NO_PLAY = ("has", "draws", "takes", "fails")


def of_play(mention: Mention, verb: Verb, spent: int) -> float:
    """Reading a card as this kind of move. The words before ``spent`` have served another."""
    column, cue = MOVES.index(verb), mention.verb
    cost = 3.0 * mention.hedged + 1.0 * mention.faint + 0.3 * mention.spare
    if not mention.ranked and verb is not TRANSFERS:
        cost += 3 if verb is BEATS else 1.2
    if mention.beaten:
        return cost + (3 if verb is BEATS else 0.5)
    fresh = cue.at > spent or cue.value in _NO_PLAY or mention.several
    cost += _AFTER_VERB[cue.value][column] * (1 if fresh else _SPENT)
    return cost + _IN_FORM[mention.form][column]


def of_players(mention: Mention, player: str, defender: str, spent: int, *, free: bool) -> float:
    """Giving a move to this player. It is ``free`` if the rules would let another make it."""
    subject, target = mention.subject, mention.target
    cost = 1.0 * (_names(target, spent) and target.value != defender)
    if mention.beaten and subject.value == defender:
        subject = Cue()
    if _names(subject, spent):
        return cost + OTHER_PLAYER * (subject.value != player)
    if subject.value == SOMEONE and subject.at > spent and player not in mention.recent:
        cost += 1.5
    likeliest = next((name for name in mention.recent if name != defender), player)
    return cost + 1.4 * (free and player != likeliest)


def _names(cue: Cue, spent: int) -> bool:
    return cue.at > spent and cue.value not in ("", SOMEONE)


def of_remark(mention: Mention, spent: int) -> float:
    """Reading a mention as commentary, which has no effect on the table."""
    if mention.hedged or mention.spare:
        return 0
    if mention.kind != "card":
        return {"takes": IGNORED_TAKE, "done": 1, "fails": 0.5}[mention.kind] / (1 + mention.faint)
    verb = mention.verb
    if verb.value in _NO_PLAY:
        return 0.3 if verb.value == "draws" else 0.8
    played = (verb.value not in ("", "done") and verb.at > spent) or mention.form in ("with", "off")
    if mention.faint:
        return 0.7 + played
    if not mention.ranked:
        return 0.8 + played * (mention.form in ("with", "object"))
    return 2 + mention.suited + 1.5 * played


def of_reference(mention: Mention, spent: int) -> float:
    """Reading a mention as speaking of a card that lies on the table."""
    if mention.beaten or mention.hedged or not mention.ranked:
        return 0
    if mention.suited:
        return 0.3
    attacks = mention.verb.value in ("leads", "adds", "plays") and mention.verb.at > spent
    return 2.5 if mention.form in ("with", "off") or attacks or mention.several else 0.7
