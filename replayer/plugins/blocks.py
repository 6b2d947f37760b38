"""A Python-Markdown extension that marks where a page holds records.

A block is a ``durak`` fence, or an image whose address is a record. The parser finds both, and
leaves for each an empty element that carries the block. ``fill`` replaces those that reach the
page, so a block inside a comment or an example of Markdown is never read.
"""

import json
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.extensions.codehilite import CodeHiliteExtension
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from pymdownx.highlight import HighlightExtension
from pymdownx.superfences import SuperFencesCodeExtension

_MARK = re.compile(r'<!--.*?-->|<div data-durak="([^"]+)"></div>', re.DOTALL)
_OPENING = re.compile(r"([ >]*)((?:```|~~~)[`~ {.]*durak\b.*)")
_OF_THE_HIGHLIGHTER = ("title", "hl_lines", "linenums")
_HOLDERS = ("p", "li", "dd", "td", "div", "figure", "blockquote", "details")


@dataclass(frozen=True)
class Block:
    """``text`` is a fence's record or an image's address. ``fault`` says why it is neither."""

    text: str
    fenced: bool = False
    options: dict[str, str] = field(default_factory=dict)
    player: str | None = None
    fault: str | None = None

    def mark(self) -> str:
        return f'<div data-durak="{quote(json.dumps(asdict(self)))}"></div>'


def fill(html: str, show: Callable[[Block], str]) -> str:
    """A rendered page with each block replaced by what ``show`` makes of it."""

    def shown(found: re.Match[str]) -> str:
        return show(Block(**json.loads(unquote(found[1])))) if found[1] else found[0]

    return _MARK.sub(shown, html)


class BlocksExtension(Extension):
    """Must come after the site's own extensions, whose settings for fences it keeps."""

    def extendMarkdown(self, md: Markdown) -> None:
        theirs = {type(extension): extension for extension in md.registeredExtensions}
        if SuperFencesCodeExtension in theirs:
            settings = dict(theirs[SuperFencesCodeExtension].getConfigs())
        else:
            settings = {}
            # The site's other fences stay as they were: coloured by codehilite, or by the theme.
            if HighlightExtension not in theirs:
                coloured = CodeHiliteExtension in theirs
                css_class = "codehilite" if coloured else ""
                HighlightExtension(use_pygments=coloured, css_class=css_class).extendMarkdown(md)
        ours = {"name": "durak", "class": "durak", "validator": _keep_options, "format": _fence}
        settings["custom_fences"] = [*settings.get("custom_fences", ()), ours]
        SuperFencesCodeExtension(**settings).extendMarkdown(md)
        # After fences and raw HTML are set aside; after inline markup and before links are checked.
        md.preprocessors.register(_BrokenFences(md), "durak", 15)
        md.treeprocessors.register(_Images(md), "durak", 7)


def _keep_options(_: str, written: dict[str, str], options: dict[str, str], *__: object) -> bool:
    # SuperFences gives a bare word itself for a value.
    options |= {key: "" if value == key else value for key, value in written.items()}
    return True


def _fence(text: str, kind: str, _: str, options: dict[str, str], md: Any, **rest: Any) -> str:
    options |= {name: "" for name in ("text", "source") if name in rest["classes"]}
    if "text" not in options and "source" not in options:
        return Block(text, fenced=True, options=options).mark()
    looks = {key: options.pop(key) for key in _OF_THE_HIGHLIGHTER if key in options}
    code: str = md.preprocessors["fenced_code_block"].highlight(text, kind, looks, md, **rest)
    if "text" in options:
        return code
    del options["source"]
    return code + Block(text, fenced=True, options=options).mark()


class _BrokenFences(Preprocessor):
    """An opening line that SuperFences has left in the text would be published unchecked."""

    def run(self, lines: list[str]) -> list[str]:
        return [self.marked(line) for line in lines]

    def marked(self, line: str) -> str:
        if not (opening := _OPENING.fullmatch(line)) or "```" in opening[2].lstrip("`"):
            return line
        fault = "this fence is never closed, or its first line is not understood"
        return opening[1] + self.md.htmlStash.store(Block(opening[2], fault=fault).mark()) + "\n"


class _Images(Treeprocessor):
    def run(self, root: Element) -> None:
        parents = {child: parent for parent in root.iter() for child in parent}
        # Backwards, so that splitting a paragraph never moves an image that is still to come.
        for image in reversed([*root.iter("img")]):
            address = urlsplit(image.get("src", ""))
            if address.scheme != "durak" and (address.netloc or not _is_record(address.path)):
                continue
            parent = parents[image]
            block = Block(
                image.attrib["src"],
                options=dict(parse_qsl(address.query, keep_blank_values=True)),
                player=image.get("title"),
                fault=None
                if parent.tag in _HOLDERS
                else f"a record cannot stand in <{parent.tag}>",
            )
            # Markdown drops a paragraph that holds nothing but stashed HTML, and keeps the HTML.
            image.tag, image.attrib = "p", {}
            image.text = self.md.htmlStash.store(block.mark())
            if parent.tag == "p":
                _lift(image, parent, parents[parent])


def _is_record(path: str) -> bool:
    return path.lower().endswith(".durak")


def _lift(child: Element, paragraph: Element, parent: Element) -> None:
    """Split a paragraph round its child, which may not stand inside one."""
    at = list(paragraph).index(child)
    rest = Element("p")
    rest.text, child.tail = child.tail, None
    rest.extend(paragraph[at + 1 :])
    del paragraph[at:]
    place = list(parent).index(paragraph)
    parts = (paragraph, child, rest)
    parent[place : place + 1] = [part for part in parts if len(part) or (part.text or "").strip()]
