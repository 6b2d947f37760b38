"""The site's checker from a request to its first verdict: a reload beside the first visit.

``python -m tests.benchmarks.reload SITE``, built with Pyodide's folder. Times are the processor
time of all Chromium's processes, and the clock's; a reload's is the median of a few.
"""

import shutil
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from functools import partial
from http.server import ThreadingHTTPServer
from statistics import median
from urllib.parse import quote

from playwright.sync_api import sync_playwright

from tests.conftest import QuietHandler

ROUNDS = 5
RECORD = "Game: podkidnoy\nPlayers: Anna, Boris\nTrump: 6d\n1. Anna leads 7h\nBoris beats 7h/Jh\n"


class Visitor:
    """A browser with a profile on disk, as a phone has, and one site."""

    def __init__(self, playwright, site, stack):
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        profile = stack.enter_context(tempfile.TemporaryDirectory())
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            viewport={"width": 360, "height": 640},
        )
        stack.callback(context.close)
        self.page, self.system = context.new_page(), context.browser.new_browser_cdp_session()
        address = f"http://127.0.0.1:{server.server_port}/record/check.html#record={quote(RECORD)}"
        self.first = self.timed(partial(self.page.goto, address))

    def processor_time(self):
        processes = self.system.send("SystemInfo.getProcessInfo")["processInfo"]
        return sum(process["cpuTime"] for process in processes)

    def timed(self, load):
        processor, clock = self.processor_time(), time.perf_counter()
        load(wait_until="commit")
        verdict = "document.querySelector('#ck-summary[data-valid=true]')"
        self.page.wait_for_function(verdict, polling=20, timeout=120_000)
        times = self.processor_time() - processor, time.perf_counter() - clock
        # What the page does after its verdict must not be counted against the next load.
        self.page.wait_for_selector("#ck-viewer .durak", state="attached")
        self.page.wait_for_timeout(3000)
        return times


def main(site):
    with sync_playwright() as playwright, ExitStack() as stack:
        visitor = Visitor(playwright, site, stack)
        rounds = [visitor.timed(visitor.page.reload) for _ in range(ROUNDS)]
    reloads = map(median, zip(*rounds, strict=True))
    for kind, first, again in zip(("processor", "clock"), visitor.first, reloads, strict=True):
        print(f"{kind}: first visit {first:.2f} s, reload {again:.2f} s: {again / first:.2f} times")


if __name__ == "__main__":
    main(sys.argv[1])
