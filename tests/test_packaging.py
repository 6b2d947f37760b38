"""The shape of the packages: what a wheel holds, and which way imports run."""

import ast
import tomllib
from graphlib import TopologicalSorter

from tests.support import ROOT


def test_every_folder_of_the_product_goes_into_the_wheel():
    """An editable install finds every folder, but a wheel holds only those that are listed."""
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    folders = {
        ".".join((package, *file.parent.relative_to(ROOT / top).parts))
        for package, top in setup["package-dir"].items()
        for pattern in ("*.py", *setup["package-data"]["*"])
        for file in (ROOT / top).rglob(pattern)
    }
    assert folders == set(setup["packages"])


def imports(file):
    """The modules that one imports when it runs, be it inside a function."""
    tree = ast.parse(file.read_text("utf-8"))
    tree.body = [part for part in tree.body if "TYPE_CHECKING:" not in ast.unparse(part)[:20]]
    for found in ast.walk(tree):
        if isinstance(found, ast.ImportFrom):
            base = file.parents[found.level - 1] if found.level else ROOT
            module = base.joinpath(*(found.module or "").split("."))
            for name in found.names:
                paths = (module / name.name, module)
                files = (p / "__init__.py" if p.is_dir() else p.with_suffix(".py") for p in paths)
                yield from [source for source in files if source.exists()][:1]


def test_imports_run_one_way():
    files = [file for top in ("notation", "replayer") for file in (ROOT / top).rglob("*.py")]
    TopologicalSorter({file: set(imports(file)) for file in files}).prepare()
