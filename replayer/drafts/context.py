"""The context of a term: the terms on each side of it, and how far off each one stands."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from .terms import VERBS, Term

# How many terms a context has on each side.
_REACH = 24
# How many terms before a card an "if" or a "could" may stand, and still speak of it.
_SUPPOSING = 7
# The breaks that may part two terms, from the weakest.
NO_BREAK, COMMA, NEW_CLAUSE, FULL_STOP = range(4)
_BREAK_NAMES = ("", "a comma", "a new clause", "a full stop")
_COUNT_NAMES = ("", "a mention", "mentions")
MENTIONED = ("card", "takes", "fails")


class Neighbour(NamedTuple):
    """A term of a context, ``before`` or ``after`` its centre.

    The ``distance`` counts the terms between the two, and ``mentions`` the cards and takes among
    those. They are ``parted`` by the strongest break between them.
    """

    term: Term
    side: str
    distance: int
    mentions: int
    parted: int

    @property
    def close(self) -> bool:
        """Whether it is in the centre's own clause, with no other mention between."""
        return not (self.mentions or self.parted)

    @property
    def place(self) -> str:
        """Where it stands, in the words of a clue: "before, past a mention and a comma"."""
        between = _COUNT_NAMES[min(self.mentions, 2)], _BREAK_NAMES[self.parted]
        return f"{self.side}, past {' and '.join(filter(None, between)) or 'nothing'}"


class Context:
    """A ``term`` of a story with its neighbours, each side from the nearest outwards."""

    def __init__(self, terms: Sequence[Term], at: int) -> None:
        self.term = terms[at]
        # Whether it is a card of "two sevens" or the like, other than the first.
        self.in_a_group = at > 0 and self.term.is_told_with(terms[at - 1])
        self.before = list(self.outwards(reversed(terms[max(at - _REACH, 0) : at]), "before"))
        self.after = list(self.outwards(terms[at + 1 : at + 1 + _REACH], "after"))

    def outwards(self, terms: Iterable[Term], side: str) -> Iterator[Neighbour]:
        last, distance, mentions, parted = self.term, 0, 0, NO_BREAK
        for term in terms:
            if term.sentence != last.sentence:
                parted = FULL_STOP
            if not term.is_told_with(last):
                yield Neighbour(term, side, distance, mentions, parted)
                distance += 1
                mentions += term.kind in MENTIONED
            last, parted = term, max(parted, _break(term))

    @cached_property
    def verb(self) -> Neighbour | None:
        """The verb of its own clause, or else the last one of its sentence."""
        before, after = nearest(self.before, *VERBS), nearest(self.after, *VERBS)
        if after and after.close and not (before and before.close):
            return after
        return before if before and before.parted < FULL_STOP else None

    @property
    def subject(self) -> Neighbour | None:
        """The subject of its own clause."""
        found = nearest(self.before, "subject"), nearest(self.after, "subject")
        return next((subject for subject in found if subject and subject.close), None)

    @cached_property
    def form(self) -> str:
        """The preposition of a card or, failing that, the case that its ending shows."""
        for other in self.before[:3]:
            if other.close and other.term.kind in ("with", "off", "by", "on"):
                return other.term.kind
            if other.term.kind not in ("article", "count") and other.term.part != "source":
                break
        cases = ("with", "object", "she", "he")
        return next((case for case in cases if case in self.term.forms), "")

    @property
    def clause_start(self) -> int:
        """Where its clause begins: at its subject or its verb, or a "then" before those."""
        openers = (n for n in (self.verb, self.subject) if n and n.close and n.side == "before")
        count = max((opener.distance + 1 for opener in openers), default=0)
        while count < len(self.before) and self.before[count].term.kind in ("then", "and"):
            count += 1
        start = self.before[count - 1].term.start if count else self.term.start
        return max(start, self.term.sentence.start)

    @property
    def hedged(self) -> bool:
        """Whether a "not" or an "if" stands a few words from it, in its own clause."""
        near = (*self.before[:5], *self.after[:1])
        return any(other.close and other.term.kind in ("not", "if") for other in near)

    @property
    def denied(self) -> bool:
        """Whether its clause only supposes, or a "not" or an "if" stands by its verb."""
        opener = nearest(self.before[:_SUPPOSING], "if", "subject")
        if opener and opener.term.kind == "if" and not opener.parted:
            return True
        if not (verb := self.verb):
            return False
        side = self.before if verb.side == "before" else self.after
        around = side[max(verb.distance - 2, 0) : verb.distance + 4]
        if verb.side == "after":  # «она бы дамой закрыла»
            around += self.before[:1]
        return any(o.term.kind in ("not", "if") and o.parted == verb.parted for o in around)


def nearest(side: list[Neighbour], *kinds: str) -> Neighbour | None:
    """The nearest term that is of one of these kinds, or names a player in one of these parts."""
    return next((n for n in side if n.term.kind in kinds or n.term.part in kinds), None)


def _break(term: Term) -> int:
    if term.kind == "then" or term.text in (";", ".", "!", "?"):
        return NEW_CLAUSE
    return COMMA if term.kind in ("pause", "and") else NO_BREAK
