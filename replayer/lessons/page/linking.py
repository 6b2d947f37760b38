"""JavaScript modules joined into one script, since a page opened from disk may import none.

Each module follows those that it imports. They then share one scope, so no two may declare the
same name. The linter holds them to the forms of ``import`` and ``export`` that are known here.
"""

import re
from collections.abc import Collection
from graphlib import TopologicalSorter
from pathlib import Path

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def link(folder: Path, unused: Collection[str] = ()) -> str:
    """Every module of a folder as one script that leaves no name behind. Unused ones are empty."""
    sources = {
        path.stem: "" if path.stem in unused else path.read_text(encoding="utf-8")
        for path in sorted(folder.glob("*.js"))
    }
    imports = {name: _IMPORT.findall(source) for name, source in sources.items()}
    modules = "".join(sources[name] for name in TopologicalSorter(imports).static_order())
    return f'(() => {{\n"use strict";\n{_EXPORT.sub("", _IMPORT.sub("", modules))}}})();'
