"""Writing files, so that none is lost or left half written."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO

from .inputs import Source
from .output import fail, warn
from .wording import words

_SUFFIXES = {"HTML": ("", ".html", ".htm", ".xhtml"), "SVG": ("", ".svg")}


def check_target(path: Path, kind: str, read: Iterable[Source], lang: str) -> None:
    """Refuse to write HTML or SVG over a record, and warn if the name promises something else."""
    if path.resolve().suffix.lower() == ".durak" or any(source.is_file(path) for source in read):
        fail(words("file.is-record", file=str(path)), lang)
    if path.suffix.lower() not in _SUFFIXES[kind]:
        warn(words("file.other-kind", file=str(path), kind=kind), lang)


@contextmanager
def replacing(path: Path, lang: str) -> Iterator[IO[bytes]]:
    """A stream that replaces the file at one stroke when the block ends well, or not at all."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            with path.open("wb") as file:
                yield file
        else:
            yield from _drafted(path.resolve())
    except OSError as error:
        fail(words("file.unwritable", file=str(path), why=error.strerror), lang)


def _drafted(target: Path) -> Iterator[IO[bytes]]:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".durak-{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, text: str, lang: str) -> None:
    with replacing(path, lang) as file:
        file.write(text.encode())


def keep_original(path: Path, data: bytes, lang: str) -> Path:
    """Save a file's bytes beside it, under a name that nothing else has."""
    names = (f"{path.name}.orig{n if n > 1 else ''}" for n in count(1))
    copy = next(copy for copy in map(path.with_name, names) if not os.path.lexists(copy))
    with replacing(copy, lang) as file:
        file.write(data)
    shutil.copymode(path, copy)
    return copy
