"""The roll: the place where a story lists its players, as in "clockwise Tom, Elena and me"."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ..rules import GAMES
from .player_names import acts
from .terms import PLAYS, Term, kind_at, says

# How many words may stand between two names of a roll, and between it and its announcement.
_GAP, _NEAR = 6, 8
# A list with nothing else in it, in a sentence that is spelt with "n" for a name and "&" for "and".
_PLAIN_LIST = re.compile("n(,n)*,?&n|n(,n){2,}")


class Roll(NamedTuple):
    """Names in the order of a list. It is ``announced`` if a word such as "clockwise" is near."""

    names: list[str]
    announced: bool = False


def roll_of(terms: list[Term], lang: str) -> Roll:
    """The run of names that looks most like a list of the players; empty if there is none."""
    active = {term.who for at, term in enumerate(terms) if term.kind in PLAYS or acts(terms, at)}
    rolls = []
    for run in _runs(terms):
        # Of a name that comes twice, the later place is the one in the list.
        names = list(dict.fromkeys(terms[at].who for at in reversed(run)))[::-1]
        near = terms[max(run[0] - _NEAR, 0) : run[-1] + _NEAR]
        if len(names) > 1:
            rolls.append(Roll(names, says(near, lang, "seating")))

    def merit(roll: Roll) -> float:
        return sum(1 if name in active else 0.4 for name in roll.names) + roll.announced

    return max(rolls, key=merit, default=Roll([]))


def plain_lists(terms: list[Term], lang: str) -> Iterator[list[str]]:
    """The lists of names in sentences that set out a game: "Simple durak: Anna, Boris and me"."""
    for _, group in groupby(terms, lambda term: term.sentence):
        sentence = list(group)
        for found in _PLAIN_LIST.finditer("".join(map(_letter, sentence))):
            if any(says(sentence, lang, key) for key in (*GAMES, "seating")):
                yield [term.who for term in sentence[slice(*found.span())] if term.kind == "name"]


def _letter(term: Term) -> str:
    return "," if term.text == "," else {"name": "n", "and": "&"}.get(term.kind, " ")


def _runs(terms: list[Term]) -> Iterator[list[int]]:
    """Runs of names with no play among them, as indexes of terms."""
    run: list[int] = []
    for at, term in enumerate(terms):
        named = term.kind == "name" and term.part in ("subject", "other", "object")
        plays = term.kind in PLAYS or term.kind == "card" or (named and acts(terms, at))
        # The last name may run on into the first play.
        if named and plays and run and kind_at(terms, at - 1) == "and":
            run.append(at)
        if run and (plays or at - run[-1] > _GAP):
            yield run
            run = []
        # In "Tom, and to the left of Tom, Ann" the second "Tom" has no seat of its own.
        repeated = term.part == "object" and any(terms[n].who == term.who for n in run)
        if named and not (plays or repeated):
            run.append(at)
    if run:
        yield run
