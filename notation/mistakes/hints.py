"""The known word that a writer probably meant."""

from collections.abc import Iterable, Sequence

from ..names import CASES, Seats, needs_quotes, quoted
from ..vocabulary import fold
from ..wording import Message, words

LONGEST = 40
_LOOKALIKES = str.maketrans("аеорсухкмтвн", "aeopcyxkmtbh")


def closest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The choice that this word is most likely a slip for."""
    from difflib import get_close_matches  # only a doubtful record pays for the import

    spelt = {fold(choice).translate(_LOOKALIKES): choice for choice in reversed(list(choices))}
    typed = fold(word[:LONGEST]).translate(_LOOKALIKES)
    found = get_close_matches(typed, spelt, n=1, cutoff=cutoff)
    return spelt[found[0]] if found else None


def did_you_mean(word: str | None) -> Message | None:
    return words("hint.meant", word=word) if word else None


def suggestion(word: str, choices: Sequence[str], listed: Sequence[object] = ()) -> Message:
    """The likely slip, or else all that could stand here."""
    return did_you_mean(closest(word, choices)) or words("hint.choices", choices=listed or choices)


def unknown_player(name: str, players: Sequence[str]) -> tuple[Message, Message]:
    """The error for a name that is not at the table, and its help."""
    message, seats = words("unknown-player.name", name=name[:LONGEST]), Seats(players)
    if declined := [player for case in CASES for player in seats.find(name, case)]:
        return message, words("hint.case", name=declined[0])
    meant = closest(name, players)
    if meant and needs_quotes(meant):
        return message, words("hint.quote", name=quoted(meant))
    return message, suggestion(name, players)


def no_such_player(name: str, seats: Seats, fitting: Sequence[str]) -> tuple[Message, Message]:
    """The same for a name that may be declined, and so may also fit too many."""
    if not fitting:
        return unknown_player(name, seats.names)
    message = words("unknown-player.several", name=name[:LONGEST], names=fitting)
    return message, words("hint.choices", choices=fitting)
