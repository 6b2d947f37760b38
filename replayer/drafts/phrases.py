"""The ranks, suits and counts of a sentence, joined into one term for each card that they name.

Such a term has the kind ``card``. Besides its grammatical forms it may be ``spare``, one of an
untold number, or a bare ``figure``, which may be no card at all.
"""

from dataclasses import replace

from notation.cards import blur

from .terms import VERBS, Term, kind_at

_MOST_OF_A_RANK = 4
_LIST_GAP = 4


def with_cards(terms: list[Term]) -> list[Term]:
    """The sentence, with the words of each card made one term."""
    terms = _joined(terms)
    result: list[Term] = []
    used: set[int] = set()
    for at, term in enumerate(terms):
        if at in used or _counts(terms, at):
            continue
        if term.kind == "rank":
            result += _group(terms, at, result, used)
        else:
            result.append(term)
    return [replace(term, kind="card") if term.kind == "suit" else term for term in result]


def _merged(card: Term, other: Term) -> Term:
    first, last = sorted((card, other), key=lambda term: term.start)
    return replace(
        card,
        start=first.start,
        end=last.end,
        cards=card.cards & other.cards,
        trump=card.trump or other.trump,
        forms=(card.forms & other.forms) or card.forms or other.forms,
        count=0,
    )


def _takes_suit(rank: Term, suit: Term) -> bool:
    several = "plural" in rank.forms
    has_one = rank.trump if suit.trump else rank.cards.bit_count() == 1
    return rank.kind == "rank" and rank.agrees(suit) and not (several or has_one)


def _joined(terms: list[Term]) -> list[Term]:
    """Each single rank joined with the suit that stands beside it."""
    result: list[Term] = []
    for at, term in enumerate(terms):
        last = len(result) - 1 - (bool(result) and result[-1].text == "of")
        if term.kind == "suit" and last >= 0 and _goes_back(result[last], terms, at):
            result[last:] = [_merged(result[last], term)]
            continue
        if term.kind == "rank" and "plural" in term.forms and _is_verb(terms, at):
            term = replace(term, forms=frozenset({"with"}))
        while term.kind == "rank" and result and _goes_on(result, term, terms[at + 1 : at + 3]):
            term = _merged(term, result.pop())
        result.append(term)
    return result


def _is_verb(terms: list[Term], at: int) -> bool:
    """Whether a rank is used as in "she kings it"."""
    return at + 1 < len(terms) and terms[at + 1].text in ("it", "that")


def _suit_follows(after: list[Term]) -> bool:
    return any(term.kind == "suit" and not term.forms for term in after[: 1 + _is_of(after)])


def _is_of(after: list[Term]) -> bool:
    return bool(after) and after[0].text == "of"


def _goes_back(rank: Term, terms: list[Term], at: int) -> bool:
    """Whether the suit at this index belongs to the rank before it."""
    suit, after = terms[at], terms[at + 1 : at + 4]
    if not _takes_suit(rank, suit) or (rank.count in (2, 3, 4) and suit.trump):
        return False
    if rank.suited and not rank.trump and suit.trump:
        return False
    wanted = suit.forms and after and _takes_suit(after[0], suit) and after[0].forms
    return not wanted or _suit_follows(after[1:])


def _goes_on(before: list[Term], rank: Term, after: list[Term]) -> bool:
    """Whether the last term is a suit that belongs to this rank."""
    suit = before[-1]
    if suit.kind != "suit" or not _takes_suit(rank, suit):
        return False
    if not suit.forms and suit.text.isalpha():  # a noun goes before a rank only as in "club king"
        return not rank.forms and not _suit_follows(after) and not suit.text.endswith("s")
    return suit.trump or not _suit_follows(after)


def _counts(terms: list[Term], at: int) -> bool:
    """Whether a number counts what follows it, and so is no rank."""
    term = terms[at]
    if term.kind != "rank" or not term.count:
        return False
    return term.count <= _MOST_OF_A_RANK + 1 or kind_at(terms, at + 1) == "cards"


def _count_before(terms: list[Term], at: int) -> int:
    for term in reversed(terms[max(at - 4, 0) : at]):
        if 1 < term.count <= _MOST_OF_A_RANK:
            return term.count
        if term.kind in VERBS or term.kind == "card" or term.ranked:
            break
    return 0


def _group(terms: list[Term], at: int, before: list[Term], used: set[int]) -> list[Term]:
    """The cards that a rank stands for. Suits listed before it or after it are taken up."""
    rank, count = replace(terms[at], kind="card"), _count_before(terms, at)
    if rank.count and not rank.forms:
        return [replace(rank, forms=frozenset({"figure"}))]
    listed = _suits_before(before, rank)
    may_be_several = rank.forms & {"they", "him"} and count
    if not ("plural" in rank.forms or may_be_several or listed):
        return [rank]
    one = replace(rank, forms=rank.forms & {"with"} | {"several"})
    if rank.suited:
        listed.append(rank)
        one = replace(one, cards=_peers(rank), trump=False)
    listed += _suits_after(terms, at, (count or _MOST_OF_A_RANK) - len(listed), used)
    if not listed and _is_spelt_out(terms, at):
        return []
    cards = [replace(_merged(one, suit), forms=one.forms) for suit in listed]
    cards += [one] * ((count or 2) - len(cards))
    spare = replace(one, forms=one.forms | {"spare"})
    return cards if count or len(listed) > 1 else [*cards, spare, spare]


def _peers(card: Term) -> int:
    return blur(card.cards & -card.cards).peers


def _suits_before(before: list[Term], rank: Term) -> list[Term]:
    """Takes off the suits of «червовой и трефовой семёрками»."""
    listed: list[Term] = []
    if not rank.forms & {"plural", "they"}:
        return listed
    for at in range(len(before) - 1, -1, -1):
        term = before[at]
        if term.kind == "suit" and (term.forms or not listed or not listed[0].forms):
            listed.insert(0, term)
            rest = at
        elif (term.kind != "and" and term.text != ",") or (not listed and not rank.suited):
            break
    if len(listed) + rank.suited < 2:
        return []
    del before[rest:]
    return listed


def _suits_after(terms: list[Term], at: int, most: int, used: set[int]) -> list[Term]:
    """The suits of "two sevens, hearts and clubs"."""
    listed: list[Term] = []
    last, closing = at, False
    for place in range(at + 1, len(terms)):
        term = terms[place]
        if len(listed) >= most or place - last > _LIST_GAP or term.kind in (*VERBS, "rank", "card"):
            break
        if term.kind == "suit":
            if any(term.cards == other.cards for other in listed):
                break
            listed.append(term)
            used.add(place)
            last = place
            if closing and most == _MOST_OF_A_RANK:
                break
        elif listed and term.kind not in ("and", "pause", "article"):
            break
        closing |= bool(listed) and term.kind == "and"
    return listed


def _is_spelt_out(terms: list[Term], at: int) -> bool:
    """Whether the cards are named in full next, as in "two sevens: 7♥ and 7♣"."""
    named = (term for term in terms[at + 1 : at + 5] if term.kind in ("rank", "card"))
    return any(term.suited and not term.cards & ~terms[at].cards for term in named)
