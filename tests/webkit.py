"""WebKit, the engine of every browser on an iPhone, driven through Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

from tests.support import missing


@contextmanager
def _display():
    """A screen that exists only in memory, under a number that the server finds free."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit_browser():
    driver = shutil.which("WebKitWebDriver")
    if not driver or not shutil.which("Xvfb"):
        missing("no WebKitWebDriver and Xvfb on PATH (Debian: webkit2gtk-driver, xvfb)")
    with _display() as display:
        service = Service(driver, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            browser.implicitly_wait(30)
            yield browser
