"""Stepping and answering in the engine of an iPhone."""

from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from replayer import replay
from replayer.lessons import render
from tests.lessons.reading import SHOWN, position
from tests.support import bundled


def test_a_game_is_answered_and_stepped_through(webkit, tmp_path):
    game, file = replay(bundled("road")), tmp_path / "road.html"
    file.write_text(render(game.record), "utf-8")
    webkit.get(file.as_uri())

    def find(selector):
        return webkit.find_element(By.CSS_SELECTOR, selector)

    for selector in ("[data-go=next]", '.dk-picker [data-card="9c"]', "[data-key=leads]"):
        find(selector).click()
    assert find(".dk-verdict").text == "Right!"
    find("option[value=watch]").click()
    for step in game.steps[1:]:
        find(".durak").send_keys(Keys.ARROW_RIGHT)
        shown = webkit.execute_script(f"return ({SHOWN})(arguments[0])", find(".durak"))
        assert shown == position(step)
