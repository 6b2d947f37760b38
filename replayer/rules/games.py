"""The games and the house rules, as data.

A game is a choice of ``Rules``, and a house rule changes some of them. Everything else reads
those settings, and never asks for a game or a house rule by its name.
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from .refusal import BadTag

_SEATS_WITH_52_CARDS = 8
_PLAYERS_IN_TEAMS = (4, 6)


@dataclass(frozen=True, slots=True)
class Rules:
    """All that differs from one game or one table to another."""

    hand_size: int = 6
    seats: int = 6
    # The cards go one by one on a pile that stays in the middle, and there are no bouts.
    pile: bool = False
    must_beat: bool = False
    # Whoever is dealt the lowest trump is bound to lead first.
    lowest_trump_leads: bool = False
    # Attacking cards in one bout, and in a bout before anything has been discarded.
    most_cards: int = 6
    most_cards_before_discard: int | None = None

    throw_in: bool = False
    only_neighbours_add: bool = False
    # Two sides, whose players sit alternately. Otherwise each player is a side of his own.
    teams: bool = False

    transfers: bool = False
    transfers_in_first_bout: bool = True
    transfers_by_showing: bool = False
    transferrer_draws_first: bool = False

    # The defender may answer the attack that empties the last hand but his.
    last_lead_answered: bool = True
    # If he then beats it with his own last cards, he is still the fool.
    last_defender_loses: bool = False

    @property
    def dealer_decides_lead(self) -> bool:
        """Whether the first lead is from the dealer's left."""
        return not self.throw_in

    @property
    def closes_unasked(self) -> bool:
        """Whether a bout is one lead and its answer, with no need for anyone to say ``done``."""
        return not (self.pile or self.throw_in)

    @property
    def ties(self) -> bool:
        """Whether a game of bouts can end with nobody the fool."""
        return self.last_lead_answered and not self.last_defender_loses

    def most_players(self, deck: int) -> int:
        return min(_SEATS_WITH_52_CARDS if deck == 52 else self.seats, deck // self.hand_size)

    def player_counts(self, deck: int) -> list[int]:
        """How many may sit down to the game."""
        counts = range(2, self.most_players(deck) + 1)
        return [count for count in counts if not self.teams or count in _PLAYERS_IN_TEAMS]


class HouseRule(NamedTuple):
    """A house rule: the games that may be played with it, and the settings that it changes.

    ``in_endings`` is False if it changes nothing once two players are left and the talon is gone.
    """

    games: tuple[str, ...]
    changes: dict[str, Any]
    in_endings: bool = True


GAMES = {
    "simple": Rules(hand_size=5, seats=5, last_lead_answered=False),
    "road": Rules(hand_size=3, pile=True, must_beat=True),
    "podkidnoy": Rules(throw_in=True),
    "perevodnoy": Rules(throw_in=True, transfers=True),
}

_THROW_IN = ("podkidnoy", "perevodnoy")
HOUSE_RULES = {
    "first-five": HouseRule(_THROW_IN, {"most_cards_before_discard": 5}, in_endings=False),
    "no-limit": HouseRule(_THROW_IN, {"most_cards": 52}),
    "neighbours": HouseRule(_THROW_IN, {"only_neighbours_add": True}, in_endings=False),
    "no-ties": HouseRule(_THROW_IN, {"last_defender_loses": True}),
    "lowest-trump": HouseRule(_THROW_IN, {"lowest_trump_leads": True}, in_endings=False),
    "teams": HouseRule(_THROW_IN, {"teams": True}, in_endings=False),
    "show-trump": HouseRule(("perevodnoy",), {"transfers_by_showing": True}),
    "no-first-transfer": HouseRule(
        ("perevodnoy",), {"transfers_in_first_bout": False}, in_endings=False
    ),
    "transferrer-draws-first": HouseRule(
        ("perevodnoy",), {"transferrer_draws_first": True}, in_endings=False
    ),
    "ties": HouseRule(("simple",), {"last_lead_answered": True}),
    "may-take": HouseRule(("road",), {"must_beat": False}),
}


def house_rules_of(game: str) -> list[str]:
    """The house rules that a game may be played with."""
    return [name for name, rule in HOUSE_RULES.items() if game in rule.games]


@cache
def rules_of(game: str, house: tuple[str, ...] = ()) -> Rules:
    """The rules of a game as these house rules change them."""
    rules = GAMES[game]
    for name in house:
        if game not in HOUSE_RULES[name].games:
            raise BadTag("bad-tag.foreign-rule", tag="Rules", rule=name)
        rules = replace(rules, **HOUSE_RULES[name].changes)
    return rules
