"""The page loses no game: not to another tab, a full storage, a lost network or a new version."""

import json
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from random import Random
from runpy import run_path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect
from selenium.webdriver.support.wait import WebDriverWait

import notation
from tests.browser.phone import (
    PATIENCE,
    SOUND,
    card,
    deal,
    downloaded,
    enter,
    exported,
    follow,
    play_something,
    press,
    record,
    serious_findings,
    settle,
    use,
)
from tests.conftest import QuietHandler
from tests.support import ROOT, one

PAGE = "record/check.html"
# A record as the released page put it in a link.
PACKED = (
    "eJy7MOPC5osNFzZYKVzYD6T3XWy82HRh34WdXBcgEvsu7LqwAyg54cJeINyg"
    "o3BhIlBRw4UdFxu5LswCSm-_2H2x4WIPUMlGLgC58DFZ"
)
ENDING = SOUND.replace("Anna leads 7h", "Start: position\nHand Anna: Ad 6h\nHand Boris: 7h 7s")


def visit(phone, address):
    page = phone.new_page()
    page.goto(address)
    return page


def without_python(phone):
    """Python never arrives, so what the page shows it shows by itself."""
    phone.route("**/pyodide.mjs", lambda route: None)


def test_twenty_games_from_two_tabs_outlive_reloads_and_come_back_from_their_export(
    new_phone, home, durak
):
    phone = new_phone()
    tabs = [visit(phone, home + PAGE), visit(phone, f"{home}ru/{PAGE}")]
    for number in range(20):
        page, text = tabs[number % 2], f"Title: Game {number}\n{SOUND}"
        page.bring_to_front()
        if number in (9, 14):
            page.reload()
        match number % 5:
            case 0:
                play_something(deal(page, f"road&seed={number}"), Random(0))
            case 1:
                board = record(page)
                use(card(board, "7♠"))
                use(board.locator(".ck-offers .ck-main").first)
            case 2:
                follow(page, f"record={quote(text)}")
                expect(page.locator("#ck-text")).to_have_value(text)
            case _:
                enter(page, text)
    path = exported(tabs[1])
    assert durak("check", path).exit_code == 0
    games = list(notation.read_file(path))
    assert len(games) == 20
    assert all(game.moves for game in games)

    page, rows = tabs[0], tabs[0].locator("#ck-list .ck-entry")
    page.click("#ck-tab-games")
    expect(rows).to_have_count(20)
    assert serious_findings(page) == []
    expect(rows.first.locator("b")).to_have_text("Game 19")
    press(page, "delete")
    expect(page.locator(".ck-deleted span")).to_have_text("Deleted: Game 19")
    press(page, "undelete")
    expect(rows).to_have_count(20)
    press(page, "delete")
    expect(tabs[1].locator("#ck-list .ck-entry")).to_have_count(19)
    file = {
        "name": "a.durak",
        "mimeType": "text/plain",
        "buffer": path.read_text().encode("utf-16"),
    }
    page.set_input_files("#ck-archive", file)
    expect(page.locator("#ck-toast")).to_have_text("Games added: 1. Here already: 19.")
    assert exported(page).read_bytes() == path.read_bytes()

    table = deal(page, "simple&seed=1").inner_text()
    without_python(phone)
    page.reload()
    expect(page.locator("#ck-play .ck-board")).to_have_text(table, use_inner_text=True)
    page.click("#ck-tab-games")
    expect(rows.nth(1)).to_contain_text("Game 19")
    expect(rows.nth(1)).to_contain_text("Not finished")
    phone.close()


def test_an_older_tab_follows_what_a_newer_one_writes_and_names_outlive_a_reload(new_phone, home):
    phone = new_phone()
    without_python(phone)
    older = visit(phone, f"{home}{PAGE}#record={quote(SOUND)}")
    expect(older.locator("#ck-text")).to_have_value(SOUND)
    newer = visit(phone, home + PAGE)
    expect(newer.locator("#ck-text")).to_be_visible()
    newer.press("#ck-text", "Control+End")
    newer.keyboard.insert_text("Boris takes\n")
    expect(older.locator("#ck-text")).to_have_value(f"{SOUND}Boris takes\n")

    newer.fill("#ck-text", "")
    newer.click("#ck-tab-record")
    newer.locator("#ck-record [name=player]").first.fill("Маша")
    newer.reload()
    expect(newer.locator("#ck-record [name=player]").first).to_have_value("Маша")
    assert exported(newer).read_text("utf-8") == f"{SOUND}Boris takes\n"


def test_a_game_erased_letter_by_letter_stays_in_the_list_whole(new_phone, home):
    phone = new_phone()
    without_python(phone)
    page = visit(phone, f"{home}{PAGE}#record={quote(SOUND)}")
    expect(page.locator("#ck-text")).to_have_value(SOUND)
    page.press("#ck-text", "Control+End")
    for _ in SOUND:
        page.keyboard.press("Backspace")
    expect(page.locator("#ck-text")).to_have_value("")
    assert exported(page).read_text("utf-8") == SOUND


FILL_UP = """for (let size = 1 << 22, n = 0; size; ) {
    try { localStorage.setItem(n++, "x".repeat(size)); } catch { size >>= 1; }
}"""
REFUSE = 'Object.defineProperty(window, "localStorage", { get() { throw new Error("no"); } });'


@pytest.mark.parametrize("storage", [FILL_UP, REFUSE], ids=["full", "refused"])
def test_a_storage_that_keeps_nothing_is_said_at_once_and_the_games_can_be_saved(
    browser, home, storage
):
    # The theme's own scripts fail without storage, so errors are not watched for.
    phone = browser.new_context()
    without_python(phone)
    phone.add_init_script(storage)
    page = visit(phone, f"{home}{PAGE}#record={quote(SOUND)}")
    expect(page.locator("#ck-text")).to_have_value(SOUND)
    expect(page.locator("#ck-unsaved")).to_be_visible()
    assert downloaded(page, "export").path().read_text("utf-8") == SOUND
    phone.close()


def test_all_that_the_released_page_stored_and_linked_to_opens_whole(new_phone, home):
    played = json.loads(Path(__file__).with_name("released_games.json").read_text("utf-8"))[0]
    earlier = [f"Title: {number}\n{SOUND}" for number in range(5)]
    tapped = f"{SOUND}Boris takes\n"
    stored = {"earlier": earlier, "text": tapped, "taps": [len(SOUND)], "stock": False}
    stored |= {"tab": "record", "game": played["game"]}
    page = visit(new_phone(), f"{home}index.html")
    page.evaluate(
        "all => all.forEach(([k, v]) => localStorage[`durak-checker.${k}`] = JSON.stringify(v))",
        [*map(list, stored.items())],
    )
    page.goto(f"{home}ru/{PAGE}")
    page.wait_for_function("!localStorage['durak-checker.game']")
    use(page.locator("#ck-record [data-do=undo]"))
    assert page.input_value("#ck-text") == SOUND
    page.click("#ck-tab-play")
    hand = page.locator("#ck-play .dk-playing .dk-card")
    expect(hand).to_have_count(len(played["hand"]))
    assert all(card(page.locator("#ck-play"), name).is_visible() for name in played["hand"])
    *texts, game = notation.read_file(exported(page))
    assert texts == [*map(one, earlier), one(SOUND)]
    assert game.hands == one(played["record"]).hands
    follow(page, f"packed={PACKED}")
    settle(page)
    expect(page.locator("#ck-text")).to_have_value(
        "Игра: простой\nИгроки: Анна, Борис\nКозырь: б\n"
    )
    page.context.close()


@contextmanager
def serving(folder, port=0):
    with ThreadingHTTPServer(
        ("127.0.0.1", port), partial(QuietHandler, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


def test_after_one_visit_it_works_with_no_server_and_a_new_build_keeps_the_games(
    new_phone, home, site, tmp_path
):
    folder = shutil.copytree(site, tmp_path / "site")
    with serving(folder) as port:
        address = f"http://127.0.0.1:{port}/"
        page = visit(new_phone(address, service_workers="allow"), address + PAGE)
        page.wait_for_selector("#ck-offline")
    session = page.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []
    session.send("Network.clearBrowserCache")

    page.goto(f"{address}ru/{PAGE}")
    board = record(page)
    use(card(board, "*"))
    use(board.locator(".ck-offers .ck-main").first)
    use(board.locator("[data-do=more]"))
    press(page, "resign")
    expect(board.locator(".ck-question")).to_have_text("В дураках Анна.")
    board = deal(page, "podkidnoy&deck=24&bot=strong&seed=31")
    for _ in range(3):
        play_something(board)
    press(page, "stop")
    expect(page.locator("#ck-review [role=status]")).to_contain_text("ошиб", timeout=PATIENCE)
    press(page, "study")
    enter(page, ENDING)
    press(page, "analyse")
    expect(page.locator("#ck-analysis pre")).to_contain_text("выигрывает", timeout=PATIENCE)
    games = exported(page).read_bytes()

    built = folder / "ru" / PAGE
    built.write_text(built.read_text("utf-8").replace("Выгрузить все", "Новая сборка"), "utf-8")
    run_path(ROOT / "site/hooks/offline.py")["write_keeper"](folder, "assets/checker/", [])
    with serving(folder, port):
        page.reload()
        page.click("#ck-renewed button")
        expect(page.locator("#ck-games [data-do=export]")).to_have_text("Новая сборка")
    assert exported(page).read_bytes() == games
    assert len(page.evaluate("caches.keys()")) == 1
    page.context.close()


def test_webkit_starts_the_page_and_checks_a_record(webkit, home):
    webkit.get(f"{home}{PAGE}#record={quote(SOUND + 'Boris beats 6h')}")
    waiting = WebDriverWait(webkit, PATIENCE / 1000)
    found = waiting.until(lambda page: page.find_element("css selector", ".ck-diagnostic"))
    assert found.get_attribute("data-code") == "cannot-beat"
