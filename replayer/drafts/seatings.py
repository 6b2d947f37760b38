"""Seatings: which of a story's people play, and in what order they sit."""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from notation.vocabulary import fold

from .people import People
from .player_names import is_proper
from .roll import plain_lists
from .terms import says
from .weights import weight
from .wording import is_one_of, vocabulary

_COUNTS = range(2, 7)
# With more players than this, only the order that is told and its reverse are tried.
_ANY_ORDER = 4
# A person whose clues weigh more than this surely plays. So many of the rest are tried both ways.
_SURE, _MOST_UNSURE = 3.5, 4
# The costs of going against the order, the number and the plain list of players that a story gives.
_OTHER_ORDER, _OTHER_COUNT, _NOT_AS_LISTED = 2.5, 4.0, 3.0
# No seating is tried that costs this much more than the likeliest.
_FAR_FETCHED = 7


class Seating(NamedTuple):
    """Players, clockwise, and how unlikely the story's words make them."""

    players: tuple[str, ...]
    cost: float = 0


def seatings_of(people: People) -> list[Seating]:
    """Each set of players that the story allows, in each order, the likeliest first."""
    listed = people.roll.names
    said = [n for n in _COUNTS if says(people.terms[:150], people.lang, str(n))]
    by_first_word = dict.fromkeys([*listed, *(term.who for term in people.terms), *people.names])
    found = []
    for playing, cost in _companies(people):
        cost += _OTHER_COUNT * (len(said) == 1 and len(playing) not in said)
        for order in _orders([name for name in by_first_word if name in playing]):
            as_listed = [n for n in order if n in listed] == [n for n in listed if n in order]
            found.append(Seating(order, cost if as_listed else cost + _OTHER_ORDER))
    found.sort(key=lambda seating: seating.cost)
    return [seating for seating in found if seating.cost <= found[0].cost + _FAR_FETCHED]


def _companies(people: People) -> Iterator[tuple[list[str], float]]:
    """Each set of people who may be the players, with its cost."""
    merits = {name: weight(clues, "player") for name, clues in person_clues(people).items()}
    likely, listed = sorted(merits, key=lambda name: -merits[name]), _plainly_listed(people)
    sure = [name for name in likely if merits[name] > _SURE][: max(_COUNTS)]
    others = enumerate(likely[len(sure) :])
    unsure = [name for place, name in others if place < _MOST_UNSURE or name in listed]
    opponent = vocabulary(people.lang)["opponent"]
    for size in range(len(unsure) + 1):
        for some in combinations(unsure, size):
            playing = [*sure, *some]
            # Only in a game of two can a player do without a name.
            if len(playing) not in _COUNTS or (opponent in playing and len(playing) > 2):
                continue
            against = [name for name in unsure if (name in some) != (merits[name] > 0)]
            if set(listed) <= set(playing):
                # Merit goes by how much is told of a person, and a short story may tell nothing.
                yield playing, sum(abs(merits[name]) for name in against if name not in listed)
            else:
                yield playing, sum(abs(merits[name]) for name in against) + _NOT_AS_LISTED


def _plainly_listed(people: People) -> list[str]:
    """The first plain list that may be of the players. One of onlookers has nobody who plays."""
    lists = (names for names in plain_lists(people.terms, people.lang) if len(names) in _COUNTS)
    return next((names for names in lists if any(map(people.plays_of, names))), [])


def _orders(players: list[str]) -> Iterator[tuple[str, ...]]:
    first, *rest = players
    orders = permutations(rest) if len(players) <= _ANY_ORDER else (rest, rest[::-1])
    return ((first, *order) for order in orders)


def person_clues(people: People) -> dict[str, tuple[str, ...]]:
    """For each person, the clues that he plays or only looks on."""
    roll, words = people.roll, vocabulary(people.lang)
    with_cards = {term.sentence for term in people.terms if term.ranked}
    pronouns = {words[key]: key for key in ("me", "you", "opponent")}

    def clues(name: str) -> Iterator[str]:
        terms = [term for term in people.terms if term.who == name]
        yield f"person: {pronouns.get(name, 'a narrator' if name in people.narrators else 'named')}"
        yield f"person: plays {_often(people.plays_of(name))}"
        yield f"person: named {_often(len(terms))}"
        yield f"person: by a card {_often(sum(term.sentence in with_cards for term in terms))}"
        yield f"person: {'on' if name in roll.names else 'off'} a roll of {_often(len(roll.names))}"
        if roll.announced:
            yield f"person: {'on' if name in roll.names else 'off'} an announced roll"
        if any(is_proper(people.story, term) for term in terms):
            yield "person: has a capital"
        if is_one_of(fold(name), people.lang, "people", "verb"):
            yield "person: looks like a verb"
        if any(term.part != "subject" for term in terms):
            yield "person: not always a subject"

    return {name: tuple(clues(name)) for name in people.names}


def _often(count: int) -> str:
    return str(count) if count < 3 else "3 to 5" if count < 6 else "6 or more"
