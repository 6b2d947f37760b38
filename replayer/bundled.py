"""The games that ship with the package."""

from importlib import import_module
from pathlib import Path

_FIRST = ("simple", "road", "podkidnoy", "perevodnoy")


def games() -> dict[str, Path]:
    """Each bundled record's file, by the name that commands accept: ``road``, ``puzzles/…``."""
    folder = Path(import_module("durak_games").__path__[0])
    found = {
        path.relative_to(folder).with_suffix("").as_posix(): path
        for path in sorted(folder.rglob("*.durak"), key=lambda path: (len(path.parts), path))
    }
    return {name: found[name] for name in _FIRST if name in found} | found
