"""Gives each language a search index of its own, in which «е» finds «ё» and a code is one word."""

import json
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

FOLDERS = {"en": "", "ru": "ru/"}
# The code “limit” comes before the page on limits, and a term's meaning before errors that name it.
BOOSTS = {"reference/errors": 4, "learn/glossary": 20}
# The index keeps “cannot-beat” whole, but Lunr would split a query at the hyphen.
WHOLE_WORDS = b"\nlunr.QueryLexer.termSeparator = /\\s+/;"


# After static-i18n, which takes only files that are on the disk.
@event_priority(-200)
def on_files(files: Files, **_: object) -> None:
    for file in files:
        if re.search(r"/workers/search\.\w+\.min\.js$", file.src_uri):
            file.content_bytes += WHOLE_WORDS


def on_page_markdown(markdown: str, page: Page, **_: object) -> None:
    if boost := BOOSTS.get(page.file.src_uri.partition(".")[0]):
        page.meta["search"] = {"boost": boost}


def on_post_page(output: str, page: Page, config: MkDocsConfig) -> str:
    """Material looks for the index, and for the pages that it names, under ``base``."""
    base = get_relative_url(FOLDERS[config.theme["language"]] or ".", page.url)
    return re.sub(r'(<script id="__config".*?"base": ")[^"]*', rf"\g<1>{base}", output, count=1)


def _with_plain_e(html: str) -> str:
    """The index is also what the results show, so the second spelling is hidden."""

    def both(word: re.Match[str]) -> str:
        return f"{word[0]}<span hidden> {word[0].lower().replace('ё', 'е')}</span>"

    return re.sub(r"\w*ё\w*", both, html, flags=re.IGNORECASE)


# After static-i18n has joined the languages' indexes, and the offline plugin has copied that.
@event_priority(-200)
def on_post_build(config: MkDocsConfig) -> None:
    joined = json.loads(Path(config.site_dir, "search/search_index.json").read_bytes())
    entries: dict[str, list[dict[str, str]]] = {folder: [] for folder in FOLDERS.values()}
    for entry in joined["docs"]:
        folder = max(filter(entry["location"].startswith, entries), key=len)
        entry["location"] = entry["location"].removeprefix(folder)
        entries[folder].append(
            entry | {key: _with_plain_e(entry[key]) for key in ("title", "text")}
        )
    for folder, docs in entries.items():
        index = json.dumps(joined | {"docs": docs}, ensure_ascii=False, separators=(",", ":"))
        path = Path(config.site_dir, folder, "search/search_index")
        write_file(index.encode(), f"{path}.json")
        write_file(f"var __index = {index}".encode(), f"{path}.js")
