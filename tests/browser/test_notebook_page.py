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
    PAGE,
    PATIENCE,
    SOUND,
    bare,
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
    use,
    visit,
)
from tests.conftest import QuietHandler
from tests.support import ROOT, one

ENDING = SOUND.replace("Anna leads 7h", "Start: position\nHand Anna: Ad 6h\nHand Boris: 7h 7s")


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
    expect(page.locator("#ck-list .ck-deleted span")).to_have_text("Deleted: Game 19")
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
    page.click("#ck-tab-check")
    page.set_input_files("#ck-file", path)
    expect(page.locator("#ck-toast")).to_have_text("Games added: 0. Here already: 20.")
    expect(rows.filter(has_text="Somebody else's game")).to_have_count(4)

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
    assert bare(exported(newer).read_text("utf-8")) == f"{SOUND}Boris takes\n"


def test_a_game_erased_letter_by_letter_stays_in_the_list_whole(new_phone, home):
    phone = new_phone()
    without_python(phone)
    page = visit(phone, f"{home}{PAGE}#record={quote(SOUND)}")
    expect(page.locator("#ck-text")).to_have_value(SOUND)
    page.press("#ck-text", "Control+End")
    for _ in SOUND:
        page.keyboard.press("Backspace")
    expect(page.locator("#ck-text")).to_have_value("")
    assert bare(exported(page).read_text("utf-8")) == SOUND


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
    assert bare(downloaded(page, "export").path().read_text("utf-8")) == SOUND
    phone.close()


@pytest.mark.parametrize("storage", [1, 2])
def test_all_that_a_release_stored_and_linked_to_opens_whole(new_phone, home, storage):
    """Each fixture is what that release's page left after two links, some taps and some play."""
    left = json.loads(Path(__file__).with_name(f"storage-{storage}.json").read_text("utf-8"))
    page = visit(new_phone(), f"{home}index.html")
    page.evaluate("stored => Object.assign(localStorage, stored) && null", left["storage"])
    page.goto(f"{home}{PAGE}#play")
    hand = page.locator("#ck-play .dk-playing .dk-card")
    expect(hand).to_have_count(len(left["hand"]), timeout=PATIENCE)
    shown = hand.evaluate_all("all => all.map(one => one.dataset.card)")
    assert set(map(notation.Card.parse, shown)) == set(map(notation.Card.parse, left["hand"]))
    before = exported(page).read_text("utf-8")
    assert notation.read(bare(before))[:-1] == [*map(one, left["texts"])]
    if storage == 2:
        assert bare(before) == left["export"]
        file = {"name": "a.durak", "mimeType": "text/plain", "buffer": left["export"].encode()}
        page.set_input_files("#ck-archive", file)
        expect(page.locator("#ck-toast")).to_have_text("Games added: 0. Here already: 4.")
    page.click("#ck-tab-record")
    page.wait_for_selector("#ck-record [data-do=undo]:enabled")
    use(page.locator("#ck-record [data-do=undo]"))
    assert page.input_value("#ck-text").endswith("1. Anna leads 7♠\n")
    for fragment, text in left["links"].items():
        follow(page, fragment)
        expect(page.locator("#ck-text")).to_have_value(text)
    assert len(notation.read(exported(page).read_bytes())) == 4
    page.context.close()


def test_an_imported_game_against_the_computer_goes_on_and_a_deleted_one_outlives_a_reload(
    new_phone, home
):
    page = visit(new_phone(), home + PAGE)
    board = deal(page, "podkidnoy&seed=1")
    play_something(board)
    table, file = board.locator(".dk-playing").inner_text(), exported(page)
    press(page, "delete")
    page.reload()
    page.click("#ck-tab-check")
    page.set_input_files("#ck-file", file)
    expect(board.locator(".dk-playing")).to_have_text(table, use_inner_text=True, timeout=PATIENCE)
    assert page.input_value("#ck-text") == ""
    assert play_something(board)
    later = exported(page).read_bytes()
    page.click("#ck-bin summary")
    press(page, "undelete")
    expect(page.locator("#ck-bin")).to_be_hidden()
    expect(page.locator("#ck-list .ck-entry")).to_have_count(1)
    assert exported(page).read_bytes() == later

    board = record(page)
    use(board.locator("[data-do=more]"))
    press(page, "resign")
    expect(page.locator("#ck-record [data-do=next]")).to_be_visible()
    expect(board.locator("[data-do=undo]")).to_be_enabled()
    page.click("#ck-tab-games")
    page.locator("#ck-list .ck-entry", has_text="Fool: Anna").press("Enter")
    page.click("#ck-tab-record")
    expect(board.locator("[data-do=undo]")).to_be_disabled()
    page.context.close()


def test_an_unfinished_game_is_not_laid_open_when_python_fails_to_load(new_phone, home):
    page = visit(new_phone(), home + PAGE)
    # Only the last game's table is cached, so the first cannot be shown without Python.
    for seed in (1, 2):
        deal(page, f"podkidnoy&seed={seed}")
    page.context.route("**/pyodide.mjs", lambda route: route.abort())
    page.reload()
    expect(page.locator("#ck-failed")).to_be_visible()
    page.click("#ck-tab-games")
    page.locator("#ck-list .ck-entry").last.press("Enter")
    expect(page.locator("#ck-play .ck-fault")).to_contain_text("not loaded")
    assert page.input_value("#ck-text") == ""
    page.context.close()


def test_an_old_browser_is_told_so_and_a_sound_link_is_not_called_damaged(new_phone, home):
    phone = new_phone()
    without_python(phone)
    phone.add_init_script("delete window.DecompressionStream; navigator.standalone = false;")
    page = visit(phone, f"{home}{PAGE}#packed=eJwDAAAAAAE")
    expect(page.locator("#ck-too-old")).to_be_visible()
    expect(page.locator("#ck-toast")).to_contain_text("too old")
    expect(page.locator("#ck-iphone")).to_contain_text("Export all")
    expect(page.locator("#ck-iphone")).to_be_visible()
    phone.close()


class StrictHandler(QuietHandler):
    def end_headers(self):
        self.send_header("Referrer-Policy", "strict-origin")
        super().end_headers()


@contextmanager
def serving(folder, port=0):
    with ThreadingHTTPServer(
        ("127.0.0.1", port), partial(StrictHandler, directory=folder)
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
        page.evaluate(
            "async () => { for (const name of await caches.keys()) caches.delete(name); }"
        )
        page.reload()
        page.wait_for_selector("#ck-offline")
    session = page.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []
    session.send("Network.clearBrowserCache")

    page.goto(f"{address}ru/index.html")
    expect(page.locator("#ck-toast")).to_contain_text("Сети нет")
    expect(page.locator(".ck-tabs")).to_have_css("display", "flex")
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
    (archive,) = folder.glob("assets/checker/packages-*.zip")
    archive.rename(archive.with_name("packages-new.zip"))
    for html in folder.glob(f"**/{PAGE}"):
        html.write_text(html.read_text("utf-8").replace(archive.name, "packages-new.zip"), "utf-8")
    run_path(ROOT / "site/hooks/offline.py")["write_keeper"](folder, "assets/checker/", [])
    with serving(folder, port):
        page.reload()
        page.wait_for_selector("#ck-renewed")
        page.click("#ck-tab-check")
        press(page, "analyse")
        expect(page.locator("#ck-analysis pre")).to_contain_text("выигрывает", timeout=PATIENCE)
        page.click("#ck-renewed button")
        expect(page.locator("#ck-games [data-do=export]")).to_have_text("Новая сборка")
        assert exported(page).read_bytes() == games
        page.wait_for_selector("#ck-offline")
    assert len(page.evaluate("caches.keys()")) == 1
    page.context.close()


def test_webkit_starts_the_page_and_checks_a_record(webkit, home):
    webkit.get(f"{home}{PAGE}#record={quote(SOUND + 'Boris beats 6h')}")
    waiting = WebDriverWait(webkit, PATIENCE / 1000)
    found = waiting.until(lambda page: page.find_element("css selector", ".ck-diagnostic"))
    assert found.get_attribute("data-code") == "cannot-beat"
