"""Lessons, Play and Record draw the same table."""

import json

import pytest
from playwright.sync_api import expect

import replayer
from tests.browser.phone import PAGE, card, deal, downloaded, enter, press, record, use, visit
from tests.lessons.reading import SHOWN, position
from tests.support import one

# The seats that something cuts off: the edge of the table, or a box too small for its words.
CUT_OFF = """felt => [...felt.querySelectorAll(".dk-name, .dk-count, .dk-role")].filter(words => {
  const [inner, outer] = [words, felt].map(element => element.getBoundingClientRect());
  const inside = inner.left >= outer.left && inner.right <= outer.right &&
    inner.top >= outer.top && inner.bottom <= outer.bottom;
  const whole = words.scrollWidth <= words.clientWidth && words.scrollHeight <= words.clientHeight;
  return !inside || !whole;
}).map(words => words.textContent)"""


@pytest.fixture(scope="module")
def page(new_phone, home):
    return visit(new_phone(), home + PAGE)


def test_a_tapped_game_lies_on_the_table_as_it_does_in_its_lesson(page):
    board = record(page, count=3)
    use(card(board, "7♠"))
    use(board.locator(".ck-offers .ck-main"))
    use(card(board, "9♠"))
    text, tapped = page.input_value("#ck-text"), board.locator(".dk-centre").inner_html()
    assert board.evaluate(SHOWN) == position(replayer.replay(one(text)).steps[1])
    enter(page, text)
    page.press("#ck-viewer .durak", "Home")
    for _ in range(2):
        page.click("#ck-viewer [data-go=next]")
    assert page.locator("#ck-viewer .dk-centre").inner_html() == tapped


def test_the_table_of_a_played_game_is_the_players_view_of_it(page):
    board = deal(page, "podkidnoy&players=3&deck=24&seed=3")
    shown = board.evaluate(SHOWN)
    press(page, "stop")
    game = replayer.replay(one(downloaded(page, "download").path().read_bytes()))
    assert shown["hands"][0] == position([game.start, *game.steps][-1])["hands"][0]
    assert {card for hand in shown["hands"][1:] for card in hand} == {"*"}


@pytest.mark.parametrize("count", [2, 4, 6])
def test_large_text_cuts_no_seat_off(page, count):
    felt = record(page, count=count).locator(".dk-felt")
    usual = felt.locator(".dk-name").first.bounding_box()["height"]
    browser = page.context.new_cdp_session(page)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 28}})
    grown, cut = felt.locator(".dk-name").first.bounding_box()["height"], felt.evaluate(CUT_OFF)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    assert (grown > 1.5 * usual, cut) == (True, [])


def test_a_table_that_an_earlier_release_cached_is_drawn_anew(new_phone, home):
    text = "Game: simple\nPlayers: Anna, Boris\nTrump: 6♦\n\n1. Anna leads 7♥\n"
    seats = [{"name": "Anna", "role": "attacker", "size": 5, "doing": "attacks", "side": ""}]
    table = {"seats": seats, "trump": "6♦", "talon": "Talon: 24", "stacks": [["7♥"]], "outcome": ""}
    view = {"text": text, "position": table, "said": "", "rows": [["6♠"]], "turns": []}
    stored = {
        "durak-notebook.a": {"id": "a", "stamp": "b", "created": 1, "text": text},
        "durak-cache.text": {"of": "b en packages-0123456789ab.zip", "view": view},
        "durak-place.text": "a",
    }
    page = visit(new_phone(), f"{home}index.html")
    page.evaluate(
        "all => Object.assign(localStorage, all)", {k: json.dumps(v) for k, v in stored.items()}
    )
    page.goto(f"{home}{PAGE}#record")
    expect(page.locator('#ck-record [data-zone=table] [data-card="7h"]')).to_be_visible()
    page.context.close()


def test_a_tapped_card_flies_from_the_hand_to_the_middle(page):
    board = record(page)
    use(card(board, "7♠"))
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate("""() => {
      const animate = Element.prototype.animate;
      Element.prototype.animate = function (...how) {
        this.dataset.flown = true;
        return animate.apply(this, how);
      };
    }""")
    use(board.locator(".ck-offers .ck-main"))
    page.emulate_media(reduced_motion="reduce")
    assert board.locator("[data-zone=table] [data-flown]").count() == 1
