"""The games that ship with the package."""

from pathlib import Path

import durak_games

_FIRST = ("simple", "road", "podkidnoy", "perevodnoy")


def games() -> dict[str, Path]:
    """Each bundled record's file, by the name that commands accept: ``road``, ``puzzles/…``."""
    folder = Path(durak_games.__file__).parent
    found = {
        path.relative_to(folder).with_suffix("").as_posix(): path
        for path in sorted(folder.rglob("*.durak"), key=lambda path: (len(path.parts), path))
    }
    return {name: found[name] for name in _FIRST if name in found} | found
