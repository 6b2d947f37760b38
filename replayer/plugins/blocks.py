"""Where a Markdown page holds records: in ``durak`` fences, and in references to files."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# The margin is the indentation of a list or an admonition, or the signs of a quotation.
_FENCE = re.compile(r"(?P<margin>[ \t>]*)(?P<fence>`{3,}|~{3,})[ \t]*(?P<info>[^`]*)")
_REFERENCE = re.compile(
    r"(?P<margin>[ \t>]*)!\[[^\]]*\]\(<?"
    r'(?P<target>durak:[^()<>#" ]+|[^()<>#":]+\.durak)(?:#(?P<number>[^()<>" ]*))?'
    r'>?(?: +"(?P<player>[^"]+)")?\)\s*'
)


class Fence(NamedTuple):
    """The fenced block in ``lines[start:end]``, with the words after its opening signs.

    ``body`` has spaces for the margin, so that a column in it is a column of the page.
    """

    start: int
    end: int
    margin: str
    words: list[str]
    body: list[str]
    closed: bool


class Reference(NamedTuple):
    """``![](target#number "player")``, alone in ``lines[start:end]``."""

    start: int
    end: int
    margin: str
    target: str
    number: str | None
    player: str | None


def blocks(lines: list[str]) -> Iterator[Fence | Reference]:
    """Every fence, whatever its language, and every reference that is not inside one."""
    at = 0
    while at < len(lines):
        block: Fence | Reference
        if opening := _FENCE.fullmatch(lines[at]):
            block = _fence(lines, at, opening)
        elif found := _REFERENCE.fullmatch(lines[at]):
            block = Reference(at, at + 1, *found.group("margin", "target", "number", "player"))
        else:
            at += 1
            continue
        yield block
        at = block.end


def _fence(lines: list[str], start: int, opening: re.Match[str]) -> Fence:
    margin, fence, words = opening["margin"], opening["fence"], opening["info"].split()
    closing = re.compile(rf"[ \t>]*{fence}{fence[0]}*\s*")
    ends = (at for at in range(start + 1, len(lines)) if closing.fullmatch(lines[at]))
    if (end := next(ends, None)) is None:
        return Fence(start, start + 1, margin, words, [], closed=False)
    width = len(margin)
    body = [line[:width].replace(">", " ") + line[width:] for line in lines[start + 1 : end]]
    return Fence(start, end + 1, margin, words, body, closed=True)
