"""The files that let a page be installed on a home screen, and work with no network.

Such a page has a manifest beside it. The *keeper* is the service worker that holds copies of those
pages and of all that they load. It lies at the site's root, since it may serve only what is below.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

KEEPER = "keeper.js"
MANIFEST = ".webmanifest"
GREEN = "#17523a"
LOADED = re.compile(r'<(?:script src|link rel="(?:stylesheet|icon|manifest)" href)="([^":]+)"')


def installable(html: str, page: Page, config: MkDocsConfig, icon: str) -> str:
    """Write the page's manifest, and return its HTML with a link to that."""
    path = Path(page.file.abs_dest_path).with_suffix(MANIFEST)
    icon = get_relative_url(icon, page.url)
    manifest = {
        "name": config.site_name,
        "start_url": get_relative_url(page.url, page.url),
        "display": "standalone",
        "theme_color": GREEN,
        "background_color": GREEN,
        "icons": [{"src": icon, "sizes": "512x512", "purpose": "any maskable"}],
    }
    write_file(json.dumps(manifest).encode(), str(path))
    links = (
        f'<link rel="manifest" href="{path.name}">'
        f'<link rel="apple-touch-icon" href="{icon}">'
        f'<meta name="theme-color" content="{GREEN}">'
    )
    return html.replace("</head>", f"{links}</head>", 1)


def _pages(site: Path) -> list[Path]:
    return sorted(manifest.with_suffix(".html") for manifest in site.rglob(f"*{MANIFEST}"))


def _needed(site: Path, assets: str) -> Iterator[Path]:
    yield from (site / assets).rglob("*.*")
    for page in _pages(site):
        yield page
        for address in LOADED.findall(page.read_text(encoding="utf-8")):
            yield (page.parent / address).resolve()


def write_keeper(site: Path, assets: str, remote: list[str]) -> None:
    """Write the keeper. Its text holds a hash of the files, so a browser notices a new build."""
    site = site.resolve()
    files = sorted(set(_needed(site, assets)))
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
    names = [file.relative_to(site).as_posix() for file in files]
    pages = [page.relative_to(site).as_posix() for page in _pages(site)]
    _write(site, {"name": digest, "files": names + remote, "pages": pages})


def write_idle_keeper(site: Path) -> None:
    """Write a keeper that holds nothing, to replace any that a browser has from this address.

    ``mkdocs serve`` needs it: a kept page has the time of an old build, and reloads without end.
    """
    _write(site, {"name": "idle", "files": [], "pages": []})


def _write(site: Path, build: dict[str, object]) -> None:
    script = Path(__file__).with_name(KEEPER).read_text(encoding="utf-8")
    (site / KEEPER).write_text(f"self.build = {json.dumps(build)};\n{script}", encoding="utf-8")
