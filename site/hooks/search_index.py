"""The hook that gives each language its own search index, with terms and players added."""

import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

import glossary
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

import notation
import replayer

FOLDERS = {"en": "", "ru": "ru/"}
# The code “limit” comes before the page on limits, and a term's meaning before errors that name it.
BOOSTS = {"reference/errors": 4}
BOOST_OF_A_TERM = 20
PATCH = Path(__file__).with_name("search_patch.js")
# What the patch needs to find in Material's minified worker.
PATCHED = ("self.lunr=", ".QueryLexer.termSeparator)", ".trimmer,", 'addEventListener("message"')

IndexEntry = dict[str, Any]


# After static-i18n, which takes only files that are on the disk.
@event_priority(-200)
def on_files(files: Files, **_: object) -> None:
    workers = [file for file in files if re.search(r"/workers/search\..*js$", file.src_uri)]
    if len(workers) != 1 or not all(part in workers[0].content_string for part in PATCHED):
        raise PluginError(
            f"Material's search worker has changed, and site/hooks/{PATCH.name} no longer applies. "
            "Mend the patch, or hold mkdocs-material at an earlier version."
        )
    workers[0].content_string = PATCH.read_text("utf-8") + workers[0].content_string


def on_page_markdown(markdown: str, page: Page, **_: object) -> None:
    if boost := BOOSTS.get(page.file.src_uri.partition(".")[0]):
        page.meta["search"] = {"boost": boost}


def on_post_page(output: str, page: Page, config: MkDocsConfig) -> str:
    """Point ``base`` at the language's folder: Material looks for the index and pages there."""
    base = get_relative_url(FOLDERS[config.theme["language"]] or ".", page.url)
    return re.sub(r'(<script id="__config".*?"base": ")[^"]*', rf"\g<1>{base}", output, count=1)


def _terms(page: IndexEntry, html: str) -> Iterator[IndexEntry]:
    """An entry for each term of the glossary, which then stands as a result of its own.

    Material would list an address with a ``#`` under the top of its page. So the term goes in the
    query, and terms.js moves on to it.
    """
    for term in glossary.terms(html):
        hyphenated = f"<span hidden> {term.word.replace(' ', '-')}</span>"
        text = f"{term.meaning} ({term.translation})" if term.translation else term.meaning
        yield {
            "location": f"{page['location']}?term={term.id}",
            "title": term.word + hyphenated if " " in term.word else term.word,
            "text": f"<p>{text}</p>",
            "boost": BOOST_OF_A_TERM,
        }


def _completed(entry: IndexEntry, lang: str, site: Path) -> Iterator[IndexEntry]:
    name = entry["location"].removesuffix(".html")
    if name == glossary.PAGE:
        yield entry | {"text": ""}
        yield from _terms(entry, (site / FOLDERS[lang] / entry["location"]).read_text("utf-8"))
    elif path := replayer.games().get(name.removeprefix("games/")):
        # The players are named only in the viewer, which is not indexed.
        (record,) = notation.read_file(path)
        yield entry | {"text": f"<p>{escape(', '.join(record.names(lang)))}</p> {entry['text']}"}
    else:
        yield entry


# After static-i18n has joined the languages' indexes, and the offline plugin has copied that.
@event_priority(-200)
def on_post_build(config: MkDocsConfig) -> None:
    site = Path(config.site_dir)
    joined = json.loads((site / "search/search_index.json").read_bytes())
    entries: dict[str, list[IndexEntry]] = {lang: [] for lang in FOLDERS}
    for entry in joined["docs"]:
        lang = "ru" if entry["location"].startswith(FOLDERS["ru"]) else "en"
        entry["location"] = entry["location"].removeprefix(FOLDERS[lang])
        entries[lang] += _completed(entry, lang, site)
    for lang, docs in entries.items():
        index = json.dumps(joined | {"docs": docs}, ensure_ascii=False, separators=(",", ":"))
        path = site / FOLDERS[lang] / "search/search_index"
        write_file(index.encode(), f"{path}.json")
        write_file(f"var __index = {index}".encode(), f"{path}.js")
