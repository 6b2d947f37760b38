"""Writing files, so that none is lost or left half written."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from .output import fail
from .wording import words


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
