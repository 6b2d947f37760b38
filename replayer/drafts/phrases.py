"""The ranks, suits and counts of a sentence, joined into one term for each card that they name.

Such a term has the kind ``card``. Besides its grammatical forms it may be one of ``several`` of a
rank, a ``spare`` one of an untold number, or a bare ``figure``, which may be no card at all.
"""

from dataclasses import replace

from notation.cards import ANY, SUITS, blur, each

from .terms import VERBS, Term, kind_at

_MOST_OF_A_RANK = 4
# How many words may stand between a rank and the list of its suits, or between two of those.
_GAP = 6


def with_cards(terms: list[Term]) -> list[Term]:
    """The sentence, with the words of each card made one term."""
    terms = _with_single_cards(terms)
    result: list[Term] = []
    listed: set[int] = set()
    for at, term in enumerate(terms):
        if at in listed:
            continue
        if term.kind != "rank":
            result.append(term)
        elif term.count and (term.count < 6 or kind_at(terms, at + 1) == "cards"):
            result.append(replace(term, kind="count", cards=ANY))
        else:
            result += _several(terms, at, result, listed) or _single(terms, at, listed)
    return [
        replace(term, kind="card") if term.kind in ("rank", "suit") else term for term in result
    ]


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
    if not suit.suited:
        return True
    has_one = rank.trump if suit.trump else rank.cards.bit_count() == 1
    return rank.agrees(suit) and "plural" not in rank.forms and not has_one


def _has_suit_after(terms: list[Term], at: int) -> bool:
    """Whether the rank at this index is followed by a suit that no other rank claims."""
    if kind_at(terms, at + 1) != "suit":
        return False
    suit = terms[at + 1]
    return not suit.forms or (suit.agrees(terms[at]) and kind_at(terms, at + 2) != "rank")


def _with_single_cards(terms: list[Term]) -> list[Term]:
    """Each rank joined with the suits that stand right beside it."""
    # The "of" of a card, and the stop of a shortened suit, only part words that belong together.
    terms = [
        term
        for at, term in enumerate(terms)
        if not (term.text == "of" and kind_at(terms, at + 1) == "suit")
        and not (
            term.text == "."
            and kind_at(terms, at - 1) in ("suit", "adds", "transfers")
            and len(terms[at - 1].text) < 6
            and terms[at + 1 :]
        )
    ]
    result: list[Term] = []
    for at, term in enumerate(terms):
        if result and _goes_back(result[-1], terms, at):
            result[-1] = _merged(result[-1], term)
            continue
        if (
            term.kind == "rank"
            and kind_at(terms, at + 1) == "it"
            and (term.forms or kind_at(terms, at - 1) == "forced")
        ):  # "she kings it"
            term = replace(term, forms=frozenset({"with"}))
        beaten = [t.kind for t in result[-3:]] == ["on", "article", "suit"]
        while (
            result
            and not beaten
            and _goes_on(result[-1], term, own_suit=_has_suit_after(terms, at))
        ):
            term = _merged(term, result.pop())
        result.append(term)
    return result


def _goes_back(rank: Term, terms: list[Term], at: int) -> bool:
    """Whether the term at this index is a suit of the rank before it."""
    suit = terms[at]
    if not _fit(rank, suit) or (rank.suited and suit.trump):
        return False
    if rank.count and (not suit.suited or (suit.trump and rank.count < 6)):  # "two trumps"
        return False
    wanted = suit.forms and terms[at + 1 :] and terms[at + 1].forms and _fit(terms[at + 1], suit)
    return not wanted or kind_at(terms, at + 2) == "suit"


def _goes_on(suit: Term, rank: Term, *, own_suit: bool) -> bool:
    """Whether a suit belongs to the rank after it."""
    if not _fit(rank, suit):
        return False
    if suit.forms or not suit.suited:
        return suit.trump or not own_suit
    return suit.goes_first and not own_suit


def _single(terms: list[Term], at: int, listed: set[int]) -> list[Term]:
    """One card, whose suit may come a little later: «десятку, червовую», "8 and 9 of clubs"."""
    rank, after = terms[at], terms[at + 1 : at + _GAP]
    if rank.suited:
        return [rank]
    if kind_at(after, 0) == "and" and kind_at(after, 1) == "rank":
        other, suit = after[1], blur(after[1].cards).suit
        if suit is not None and rank.agrees(other) and bool(rank.forms) == bool(other.forms):
            return [replace(rank, cards=rank.cards & SUITS[suit])]
    for place, term in enumerate(after, at + 1):
        closes = kind_at(terms, place + 1) in ("pause", None) and kind_at(after, 0) == "pause"
        if _fit(rank, term) and term.forms and closes:
            listed.update(range(at, place + 1))
            return [_merged(rank, term)]
        if term.kind not in ("pause", "", "article", "his"):
            break
    return [
        replace(rank, forms=frozenset({"figure"})) if rank.count or rank.text in "aвк" else rank
    ]


def _several(terms: list[Term], at: int, before: list[Term], listed: set[int]) -> list[Term]:
    """The cards of a rank in the plural. It takes up the suits listed before it or after it."""
    rank, count = terms[at], _count(terms, at)
    suits = _suits_before(before, rank)
    listing = "they" in rank.forms and len(_suits_after(terms, at, _MOST_OF_A_RANK)) > 1
    if not (suits or listing or "plural" in rank.forms or (count and rank.forms & {"they", "him"})):
        return []
    forms = rank.forms & {"with"} | {"several"}
    one = replace(rank, forms=forms)
    if rank.cards.bit_count() == 2:
        return [replace(one, cards=card) for card in each(rank.cards)]
    if rank.suited:
        suits.append(rank)
        one = replace(one, cards=next(each(rank.cards)).peers, trump=False)
    after = _suits_after(terms, at, (count or _MOST_OF_A_RANK) - len(suits))
    listed.update(after)
    if count == 3 and len(after) == 1 and "not" in (t.kind for t in terms[at : after[0]]):
        return [replace(one, cards=card) for card in each(rank.cards & ~terms[after[0]].cards)]
    suits += [terms[place] for place in after]
    if not suits and any(t.suited and not t.cards & ~rank.cards for t in terms[at + 1 : at + _GAP]):
        return [replace(rank, kind="idle")]  # "two sevens: 7♥ and 7♣"
    cards = [replace(_merged(one, suit), forms=forms) for suit in suits]
    cards += [one] * ((count or 2) - len(cards))
    spare = replace(one, forms=forms | {"spare"})
    return cards if count or len(suits) > 1 else [*cards, spare, spare]


def _count(terms: list[Term], at: int) -> int:
    for term in reversed(terms[max(at - 4, 0) : at]):
        if 1 < term.count <= _MOST_OF_A_RANK:
            return term.count
        if term.kind in VERBS or term.ranked:
            break
    return 0


def _suits_before(before: list[Term], rank: Term) -> list[Term]:
    """Takes off the suits of «червовой и трефовой семёрками»."""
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
    for place, term in enumerate(terms[at + 1 : at + 20], at + 1):
        far = place - (places or [at])[-1] > _GAP
        if far or len(places) >= most or term.kind in (*VERBS, "rank", "card"):
            break
        if term.kind == "suit":
            if kind_at(terms, place - 1) == "on" or term.cards in (terms[n].cards for n in places):
                break
            places.append(place)
            if len(places) > 1 and kind_at(terms, place - 1) == "and" and most == _MOST_OF_A_RANK:
                break
        elif places and term.kind not in ("and", "pause", "article", "his", "off", ""):
            break
    return places
