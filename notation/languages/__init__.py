"""One file for each language: first every word of the notation, then its messages."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def load(folder: Path, lang: str) -> dict[str, Any]:
    """The sections of one language's file in a folder."""
    return tomllib.loads((folder / f"{lang}.toml").read_text(encoding="utf-8"))


def spellings(entry: str) -> list[str]:
    """The spellings of one thing. All are read, and the first is written."""
    return [spelling.strip() for spelling in entry.split(",") if spelling]


def check_language(lang: str) -> None:
    """Raise ``ValueError`` unless there is a file for this language."""
    if lang not in LANGUAGES:
        raise ValueError(f"the language must be {' or '.join(map(repr, LANGUAGES))}, not {lang!r}")


LANGUAGES = tuple(sorted(file.stem for file in FOLDER.glob("*.toml")))
VOCABULARY: dict[str, dict[str, Any]] = {
    lang: load(FOLDER, lang)["vocabulary"] for lang in LANGUAGES
}
