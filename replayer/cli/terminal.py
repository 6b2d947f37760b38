"""Cards and text on a terminal. Importing this imports rich."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from rich.console import Console, RenderableType
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from notation import Card, Record
from notation.diagnostics import printable

from ..rules.games import rules_of
from ..wording import words as game_words
from .wording import words

_RED_CARD = re.compile(r"(?:10|[2-9JQKAВДКТ*])?[♥♦]")
_WIDEST = 100


class _Console(Console):
    """Rich's console, but leaving a closed pipe to ``program``, which sets the exit status."""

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


class ScreenLine(NamedTuple):
    """A line to print. Its ``body`` wraps beside its ``label``; if ``ruled``, a rule ends it."""

    body: Text
    indent: int = 0
    label: Text | None = None
    ruled: bool = False


def write(screen: Console, lines: Iterable[ScreenLine]) -> None:
    """Print lines without rich's layout, which is many times too slow for a long game."""
    segments, width = list[Segment](), screen.width
    for body, indent, label, ruled in lines:
        margin = Text.assemble(" " * indent, label or "")
        room = max(width - margin.cell_len, 8)
        if ruled:
            body = Text.assemble(body, " ", ("─" * (room - body.cell_len - 1), "dim"))
        for part in [body] if body.cell_len <= room else body.wrap(screen, room):
            row = Text.assemble(margin, part)
            row.rstrip()
            segments += row.render(screen, "\n")
            margin = Text(" " * margin.cell_len)
    screen.print(Segments(segments), crop=False)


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
    game = game_words(f"game.{record.game}")
    kind = (words("replay.heading", game=game, trump=trump) if trump else game).say(lang)
    title = record.text("Title", lang)
    lines = [text(title, "bold"), text(kind, "dim")] if title else [text(kind, "bold")]
    if rules_of(record.game, record.rules).teams:
        names = record.names(lang)
        lines.append(text(words("replay.teams", one=names[::2], other=names[1::2]).say(lang)))
    return lines


def figures(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> Table:
    """A table with names down its left side, and figures in the other columns."""
    table = Table(box=None, pad_edge=False)
    for n, title in enumerate(headings):
        table.add_column(title, justify="right" if n else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    return table
