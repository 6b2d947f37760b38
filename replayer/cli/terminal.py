"""Cards and text on a terminal. Importing this imports rich."""

import os
import re
from collections.abc import Iterable

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from notation import Card, Record
from notation.diagnostics import printable

from ..wording import words as game_words
from .wording import words

_RED_CARD = re.compile(r"(?:10|[2-9JQKAВДКТ*])?[♥♦]")
_WIDEST = 100


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def console() -> Console:
    plain = bool(os.environ.get("NO_COLOR"))
    screen = _Console(highlight=False, markup=False, color_system=None if plain else "auto")
    screen.width = min(screen.width, _WIDEST)
    return screen


def draw(screen: Console, *parts: RenderableType) -> None:
    """Print without the spaces that rich pads its lines with."""
    for part in parts:
        lines = [
            Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            for segments in screen.render_lines(part, pad=False)
        ]
        for line in lines:
            line.rstrip()
        screen.print(Text("\n").join(lines), soft_wrap=True)


def text(words: str, style: str = "") -> Text:
    """Anyone's words, made harmless, with hearts and diamonds in red."""
    found = Text(printable(words), style)
    found.highlight_regex(_RED_CARD, "red")
    return found


def cards(row: Iterable[Card], lang: str) -> str:
    return " ".join(card.spell(lang) for card in row)


def heading(record: Record, lang: str) -> list[Text]:
    """A record's title, its game and its trumps."""
    trump = record.trump.spell(lang).lstrip("*")
    kind = words("replay.heading", game=game_words(f"game.{record.game}"), trump=trump).say(lang)
    title = record.text("Title", lang)
    return [text(title, "bold"), text(kind, "dim")] if title else [text(kind, "bold")]


def figures(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> Table:
    """A table with names down its left side, and figures in the other columns."""
    table = Table(box=None, pad_edge=False)
    for n, title in enumerate(headings):
        table.add_column(title, justify="right" if n else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    return table
