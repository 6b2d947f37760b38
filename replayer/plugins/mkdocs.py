"""The MkDocs plugin: a fenced record, or a reference to one, becomes a viewer."""

import re
from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path
from urllib.parse import unquote

from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

import notation
from notation import Record
from notation.vocabulary import LANGUAGES

from ..bundled import games
from ..checking.verdict import check
from ..lessons import script, stylesheet, viewer
from ..results.steps import Replay, replay
from .blocks import Fence, Reference, blocks

log = get_plugin_logger("durak")
STYLESHEET, SCRIPT = "assets/durak/viewer.css", "assets/durak/viewer.js"
_PLACEHOLDER = re.compile(r"<!--durak-viewer \d+-->")


class _BadBlockError(Exception):
    """A block that leads to no record."""


class _NoOptions(Config):  # type: ignore[no-untyped-call]
    """MkDocs warns of any option that is given."""


class DurakPlugin(BasePlugin[_NoOptions]):  # type: ignore[no-untyped-call]
    """Viewers go in after the theme has done its work, which keeps them out of the search index."""

    def __init__(self) -> None:
        self.viewers: dict[str, dict[str, str]] = {}
        self.watched: set[Path] = set()
        self.server: LiveReloadServer | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """Defining this keeps one plugin, and its server, through every rebuild."""

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., object]
    ) -> None:
        self.server = server
        for path in self.watched:
            server.watch(str(path))

    # Before any other plugin moves the lines about.
    @event_priority(100)
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        lines = markdown.split("\n")
        front_matter = page.file.content_string.count("\n") - markdown.count("\n")
        viewers = self.viewers[page.file.src_uri] = {}
        lang = _language(page, config)
        result, copied = [], 0
        for block in blocks(lines):
            if isinstance(block, Fence) and block.words[:1] != ["durak"]:
                continue
            result += lines[copied : block.start]
            copied = block.end
            if isinstance(block, Fence) and block.words[1:] in (["text"], ["source"]):
                result.append(lines[block.start].rpartition(block.words[1])[0].rstrip())
                result += lines[block.start + 1 : block.end]
                if block.words[1] == "text":
                    continue
            line = front_matter + block.start + 1
            for game in self.replays(block, line, page, config):
                number = len(viewers) + 1
                placeholder = f"<!--durak-viewer {number}-->"
                viewers[placeholder] = (
                    f"<pre>{escape(game)}</pre>"
                    if isinstance(game, str)
                    else viewer(game, lang, id=f"durak-{number}")
                )
                result += [block.margin, block.margin + placeholder, block.margin]
        return "\n".join(result + lines[copied:])

    def replays(
        self, block: Fence | Reference, line: int, page: Page, config: MkDocsConfig
    ) -> Iterator[Replay | str]:
        """A block's records replayed; in place of a faulty one, what is wrong with it."""
        file, where = page.file.src_uri, f"{page.file.src_uri}:{line}: "
        try:
            if isinstance(block, Fence):
                yield from _checked(_fenced(block, line), file, "")
            else:
                records = _picked(block, self.read(block, page, config))
                for game in _checked(records, block.target, where):
                    yield game if isinstance(game, str) else _seen_by(game, block.player)
        except _BadBlockError as error:
            log.warning("%s%s", where, error)
            yield f"{where}{error}"

    def read(self, reference: Reference, page: Page, config: MkDocsConfig) -> list[Record]:
        target, docs = unquote(reference.target), Path(config.docs_dir)
        if target.startswith("durak:"):
            name = target.removeprefix("durak:")
            if name not in games():
                raise _BadBlockError(f"no bundled game is called “{name}”; see “durak games”")
            path = games()[name]
        else:
            folder = docs if target.startswith("/") else (docs / page.file.src_uri).parent
            path = folder / target.lstrip("/")
        try:
            records = list(notation.read_file(path))
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", error)
            raise _BadBlockError(f"cannot read {reference.target}: {why}") from None
        self.watch(path.resolve(), docs.resolve())
        return records

    def watch(self, path: Path, docs: Path) -> None:
        """MkDocs itself watches only the files under ``docs_dir``."""
        if not path.is_relative_to(docs) and path not in self.watched:
            self.watched.add(path)
            if self.server:
                self.server.watch(str(path))

    # Before a minifier drops the placeholders.
    @event_priority(50)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        if not (viewers := self.viewers.get(page.file.src_uri)):
            return output
        css, js = (escape(get_relative_url(asset, page.url)) for asset in (STYLESHEET, SCRIPT))
        assets = f'<link rel="stylesheet" href="{css}">\n<script defer src="{js}"></script>\n'
        head = re.search(r"</head>|<body\b|\Z", output, re.IGNORECASE)
        at = head.start() if head else 0
        output = output[:at] + assets + output[at:]
        return _PLACEHOLDER.sub(lambda found: viewers.get(found[0], found[0]), output)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if any(self.viewers.values()):
            for name, text in ((STYLESHEET, stylesheet()), (SCRIPT, script())):
                write_file(text.encode(), str(Path(config.site_dir, name)))


def _language(page: Page, config: MkDocsConfig) -> str:
    """The page's own language, else the one that static-i18n gave it, else the theme's."""
    theme = config.theme.get("language") or config.theme.get("locale")
    lang = str(page.meta.get("lang") or getattr(page.file, "locale", theme))[:2].lower()
    return lang if lang in LANGUAGES else "en"


def _fenced(fence: Fence, line: int) -> list[Record]:
    if not fence.closed:
        raise _BadBlockError("this fence is never closed")
    if fence.words[1:] not in ([], ["source"]):
        raise _BadBlockError("a fence is “durak”, “durak source” or “durak text”")
    if not "".join(fence.body).strip():
        raise _BadBlockError("this fence holds no record")
    # Blank lines mean nothing to the reader, and make its line numbers those of the page.
    return notation.read("\n" * line + "\n".join(fence.body))


def _picked(reference: Reference, records: list[Record]) -> list[Record]:
    picked = [record for record in records if reference.number in (None, str(record.number))]
    if not picked:
        raise _BadBlockError(
            f"{reference.target} has no record “{reference.number}”: it holds {len(records)}"
        )
    return picked


def _checked(records: list[Record], file: str, where: str) -> Iterator[Replay | str]:
    verdict = None
    for record in records:
        verdict = check(record).after(verdict)
        reports = [where + found.show(file) for found in verdict.diagnostics]
        for found, report in zip(verdict.diagnostics, reports, strict=True):
            (log.info if found.severity == "notice" else log.warning)("%s", report)
        yield replay(record) if verdict.valid else "\n".join(reports)


def _seen_by(game: Replay, player: str | None) -> Replay:
    try:
        return game.seen_by(player) if player else game
    except ValueError as error:
        raise _BadBlockError(error) from None
