"""The address holds the reader's place: his step, view, mode and open question."""

import re

from playwright.sync_api import expect

from tests.support import bundled


def test_a_reload_keeps_the_view_the_mode_and_the_open_question(read, page):
    reader = read(bundled("road"), at="2").choose(mode="play-1")
    reader.go("next")
    before = reader.shown(), reader.text(".dk-story")
    expect(page).to_have_url(re.compile("#step-2&view=2&mode=play-1&asked=3$"))
    page.reload()
    assert (reader.shown(), reader.text(".dk-story")) == before


def test_back_follows_a_changed_fragment(read, page):
    reader = read(bundled("road"))
    for step in ("5", "9"):
        page.evaluate(f"location.hash = '#step-{step}'")
        expect(reader.root).to_have_attribute("data-step", step)
    for step in ("5", "0"):
        page.go_back()
        expect(reader.root).to_have_attribute("data-step", step)


def test_a_garbled_address_opens_the_step_as_a_plain_link_would(read):
    reader = read(bundled("road"), at="5&view=99&mode=play-x&asked=1")
    menus = [menu.input_value() for menu in reader.find("[data-menu]").all()]
    assert (reader.step, menus) == ("5", ["0", "questions"])


def test_going_to_the_start_asks_again(read):
    reader = read(bundled("road"))
    for _ in range(2):
        reader.go("next")
        assert reader.answer("leads", "9c") == "right"
        reader.go("first")
