"""Our Python and its libraries as one archive for the browser, in source or as bytecode."""

import io
import subprocess
import tomllib
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from importlib import import_module, metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.exceptions import PluginError
from packaging.requirements import Requirement

HOOKS = Path(__file__).parent
PROJECT = HOOKS.parents[1] / "pyproject.toml"
OURS = ("notation", "replayer", "durak_games")
# These serve only the terminal and the site's build.
NOT_IN_A_BROWSER = {"click", "pygments", "rich", "replayer/cli", "replayer/plugins"}
# The libraries have plain Python to fall back on.
COMPILED = {".pyc", ".pyd", ".so"}


def _libraries() -> list[str]:
    requirements = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]["dependencies"]
    names = (Requirement(requirement).name for requirement in requirements)
    return [name for name in names if name not in NOT_IN_A_BROWSER]


def _files() -> Iterator[tuple[Path, Path]]:
    """Where each file goes in the archive, and where it is now."""
    for package in OURS:
        folder = Path(import_module(package).__path__[0])
        for path in sorted(folder.rglob("*.*")):
            yield package / path.relative_to(folder), path
    for library in _libraries():
        for file in metadata.files(library) or ():
            if file.name.startswith("LICEN"):
                yield Path("licences", library, file.name), Path(file.locate())
            elif not file.parts[0].endswith((".dist-info", "..")):
                yield Path(file), Path(file.locate())


def sources() -> bytes:
    """The archive of what is installed. The same files always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, path in _files():
            made_here = name.suffix in COMPILED or "__pycache__" in name.parts
            if not made_here and name.parent.as_posix() not in NOT_IN_A_BROWSER:
                entry = zipfile.ZipInfo(name.as_posix())
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


@lru_cache(maxsize=1)
def compiled(packages: bytes, pyodide: Path) -> tuple[bytes, bytes]:
    """That archive and Pyodide's standard library, with bytecode for the modules that we use."""
    with TemporaryDirectory() as scratch:
        ours, standard = Path(scratch, "packages.zip"), Path(scratch, "stdlib.zip")
        ours.write_bytes(packages)
        command = ["node", str(HOOKS / "bytecode.mjs"), str(pyodide.resolve()), scratch]
        try:
            subprocess.run(command, check=True, capture_output=True, encoding="utf-8")
        except FileNotFoundError:
            raise PluginError("building with Pyodide's folder needs Node.js") from None
        except subprocess.CalledProcessError as error:
            raise PluginError(f"Pyodide could not run our Python:\n{error.stderr}") from None
        return ours.read_bytes(), standard.read_bytes()
