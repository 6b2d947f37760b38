"""The MkDocs plugin: a fenced record, or a reference to one, becomes a viewer."""

import posixpath
import re
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown import markdown
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

from notation.languages import LANGUAGES

from ..bundled import games
from ..lessons import script, stylesheet
from .blocks import Block, BlocksExtension, fill, has_lost_block
from .embedding import BlockError, Embedder, log, words

STYLESHEET, SCRIPT = "assets/durak/viewer.css", "assets/durak/viewer.js"
_EXTENSION = f"{BlocksExtension.__module__}:{BlocksExtension.__name__}"
_PLACEHOLDER = re.compile(r"<!--durak \d+-->")


class _NoOptions(Config):  # type: ignore[no-untyped-call]
    """The plugin's configuration. It is empty, so MkDocs warns of any option that is given."""


class DurakPlugin(BasePlugin[_NoOptions]):  # type: ignore[no-untyped-call]
    """The plugin. It first leaves a placeholder for each block of a page.

    The viewers go in after the theme has done its work, which keeps them out of the search index.
    """

    def __init__(self) -> None:
        self.shown: dict[str, dict[str, str]] = {}
        self.viewers: dict[str, int] = {}
        self.watched: set[Path] = set()
        self.server: LiveReloadServer | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """Defining this keeps one plugin, and its server, through every rebuild."""

    # After other plugins have added their extensions.
    @event_priority(-50)
    def on_config(self, config: MkDocsConfig) -> None:
        if _EXTENSION not in config.markdown_extensions:
            config.markdown_extensions.append(_EXTENSION)

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., object]
    ) -> None:
        self.server = server
        for path in self.watched:
            server.watch(str(path), recursive=False)

    # Before the search plugin reads the page.
    @event_priority(100)
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        name = page.file.src_uri
        load = partial(self.load, page=page, config=config, files=files)
        embedder = Embedder(name, page.file.content_string, _language(page, config), load)
        shown = self.shown[name] = {}

        def placeholder(block: Block) -> str:
            listing = _listing(block.listing, config) if block.listing else ""
            if block.listing and "text" in block.options:
                return listing
            comment = f"<!--durak {len(shown)}-->"
            shown[comment] = embedder.show(block)
            return listing + comment

        if has_lost_block(html):
            log.warning("%s: %s", name, words("block.swallowed").say(embedder.lang))
        html = fill(html, placeholder)
        self.viewers[name] = embedder.viewers
        return html

    def load(self, address: str, page: Page, config: MkDocsConfig, files: Files) -> bytes:
        """A bundled game, a file of the site as MkDocs has it, or else a file on the disk."""
        parts = urlsplit(address)
        target = unquote(parts.path)
        if parts.scheme:
            if target not in games():
                raise BlockError("no-such-game", name=target)
            path = games()[target]
        else:
            beside_page = posixpath.join(posixpath.dirname(page.file.src_uri), target)
            uri = posixpath.normpath(beside_page.lstrip("/"))
            if file := files.get_file_from_path(uri):
                return file.content_bytes
            path = Path(config.docs_dir, uri)
        try:
            self.watch(path.resolve(), Path(config.docs_dir).resolve())
            return path.read_bytes()
        except FileNotFoundError:
            raise BlockError("no-such-file", file=target) from None
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", error)
            raise BlockError("unreadable", file=target, why=why) from None

    def watch(self, path: Path, docs: Path) -> None:
        """MkDocs itself watches only ``docs_dir``. A missing file is awaited in its folder."""
        watched = path if path.exists() else path.parent
        if watched.exists() and not path.is_relative_to(docs) and watched not in self.watched:
            self.watched.add(watched)
            if self.server:
                self.server.watch(str(watched), recursive=False)

    # Before a minifier drops the placeholders.
    @event_priority(50)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        if self.viewers.get(page.file.src_uri):
            output = _with_assets(output, page)
        shown = self.shown.get(page.file.src_uri, {})
        return _PLACEHOLDER.sub(lambda found: shown.get(found[0], found[0]), output)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if any(self.viewers.values()):
            for name, text in ((STYLESHEET, stylesheet()), (SCRIPT, script())):
                write_file(text.encode(), str(Path(config.site_dir, name)))


def _listing(fence: str, config: MkDocsConfig) -> str:
    """A fence as the site renders it without us."""
    theirs = [name for name in config.markdown_extensions if name != _EXTENSION]
    return markdown(fence, extensions=theirs, extension_configs=config["mdx_configs"] or {})


def _with_assets(html: str, page: Page) -> str:
    css, js = (escape(get_relative_url(asset, page.url)) for asset in (STYLESHEET, SCRIPT))
    assets = f'<link rel="stylesheet" href="{css}">\n<script defer src="{js}"></script>\n'
    head = re.search(r"</head>|<body\b", html, re.IGNORECASE)
    at = head.start() if head else len(html)
    return html[:at] + assets + html[at:]


def _language(page: Page, config: MkDocsConfig) -> str:
    """The page's own language, else the one that static-i18n gave it, else the theme's."""
    theme = config.theme.get("language") or config.theme.get("locale")
    lang = str(page.meta.get("lang") or getattr(page.file, "locale", theme))[:2].lower()
    return lang if lang in LANGUAGES else "en"
