"""The templates, styles and script of a lesson."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

_FOLDER = Path(__file__).parent
_STYLES = ("base", "cards", "table", "panels", "text")
_SCRIPTS = (
    "dom",
    "game",
    "cards",
    "table",
    "motion",
    "moves",
    "memory",
    "quiz",
    "story",
    "controls",
    "viewer",
    "mount",
)
# A card within a sentence. The script is handed the same pattern.
CARD = r"((?<![0-9A-Za-zА-яЁё])(?:10|[2-9JQKAВДКТ*])[♠♥♦♣])\uFE0F?"


def _joined(names: tuple[str, ...], suffix: str) -> str:
    """The files as one text, without indentation or lines of comment."""
    text = "".join((_FOLDER / f"{name}{suffix}").read_text(encoding="utf-8") for name in names)
    lines = map(str.strip, text.splitlines())
    return "\n".join(line for line in lines if line and not line.startswith(("//", "/*")))


@cache
def stylesheet() -> str:
    """The styles that every viewer on a page shares. They touch nothing outside ``.durak``."""
    return _joined(_STYLES, ".css")


@cache
def script() -> str:
    """The script that mounts every viewer on a page, and defines ``Durak.mount(element)``."""
    return f'(() => {{\n"use strict";\n{_joined(_SCRIPTS, ".js")}\n}})();'


def _with_cards(text: str) -> Markup:
    parts = [escape(part) for part in re.split(CARD, text)]
    for at in range(1, len(parts), 2):
        red = " dk-red" if parts[at].endswith(("♥", "♦")) else ""
        parts[at] = Markup('<b class="dk-chip{}">{}</b>').format(red, parts[at])
    return Markup().join(parts)


class _Loader(FileSystemLoader):
    """Joins a template's lines, so that a fragment passes through Markdown as one block."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:  # type: ignore[override]
        source, path, _ = super().get_source(environment, template)
        return "".join(map(str.strip, source.splitlines())), path, None


templates = Environment(loader=_Loader(_FOLDER), autoescape=True, undefined=StrictUndefined)
templates.filters["with_cards"] = _with_cards
templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
