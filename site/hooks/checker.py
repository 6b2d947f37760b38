"""The MkDocs hook that puts the in-browser checker on the page that has its marker.

It supplies the built site with our Python, packed from what is installed, and with Pyodide if
``extra.pyodide`` is a folder and not an address. It needs no network.
"""

import hashlib
from pathlib import Path
from urllib.parse import urlsplit

import offline
import packing
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

from replayer import lessons
from replayer.browser.page import markup

MARKER = "<!-- checker -->"
ASSETS = "assets/checker/"
STDLIB = "python_stdlib.zip"
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")

# The page's files that the build makes, by their paths under ASSETS, and where Python's are.
made: dict[str, bytes] = {}
python: dict[str, str] = {}
serving = False


def _add(stem: str, archive: bytes) -> str:
    """Name an archive by its contents, so that a browser never runs a stale one."""
    name = f"{stem}-{hashlib.sha256(archive).hexdigest()[:12]}.zip"
    made[name] = archive
    return name


def on_startup(command: str, dirty: bool) -> None:
    global serving
    serving = command == "serve"


def on_pre_build(config: MkDocsConfig) -> None:
    made.clear()
    made["viewer.css"] = lessons.stylesheet().encode()
    made["viewer.js"] = lessons.script().encode()
    pyodide = str(config.extra.get("pyodide") or "")
    if urlsplit(pyodide).netloc:
        pyodide = pyodide.rstrip("/") + "/"
        packages = _add("packages", packing.sources())
        python.update(pyodide=pyodide, packages=packages, stdlib=pyodide + STDLIB)
        return
    if lacking := [name for name in (*PYODIDE, STDLIB) if not Path(pyodide, name).is_file()]:
        raise PluginError(
            f"extra.pyodide must be an address or Pyodide's folder; {pyodide!r} has no {lacking[0]}"
        )
    made.update({f"pyodide/{name}": Path(pyodide, name).read_bytes() for name in PYODIDE})
    ours, stdlib = packing.compiled(packing.sources(), Path(pyodide))
    python.update(
        pyodide="pyodide/", packages=_add("packages", ours), stdlib=_add("stdlib", stdlib)
    )


# After the theme has done its work, which keeps the checker's buttons out of the search index.
def on_post_page(output: str, page: Page, config: MkDocsConfig) -> str:
    if MARKER not in output:
        return output
    body = markup(
        getattr(page.file, "locale", "en"),
        assets=get_relative_url(ASSETS, page.url),
        python=python,
        keeper=get_relative_url(offline.KEEPER, page.url),
    )
    output = output.replace(MARKER, body)
    return offline.installable(output, page, config, icon=f"{ASSETS}icon.png")


# After the pages of every language are written.
@event_priority(-200)
def on_post_build(config: MkDocsConfig) -> None:
    for name, data in made.items():
        write_file(data, str(Path(config.site_dir, ASSETS, name)))
    if serving:
        offline.write_idle_keeper(Path(config.site_dir))
        return
    elsewhere = urlsplit(python["pyodide"]).netloc
    remote = [python["pyodide"] + name for name in (*PYODIDE, STDLIB)] if elsewhere else []
    offline.write_keeper(Path(config.site_dir), ASSETS, remote)
