"""The hook that shows a card named in the text, such as 7♥, as a small card."""

import re

# Code and tags are matched only to be stepped over.
_CARD = re.compile(r"<code\b.*?</code>|<[^>]*>|\b(?:10|[2-9JQKAВДКТ])([♠♥♦♣])", re.DOTALL)


def _shown(found: re.Match[str]) -> str:
    if not found[1]:
        return found[0]
    classes = "named-card red" if found[1] in "♥♦" else "named-card"
    return f'<span class="{classes}">{found[0]}</span>'


def on_page_content(html: str, **_: object) -> str:
    return _CARD.sub(_shown, html)
