"""The MkDocs hook that puts the in-browser checker on the page that has its marker.

It supplies the built site with our Python, packed from what is installed, and with Pyodide if
``extra.pyodide`` is a folder and not an address. It needs no network.
"""

import hashlib
import io
import shutil
import tomllib
import zipfile
from collections.abc import Iterator
from functools import cache
from importlib import import_module, metadata
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from packaging.requirements import Requirement

from replayer import lessons
from replayer.browser.page import markup

MARKER = "<!-- checker -->"
ASSETS = "assets/checker/"
OURS = ("notation", "replayer", "durak_games")
PROJECT = Path(__file__).parents[2] / "pyproject.toml"
# These serve only the terminal and the site's build.
NOT_IN_A_BROWSER = {"click", "pygments", "rich"}
# The libraries have plain Python to fall back on.
COMPILED = {".pyc", ".pyd", ".so"}
PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def _libraries() -> list[str]:
    requirements = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]["dependencies"]
    names = (Requirement(requirement).name for requirement in requirements)
    return [name for name in names if name not in NOT_IN_A_BROWSER]


def _contents() -> Iterator[tuple[str, bytes]]:
    for package in (*OURS, *_libraries()):
        folder = Path(import_module(package).__path__[0])
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix not in COMPILED:
                yield f"{package}/{path.relative_to(folder).as_posix()}", path.read_bytes()
    for package in ("durak-replayer", *_libraries()):
        for file in metadata.files(package) or ():
            if file.name.startswith("LICEN"):
                yield f"licences/{package}/{file.name}", file.read_binary()


@cache
def _packages() -> tuple[str, bytes]:
    """The archive, named by its contents so that a browser never runs a stale one."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in _contents():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    data = packed.getvalue()
    return f"packages-{hashlib.sha256(data).hexdigest()[:12]}.zip", data


def _local_pyodide(config: MkDocsConfig) -> Path | None:
    setting = str(config.extra.get("pyodide") or "")
    if urlsplit(setting).netloc:
        return None
    if lacking := [name for name in PYODIDE if not Path(setting, name).is_file()]:
        raise PluginError(
            f"extra.pyodide must be an address or Pyodide's folder; {setting!r} has no {lacking[0]}"
        )
    return Path(setting)


def on_page_content(html: str, page: Page, config: MkDocsConfig, **_: object) -> str:
    if MARKER not in html:
        return html
    assets = get_relative_url(ASSETS, page.url)
    pyodide = f"{assets}pyodide" if _local_pyodide(config) else config.extra["pyodide"]
    body = markup(
        getattr(page.file, "locale", "en"),
        assets=assets,
        pyodide=pyodide.rstrip("/") + "/",
        packages=assets + _packages()[0],
    )
    return html.replace(MARKER, body)


def on_post_build(config: MkDocsConfig) -> None:
    assets = Path(config.site_dir, ASSETS)
    assets.mkdir(parents=True, exist_ok=True)
    name, data = _packages()
    (assets / name).write_bytes(data)
    (assets / "viewer.css").write_text(lessons.stylesheet(), encoding="utf-8")
    (assets / "viewer.js").write_text(lessons.script(), encoding="utf-8")
    if folder := _local_pyodide(config):
        (assets / "pyodide").mkdir(exist_ok=True)
        for file in PYODIDE:
            shutil.copyfile(folder / file, assets / "pyodide" / file)
