"""Phrases: the ranks, suits and counts of a sentence, joined into one term for each card.

Such a term has the kind ``card``. Besides its grammatical forms it may be one of ``several`` of a
rank, a ``spare`` one of an untold number, or a bare ``figure``, which may be no card at all.
"""

from dataclasses import replace

from notation.cards import ANY, SUITS, blur, each

from .terms import VERBS, Term, kind_at

_MOST_OF_A_RANK = 4
# How many words may stand between a rank and the list of its suits, or between two of those.
_GAP = 6
_IN_A_LIST = ("and", "pause", "article", "his", "off", "")


def with_cards(terms: list[Term]) -> list[Term]:
    """The sentence, with the words of each card made one term."""
    terms = _with_adjacent_suits([term for at, term in enumerate(terms) if not _joins(terms, at)])
    result: list[Term] = []
    # The indexes of the later terms that a rank has taken up.
    used: set[int] = set()
    for at, term in enumerate(terms):
        if at in used:
            continue
        if term.kind != "rank":
            result.append(term)
        elif term.count and (term.count < 6 or kind_at(terms, at + 1) == "cards"):
            result.append(replace(term, kind="count", cards=ANY))
        else:
            result += _several(terms, at, result, used) or [_single(terms, at, used)]
    return [replace(t, kind="card") if t.kind in ("rank", "suit") else t for t in result]


def _joins(terms: list[Term], at: int) -> bool:
    """Whether a term only stands between the words of a card: "of", or the stop of «коз. 7»."""
    if terms[at].text == "of":
        return kind_at(terms, at + 1) == "suit"
    shortened = (
        kind_at(terms, at - 1) in ("suit", "adds", "transfers") and len(terms[at - 1].text) < 6
    )
    return terms[at].text == "." and shortened and at + 1 < len(terms)


def _merged(rank: Term, suit: Term) -> Term:
    return replace(
        rank,
        start=min(rank.start, suit.start),
        end=max(rank.end, suit.end),
        cards=rank.cards & suit.cards,
        trump=rank.trump or suit.trump,
        forms=(rank.forms & suit.forms) or rank.forms or suit.forms,
        count=0,
    )


def _fit(rank: Term, suit: Term) -> bool:
    """Whether a suit may be this rank's. Several cards share only a colour."""
    if rank.kind != "rank" or suit.kind != "suit" or not rank.cards & suit.cards:
        return False
    return not suit.suited or (rank.agrees(suit) and "plural" not in rank.forms)


def _with_adjacent_suits(terms: list[Term]) -> list[Term]:
    """Each rank joined with the suits that stand right after it and right before it."""
    result: list[Term] = []
    for at, term in enumerate(terms):
        if result and _follows_its_rank(term, result[-1]):
            term = _merged(result.pop(), term)
        else:
            if term.kind == "rank" and term.forms and kind_at(terms, at + 1) == "it":
                term = replace(term, forms=frozenset({"with"}))  # "she kings it"
            while not _has_suit_after(terms, at) and _goes_before(result, term):
                term = _merged(term, result.pop())
        result.append(term)
    return result


def _follows_its_rank(suit: Term, rank: Term) -> bool:
    is_count = rank.count and (not suit.suited or (suit.trump and rank.count < 6))  # "two trumps"
    return _fit(rank, suit) and not is_count


def _has_suit_after(terms: list[Term], at: int) -> bool:
    return kind_at(terms, at + 1) == "suit" and terms[at + 1].agrees(terms[at])


def _goes_before(before: list[Term], rank: Term) -> bool:
    """Whether the last term is this rank's suit, and not the card that it is laid "on"."""
    if not before or not _fit(rank, suit := before[-1]):
        return False
    kinds = [term.kind for term in before[-3:-1]]
    if kinds == ["on", "article"] or (kinds[-1:] == ["on"] and rank.count):
        return False
    if suit.forms:
        return not rank.trump  # «на червовую козырную девятку»
    return suit.goes_first or not suit.suited


def _single(terms: list[Term], at: int, used: set[int]) -> Term:
    """One card, whose suit may come a little later: "8 and 9 of clubs", «десятку, червовую»."""
    rank, after = terms[at], terms[at + 1 : at + _GAP]
    if rank.suited:
        return rank
    if kind_at(after, 0) == "and" and kind_at(after, 1) == "rank":
        other, suit = after[1], blur(after[1].cards).suit
        if suit is not None and rank.agrees(other) and bool(rank.forms) == bool(other.forms):
            return replace(rank, cards=rank.cards & SUITS[suit])
    for place, term in enumerate(after if kind_at(after, 0) == "pause" else (), at + 1):
        if _fit(rank, term) and term.forms and kind_at(terms, place + 1) in ("pause", None):
            used.update(range(at, place + 1))
            return _merged(rank, term)
        if term.kind not in ("pause", "", "article", "his"):
            break
    is_figure = rank.count or len(rank.text) == 1
    return replace(rank, forms=frozenset({"figure"})) if is_figure else rank


def _several(terms: list[Term], at: int, before: list[Term], used: set[int]) -> list[Term]:
    """The cards of a rank in the plural, with the suits that are listed; none for a singular."""
    rank, count = terms[at], _count(terms, at)
    suits = _take_suits_before(before, rank)
    # In Russian a plural may look like a singular.
    has_list = "they" in rank.forms and len(_suits_after(terms, at, _MOST_OF_A_RANK)) > 1
    if not (
        suits or has_list or "plural" in rank.forms or (count and rank.forms & {"they", "him"})
    ):
        return []
    forms = rank.forms & {"with"} | {"several"}
    one = replace(rank, forms=forms)
    if rank.cards.bit_count() == 2:  # "both red nines"
        return [replace(one, cards=card) for card in each(rank.cards)]
    if rank.suited:  # «две семёрки черви и крести»
        suits.append(rank)
        one = replace(one, cards=next(each(rank.cards)).peers, trump=False)
    later = _suits_after(terms, at, (count or _MOST_OF_A_RANK) - len(suits))
    used.update(later)
    if count == 3 and len(later) == 1 and "not" in (t.kind for t in terms[at : later[0]]):
        # "three sevens, all but the spade". Which suit is trumps is not known yet.
        cards = list(each(rank.cards & ~terms[later[0]].cards))
        return [replace(one, cards=card) for card in cards] or [one] * count
    suits += [terms[place] for place in later]
    if not suits and any(t.suited and not t.cards & ~rank.cards for t in terms[at + 1 : at + _GAP]):
        return [replace(rank, kind="idle")]  # "two sevens: 7♥ and 7♣"
    named = [replace(_merged(one, suit), forms=forms) for suit in suits]
    unnamed = [one] * ((count or 2) - len(named))
    spare = [] if count or len(suits) > 1 else [replace(one, forms=forms | {"spare"})] * 2
    return named + unnamed + spare


def _count(terms: list[Term], at: int) -> int:
    """How many there are said to be of the rank at this index; nought if that is not said."""
    for term in reversed(terms[max(at - 4, 0) : at]):
        if 1 < term.count <= _MOST_OF_A_RANK:
            return term.count
        if term.kind in VERBS or term.ranked:
            break
    return 0


def _take_suits_before(before: list[Term], rank: Term) -> list[Term]:
    """Takes the suits of «червовой и трефовой семёрками» off the terms that come before."""
    first = len(before)
    while first and (before[first - 1].kind in ("suit", "and") or before[first - 1].text == ","):
        first -= 1
    places = [at for at in range(first, len(before)) if before[at].kind == "suit"]
    adjoins = rank.suited or len(before) - 1 in places
    if not (rank.forms & {"plural", "they"} and adjoins) or len(places) + rank.suited < 2:
        return []
    suits = [before[at] for at in places]
    del before[places[0] :]
    return suits


def _suits_after(terms: list[Term], at: int, most: int) -> list[int]:
    """The indexes of the suits of "two sevens, hearts and clubs"."""
    places: list[int] = []
    for place, term in enumerate(terms[at + 1 : at + 1 + most * _GAP], at + 1):
        is_far = place - max(places, default=at) > _GAP
        if is_far or len(places) == most or term.kind in (*VERBS, "rank", "card"):
            break
        if term.kind == "suit":
            places.append(place)
        elif places and term.kind not in _IN_A_LIST:
            break
    return places
