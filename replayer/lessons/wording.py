"""The wording of lessons."""

from pathlib import Path

from notation.wording import Catalogue

words = Catalogue(Path(__file__).parent)


def sentence(text: str) -> str:
    """A phrase with a full stop. It may open with a name, so its case is left alone."""
    return text if text.endswith((".", "?", "!")) else f"{text}."
