"""What a writer probably meant by words that the notation does not know."""

import re
from collections.abc import Iterable, Sequence

from .parser import Phrase
from .spoken import spoken_card
from .vocabulary import SUIT_WORDS, VERB_SPELLINGS, fold
from .wording import Message, words

_LONGEST = 40
_LOOKALIKES = str.maketrans("аеорсухкмтвн", "aeopcyxkmtbh")
_ENDINGS = re.compile(r"(?<=..)(?:ой|ей|ом|ем|ью|[аяуюеыиьй])$")
_CARD_LIKE = re.compile(r"\d\w{0,2}$|\d{1,2}\w?-|[jqkaвдкт]\w?$|.*[♠-♧*]")
_AT = frozenset({"под", "на", "к", "at", "to", "on", "against"})
_FILLERS = frozenset({"with", "and", "by", "the", "in", "then", "с", "со", "и", "а", "потом"})
_HABITS = {
    "syntax.heading": r"(?:ход|кон|turn|move|round|bout) ?(?P<number>\d{1,6})",
    "syntax.count": r"(?:\d\d?|одну|две|три|четыре|a|one|two|three|four) (?:карт[уы]?|cards?)",
    "syntax.loser": r"(?:остал[аяс]{2,3}ь? )?(?:в дураках|дурак(?:ом)?|дура|дурой)|проиграла?"
    r"|(?:is|was) (?:the )?(?:fool|durak)|loses|lost",
    "syntax.everyone": r"(?:вс[её]|all|everyone|everybody)(?: pass)?$",
}

# Where the fault starts and ends in the words, what it is, and the help.
Blame = tuple[int, int, Message, Message | None]


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that this word is most likely a slip for."""
    from difflib import get_close_matches  # only a faulty record pays for the import

    spelt = {fold(choice).translate(_LOOKALIKES): choice for choice in reversed(list(choices))}
    typed = fold(word[:_LONGEST]).translate(_LOOKALIKES)
    found = get_close_matches(typed, spelt, n=1, cutoff=0.7)
    return spelt[found[0]] if found else None


def suggestion(word: str, choices: Sequence[str], listed: Sequence[object] = ()) -> Message:
    """The likely slip, or else all that could stand here."""
    if meant := closest(word, choices):
        return words("hint.meant", word=meant)
    return words("hint.choices", choices=listed or choices)


def _stems(name: str) -> list[str]:
    return [_ENDINGS.sub("", word) for word in fold(name).split()]


def unknown_player(name: str, players: Sequence[str]) -> tuple[Message, Message]:
    """The error for a name that is not at the table, and its help."""
    message = words("unknown-player.name", name=name[:_LONGEST])
    for player in players:
        if _stems(player) == _stems(name):
            return message, words("hint.case", name=player)
    return message, suggestion(name, players)


def stray_words(text: str, players: Sequence[str], phrase: Phrase, *, cards_due: bool) -> Blame:
    """Explain the words of a phrase that stand where its name should.

    ``cards_due`` says that they follow a verb that still lacks its cards.
    """
    found = list(re.finditer(r"[^\s,]+", text[:400]))
    seated = {fold(player) for player in players}
    named = max(
        (n for n in range(1, min(len(found), 8) + 1) if fold(text[: found[n - 1].end()]) in seated),
        default=0,
    )
    if named == len(found):
        return 0, len(text), words("syntax.no-verb", name=text), None
    rest = found[named:]
    if habit := _habit(text, rest, seated):
        return *habit, None
    start, end = rest[0].span()
    word = rest[0][0][:_LONGEST]
    like_a_name = closest(word, players)
    if cards_due and not (named or phrase.verb or like_a_name):
        return start, end, words("bad-card.unreadable", word=word), None
    verb = closest(word, VERB_SPELLINGS)
    if named or (verb and not phrase.verb and not like_a_name):
        hint = words("hint.meant", word=verb) if verb else None
        return start, end, words("syntax.verb", word=word), hint
    if len(rest) > 3 and not phrase.verb:
        return 0, len(text), words("syntax.prose"), None
    if word.islower() and not (phrase.verb or phrase.cards or like_a_name):
        return 0, len(text), words("syntax.aside", text=text[:_LONGEST]), None
    return 0, len(text), *unknown_player(text, players)


def _habit(
    text: str, rest: Sequence[re.Match[str]], seated: set[str]
) -> tuple[int, int, Message] | None:
    """The fault, if the ``rest`` of a text is how people speak of a game, and not notation."""
    start, end = rest[0].span()
    word = rest[0][0][:_LONGEST]
    for key, pattern in _HABITS.items():
        if found := re.compile(rf"(?i)(?:{pattern})\b").match(text, start):
            return *found.span(), words(key, text=found[0], **found.groupdict())
    if fold(word) in _AT and len(rest) > 1:
        return start, rest[1].end(), words("syntax.defender", text=text[start : rest[1].end()])
    if fold(word) in _AT and word.islower():
        return start, end, words("syntax.joint", word=word)
    if fold(word) in _FILLERS:
        return start, end, words("syntax.filler", word=word)
    if spoken := spoken_card(text, start):
        return spoken
    if word.isdigit() and len(rest) > 1 and fold(text[rest[1].start() :]) in seated:
        return start, end, words("syntax.number", word=word)
    suits = ",".join(name for suit in SUIT_WORDS.values() for name in suit.values()).split(",")
    if _CARD_LIKE.match(fold(word)) or {fold(w[0]) for w in rest} & set(map(fold, suits)):
        return start, end, words("bad-card.unreadable", word=word)
    return None
