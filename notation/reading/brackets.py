"""Brackets hold a variation, but people also put remarks in them: ``beats 6♦ (trump)``."""

from ..cards import DECKS, Card, blur
from ..parser import Parsed
from ..record import Move, Record
from ..vocabulary import CLAIMS, Verb
from .card_lists import CardList
from .spoken import MisspokenError


def is_told_again(move: Move, bracketed: Parsed, source: str, record: Record) -> bool:
    """Whether brackets hold only the cards that a move plays, told more exactly or less.

    If more exactly, the move is given those cards.
    """
    only_cards = all(part.type in ("CARD", "spoken", "AND") for part in bracketed.children)
    if bracketed.type != "move" or not only_cards or move.same_suit:
        return False
    try:
        again = CardList(bracketed.children, source, record, Verb.PLAYS).named
    except MisspokenError:
        return False
    played = move.covers or move.cards
    exact = [_more_exact(card, one.card) for card, one in zip(played, again, strict=False)]
    cards = tuple(card for card in exact if card and card & DECKS[record.deck])
    if not len(cards) == len(played) == len(again):
        return False
    if move.covers:
        move.covers = cards
    else:
        move.cards = cards
    return True


def _more_exact(one: Card | None, other: Card) -> Card | None:
    """The one of two cards that the other could be; None if neither is."""
    return blur(one & other) if one and one & other in (one, other) else None


def may_be_a_remark(line: list[Move], played: Move | None, in_words: bool) -> bool:
    """Whether a variation on the move just ``played`` may be only a remark about it."""
    defence = played and played.verb in (Verb.BEATS, Verb.TAKES)
    if all(move.verb in CLAIMS or (defence and move.verb is Verb.PASSES) for move in line):
        return True
    first, *rest = line
    if not played or rest or first.verb or first.player or not in_words:
        return False
    another_attack = played.verb in (None, Verb.LEADS, Verb.ADDS, Verb.PLAYS)
    return not (another_attack and all(card.known for card in first.cards))
