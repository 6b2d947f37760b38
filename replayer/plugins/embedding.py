"""What stands on a page in place of each block: viewers, pictures, or what is wrong."""

from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path
from urllib.parse import quote, urlsplit
from xml.etree import ElementTree

from mkdocs.plugins import get_plugin_logger

import notation
from notation import Record, RecordError
from notation.mistakes.hints import unknown_player
from notation.wording import Catalogue

from ..checking import CheckedGame, check_all
from ..lessons import viewer
from ..lessons.diagram.drawing import diagram
from ..results.seats import find_seat
from ..results.steps import replay
from .blocks import Block

words = Catalogue(Path(__file__).parent)
log = get_plugin_logger("durak")
_OPTIONS = {"title", "source", "notes"}
_OPTIONS_OF_A_DIAGRAM = {"title", "source", "diagram", "turn", "pick"}


class BlockError(Exception):
    """A block that cannot be shown. It takes the key of a message, and that message's values."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.message = words(f"block.{key}", **values)


class Embedder:
    """The maker of HTML for one page's blocks, in order. ``load`` reads an image's address."""

    def __init__(self, name: str, source: str, lang: str, load: Callable[[str], bytes]) -> None:
        self.name, self.lang, self.load = name, lang, load
        self.lines = source.expandtabs(4).splitlines()
        self.line = 0
        self.viewers = 0

    def show(self, block: Block) -> str:
        self.line = self.find(block)
        try:
            shown = "".join(self.parts(block))
        except BlockError as error:
            report = self.where + error.message.say(self.lang)
            log.warning("%s", report)
            return _pre(report)
        if title := block.options.get("title"):
            return f"<p><strong>{escape(title)}</strong></p>{shown}"
        return shown

    @property
    def where(self) -> str:
        return f"{self.name}:{self.line}: " if self.line else f"{self.name}: "

    def find(self, block: Block) -> int:
        """A block's first line, which the parser does not tell; 0 if another file holds it."""
        wanted = (block.written or block.text).splitlines()
        starts = [
            at + 1
            for at in range(len(self.lines) - len(wanted) + 1)
            if all(text in self.lines[at + down] for down, text in enumerate(wanted))
        ]
        return next((line for line in starts if line > self.line), starts[-1] if starts else 0)

    def parts(self, block: Block) -> Iterator[str]:
        if block.fault:
            raise BlockError(block.fault)
        still = "diagram" in block.options
        if unknown := block.options.keys() - (_OPTIONS_OF_A_DIAGRAM if still else _OPTIONS):
            raise BlockError("not-of-a-diagram" if still else "not-of-a-viewer", name=min(unknown))
        draw = self.picture if still else self.viewer
        if block.written:
            records, file, where = self.fenced(block), self.name, ""
        else:
            records, file, where = self.referred(block), block.text, self.where
        for game in check_all(records):
            reports = [where + found.show(file, self.lang) for found in game.diagnostics]
            for found, report in zip(game.diagnostics, reports, strict=True):
                (log.info if found.severity == "notice" else log.warning)("%s", report)
            if not game.valid:
                yield _pre("\n".join(reports))
                continue
            if block.player and find_seat(block.player, game.record) is None:
                unseated, hint = unknown_player(block.player, game.record.names(self.lang))
                raise BlockError("unknown-player", error=unseated, hint=hint)
            try:
                yield draw(game, block)
            except RecordError as error:
                raise BlockError("refused", why=error.diagnostics[0].message(self.lang)) from None
            except ValueError as error:
                raise BlockError("refused", why=str(error)) from None

    def fenced(self, block: Block) -> list[Record]:
        if not block.text.strip():
            raise BlockError("empty")
        # Blank lines and margins mean nothing to the reader, and give it the page's positions.
        opening = self.lines[self.line - 1] if self.line else ""
        margin = " " * (len(opening) - len(opening.lstrip(" >")))
        lines = (margin + line for line in block.text.splitlines())
        return notation.read("\n" * self.line + "\n".join(lines))

    def referred(self, block: Block) -> list[Record]:
        records = notation.read(self.load(block.text))
        number = urlsplit(block.text).fragment
        picked = [record for record in records if number in ("", str(record.number))]
        if not picked:
            raise BlockError("no-such-record", address=block.text, count=len(records))
        return picked

    def viewer(self, record: CheckedGame, block: Block) -> str:
        game = replay(record).seen_by(block.player) if block.player else replay(record)
        self.viewers += 1
        return viewer(game, self.lang, id=f"durak-{self.viewers}", notes="notes" in block.options)

    def picture(self, record: CheckedGame, block: Block) -> str:
        """An image, so that the drawing's names and styles cannot meet those of the page."""
        if block.options["diagram"]:
            raise BlockError("diagram-value")
        turn, pick = (_number(block, option) for option in ("turn", "pick"))
        svg = diagram(record, turn, player=block.player, pick=pick, lang=self.lang)
        told = (ElementTree.fromstring(svg).findtext(f"{{*}}{tag}") for tag in ("title", "desc"))
        return (
            f'<p><img class="durak-diagram" style="max-width: 100%"'
            f' alt="{escape(". ".join(filter(None, told)))}"'
            f' src="data:image/svg+xml,{quote(svg)}"></p>'
        )


def _number(block: Block, option: str) -> int | None:
    value = block.options.get(option)
    if value is not None and not value.isdecimal():
        raise BlockError("not-a-number", name=option, value=value)
    return None if value is None else int(value)


def _pre(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"
