"""The hook that makes Material and static-i18n agree on a site that has no fixed address."""

import re

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page


def on_page_content(html: str, page: Page, config: MkDocsConfig, **_: object) -> None:
    """Mark a page that the Russian site has only in English, in the menu and in search too."""
    if vars(page.file)["locale"] != config.theme["language"]:
        page.meta.update(untranslated=True, title=f"{page.title} (англ.)")


def on_post_page(output: str, **_: object) -> str:
    """Drop the links to other languages: Material would ask each of them for a sitemap."""
    return re.sub(r'<link rel="alternate" [^>]*hreflang[^>]*>', "", output)
