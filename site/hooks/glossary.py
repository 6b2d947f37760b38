"""The terms of the glossary, read from its page for the course's links and for search."""

import re
from collections.abc import Iterator
from typing import NamedTuple

PAGE = "learn/glossary"
_ROW = re.compile(r"<td><dfn (.+?)>(.+?)</dfn></td>\s*<td>(.+?)</td>\s*<td>(.*?)</td>")


class GlossaryRow(NamedTuple):
    """A row of the glossary.

    ``forms`` matches the word's spellings, and ``other_senses`` the phrases in which they mean
    something else. Both are JavaScript's regular expressions.
    """

    id: str
    word: str
    meaning: str
    translation: str
    forms: str
    other_senses: str


def terms(html: str) -> Iterator[GlossaryRow]:
    for tag, *cells in _ROW.findall(html):
        attributes = dict(re.findall(r'([\w-]+)="(.*?)"', tag))
        word, meaning, translation = (re.sub("<.*?>", "", cell) for cell in cells)
        forms, others = (_pattern(attributes.get(key, "")) for key in ("data-forms", "data-not"))
        yield GlossaryRow(attributes["id"], word, meaning, translation, forms, others)


def _pattern(spellings: str) -> str:
    return spellings.replace(" ", "|").replace("*", r"\p{L}*").replace("_", r"\s+")
