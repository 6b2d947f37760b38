import json
import re
import shutil
import subprocess
import sys
import zipfile
from html import unescape

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from tests.support import ROOT


def built(folder, pyodide, command="build"):
    """The settings on the checker's page of a site that has only that, and its assets."""
    shutil.copytree(ROOT / "site/docs/assets", folder / "docs/assets")
    (folder / "docs/deep").mkdir()
    (folder / "docs/deep/check.md").write_text("<!-- checker -->\n")
    hook = str(ROOT / "site/hooks/checker.py")
    config = {"site_name": "S", "hooks": [hook], "extra": {"pyodide": str(pyodide)}}
    (folder / "mkdocs.yml").write_text(json.dumps(config))
    loaded = load_config(str(folder / "mkdocs.yml"))
    loaded.plugins.on_startup(command=command, dirty=False)
    build(loaded)
    html = (folder / "site/deep/check/index.html").read_text(encoding="utf-8")
    settings = json.loads(unescape(re.search("data-settings='(.*?)'", html)[1]))
    return settings, folder / "site/assets/checker"


def test_an_address_is_used_as_it_is_and_kept_for_offline_use(tmp_path):
    settings, assets = built(tmp_path, "https://example.org/pyodide/")
    assert settings["python"]["pyodide"] == "https://example.org/pyodide/"
    assert not (assets / "pyodide").exists()
    keeper = (tmp_path / "site/keeper.js").read_text(encoding="utf-8")
    assert '"https://example.org/pyodide/pyodide.asm.wasm"' in keeper
    assert '"deep/check/index.html"' in keeper


def test_under_mkdocs_serve_nothing_is_kept_even_after_an_edit(tmp_path):
    built(tmp_path, "https://example.org/pyodide/", "serve")
    build(load_config(str(tmp_path / "mkdocs.yml")))
    assert '"files": []' in (tmp_path / "site/keeper.js").read_text(encoding="utf-8")


def test_a_folder_without_pyodide_fails_the_build(tmp_path, caplog):
    with pytest.raises(Abort):
        built(tmp_path, tmp_path / "nowhere")
    assert "has no pyodide.mjs" in caplog.text


def test_the_archive_is_pure_python_with_licences_and_needs_nothing_else(tmp_path):
    _, assets = built(tmp_path, "https://example.org/")
    (path,) = assets.glob("packages-*.zip")
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        archive.extractall(tmp_path / "unpacked")
    assert not [name for name in names if name.endswith((".so", ".pyd", ".pyc", ".lalr"))]
    licensed = {name.split("/")[1] for name in names if name.startswith("licences/")}
    assert licensed >= {"chardet", "lark", "jinja2", "markupsafe"}
    code = """
import json, sys
sys.path.insert(0, ".")
from replayer.browser.calls import answer
text = json.loads(answer("example", '{"name": "road", "lang": "en"}'))["result"]
import chardet
assert chardet.detect("Анна ходит семёркой червей".encode("cp1251"))["encoding"]
print(answer("lesson", json.dumps({"text": text, "number": 1, "lang": "en"})))
"""
    alone = [sys.executable, "-I", "-S", "-c", code]
    run = subprocess.run(alone, cwd=tmp_path / "unpacked", capture_output=True, text=True)
    assert "Igor" in run.stdout, run.stderr
