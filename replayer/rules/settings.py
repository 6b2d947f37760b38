"""What stays the same through a game: its rules, deck, players and trumps."""

from collections.abc import Iterable
from functools import cache

from notation.cards import CARDS, SUITS, Card

from .games import rules_of
from .matching import match
from .refusal import BadTag


@cache
def cover_table(trump: int) -> dict[int, int]:
    """For each card, those that beat it; for a vague one, those that beat any it could be."""
    covers: dict[int, int] = {}
    for card in CARDS.values():
        covers[card] = 0
        for suit, cards in enumerate(SUITS):
            if held := card & cards:
                lowest = held & -held
                higher = cards & ~(2 * lowest - 1)
                covers[card] |= higher if suit == trump else higher | SUITS[trump]
    return covers


class Settings:
    """One table's game. ``covers[card]`` is the set of the cards that beat it.

    ``sides[seat]`` are the seats that win or lose with that one: itself, then its partners
    clockwise.
    """

    def __init__(
        self, game: str, players: tuple[str, ...], trump: int, house: tuple[str, ...], deck: int
    ) -> None:
        self.game, self.players, self.deck = game, players, deck
        self.trump: Card = CARDS[None, trump]
        self.covers = cover_table(trump)
        self.rules = rules_of(game, house)
        count = len(players)
        if count > (most := self.rules.most_players(deck)):
            raise BadTag("bad-tag.seats", tag="Players", count=count, most=most, deck=deck)
        if self.rules.teams and count not in self.rules.player_counts(deck):
            raise BadTag("bad-tag.teams", tag="Rules", count=count)
        steps = range(0, count, 2) if self.rules.teams else (0,)
        self.sides = [tuple((seat + step) % count for step in steps) for seat in range(count)]

    def can_beat(self, hand: int, cards: Iterable[Card]) -> bool:
        """Whether a hand has a cover of its own for each of these cards."""
        return match([hand & self.covers[card] for card in cards]) is not None
