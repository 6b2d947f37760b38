"""The templates, styles and script of a lesson."""

import re
from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape
from rcssmin import cssmin
from rjsmin import jsmin

from ..wording import words
from .linking import link

_FOLDER = Path(__file__).parent
# A card within a sentence, for Python and the script alike.
CARD = r"(?:10|[2-9JQKAВДКТ])[♠♥♦♣]"
_CARD_IN_TEXT = re.compile(f"({CARD})\ufe0f?")


@cache
def styles(*names: str) -> str:
    """These files of ``styles/`` as one minified sheet."""
    sheets = ((_FOLDER / "styles" / f"{name}.css").read_text(encoding="utf-8") for name in names)
    return str(cssmin("".join(sheets)))


def stylesheet(*, review: bool = True) -> str:
    """The styles that every viewer on a page shares. They touch nothing outside ``.durak``.

    A page on which no viewer has an analysis can do without the ``review``.
    """
    parts = ["cards", "table", "controls", "story", "panels"] + (["review"] if review else [])
    return styles("colours", *parts, "base", "text")


@cache
def script(*, review: bool = True) -> str:
    """The script that mounts every viewer on a page, and defines ``Durak.mount(element)``."""
    return str(jsmin(link(_FOLDER / "scripts", unused=() if review else ["review"])))


def table_words(lang: str) -> dict[str, str]:
    """The words that the script needs to draw a table and to name its cards."""
    sections = ("ui.", "role.", "rank.", "of.")
    return {key: text for key, text in words.texts(lang).items() if key.startswith(sections)}


@lru_cache(maxsize=4096)
def _with_cards(text: str) -> Markup:
    parts = [escape(part) for part in _CARD_IN_TEXT.split(text)]
    for at in range(1, len(parts), 2):
        tag = "em" if parts[at].endswith(("♥", "♦")) else "b"
        parts[at] = Markup(f"<{tag}>{parts[at]}</{tag}>")
    return Markup().join(parts)


class _Loader(FileSystemLoader):
    """A loader that joins a template's lines, so that it passes through Markdown as one block."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:  # type: ignore[override]
        source, path, _ = super().get_source(environment, template)
        return "".join(map(str.strip, source.splitlines())), path, None


_LOADER = _Loader([_FOLDER, _FOLDER.parent / "diagram"])
templates = Environment(loader=_LOADER, autoescape=True, undefined=StrictUndefined)
templates.filters["with_cards"] = _with_cards
templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
