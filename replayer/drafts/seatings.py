"""Which of a story's people play, and in what order they sit."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from .people import People, acts
from .terms import PLAYS, kind_at
from .wording import pattern

_COUNTS = range(2, 7)
# With more players than this, only the order that is told and its reverse are tried.
_ANY_ORDER = 4
# How many words may stand between two names of a list.
_GAP = 6
# How many people may be tried both as players and as bystanders.
_MOST_UNSURE = 4
# The merit of being out of the list of players, or in it: of a likely list, and of one announced.
_LISTED = ((-2.5, -1), (-4, 0.7))
_OTHER_ORDER, _OTHER_COUNT = 2.0, 4.0


class Seating(NamedTuple):
    """Players, clockwise, and how unlikely the story's words make them."""

    players: tuple[str, ...]
    cost: float = 0


def seatings_of(people: People) -> list[Seating]:
    """Each set of players that the story allows, in each order, the likeliest first."""
    told, announced = _told_order(people)
    line = " ".join(term.text for term in people.terms[:150])
    said = [n for n in _COUNTS if pattern(people.lang, "heading", str(n)).search(line)]
    named = Counter(term.who for term in people.terms)
    with_cards = {term.sentence for term in people.terms if term.kind == "card" and term.ranked}
    in_play = Counter(term.who for term in people.terms if term.sentence in with_cards)
    # Above nought, a person is likelier to play than not.
    merits = {
        name: min(person.acts, 4)
        + person.proper * (min(named[name] / 2, 2) + min(in_play[name] / 3, 1))
        + _LISTED[announced][name in told]
        for name, person in people.names.items()
    }
    likely = sorted((name for name in merits if merits[name] > -2), key=lambda name: -merits[name])
    sure = [name for name in likely if merits[name] > 3][: max(_COUNTS)]
    unsure = likely[len(sure) :][:_MOST_UNSURE]
    by_first_word = dict.fromkeys([*told, *(term.who for term in people.terms)])
    found = {}
    for some in (some for size in range(len(unsure) + 1) for some in combinations(unsure, size)):
        players = [name for name in by_first_word if name in sure or name in some]
        if len(players) in _COUNTS:
            cost = sum(abs(merits[name]) for name in unsure if (name in some) != (merits[name] > 0))
            cost += _OTHER_COUNT * (len(said) == 1 and len(players) not in said)
            for order in _orders(players):
                found[order] = cost + _OTHER_ORDER * (not _keeps(order, told))
    return sorted(map(Seating._make, found.items()), key=lambda seating: seating.cost)


def _orders(players: list[str]) -> Iterator[tuple[str, ...]]:
    first, *rest = players
    orders = permutations(rest) if len(players) <= _ANY_ORDER else (rest, rest[::-1])
    return ((first, *order) for order in orders)


def _keeps(order: tuple[str, ...], told: list[str]) -> bool:
    """Whether those who were listed sit as they were listed."""
    return [name for name in order if name in told] == [name for name in told if name in order]


def _told_order(people: People) -> tuple[list[str], bool]:
    """The run of names that looks most like a list of the players, and whether it is said to be."""
    terms, seating = people.terms, pattern(people.lang, "heading", "seating")

    def names(run: list[int]) -> list[str]:
        return list(dict.fromkeys(terms[at].who for at in reversed(run)))[::-1]

    def is_announced(run: list[int]) -> bool:
        near = " ".join(term.text for term in terms[max(run[0] - 8, 0) : run[-1] + 8])
        return len(names(run)) > 1 and bool(seating.search(near))

    def merit(run: list[int]) -> float:
        return sum(1 if people.names[name].acts else 0.4 for name in names(run)) + is_announced(run)

    best = max(_runs(people), key=merit, default=[])
    return names(best) if best[1:] else [], bool(best) and is_announced(best)


def _runs(people: People) -> Iterator[list[int]]:
    """Runs of names with no play among them, as indexes of terms."""
    terms, run = people.terms, list[int]()
    for at, term in enumerate(terms):
        named = term.kind == "name" and term.part in ("subject", "other", "object")
        plays = term.kind in PLAYS or term.kind == "card" or (named and acts(terms, at))
        if named and plays and run and kind_at(terms, at - 1) == "and":
            run.append(at)
        if run and (plays or at - run[-1] > _GAP):
            yield run
            run = []
        if (
            named
            and not plays
            and (term.part != "object" or term.who not in (terms[n].who for n in run[-6:]))
        ):
            run.append(at)
    if run:
        yield run
