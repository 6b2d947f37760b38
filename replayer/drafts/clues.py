"""Clues: short statements of what the words around a card or a take are like.

"form: with" and "beats before, past nothing" are clues. They decide nothing by themselves:
``weights.toml`` says how much each one speaks for each way of reading.
"""

from collections.abc import Iterator
from itertools import product, takewhile

from .context import COMMA, FULL_STOP, MENTIONED, Context, Neighbour, nearest
from .people import People
from .player_names import may_mean
from .terms import PLAYS, VERBS, Term

BEFORE_PLAYERS, _DENIED = "before any player is named", "its verb is denied"
# The clues that plainly mark a card as one that is not played.
COMMENTARY = frozenset({BEFORE_PLAYERS, _DENIED, "verb: draws"})
# Kinds of term that say nothing of the card that they stand by.
_FILLERS = ("", "idle", "article", "count")
_MARKS = {",": "comma", ":": "colon", "(": "bracket"}
_PARTS = ("subject", "object", "source", "holder")
_NARRATOR, IN_A_GROUP = "a narrator", "in a group"
# A "not" or an "if" with no more words than this between is near.
_NEAR = 3


def word_clues(context: Context) -> Iterator[str]:
    """The clues of what is told: a lead, a cover, a remark."""
    term, verb = context.term, context.verb
    named, form = _named(term), context.form
    yield from (named, f"form: {form}", f"{named}, form: {form}")
    yield from sorted(term.forms & {"several", "spare", "figure"})
    if verb:
        yield f"verb: {verb.term.kind}"
    if context.hedged:
        yield "hedged"
    yield f"{named}, verb: {verb.term.kind if verb else 'none'}"
    if verb and not verb.parted:
        yield f"form: {form}, verb: {verb.term.kind}"
    for side in (context.before, context.after):
        yield from _next_words(side, form)
        yield from _key_words(side)
        yield from _repeats(term, side)
    if later := _cardless_verb(context.after):
        yield f"a later {later} has no card"
        yield f"a later {later} has no card, verb: {verb.term.kind if verb else 'none'}"
    if term.kind == "card" and context.denied:
        yield _DENIED


def _named(term: Term) -> str:
    if term.kind != "card":
        return term.kind
    if term.ranked:
        return "card" if term.suited else "rank"
    return "trumps" if term.trump else "suit"


def _next_words(side: list[Neighbour], form: str) -> Iterator[str]:
    """What the nearest telling word on one side is, and the nearest two."""
    telling = [other for other in side if other.term.kind not in _FILLERS][:2]
    kinds = [_kind(other) for other in telling]
    if telling:
        yield f"next {telling[0].side}: {kinds[0]}"
        yield f"form: {form}, next {telling[0].side}: {kinds[0]}"
        yield f"next {telling[0].side}: {', then '.join(kinds)}"
        if not side[0].term.kind and side[0].close:
            yield f"next {side[0].side}: an unknown word"


def _kind(other: Neighbour) -> str:
    term = other.term
    if other.parted == FULL_STOP:
        return "full stop"
    if term.kind == "card":
        return _named(term) + (" in the form with" if "with" in term.forms else "")
    if term.kind == "pause":
        return _MARKS.get(term.text, "pause")
    return term.part if term.kind in ("name", "he") else term.kind


def _key_words(side: list[Neighbour]) -> Iterator[str]:
    """Where the nearest verb, subject, hedge and word for trumps stand on one side."""
    if (verb := nearest(side, *VERBS)) and _is_within_reach(verb):
        yield f"{verb.term.kind} {verb.place}"
    for kind in ("subject", "holder", "source", "onto", "ruffs"):
        if (other := nearest(side, kind)) and _is_within_reach(other):
            yield f"{kind} {other.place}"
    for hedge in ("not", "if"):
        if (other := nearest(side, hedge)) and _is_within_reach(other):
            yield f"{hedge} {other.place}" + (", near" if other.distance <= _NEAR else "")
    trumps = (other for other in side if _named(other.term) == "trumps")
    if (other := next(trumps, None)) and _is_within_reach(other):
        yield f"trumps {other.place}"


def _cardless_verb(after: list[Neighbour]) -> str:
    """The next verb of the sentence, if it may speak of this card: "I had an ace, and led it"."""
    verb = nearest(after, *PLAYS - {"takes"})
    if not verb or verb.mentions or verb.parted == FULL_STOP:
        return ""
    own = takewhile(lambda other: other.term.kind not in ("pause", "then"), after[verb.distance :])
    return "" if any(other.term.kind == "card" for other in own) else verb.term.kind


def _repeats(term: Term, side: list[Neighbour]) -> Iterator[str]:
    """Whether the nearest cards on one side may be this very card, told once more."""
    cards = [other for other in side if other.term.kind == "card"][:3]
    same = next((other for other in cards if other.term.cards & term.cards), None)
    if same and term.kind == "card":
        several = " of several" if "several" in same.term.forms | term.forms else ""
        yield f"{_named(term)} may be the {_named(same.term)} {same.side}{several}"


def _is_within_reach(other: Neighbour) -> bool:
    if other.side == "after":
        return other.parted <= COMMA and other.mentions < 2
    return other.parted < FULL_STOP or not other.mentions


def link(context: Context) -> str:
    """What joins a mention to the one before it; nothing if it has a verb or subject of its own."""
    if context.in_a_group:
        return IN_A_GROUP
    last = nearest(context.before, *MENTIONED)
    if not last or last.parted == FULL_STOP:
        return ""
    between = (other.term for other in context.before[: last.distance])
    has_own = any(term.part == "subject" or term.kind in VERBS for term in between)
    return "" if has_own else last.place.removeprefix("before, ")


def player_clues(context: Context, name: str, people: People) -> Iterator[str]:
    """The clues that this player makes the move that is told."""
    verb, form = context.verb, context.form
    standing = _standing(context, name, people)
    yield standing
    for side, part in product((context.before, context.after), _PARTS):
        other = nearest(side, part)
        if not other or other.term.who not in (name, ""):
            continue
        if other.term.who:
            who = f"{part} named"
        elif standing == _NARRATOR or may_mean(other.term.text, name, people.lang):
            who = f"{part} “he” for {standing}"
        else:
            who = f"{part} “he” for the other sex"
        if _is_within_reach(other) or (other.side, part) == ("before", "subject"):
            yield f"{who} {other.place}"
        if own := _own_verb(side, other):
            yield f"{who} {other.side}, with the verb {own}" + (", spent" if other.mentions else "")
        if not other.parted:
            yield f"{who} {other.side}, form: {form}"
            yield f"{who} {other.side}, verb: {verb.term.kind if verb else 'none'}"


def _standing(context: Context, name: str, people: People) -> str:
    if name in people.narrators:
        return _NARRATOR
    named = (other.term.who for other in context.before if other.term.who not in people.narrators)
    return "the last named" if name == next(filter(None, named), None) else "another"


def _own_verb(side: list[Neighbour], name: Neighbour) -> str:
    """The kind of the verb that stands by a name, if the name is near enough to matter."""
    around = side[max(name.distance - 2, 0) : name.distance + 3] if _is_within_reach(name) else []
    verbs = (o.term.kind for o in around if o.term.kind in VERBS and o.mentions == name.mentions)
    return next(verbs, "")
