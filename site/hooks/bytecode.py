"""The compiler of the page's archives. It runs under Pyodide, as bytecode suits only one Python.

It imports all that the page uses, and compiles those modules. The rest stay as source.
"""

import io
import pkgutil
import py_compile
import sys
import zipfile
from importlib import import_module
from pathlib import Path

SCRATCH = Path("/scratch")


def use_everything() -> None:
    import notation
    import replayer
    from replayer import lessons

    for module in pkgutil.walk_packages(replayer.__path__, "replayer."):
        import_module(module.name)
    (record,) = notation.read_file(replayer.games()["simple"])
    lessons.render(record)


def bytecode(name: str, source: bytes) -> bytes:
    given, made = Path("/tmp/module.py"), Path("/tmp/module.pyc")
    given.write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(given), str(made), name, doraise=True, invalidation_mode=unchecked)
    return made.read_bytes()


def repacked(archive: Path, imported_from: Path) -> bytes:
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    packed = io.BytesIO()
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if str(imported_from / name) in imported:
                name, data = f"{name}c", bytecode(name, data)
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        # The grammar's parsing tables, which take longer to build than all the rest to import.
        for tables in imported_from.glob("notation/__pycache__/*.lalr"):
            entry = zipfile.ZipInfo(str(tables.relative_to(imported_from)))
            new.writestr(entry, tables.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


ours = SCRATCH / "packages.zip"
standard = Path(zipfile.__file__).parents[1]
zipfile.ZipFile(ours).extractall()
use_everything()
ours.write_bytes(repacked(ours, Path.cwd()))
(SCRATCH / "stdlib.zip").write_bytes(repacked(standard, standard))
