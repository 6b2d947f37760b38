"""Bytes, as people's editors save them, into clean lines of text."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import IO, Any

from .diagnostics import NOWHERE, Diagnostic, Place
from .record import MAX_BYTES
from .wording import words

_DOCUMENTS = {
    b"%PDF": "PDF",
    b"PK\3\4": "Word (ZIP)",
    b"\xd0\xcf\x11\xe0": "Word",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"\x1f\x8b": "gzip",
}
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\xad\x1a]")
_SPACE = re.compile(r"[^\S ]")
_UNDECODED = re.compile("[\ud800-\udfff]")
_DAMAGE = re.compile("[\0\ud800-\udfff]")
# A lone byte inside a Latin word is a Western letter, which Windows-1251 would misread.
_ACCENT = re.compile("(?<=[A-Za-z]{2})[\udcc0-\udcff]|[\udcc0-\udcff](?=[a-z]{2})")
_HEAD = 512
_BLOCK = 1 << 14


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self.head, self.rest = head, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self.head = self.head or self.rest.read(len(buffer)), b""
        buffer[: len(data)] = data
        return len(data)


def _encoding(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no mark, UTF-16 shows in its high bytes: 0 for Latin letters and 4 for Cyrillic.
    for encoding, high in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high.count(0) + high.count(4) > len(head) / 4 > head.count(b"\0\0") * 2:
            return encoding
    return "utf-8"


def _mark_damage(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return "\udc80", error.end


codecs.register_error("durak-damage", _mark_damage)


def clean(line: str) -> str:
    """The line with its odd spaces made plain and its letters composed."""
    if not line.isprintable():
        line = _SPACE.sub(" ", _INVISIBLE.sub("", line))
    return unicodedata.normalize("NFC", line)


def _blocks(text: IO[str]) -> Iterator[str]:
    """Whole lines, many at a time. A line past the limit is cut short, but still past it."""
    while block := text.read(_BLOCK):
        block += (rest := text.readline(MAX_BYTES + 1))
        while len(rest) > MAX_BYTES and not rest.endswith("\n"):
            rest = text.readline(MAX_BYTES + 1)
        yield block.removesuffix("\n")


def lines(stream: IO[bytes]) -> Iterator[str | Diagnostic]:
    """Each line of a file, after any diagnostic about how that line was saved."""
    head = stream.read(_HEAD)
    encoding = _encoding(head)
    kind = next((kind for magic, kind in _DOCUMENTS.items() if head.startswith(magic)), None)
    if kind or (encoding == "utf-8" and head.count(0) > len(head) / 20):
        yield Diagnostic(NOWHERE, words(f"not-text.{'document' if kind else 'binary'}", kind=kind))
        return
    errors = "surrogateescape" if encoding == "utf-8" else "durak-damage"
    text = io.TextIOWrapper(io.BufferedReader(_Rewound(head, stream)), encoding, errors)
    windows = None if encoding == "utf-8" else False
    number = 0
    for block in _blocks(text):
        if block.replace("\n", "").isprintable() and (windows is False or block.isascii()):
            number += block.count("\n") + 1
            yield from unicodedata.normalize("NFC", block).split("\n")
            continue
        for line in block.split("\n"):
            number += 1
            if windows is None and not line.isascii():
                foreign = len(line) - len(line.encode("ascii", "ignore"))
                windows = len(_UNDECODED.findall(_ACCENT.sub("", line))) * 2 > foreign
                if windows:
                    yield Diagnostic(Place(number, "", 0, 0), words("encoding.windows"), "notice")
            if windows:
                line = line.encode("utf-8", errors).decode("cp1251", errors)
            if not line.isprintable() and (damage := _DAMAGE.search(line)):
                line = _DAMAGE.sub("\ufffd", line)
                yield Diagnostic(Place(number, line, *damage.span()), words("encoding.damaged"))
            yield clean(line)
