"""Slips of the tongue that the teller puts right: "the eight of clubs, no sorry, the nine"."""

from dataclasses import replace

from notation.cards import ANY, SUITS, blur

from .terms import Term
from .wording import is_one_of, pattern

# How many words may stand between a card and the one that takes its place.
_GAP = 10
_FILLERS = ("pause", "not", "then", "article", "with", "off", "it", "card")


def without_slips(terms: list[Term], lang: str) -> list[Term]:
    """The terms, with each card that is withdrawn replaced by the one that is named next."""
    result: list[Term] = []
    last = None
    for term in terms:
        if term.kind == "card" and last is not None:
            slip, between = result[last], result[last + 1 :]
            if len(between) <= _GAP and _is_withdrawn(result, last, term, lang):
                if term.cards & slip.cards and _denies(between, lang):  # "no, not the eight, the"
                    result.append(term)
                else:
                    result[last:] = [_put_right(slip, term)]
                continue
        if term.kind == "card":
            last = len(result)
        result.append(term)
    return result


def _is_withdrawn(terms: list[Term], at: int, card: Term, lang: str) -> bool:
    """Whether only an apology, and words that are said again, part this card from the next."""
    slip, between = terms[at], terms[at + 1 :]
    if "several" in slip.forms | card.forms or slip.sentence.speaker != card.sentence.speaker:
        return False
    line = " ".join(term.text for term in between)
    rest, apologies = pattern(lang, "cards", "withdraws").subn("", line)
    said = [*terms[max(at - 4, 0) : at], *(term for term in between if term.kind in _FILLERS)]
    idle = {word for term in said for word in term.text.split()}
    return slip.ranked and apologies > 0 and idle.issuperset(rest.split())


def _denies(between: list[Term], lang: str) -> bool:
    return any(is_one_of(term.text, lang, "cards", "denies") for term in between[-2:])


def _put_right(slip: Term, card: Term) -> Term:
    """The card that is meant. The half of it that is not named again stays as it was."""
    cards, trump = card.cards, card.trump
    if not card.ranked:
        cards &= blur(slip.cards & -slip.cards).peers
    elif not card.suited:
        suit = blur(slip.cards).suit
        cards, trump = cards & (ANY if suit is None else SUITS[suit]), slip.trump
    told = card if card.sentence == slip.sentence else slip
    return replace(slip, cards=cards, trump=trump, start=told.start, end=told.end)
