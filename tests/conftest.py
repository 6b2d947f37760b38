import functools
import http.server
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from replayer.cli import durak as command
from tests.support import ROOT, missing

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers(config):
    """The whole suite runs on every core; tests that are asked for by name, in this process."""
    return 0 if config.args_source is pytest.Config.ArgsSource.ARGS else None


@pytest.fixture
def durak():
    def run(*args, input=None):
        arguments = [str(arg) for arg in args]
        env = {"LC_ALL": "C.UTF-8", "COLUMNS": "100"}
        return CliRunner().invoke(command, arguments, input, env, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    names = (os.environ.get("DURAK_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        found = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(found).exists():
            missing("no Chromium on PATH or in DURAK_CHROMIUM")
        chromium = playwright.chromium.launch(executable_path=found)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    context = browser.new_context()
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    yield page
    context.close()
    assert errors == []


@pytest.fixture(scope="session")
def webkit():
    from tests.webkit import webkit_browser

    with webkit_browser() as driver:
        yield driver


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def serve():
    servers = []

    def start(folder):
        handler = functools.partial(QuietHandler, directory=str(folder))
        servers.append(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=servers[-1].serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The built site. The first worker to need it builds it for all."""
    from filelock import FileLock

    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    folder, built = shared / "host" / "durak", shared / "site-built"
    build = [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", "site/mkdocs.yml"]
    with FileLock(shared / "site.lock"):
        if not built.exists():
            run = subprocess.run(
                [*build, "-d", folder], cwd=ROOT, capture_output=True, encoding="utf-8"
            )
            assert run.returncode == 0, run.stderr
            built.touch()
    return folder
