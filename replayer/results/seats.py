"""Finding a player's seat by a name that a user typed."""

from notation import Record
from notation.mistakes.hints import unknown_player
from notation.names import name_key


def seat_of(player: str, record: Record) -> int:
    """The seat of a player named in any of the record's languages. Raises ``ValueError``."""
    for names in (record.players, *record.translated_players.values()):
        for seat, name in enumerate(names):
            if name_key(name) == name_key(player):
                return seat
    raise ValueError(unknown_player(player, record.players)[0].say())
