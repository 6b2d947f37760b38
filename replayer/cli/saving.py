"""Writing files, so that none is lost or left half written."""

import errno
import filecmp
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import count
from pathlib import Path
from typing import TextIO

from .inputs import Source
from .output import fail, warn
from .wording import words

_SUFFIXES = {"HTML": ("", ".html", ".htm", ".xhtml"), "SVG": ("", ".svg")}

# Says whether a file holds only what the command wrote earlier, so that it may go without a copy.
IsOwn = Callable[[Path], bool]


@contextmanager
def printing_to(
    path: Path | None, lang: str, *, read: Iterable[Source] = (), is_own: IsOwn | None = None
) -> Iterator[None]:
    """The work of ``-o``: what the block prints goes to the file instead, if there is one.

    The file is written as by ``replacing``, so not if the block exits or raises. Nor is it if it
    is among the sources that were ``read`` by the end of the block.
    """
    if path is None:
        yield
        return
    with replacing(path, lang, is_own) as file, redirect_stdout(file):
        yield
        if any(source.is_file(path) for source in read):
            fail(words("file.is-input", file=str(path)), lang)


@contextmanager
def replacing(path: Path, lang: str, is_own: IsOwn | None = None) -> Iterator[TextIO]:
    """A stream that replaces the file at one stroke when the block ends well, or not at all.

    What the file held is first kept as a copy, unless it ``is_own``, is empty or stays the same.
    """
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            with _opened(path) as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with _temporary(target) as new:
            with _opened(new) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, new)
                if _differs(target, new) and not (is_own and is_own(target)):
                    warn(words("file.kept", file=str(path), copy=str(_keep_copy(path))), lang)
            new.replace(target)
    except OSError as error:
        fail(words("file.unwritable", file=str(path), why=error.strerror), lang)


def write_whole(path: Path, text: str, lang: str, is_own: IsOwn | None = None) -> None:
    with replacing(path, lang, is_own) as file:
        file.write(text)


def check_target(path: Path, kind: str, read: Iterable[Source], lang: str) -> None:
    """Refuse to write HTML or SVG over a record, and warn if the name promises something else."""
    if Path(os.path.realpath(path)).suffix.lower() == ".durak" or any(
        source.is_file(path) for source in read
    ):
        fail(words("file.is-record", file=str(path)), lang)
    if path.suffix.lower() not in _SUFFIXES[kind]:
        warn(words("file.other-kind", file=str(path), kind=kind), lang)


def _keep_copy(path: Path) -> Path:
    """Copy a file to ``NAME.orig``, or if that is taken to ``NAME.orig2``, and so on."""
    names = (f"{path.name}.orig{n if n > 1 else ''}" for n in count(1))
    copy = next(copy for copy in map(path.with_name, names) if not os.path.lexists(copy))
    with _temporary(copy, "copy") as new:
        shutil.copy2(path, new)
        new.replace(copy)
    return copy


def _opened(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", errors="replace", newline="\n")


def _differs(old: Path, new: Path) -> bool:
    """Whether the old file holds anything that would be lost."""
    return old.stat().st_size > 0 and not filecmp.cmp(old, new, shallow=False)


@contextmanager
def _temporary(beside: Path, suffix: str = "tmp") -> Iterator[Path]:
    path = beside.with_name(f".durak-{os.getpid()}.{suffix}")
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)
