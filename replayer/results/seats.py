"""Finding a player's seat by a name that a user typed."""

from notation import Record
from notation.mistakes.hints import unknown_player
from notation.names import name_key


def find_seat(player: str, record: Record) -> int | None:
    """The seat of a player named in any of the record's languages; None if he does not play."""
    for names in (record.players, *record.translated_players.values()):
        for seat, name in enumerate(names):
            if name_key(name) == name_key(player):
                return seat
    return None


def seat_of(player: str, record: Record) -> int:
    """The same for a player who must be there. Raises ``ValueError`` if he is not."""
    if (seat := find_seat(player, record)) is None:
        raise ValueError(unknown_player(player, record.players)[0].say())
    return seat
