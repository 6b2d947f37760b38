"""The known word that a writer probably meant."""

import re
from collections.abc import Collection, Iterable, Sequence

from ..names import CASES, Seats, needs_quotes, quoted
from ..vocabulary import RULE_NAMES, RULE_OF, fold, keywords, rule_key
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


def one_slip_apart(typed: str, meant: str) -> bool:
    """Whether one letter is missing, spare or wrong, or two have changed places.

    A verb is offered on no weaker likeness: «покрывает» is not «показывает».
    """
    same = next((at for at, letter in enumerate(typed) if letter != meant[at : at + 1]), len(typed))
    typed, meant = typed[same:], meant[same:]
    swapped = typed[:2] == meant[1::-1] and typed[2:] == meant[2:]
    return same > 0 and (swapped or meant[1:] in (typed, typed[1:]) or typed[1:] == meant)


def did_you_mean(word: str | None) -> Message | None:
    return words("hint.meant", word=word) if word else None


def about_epaulettes(text: str) -> Message | None:
    """How epaulettes are written, if a text speaks of them."""
    spoken_of = keywords("epaulette-nouns").intersection(re.findall(r"\w+", fold(text)))
    return words("hint.epaulettes") if spoken_of else None


def suggestion(word: str, choices: Sequence[str], listed: Sequence[object] = ()) -> Message:
    """The likely slip, or else all that could stand here."""
    return did_you_mean(closest(word, choices)) or words("hint.choices", choices=listed or choices)


def likely_rule(typed: str, rules: Collection[str]) -> Message:
    """The one of these house rules that was probably meant, or else the list of them."""
    key, listed = rule_key(typed[: 2 * LONGEST]), [RULE_NAMES[rule] for rule in rules]
    # Every word must be near one of the rule's: «подкидывают все» is not «подкидывают соседи».
    spelt = {
        name: rule
        for name, rule in RULE_OF.items()
        if rule in rules and all(closest(word, name.split()) for word in key.split())
    }
    if near := closest(key, spelt, 0.3):
        return words("hint.meant-rule", rule=RULE_NAMES[spelt[near]], rules=listed)
    return about_epaulettes(typed) or words("hint.choices", choices=listed)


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
