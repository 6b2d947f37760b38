"""The cards of a move: which beats which, and what is done with them where no verb says."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, zip_longest
from typing import Any

from ..cards import ANY, SUITS, blur
from ..record import Move
from ..speech import Spoken
from ..vocabulary import Verb
from .spoken import MisspokenError, NamedCard

Pair = tuple[NamedCard, NamedCard | None]


def name_cards(move: Move, signs: Sequence[Any], end: int) -> None:
    """Give a move these ``CARD`` tokens and ``pair`` nodes, and note where they stand."""
    pairs = [(part, None) if part.type == "CARD" else part.children for part in signs]
    covers = tuple([cover and cover.value for _, cover in pairs])
    move.cards = tuple([card.value for card, _ in pairs])
    move.covers = covers if any(covers) else ()
    move.spans = tuple([(end - card.start, end - (cover or card).end) for card, cover in pairs])


def implied_verb(move: Move, told: list[NamedCard]) -> Verb | None:
    """The verb that a move leaves out, if the forms of its cards show it."""
    roles = {one.covers for one in told}
    if told[0].same_suit or (True in roles and len(roles) > 1):
        return Verb.BEATS  # Семёрку треф — козырем.
    if not move.player and roles != {None}:
        raise MisspokenError("syntax.cards-first", told[0], told[-1])
    return None


def paired(told: list[NamedCard], verb: Verb | None, trump: int | None) -> list[Pair]:
    """Each card of a move with its cover. A cover whose card is not named stands alone."""
    if verb is not Verb.BEATS and {True, False} <= {one.covers for one in told if one.in_words}:
        raise MisspokenError("syntax.two-cases", told[0], told[-1])
    pairs = _defence(told, trump) if verb is Verb.BEATS else _alone(told)
    for one, cover in pairs:
        if one.same_suit and (cover or verb is not Verb.BEATS):
            raise MisspokenError("syntax.same-suit", one)
        if cover and cover.same_suit and one.card.suit is not None:
            if not cover.card & SUITS[one.card.suit]:
                raise MisspokenError("bad-card.two-suits", cover)
            cover.card, cover.same_suit = blur(cover.card & SUITS[one.card.suit]), False
    return pairs


def _alone(told: list[NamedCard]) -> list[Pair]:
    return [(one, None) for one in told]


def _defence(told: list[NamedCard], trump: int | None) -> list[Pair]:
    """The cards that are beaten and their covers come in runs, which pair up in order."""
    marked = [one.covers for one in told]
    if set(marked) == {None}:
        if vague := next((one for one in told if one.in_words and not one.card.known), None):
            cards = [one.card for one in told if one.start == vague.start]
            raise MisspokenError("ambiguous-card.cover", vague, card=Spoken(cards, trump))
        return _alone(told)
    # A card whose form does not say is a cover where one is due, unless its own comes next.
    due = False
    for one, following in zip_longest(told, marked[1:]):
        if one.covers is None:
            one.covers = due and following is not True
        due |= one.covers or (marked[0] is False and True not in marked)
    runs = [list(run) for _, run in groupby(told, lambda one: one.covers)]
    if len(runs) == 1 and told[0].covers:
        return _alone(told)
    pairs: list[Pair] = []
    for first, second in zip(runs[::2], [*runs[1::2], []], strict=False):
        unseen = [replace(one, card=ANY, same_suit=False) for one in first]
        beaten, covers = (second, first) if told[0].covers else (first, second or unseen)
        if len(beaten) != len(covers):
            raise MisspokenError("syntax.unpaired", first[0], (second or first)[-1])
        pairs += zip(beaten, covers, strict=True)
    return pairs
