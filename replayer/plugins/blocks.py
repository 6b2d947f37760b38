"""A Python-Markdown extension that marks where a page holds records.

A *block* is a ``durak`` fence, or an image whose address is a record. Each is replaced by a *mark*:
an empty element that carries the block. ``fill`` replaces the marks that reach the page, so a block
inside a comment is never read. Other fences are left to the site's own extensions.
"""

import json
import re
import shlex
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from urllib.parse import parse_qsl, quote, unquote, urlsplit
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString, code_escape

_MARK = re.compile(r'<!--.*?-->|<hr data-durak="([^"]+)" ?/?>', re.DOTALL)
_MARK_IN_CODE = re.compile(r'^((?: |&gt;)*)&lt;hr data-durak="([^"]+)"&gt;', re.MULTILINE)
_OPENING = re.compile(r"(?P<margin>[\s>]*)(?P<bar>`{3,}(?=[^`]*$)|~{3,})\s*(?P<header>.*?)\s*")
_OURS = re.compile(r"[{.\s]*durak(?![\w-])", re.IGNORECASE)
_OF_THE_HIGHLIGHTER = ("title", "hl_lines", "linenums")
_HOLDERS = ("p", "li", "dd", "td", "div", "figure", "blockquote", "details")


@dataclass(frozen=True)
class Block:
    """A place on a page that holds records: ``text`` is a fence's content or an image's address.

    ``fault`` is the key of a message, if the block cannot be used. A fence also has its lines as
    ``written``, and, if its text is to be shown, a ``listing``: an ordinary fence that shows it.
    """

    text: str
    options: dict[str, str] = field(default_factory=dict)
    player: str | None = None
    fault: str | None = None
    written: str = ""
    listing: str = ""

    def mark(self) -> str:
        # A single tag of a block element, which Markdown leaves out of paragraphs at any depth.
        return f'<hr data-durak="{quote(json.dumps(asdict(self)))}">'

    @classmethod
    def carried(cls, attribute: str) -> "Block":
        return cls(**json.loads(unquote(attribute)))


def fill(html: str, show: Callable[[Block], str]) -> str:
    """A rendered page with each mark replaced by what ``show`` makes of its block."""
    return _MARK.sub(lambda found: show(Block.carried(found[1])) if found[1] else found[0], html)


def has_lost_block(html: str) -> bool:
    """Whether a mark stands as text, which happens if an earlier fence runs on past its end."""
    return quote('{"text"') in _MARK.sub("", html)


class BlocksExtension(Extension):
    """The extension, as MkDocs is given it."""

    def extendMarkdown(self, md: Markdown) -> None:
        # After snippets are included, and before any other extension looks for fences.
        md.preprocessors.register(_Fences(md), "durak", 31.5)
        # After inline markup, and before links are checked.
        md.treeprocessors.register(_Images(md), "durak", 7)
        # Before code is coloured.
        md.treeprocessors.register(_IndentedCode(md), "durak-in-code", 40)


class _Fences(Preprocessor):
    """The step that marks our fences. It skips the others, which may hold examples of ours."""

    def run(self, lines: list[str]) -> list[str]:
        return list(self.marked(lines))

    def marked(self, lines: list[str]) -> Iterator[str]:
        at = 0
        while at < len(lines):
            opening = _OPENING.fullmatch(lines[at])
            end = _closing(lines, at, opening["margin"] + opening["bar"]) if opening else at
            if opening and _OURS.match(opening["header"]):
                yield opening["margin"] + _fence(opening, lines[at : end + 1]).mark()
            else:
                yield from lines[at : end + 1]
            at = end + 1


def _closing(lines: list[str], start: int, bar: str) -> int:
    """The line that closes a fence; its first line, if there is none."""
    later = range(start + 1, len(lines))
    return next((n for n in later if lines[n].rstrip().expandtabs(4) == bar.expandtabs(4)), start)


def _fence(opening: re.Match[str], lines: list[str]) -> Block:
    margin = rf"^[ >]{{0,{len(opening['margin'].expandtabs(4))}}}"
    lines = [re.sub(margin, "", line.expandtabs(4)) for line in lines]
    text, written = "\n".join(lines[1:-1]), "\n".join(lines)
    if len(lines) == 1:
        return Block(text, fault="unclosed", written=written)
    try:
        options, attributes = _header(opening["header"])
    except ValueError:
        return Block(text, fault="open-quote", written=written)
    if "text" not in options and "source" not in options:
        return Block(text, options, written=written)
    looks = [f'{key}="{options.pop(key)}"' for key in _OF_THE_HIGHLIGHTER if key in options]
    bar, header = opening["bar"], " ".join([".durak", *attributes, *looks])
    return Block(text, options, written=written, listing=f"{bar}{{{header}}}\n{text}\n{bar}")


def _header(header: str) -> tuple[dict[str, str], list[str]]:
    """A fence's options, and its classes and id. Braces may stand round any of them."""
    bare, braced = re.subn(r"^([^{\"']*)\{(.*)\}$", r"\1 \2", header)
    options, attributes = {}, []
    for word in shlex.split(bare)[1:]:
        if braced and word.startswith((".", "#")) and word not in (".text", ".source"):
            attributes.append(word)
        else:
            key, _, value = word.removeprefix(".").partition("=")
            options[key] = value
    return options, attributes


class _IndentedCode(Treeprocessor):
    """The step that puts a fence back as written, if it turns out to lie in indented code."""

    def run(self, root: Element) -> None:
        for code in root.iter("code"):
            if _MARK_IN_CODE.search(code.text or ""):
                code.text = AtomicString(_MARK_IN_CODE.sub(self.written, code.text or ""))

    def written(self, found: re.Match[str]) -> str:
        lines = Block.carried(found[2]).written.split("\n")
        return "\n".join(found[1] + code_escape(line) for line in lines)


class _Images(Treeprocessor):
    """The step that marks the images whose address is a record."""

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
                fault=None if parent.tag in _HOLDERS else "misplaced",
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
