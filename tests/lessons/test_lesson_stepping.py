"""Moving about a lesson: keys, buttons, links, swipes, and several viewers on a page."""

import re

import pytest
from playwright.sync_api import expect

from replayer import replay
from replayer.lessons import script, stylesheet, viewer
from tests.lessons.reading import Reader, position
from tests.support import GAMES, bundled, one, played

BRANCHING = """
Game: simple
Players: Anna, Boris
Trump: ♦
Start: position
Hand Anna: 6♠ 7♠ 8♥
Hand Boris: 9♠ 10♠ 9♥

Anna leads 6♠
(Anna leads 7♠; Boris beats 9♠ (Boris beats 10♠) (Boris takes))
(Anna leads 8♥)
Boris beats 9♠
"""


@pytest.mark.parametrize("name", ["simple", "road"])
@pytest.mark.parametrize("by", ["key", "button"])
def test_every_step_shows_the_replayers_cards(read, name, by):
    game = replay(bundled(name))
    reader = read(game.record, motion="no-preference").choose(mode="watch")
    assert reader.shown() == position(game.start)
    for step in game.steps:
        if by == "key":
            reader.press("ArrowRight")
        else:
            reader.find("[data-go=next]").dispatch_event("click")
        assert reader.shown() == position(step)
    reader.press("ArrowLeft") if by == "key" else reader.go("previous")
    assert reader.shown() == position(game.steps[-2])
    reader.press("Home") if by == "key" else reader.go("first")
    assert reader.shown() == position(game.start)
    reader.press("End") if by == "key" else reader.go("last")
    assert reader.shown() == position(game.steps[-1])


@pytest.mark.parametrize("game", GAMES)
def test_a_link_opens_any_step_of_any_game(read, game):
    steps = replay(record := played(7, game)).steps
    at = len(steps) // 2
    assert read(record, at=str(at + 1)).shown() == position(steps[at])


def test_a_link_opens_a_step_inside_a_nested_variation(read):
    game = replay(one(BRANCHING))
    reader = read(game.record, at="0.1.1.2.1")
    assert reader.shown() == position(game.start.variations[0][0].variations[1][0])
    assert "Boris takes" in reader.text(".dk-told")
    reader.press("ArrowLeft")
    assert reader.step == "0.1.1"
    expect(reader.page).to_have_url(re.compile(r"#step-0\.1\.1$"))
    reader.find("[data-key=return]").click()
    assert reader.step == "1"
    reader.page.evaluate("location.hash = '#step-0.2.1'")
    expect(reader.root).to_have_attribute("data-step", "0.2.1")


def test_a_link_to_no_step_opens_the_start(read):
    assert read(one(BRANCHING), at="99.1.%").step == "0"


def test_the_move_list_has_variations_in_place(read):
    reader = read(one(BRANCHING))
    listed = reader.find(".dk-move:not(.dk-minor)")
    assert listed.all_inner_texts() == [
        "Anna leads 6♠",
        "Anna leads 7♠",
        "Boris beats 7♠ with 9♠",
        "Boris beats 7♠ with 10♠",
        "Boris takes 7♠",
        "Anna leads 8♥",
        "Boris beats 6♠ with 9♠",
    ]
    listed.nth(3).click()
    assert reader.shown()["table"] == ["7s", "10s"]


def test_a_swipe_steps_and_a_scroll_does_not(read):
    reader = read(one(BRANCHING), size=(360, 720))
    swipe = """(target, [x, y]) => {
      const touch = (clientX, clientY) => [new Touch({identifier: 1, target, clientX, clientY})];
      target.dispatchEvent(new TouchEvent("touchstart", {touches: touch(200, 200)}));
      target.dispatchEvent(new TouchEvent("touchend", {changedTouches: touch(200 + x, 200 + y)}));
    }"""
    for drag, step in [([-90, 5], "1"), ([-90, 5], "2"), ([-50, 120], "2"), ([90, 0], "1")]:
        reader.find(".dk-felt").evaluate(swipe, drag)
        assert reader.step == step


def test_autoplay_goes_on_until_a_question(read, page):
    page.clock.install()
    reader = read(one(BRANCHING + "//? What now?\nBoris leads 9♥"))
    reader.go("play")
    assert reader.step == "1"
    page.clock.run_for(60_000)
    assert reader.step == "3"
    assert "What now?" in reader.text(".dk-told")


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_a_card_flies_from_the_hand_unless_motion_is_unwanted(read, motion, flies):
    reader = read(one(BRANCHING), motion=motion)
    travelled = reader.root.evaluate("""root => {
      const middle = () => {
        const box = root.querySelector('[data-card="6s"]').getBoundingClientRect();
        return box.top + box.height / 2;
      };
      const inHand = middle();
      root.querySelector("[data-go=next]").click();
      return Math.abs(middle() - inHand);
    }""")
    assert (travelled < 2) == flies


def host(*fragments):
    head = f'<!doctype html><meta charset="utf-8"><style>{stylesheet()}</style>'
    return f"{head}<script>{script()}</script>{''.join(fragments)}"


def test_two_viewers_leave_each_other_alone(read, page):
    game = replay(one(BRANCHING))
    read(host(viewer(game, "en", id="one"), viewer(game, "ru", id="two")))
    first, second = Reader(page, "#one"), Reader(page, "#two")
    first.press("ArrowRight")
    assert (first.step, second.step) == ("0", "0")
    second.root.focus()
    second.press("ArrowRight", "ArrowRight")
    first.go("next")
    first.choose(view=3)
    assert (first.step, second.step) == ("1", "2")
    assert second.shown() == position(game.steps[1])
    page.evaluate("location.hash = '#two-0.2.1'")
    expect(second.root).to_have_attribute("data-step", "0.2.1")
    assert first.step == "1"


def test_a_viewer_inserted_later_is_mounted_once(read, page):
    reader = read(host("<div id=slot></div><textarea></textarea>"))
    page.evaluate(
        """html => {
          slot.innerHTML = html;
          for (const _ of [1, 2]) Durak.mount(slot, {links: false, step: "last"});
        }""",
        viewer(replay(one(BRANCHING)), "en", id="late"),
    )
    assert (reader.step, reader.find(".dk-felt").count()) == ("3", 1)
    page.focus("textarea")
    reader.press("ArrowLeft")
    assert reader.step == "3"


def test_a_hidden_viewer_takes_no_keys(read):
    reader = read(host("<div hidden>", viewer(replay(one(BRANCHING)), "en", id="v"), "</div>"))
    reader.press("End")
    assert reader.step == "0"
