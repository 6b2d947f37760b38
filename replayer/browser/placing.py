"""Cards put in their places by taps: a position to start from, or the mover's hand."""

from dataclasses import replace
from typing import TypedDict

import notation
from notation import Card, Move, Verb
from notation.cards import ANY, CARDS, DECKS, each, union

from ..results.steps import codes
from .board import Json
from .seating import first_error
from .tapping import Recording, recording_of
from .wording import Complaint, words


class PlacedHand(TypedDict):
    """A hand as it was tapped in: the codes of its cards, and how many more are unseen."""

    cards: list[str]
    unseen: int


def _cards(given: list[str]) -> tuple[Card, ...]:
    return tuple(map(Card.parse, given))


def position(text: str, hands: list[PlacedHand], talon: int, pile: list[str], lang: str) -> Json:
    """The board of a game with this text's tags, which starts from these cards."""
    (record,) = notation.read(text)
    dealt = {
        name: _cards(hand["cards"]) + (ANY,) * hand["unseen"]
        for name, hand in zip(record.players, hands, strict=True)
    }
    if not all(dealt.values()):
        raise Complaint(words("complaint.empty-hand"))
    record = replace(
        record,
        position=True,
        dealer=None,
        hands=dealt,
        trump=CARDS[None, record.trump.suit],
        talon=(ANY,) * (talon - 1) + (record.trump,) if talon else (),
        pile=_cards(pile),
    )
    return _board(notation.write(record), lang)


def _board(text: str, lang: str) -> Json:
    if fault := first_error(notation.read(text)[-1]):
        raise Complaint(words("complaint.position", fault=fault.text))
    return recording_of(text).view(lang)


def hand_to_tell(recording: Recording, seat: int) -> Json:
    """What is known of a hand, and the cards that the rest of it may be."""
    held = recording.end.held[seat]
    free = DECKS[recording.record.deck] & ~recording.end.spent & ~union(recording.end.held)
    name, left = recording.table.name(seat), recording.table.sizes[seat] - held.bit_count()
    return {"seat": seat, "name": name, "left": left, "free": codes(each(free))}


def hand(text: str, seat: int, cards: list[str], lang: str) -> Json:
    """The text with a claim that names the rest of a player's hand."""
    recording = recording_of(text)
    held, name = recording.end.held[seat], recording.table.name(seat)
    if len(cards) != (left := recording.table.sizes[seat] - held.bit_count()):
        raise Complaint(words("complaint.hand-size", count=left))
    return _board(recording.after(Move(Verb.HAS, name, (*each(held), *_cards(cards)))), lang)
