"""Shows a card that the text names, such as 7♥, as a small card."""

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.util import AtomicString
from mkdocs.config.defaults import MkDocsConfig


class _NamedCard(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        card = Element("span", {"class": "named-card red" if m[1] in "♥♦" else "named-card"})
        card.text = AtomicString(m[0])
        return card, m.start(), m.end()


class _NamedCards(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.inlinePatterns.register(_NamedCard(r"\b(?:10|[2-9JQKAВДКТ])([♠♥♦♣])"), "named-card", 5)


def on_config(config: MkDocsConfig) -> None:
    config.markdown_extensions.append(_NamedCards())  # type: ignore[arg-type]
