"""Makes Material and static-i18n agree on a site that has no fixed address."""

import re

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, **_: object) -> None:
    """A page shown untranslated is already in the search index, under its own language."""
    if vars(page.file)["locale"] != config.theme["language"]:
        page.meta["search"] = {"exclude": True}


def on_post_page(output: str, **_: object) -> str:
    """Material takes each of these links for another site, and asks it for a sitemap."""
    return re.sub(r'<link rel="alternate" [^>]*hreflang[^>]*>', "", output)
