"""Writing files, so that none is lost or left half written."""

import errno
import os
from pathlib import Path

from .output import fail
from .wording import words


def write_whole(path: Path, text: str, lang: str) -> None:
    """Replace a file at one stroke, or leave it as it was."""
    target = path.resolve()
    draft = target.with_name(f".durak-{os.getpid()}.tmp")
    try:
        if target.exists() and not target.is_file() and not target.is_dir():
            path.write_text(text, encoding="utf-8")
            return
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        try:
            with draft.open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        fail(words("file.unwritable", file=str(path), why=error.strerror), lang)
