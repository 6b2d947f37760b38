"""JavaScript modules joined into one script, since a page opened from disk may import none.

Each module becomes a function that runs after those it imports and returns what it exports, so it
keeps a scope of its own. The linter holds the modules to the two forms that are known here.
"""

import re
from collections.abc import Collection
from graphlib import TopologicalSorter
from pathlib import Path

_IMPORT = re.compile(r'^import (?P<names>\{[^}]*\}) from "\./(?P<module>\w+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|function|class) (?P<name>\w+))", re.MULTILINE)


def link(folder: Path, unused: Collection[str] = ()) -> str:
    """Every module of a folder as one script that leaves no name behind. Unused ones are empty."""
    sources = {
        path.stem: "" if path.stem in unused else path.read_text(encoding="utf-8")
        for path in sorted(folder.glob("*.js"))
    }
    imports = {
        name: [found["module"] for found in _IMPORT.finditer(source)]
        for name, source in sources.items()
    }
    order = TopologicalSorter(imports).static_order()
    modules = "".join(_enclosed(name, sources[name]) for name in order)
    return f'(() => {{\n"use strict";\n{modules}}})();'


def _enclosed(name: str, source: str) -> str:
    exports = ", ".join(_EXPORT.findall(source))
    body = _EXPORT.sub("", _IMPORT.sub(r"const \g<names> = $\g<module>;", source))
    return f"const ${name} = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n"
