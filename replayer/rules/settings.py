"""What stays the same through a game: its kind, house rules, deck, players and trumps."""

from functools import cache

from notation.cards import CARDS, SUITS, Card

from .refusal import Refusal

HAND_SIZE = {"simple": 5, "road": 3, "podkidnoy": 6, "perevodnoy": 6}
THROW_IN = ("podkidnoy", "perevodnoy")
GAMES_OF_RULE = {
    "first-five": THROW_IN,
    "no-limit": THROW_IN,
    "neighbours": THROW_IN,
    "no-ties": THROW_IN,
    "lowest-trump": THROW_IN,
    "show-trump": ("perevodnoy",),
    "no-first-transfer": ("perevodnoy",),
    "transferrer-draws-first": ("perevodnoy",),
    "ties": ("simple",),
    "may-take": ("road",),
}


def most_players(game: str, deck: int) -> int:
    """How many the game seats with this deck."""
    seats = 8 if deck == 52 else 5 if game == "simple" else 6
    return min(seats, deck // HAND_SIZE[game])


@cache
def _covers(trump: int) -> dict[int, int]:
    covers: dict[int, int] = {}
    for card in CARDS.values():
        covers[card] = 0
        for suit, cards in enumerate(SUITS):
            if held := card & cards:
                higher = cards & -(held & -held) << 1
                covers[card] |= higher if suit == trump else higher | SUITS[trump]
    return covers


class Settings:
    """One table's game. ``covers[card]`` is the set of the cards that beat it."""

    def __init__(
        self, game: str, players: tuple[str, ...], trump: int, house: tuple[str, ...], deck: int
    ) -> None:
        self.game, self.players, self.house, self.deck = game, players, frozenset(house), deck
        self.trump: Card = CARDS[None, trump]
        self.covers = _covers(trump)
        self.hand_size = HAND_SIZE[game]
        self.throw_in = game in THROW_IN
        self.last_lead_answered = self.throw_in or "ties" in house
        if len(players) > (most := most_players(game, deck)):
            raise Refusal("bad-tag.seats", tag="Players", count=len(players), most=most, deck=deck)
        for rule in house:
            if game not in GAMES_OF_RULE[rule]:
                raise Refusal("bad-tag.foreign-rule", tag="Rules", rule=rule)
