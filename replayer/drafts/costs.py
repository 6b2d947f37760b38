"""How badly each way of reading a mention fits its words. Nothing here knows what is legal.

A cost of 1 is a slight stretch, and one of 4 goes against what the story plainly says.
The figures were set by judgement, then fitted to the stories of the tests and rounded.
A verb or a name that has served for one play is *spent*, and says little of the next.
"""

from functools import cache

from notation import Verb

from .mentions import SOMEONE, Cue, Mention

# The ways to read a card: as one of four moves, as speaking of a card on the table, or as neither.
REFERENCE, REMARK = "reference", "remark"
WAYS = Verb.LEADS, Verb.ADDS, Verb.TRANSFERS, Verb.BEATS, REFERENCE, REMARK

# What each sign of a mention adds to each of those ways.
SIGNS: dict[str, tuple[float, ...]] = {
    # What is named of the card.
    "card": (0, 0, 1.6, 0.4, 1.8, 4),
    "rank": (2, 1.8, 1.4, 0, 2.2, 3.6),
    "suit": (3.2, 2.2, 1.4, 4.4, 0, 3),
    "trumps": (3.2, 2.6, 2, 3.2, 0.6, 0),
    "faint": (1.4, 1.4, 1.4, 1.4, 0.8, 0),
    "spare": (3.6, 4.2, 3.6, 3, 2.6, 0),
    # Its form.
    "with": (1.8, 1, 0, 0.8, 1.8, 1),
    "off": (0, 0.6, 1.2, 2.6, 1.6, 1.4),
    "object": (2, 0.8, 1.6, 2.2, 0, 1.2),
    "beaten": (1.2, 1.2, 1.8, 2.6, 0, 1),
    # Its verb.
    "leads": (0, 0.4, 0.8, 1.6, 1, 1.2),
    "adds": (2.2, 0, 2.2, 2.6, 2.2, 1.4),
    "transfers": (2.4, 2.2, 0, 2.4, 1, 0.6),
    "beats": (2.2, 2.6, 2.4, 0, 0.6, 0.8),
    "plays": (0, 0.8, 1.4, 0.8, 0.8, 1.2),
    "onto": (2, 2, 2.2, 0, 1.2, 1),
    "does": (0, 0.6, 1.4, 0.8, 0.4, 0.6),
    "done": (0.4, 0.4, 1.6, 0, 0, 0),
    "takes": (2.2, 2.4, 3, 1.4, 0, 0.4),
    "has": (4.8, 2.6, 4.2, 2.2, 1.2, 0),
    "draws": (6.6, 6.4, 6.6, 5.2, 2.6, 0),
    "no verb": (0, 1.2, 1.4, 0.8, 0.2, 0.4),
    "own subject": (0.2, 0.6, 0.8, 0.6, 0.4, 0),
    # What makes it commentary. Then the signs above do not count against a remark.
    "denied": (1.4, 1.4, 1.4, 1, 0, 0.6),
    "supposed": (2.2, 2.2, 2.4, 2, 0, 0.2),
    "hedged before": (0, 0.2, 0.2, 0, 0.2, 0.8),
    "asked": (0.2, 0, 0.2, 0, 0.2, 1),
    "preamble": (3.4, 4, 4, 4, 0, 0.6),
    "aside": (2, 2, 2, 2, 0, 0),
}
# What is left of a verb's weight in a later clause, and once it is spent.
_INHERITED, _SPENT = 0.7, 0.25

# A word for a take or a close: read as such, and read as a remark.
EVENTS = {
    "takes": (0, 1.6),
    "fails": (0.8, 0),
    "done": (0, 1.8),
    "hedged": (4.8, 0),
    "faint": (1.2, 0),
}
TABLE = {
    # The card's suit is not named, and is not that of the card under it, or the one hinted at.
    "other suit": 3,
    "trump led": 1,
    # It covers another card than the one just spoken of.
    "other target": 3.2,
    # It is thrown in before the last card is answered.
    "early": 2.4,
    # It joins a lead, though it has a verb of its own or stands in another sentence.
    "second verb": 0.2,
    "second sentence": 0.6,
    # It is one of several that are told together, and is not read as the one before it was.
    "parted": 2,
    # It is a remark on a card that has not been seen, or a reference to one that is answered.
    "unseen": 0.4,
    "answered": 1.4,
    # Nobody told the move.
    "supplied take": 5,
    "supplied card": 5,
}
PLAYER = {
    "not the subject": 2.6,
    "not the last subject": 1.6,
    "not the target": 0.8,
    "narrator as he": 2.2,
    "not the last named": 1.4,
}
# The story ends on a card that is not answered; it is given up, and so much for each card after.
END = {"open": 2.8, "stop": 5, "stopped": 3}


def of_card(mention: Mention, spent: int) -> dict[str, float]:
    """Each way of reading a card, the best at nought. ``spent`` is a place in the story."""
    verb, at = mention.verb
    share = 1 if at == mention.clause or verb in ("has", "draws") else _INHERITED
    share = share if at > spent or mention.sibling else _SPENT
    verb = "" if mention.form == "beaten" and verb != "takes" else verb or "no verb"
    return _of_signs(mention.signs, verb, share, mention.hedge)


@cache
def _of_signs(signs: tuple[str, ...], verb: str, share: float, hedge: str) -> dict[str, float]:
    rows = [SIGNS[sign] for sign in signs]
    if verb:
        rows.append(tuple(share * cost for cost in SIGNS[verb]))
    sums = [sum(column) for column in zip(*rows, strict=True)]
    if hedge:
        # A move that is only weighed is told in the same words as one that is made.
        sums[-1] = min(sums)
        sums = [cost + more for cost, more in zip(sums, SIGNS[hedge], strict=True)]
    return {way: cost - min(sums) for way, cost in zip(WAYS, sums, strict=True)}


def of_event(mention: Mention) -> tuple[float, float]:
    """Reading a word for a take or a close as that, and as a remark."""
    hedged = bool(mention.hedge) and mention.kind != "fails"
    signs = [mention.kind, *["hedged"] * hedged, *["faint"] * mention.faint]
    move, remark = (sum(EVENTS[sign][way] for sign in signs) for way in (0, 1))
    return move - min(move, remark), remark - min(move, remark)


def of_remark(mention: Mention) -> float:
    """Passing over a mention, whatever lies on the table."""
    return of_card(mention, -1)[REMARK] if mention.kind == "card" else of_event(mention)[1]


def of_players(mention: Mention, player: str, defender: str, spent: int) -> float:
    """Giving a move to this player, when that one defends."""
    (subject, at), (target, target_at) = mention.subject, mention.target
    cost = PLAYER["not the target"] * (target_at > spent and target not in (defender, SOMEONE))
    if not _has_subject(mention, spent):
        return cost
    if subject == SOMEONE:
        return cost + PLAYER["narrator as he"] * (player in mention.narrators)
    whose = "not the subject" if at == mention.clause else "not the last subject"
    return cost + PLAYER[whose] * (subject != player)


def of_adder(mention: Mention, player: str, defender: str, spent: int, attacker: Cue) -> float:
    """The more for a card thrown in by nobody named: it is from whoever was last heard of."""
    if _has_subject(mention, spent) and mention.subject.value != SOMEONE:
        return 0
    he = mention.subject.value == SOMEONE and mention.subject.at > spent
    unlikely = (defender, *(mention.narrators if he else ()))
    heard = (cue for cue in (attacker, *mention.recent) if cue.value not in unlikely)
    likeliest = max(heard, key=lambda cue: cue.at, default=attacker).value
    return PLAYER["not the last named"] * (player != likeliest)


def _has_subject(mention: Mention, spent: int) -> bool:
    return mention.subject.at > spent or (mention.sibling and bool(mention.subject.value))
