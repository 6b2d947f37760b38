"""The one loader of wording. A package keeps its catalogue as ``en.toml`` and ``ru.toml``.

A text is a format string. ``{count:# card|# cards}`` chooses a plural (three forms in
Russian), a card is spelt in the catalogue's language, and a list is joined with spaces, or
as prose by ``{cards:or}``, ``{names:and}`` and ``{names:,}``.

A grammatical case says cards in words, ``{cards:ins}``, and declines a name, ``{name:gen}``.
``{cards:none}`` says them as what a hand lacks.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter

from . import languages
from .cards import Card
from .names import declined
from .speech import Spoken, plural_form
from .vocabulary import is_me

_IN_WORDS = ("nom", "gen", "dat", "acc", "ins", "none")


@cache
def _texts(folder: Path, lang: str) -> dict[str, str]:
    languages.check_language(lang)
    return {
        f"{section}.{key}": text
        for section, texts in languages.load(folder, lang).items()
        if section != "vocabulary"
        for key, text in texts.items()
    }


@dataclass(frozen=True)
class Catalogue:
    """The wording of one package. Calling it makes a message."""

    folder: Path

    def texts(self, lang: str) -> Mapping[str, str]:
        return _texts(self.folder, lang)

    def __call__(self, key: str, /, **values: object) -> "Message":
        return Message(self, key, values)


@dataclass(frozen=True)
class Message:
    """Something to say, in a language chosen later."""

    catalogue: Catalogue
    key: str
    values: Mapping[str, object]

    def say(self, lang: str = "en") -> str:
        text = _Speller(lang).vformat(self.catalogue.texts(lang)[self.key], (), self.values)
        # The speller puts this name in quotes, which the text may already have.
        return text.replace("««я»»", "«я»")

    def beside(self, key: str) -> "Message | None":
        """Another text about the same values, if the catalogue has it."""
        found = key in self.catalogue.texts("en")
        return Message(self.catalogue, key, self.values) if found else None


class _Speller(Formatter):
    """Fills in a text's fields in one language, as this module's docstring describes."""

    def __init__(self, lang: str) -> None:
        self.lang, self.words = lang, languages.VOCABULARY.get(lang, {})

    def format_field(self, value: object, format_spec: str) -> str:
        if format_spec in _IN_WORDS:
            return self.in_words(value, format_spec)
        match value:
            case Card() if format_spec == "suit":
                return value.spell()[-1]
            case Card():
                return value.spell(self.lang)
            case str() if is_me(value, self.lang):
                # In quotes, a player called so can be spoken of in the third person like any other.
                return f"«{value}»"
            case Message() | Spoken():
                return value.say(self.lang)
            case dict():
                return str(value[self.lang])
            case int() if "|" in format_spec:
                digits = f"{value:,}".replace(",", self.words["thousands"])
                return format_spec.split("|")[plural_form(value, self.lang)].replace("#", digits)
            case list() | tuple():
                items = [self.format_field(item, "") for item in value]
                if format_spec in ("and", "or") and len(items) > 1:
                    listed = words(f"list.{format_spec}", most=items[:-1], last=items[-1])
                    return listed.say(self.lang)
                return (f"{format_spec} " if format_spec in (",", ";") else " ").join(items)
        return format(value, format_spec)

    def in_words(self, value: object, case: str) -> str:
        match value:
            case Card():
                return self.in_words(Spoken([value]), case)
            case list() | tuple():
                return self.in_words(Spoken(value), case)
            case Spoken():
                return value.as_kinds(self.lang) if case == "none" else value.say(self.lang, case)
        name = self.format_field(value, "") if isinstance(value, dict) else str(value)
        # Where a name's form is not certain, the word for a player takes the case instead.
        return declined(name, case, self.lang) or f"{self.words['speech']['player'][case]} {name}"


words = Catalogue(languages.FOLDER)
