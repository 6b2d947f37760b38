"""The one loader of wording. A package keeps its catalogue as ``en.toml`` and ``ru.toml``.

A text is a format string. ``{count:# card|# cards}`` chooses a plural (three forms in
Russian), a card is spelt in the catalogue's language, and a list is joined with spaces, or
as prose by ``{cards:or}``, ``{names:and}`` and ``{names:,}``.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter

from ..cards import Card
from ..vocabulary import LANGUAGES


@cache
def _load(folder: Path, lang: str) -> dict[str, str]:
    import tomllib  # a clean check needs no wording, and starts sooner without this

    if lang not in LANGUAGES:
        raise ValueError(f"the language must be 'en' or 'ru', not {lang!r}")
    sections = tomllib.loads((folder / f"{lang}.toml").read_text(encoding="utf-8"))
    return {
        f"{section}.{key}": text
        for section, texts in sections.items()
        for key, text in texts.items()
    }


@dataclass(frozen=True)
class Catalogue:
    """The wording of one package. Calling it makes a message."""

    folder: Path

    def texts(self, lang: str) -> Mapping[str, str]:
        return _load(self.folder, lang)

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
        return text.replace("««я»»", "«я»")

    def beside(self, key: str) -> "Message | None":
        """Another text about the same values, if the catalogue has it."""
        found = key in self.catalogue.texts("en")
        return Message(self.catalogue, key, self.values) if found else None


def _plural(count: int, lang: str) -> int:
    if lang == "en":
        return count != 1
    if 11 <= count % 100 <= 14:
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(count % 10, 2)


class _Speller(Formatter):
    def __init__(self, lang: str) -> None:
        self.lang = lang

    def format_field(self, value: object, format_spec: str) -> str:
        match value:
            case Card() if format_spec == "suit":
                return value.spell()[-1]
            case Card():
                return value.spell(self.lang)
            case "я" | "Я" if self.lang == "ru":
                # In quotes, a player called so can be spoken of in the third person like any other.
                return f"«{value}»"
            case Message():
                return value.say(self.lang)
            case dict():
                return str(value[self.lang])
            case int() if "|" in format_spec:
                digits = f"{value:,}".replace(",", "," if self.lang == "en" else "\u00a0")
                return format_spec.split("|")[_plural(value, self.lang)].replace("#", digits)
            case list() | tuple():
                items = [self.format_field(item, "") for item in value]
                if format_spec in ("and", "or") and len(items) > 1:
                    return words(f"list.{format_spec}", most=items[:-1], last=items[-1]).say(
                        self.lang
                    )
                return (f"{format_spec} " if format_spec in (",", ";") else " ").join(items)
        return format(value, format_spec)


words = Catalogue(Path(__file__).parent)
