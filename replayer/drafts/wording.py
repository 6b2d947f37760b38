"""The wording of doubts, and the words that a story is searched for."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from notation.languages import load
from notation.wording import Catalogue

_FOLDER = Path(__file__).parent
words = Catalogue(_FOLDER)


def vocabulary(lang: str) -> dict[str, Any]:
    """The tables of a language's file. How to read them is said at the top of ``en.toml``."""
    tables: dict[str, Any] = load(_FOLDER, lang)["vocabulary"]
    return tables


def any_of(entry: str) -> str:
    """An entry of those tables as a regular expression."""
    spellings = (s.replace("_", " ").replace("~", r"\w*") for s in entry.split())
    return f"(?:{'|'.join(spellings) or '(?!)'})"


@cache
def pattern(lang: str, table: str, key: str) -> re.Pattern[str]:
    """Finds the spellings of one entry, as whole words."""
    return re.compile(rf"(?<!\S){any_of(vocabulary(lang)[table][key])}(?!\S)")


def is_one_of(word: str, lang: str, table: str, key: str) -> bool:
    """Whether a word is among the spellings of one entry."""
    return bool(pattern(lang, table, key).fullmatch(word))
