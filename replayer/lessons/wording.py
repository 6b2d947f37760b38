"""The wording of lessons: their catalogue, and helpers for saying things from it."""

import re
from collections.abc import Hashable
from pathlib import Path

from notation import Record
from notation.wording import Catalogue, Message

from ..wording import words as game_words

words = Catalogue(Path(__file__).parent)
_HALF_KNOWN = re.compile(r"(?<=[0-9JQKAВДКТ])\*(?!\w)|(?<!\w)\*(?=[♠♥♦♣])")


class Voice:
    """A cache of messages in one language. A lesson says the same few at every step."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.said: dict[Hashable, str] = {}

    def __call__(self, message: Message) -> str:
        key = _frozen(message)
        if key not in self.said:
            self.said[key] = message.say(self.lang)
        return self.said[key]


def _frozen(value: object) -> Hashable:
    """A message, or one of its values, as a key."""
    if isinstance(value, Message):
        return value.key, *map(_frozen, value.values.values())
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def game_name(record: Record, lang: str) -> str:
    return game_words(f"game.{record.game}").say(lang)


def title_of(record: Record, lang: str) -> str:
    return record.text("Title", lang) or game_name(record, lang)


def sentence(phrase: Message, lang: str) -> str:
    """A diagnostic's phrase as a sentence. If it opens with a name, that stays as typed."""
    text = as_drawn(phrase.say(lang))
    own_word = phrase.catalogue.texts(lang)[phrase.key][0] != "{"
    return f"{text[0].upper() if own_word else text[0]}{text[1:]}."


def as_drawn(text: str) -> str:
    """Half-known cards as the table draws them: ``A?`` for a record's ``A*``."""
    return _HALF_KNOWN.sub("?", text)
