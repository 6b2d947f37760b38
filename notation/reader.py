"""Text and files into records."""

import io
import math
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import IO

from . import decoding
from .diagnostics import Diagnostic
from .moves import MoveReader
from .record import Record
from .sheets import Sheet, sheets
from .tags import TagReader
from .wording import words


def read(text: str | bytes) -> list[Record]:
    """The records in a text. Faults do not raise: each record carries its ``diagnostics``."""
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return list(read_file(io.BytesIO(data)))


def read_file(file: str | PathLike[str] | IO[bytes]) -> Iterator[Record]:
    """The records of a path or a binary stream, one at a time, however long it is."""
    if isinstance(file, str | PathLike):
        with Path(file).open("rb") as stream:
            yield from read_file(stream)
    else:
        yield from map(read_sheet, cut(file))


def cut(stream: IO[bytes]) -> Iterator[Sheet]:
    """The text of each record of a stream, not yet read."""
    return sheets(decoding.lines(stream))


def read_sheet(sheet: Sheet) -> Record:
    """The record on a sheet."""
    record = Record(number=sheet.number, diagnostics=list(sheet.diagnostics))
    if not sheet.size and not sheet.diagnostics:
        record.diagnostics.append(Diagnostic(sheet.first, words("missing-tag.empty")))
    if not sheet.size or any(found.code == "limit" for found in sheet.diagnostics):
        record.tags_sound = False
        return record
    faulty = [found.line for found in sheet.diagnostics if found.is_error]
    tags = TagReader(record)
    tags.read(sheet)
    if record.version or "Notation" not in record.places:
        closing = (
            (record.places["Fool"].line, tags.closing_comment) if "Fool" in record.places else None
        )
        MoveReader(record, min(faulty, default=math.inf)).read(sheet, closing)
    record.diagnostics.sort(key=lambda found: (found.line, found.column))
    return record
