"""Bytes, as people's editors save them, into clean lines of text."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import IO

from ..diagnostics import NOWHERE, Diagnostic, Place
from ..record import MAX_BYTES
from ..wording import words

# A line break that some editors show and others do not.
SOFT_BREAK = "\v"
# What stands for bytes that are not text.
DAMAGED = "\ufffd"

# With more code pages to choose from, short files in Windows-1251 are misread.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251")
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
_SOFT_BREAKS = re.compile("[\v\f\x85\u2028\u2029]")
_SPACE = re.compile(r"[^\S ]")
_DAMAGE = re.compile("[\0\ud800-\udfff]")
_BLOCK = 1 << 15


def _mark_damage(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return "\udc80", error.end


codecs.register_error("durak-damage", _mark_damage)


def clean(line: str) -> str:
    """The line with its odd spaces made plain and its letters composed."""
    if not line.isprintable():
        line = _SPACE.sub(" ", _INVISIBLE.sub("", line))
    return unicodedata.normalize("NFC", line)


def decoded(stream: IO[bytes]) -> Iterator[str | Diagnostic]:
    """A file's text, a block at a time, after any diagnostic about how it was saved."""
    import chardet  # text that is already decoded does not wait for its models

    encoding, first = "ascii", True
    while block := stream.read(_BLOCK) + stream.readline(_BLOCK):
        if encoding == "ascii":
            found = chardet.detect(block, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
            if first and (fault := _not_text(block, found["encoding"])):
                yield fault
                return
            encoding, first = codecs.lookup(found["encoding"] or "utf-8").name, False
            decoder = codecs.getincrementaldecoder(encoding)("durak-damage")
            if encoding == "cp1251":
                yield Diagnostic(NOWHERE, words("encoding.guessed"), "notice")
        yield decoder.decode(block)
    if not first:
        yield decoder.decode(b"", final=True)


def _not_text(head: bytes, encoding: str | None) -> Diagnostic | None:
    if kind := next((kind for magic, kind in _DOCUMENTS.items() if head.startswith(magic)), None):
        return Diagnostic(NOWHERE, words("not-text.document", kind=kind))
    binary = encoding is None and head.count(0) > len(head) / 20
    return Diagnostic(NOWHERE, words("not-text.binary")) if binary else None


def lines(blocks: Iterable[str | Diagnostic]) -> Iterator[str | Diagnostic]:
    """The clean lines of a text. One past the limit is cut short, but is still past it."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    number, rest = 0, ""
    for block in blocks:
        if isinstance(block, Diagnostic):
            yield block
            continue
        *whole, rest = (rest + newlines.decode(block)).split("\n")
        rest = rest[: MAX_BYTES + 1]
        for line in whole:
            number += 1
            if line.isprintable():
                yield unicodedata.normalize("NFC", line)
            else:
                yield from _mended(number, line)
    yield from _mended(number + 1, rest)


def _mended(number: int, line: str) -> Iterator[str | Diagnostic]:
    if damage := _DAMAGE.search(line):
        line = _DAMAGE.sub(DAMAGED, line)
        yield Diagnostic(Place(number, line, *damage.span()), words("encoding.damaged"))
    yield SOFT_BREAK.join(map(clean, _SOFT_BREAKS.split(line)))
