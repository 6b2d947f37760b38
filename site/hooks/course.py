"""The hook that hands the course's scripts the chapters, the glossary and their own words."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

import glossary
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from mkdocs.utils.templates import TemplateContext

WORDS = {
    "en": {
        "glossary": "All the terms",
        "close": "Close",
        "finished": "I have finished this chapter",
        "done": "done",
        "solved": "solved",
        "goOn": "Go on: {title}",
        "progress": "Chapters done: {chapters}. Puzzles solved: {puzzles}.",
        "share": "{some}\xa0of\xa0{all}",
    },
    "ru": {
        "glossary": "Весь словарик",
        "close": "Закрыть",
        "finished": "Глава пройдена",
        "done": "пройдено",
        "solved": "решено",
        "goOn": "Продолжить: {title}",
        "progress": "Пройдено глав: {chapters}. Решено задач: {puzzles}.",
        "share": "{some}\xa0из\xa0{all}",
    },
}


def _key(page: Page) -> str:
    """A page's name in any language, such as ``learn/cards``. Readers' progress is kept by it."""
    return page.file.src_uri.partition(".")[0]


def _terms(source: Page, page: Page) -> Iterator[dict[str, str]]:
    for term in glossary.terms(source.content or ""):
        yield {
            "url": f"{get_relative_url(source.url, page.url)}#{term.id}",
            "pattern": term.forms,
            "otherSenses": term.other_senses,
            "word": term.word,
            "meaning": term.meaning,
        }


def on_page_context(
    context: TemplateContext, page: Page, config: MkDocsConfig, nav: Navigation
) -> None:
    if not re.match("index|learn/|games/", _key(page)):
        return
    pages = {_key(other): other for other in nav.pages}
    terms_page = pages.pop(glossary.PAGE)

    def listed(folder: str) -> list[dict[str, str]]:
        return [
            {"key": key, "title": str(other.title), "url": get_relative_url(other.url, page.url)}
            for key, other in pages.items()
            if str(PurePosixPath(key).parent) == folder
        ]

    page.meta["course"] = {
        "page": _key(page),
        "chapters": listed("learn"),
        "puzzles": listed("games/puzzles"),
        "terms": [] if page is terms_page else list(_terms(terms_page, page)),
        "words": WORDS[config.theme["language"]],
    }
