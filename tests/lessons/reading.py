"""A reader at a lesson in the browser."""

from pathlib import Path

import pytest

from replayer.lessons import render
from tests.support import one

SHOWN = """root => {
  const cards = zone => [...root.querySelectorAll(`[data-zone="${zone}"] [data-card]`)]
    .map(card => card.dataset.card);
  const seats = [...root.querySelectorAll(".dk-seat")];
  return {
    hands: seats.map((_, seat) => cards(`hand${seat}`).sort()),
    table: cards("table"),
    talon: +root.querySelector('[data-zone="talon"]').dataset.count,
  };
}"""


def stored(name):
    return one((Path(__file__).parent / f"records/{name}.durak").read_bytes())


def position(step):
    """A step in the form that ``Reader.shown`` gives."""
    return {
        "hands": [sorted(card.code for card in hand) for hand in step.hands.values()],
        "table": [card.code for card in step.table],
        "talon": step.talon,
    }


class Reader:
    def __init__(self, page, root=".durak"):
        self.page, self.root = page, page.locator(root)

    @property
    def step(self):
        return self.root.get_attribute("data-step")

    def find(self, selector):
        return self.root.locator(selector)

    def shown(self):
        return self.root.evaluate(SHOWN)

    def text(self, selector=".dk-live"):
        return self.find(selector).inner_text()

    def choose(self, **menus):
        for menu, value in menus.items():
            self.find(f"[data-menu={menu}]").select_option(str(value))
        return self

    def go(self, where):
        self.find(f"[data-go={where}]").click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def answer(self, verb, *cards):
        """Make a move, and return the grade that it is given."""
        for card in cards:
            self.find(f'.dk-picker [data-card="{card}"][aria-pressed=false]').first.click()
        self.find(f"[data-key={verb}]").click()
        return self.find(".dk-verdict").get_attribute("data-grade")


_PAGES = {}


def rendered(record, lang):
    """Many tests open the same lesson, and grading its questions takes a moment."""
    key = repr(record), lang
    if key not in _PAGES:
        _PAGES[key] = render(record, lang)
    return _PAGES[key]


@pytest.fixture
def read(page, tmp_path):
    """Open a record's lesson, or a page of HTML, from disk."""

    def open_lesson(record, lang="en", *, at="", size=(1280, 720), motion="reduce", dark=False):
        file = tmp_path / f"lesson{len(list(tmp_path.iterdir()))}.html"
        file.write_text(record if isinstance(record, str) else rendered(record, lang), "utf-8")
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(reduced_motion=motion, color_scheme="dark" if dark else "light")
        page.goto(file.as_uri() + (at and f"#step-{at}"))
        return Reader(page)

    return open_lesson
