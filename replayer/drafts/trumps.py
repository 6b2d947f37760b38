"""Which suit a story says is trumps, and which card lies face up."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from notation import Card
from notation.cards import CARDS, blur

from .terms import PLAYS, Term, says

# How many words apart the word for trumps and its suit may stand.
_NEAR = 8
# A suit is not tried if it costs this much, or this much more than the likeliest.
_FAR_FETCHED, _SLACK = 5, 3
# The costs of a card that is said to lie face up, and of one that is only called a trump.
_FACE_UP, _IN_PASSING = 1.5, 2.5


class TrumpWord(NamedTuple):
    """The index of a term that may name the trump ``suit``, and the cost of taking it so."""

    cost: float
    at: int
    suit: Card


def trump_words(terms: list[Term], lang: str) -> list[TrumpWord]:
    """The likely words, the likeliest first. One that comes when the play is under way is not."""
    cards_so_far = list(accumulate(term.ranked for term in terms))
    found = sorted(
        TrumpWord(cost + min(0.3 * cards_so_far[at], 2.5), at, CARDS[None, suit])
        for at, term in enumerate(terms)
        if term.kind == "card" and (suit := blur(term.cards).suit) is not None
        for cost in _costs(terms, at, lang)
    )
    return [word for word in found if word.cost <= min(found[0].cost + _SLACK, _FAR_FETCHED)]


def _costs(terms: list[Term], at: int, lang: str) -> Iterator[float]:
    """A cost for each thing that ties the suit at this index to trumps."""
    suit = terms[at]
    if suit.trump or _is_turned_up(terms, at, lang):
        yield _FACE_UP if suit.ranked and not suit.trump else _IN_PASSING
    for near in range(max(at - _NEAR, 0), min(at + _NEAR, len(terms))):
        if terms[near].kind == "card" and terms[near].trump and not terms[near].ranked:
            yield _of_link(terms, at, near)


def _of_link(terms: list[Term], suit: int, trumps: int) -> float:
    """The cost of joining a suit with a word for trumps, given their indexes."""
    first, last = sorted((suit, trumps))
    between, before = terms[first + 1 : last], terms[max(first - 3, 0) : first]
    obstacles = [
        (0.25, len(between)),
        (0.2, suit < trumps),
        (1, terms[suit].ranked),
        (1, sum(term.kind in PLAYS or term.text in ",.;" for term in between)),
        (3, any(term.kind in ("not", "card") for term in between)),
        # "He beat the heart with a trump".
        (2, any(term.kind in ("beats", "leads", "not") for term in before)),
    ]
    return sum(cost * count for cost, count in obstacles)


def _is_turned_up(terms: list[Term], at: int, lang: str) -> bool:
    """Whether the card at this index is said to lie face up under the talon."""
    before = terms[max(at - 5, 0) : at]
    since_last_card = next((n + 1 for n in reversed(range(len(before))) if before[n].ranked), 0)
    said = says(before[since_last_card:], lang, "turns-up")
    said = said or says(terms[at + 1 : at + 5], lang, "lies-under")
    return said and "with" not in terms[at].forms


def strike_out(terms: list[Term], words: list[TrumpWord], lang: str) -> Card | None:
    """Makes the words for the likeliest trump idle, as they tell no play.

    Returns the card that lies face up, if they name it.
    """
    best, face_up = words[0], None
    bare = [word.at for word in words if word.suit == best.suit and not terms[word.at].ranked]
    for at in sorted({best.at, *bare}):
        for near in range(max(at - _NEAR, 0), min(at + 2 * _NEAR, len(terms))):
            term = terms[near]
            if term.kind != "card" or not term.cards & best.suit:
                continue
            if term.ranked and (near == at or _is_turned_up(terms, near, lang)):
                term.kind, face_up = "idle", face_up or blur(term.cards & best.suit)
            elif not term.ranked and (near == at or abs(near - best.at) <= _NEAR):
                term.kind = "idle"
    return face_up
