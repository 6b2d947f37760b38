"""The hook that puts the licences of other people's files into the site, under ``licences/``.

Those of the Python libraries are inside the checker's archive, beside their code.
"""

from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.utils import copy_file

SITE = Path(__file__).parents[1]
# The theme brings stemmers for thirty languages, under licences of their own. We use none of them.
UNUSED = "assets/javascripts/lunr/"


@event_priority(-200)
def on_files(files: Files, **_: object) -> None:
    for file in [file for file in files if file.src_uri.startswith(UNUSED)]:
        files.remove(file)


def on_post_build(config: MkDocsConfig) -> None:
    carries_pyodide = not urlsplit(str(config.extra["pyodide"])).netloc
    for part in ("theme", "pyodide") if carries_pyodide else ("theme",):
        for path in (SITE / "licences" / part).iterdir():
            copy_file(str(path), str(config.site_dir / path.relative_to(SITE)))
