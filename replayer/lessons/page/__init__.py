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
    return "".join((_FOLDER / f"{name}{suffix}").read_text(encoding="utf-8") for name in names)


def _squeezed(css: str) -> str:
    css = re.sub(r"(?:/\*.*?\*/|\s)+", " ", css, flags=re.DOTALL)
    return re.sub(r";? ?(\}) ?| ?([{;,]) ?|(:) ", r"\1\2\3", css).strip()


@cache
def stylesheet() -> str:
    """The styles that every viewer on a page shares. They touch nothing outside ``.durak``."""
    return _squeezed(_joined(_STYLES, ".css"))


@cache
def page_stylesheet() -> str:
    """The styles of what stands round a viewer on a page of its own."""
    return _squeezed(_joined(("page",), ".css"))


@cache
def script() -> str:
    """The script that mounts every viewer on a page, and defines ``Durak.mount(element)``."""
    lines = map(str.strip, _joined(_SCRIPTS, ".js").splitlines())
    code = "\n".join(line for line in lines if line and not line.startswith("//"))
    return f'(() => {{\n"use strict";\n{code}\n}})();'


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
