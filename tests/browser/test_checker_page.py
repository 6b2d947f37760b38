"""The page in Chromium at the width of a phone, with Pyodide served from the site's sub-path."""

import json
import re
from random import Random
from urllib.parse import quote

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import notation
import replayer
from replayer import lessons
from tests.support import ROOT, missing, one, onlookers, played

PHONE = {"width": 360, "height": 640}
PATIENCE = 90_000
SOUND = "Game: simple\nPlayers: Anna, Boris\nTrump: d\nAnna leads 7h\n"


@pytest.fixture(scope="module")
def home(site, serve):
    return f"{serve(site.parent)}/{site.name}/"


def confine(context, home):
    """Refuse every request that would leave the site, and list them."""
    strays = []
    outside = re.compile(f"^(?!{re.escape(home)})")
    context.route(outside, lambda route: strays.append(route.request.url) or route.abort())
    return strays


@pytest.fixture(scope="module")
def phones(browser, site, home):
    """A page for each language, shared by the tests, since Python takes seconds to start."""
    if not (site / "assets/checker/pyodide").is_dir():
        missing("DURAK_PYODIDE does not name Pyodide's folder")
    pages, faults = {}, []

    def opened(lang):
        if lang not in pages:
            context = browser.new_context(viewport=PHONE, has_touch=True, reduced_motion="reduce")
            context.set_default_timeout(PATIENCE)
            page = pages[lang] = context.new_page()
            faults.append(confine(context, home))
            errors = faults[-1]
            page.on("pageerror", lambda error: errors.append(str(error)))
            page.on("console", lambda line: line.type == "error" and errors.append(line.text))
            page.goto(f"{home}{'ru/' * (lang == 'ru')}record/check.html")
        pages[lang].click("#ck-tab-check")
        return pages[lang]

    yield opened
    for page in pages.values():
        page.context.close()
    assert not any(faults), faults


def settle(page):
    page.wait_for_selector("#ck-check[data-settled=true]")


def enter(page, text):
    page.fill("#ck-text", text)
    settle(page)


def press(page, action):
    page.click(f"[data-do={action}]:visible")


def downloaded(page, action):
    with page.expect_download() as download:
        press(page, action)
    return download.value


def pythons(page):
    return [worker for worker in page.workers if "checker/" in worker.url]


def fits_the_phone(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def serious_findings(page):
    violations = Axe().run(page, context="#checker").response["violations"]
    return [
        (found["id"], found["nodes"][0]["html"])
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]


def idle(board):
    """Wait for the user's turn, hurrying the built-in players."""
    hurried = "board => (board.querySelector('.ck-felt').click(), !board.ariaBusy)"
    board.page.wait_for_function(hurried, arg=board.element_handle())


def faulty_records():
    """One record for each code that the cases have."""
    by_code = {}
    for name in ("rules", "deduction", "typed"):
        for text in (ROOT / f"tests/records/{name}.durak").read_text("utf-8").split("\n---\n"):
            for found in replayer.check(notation.read(text)[0]).diagnostics:
                by_code.setdefault(found.code, text)
    return list(dict.fromkeys(by_code.values()))


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_diagnostics_are_those_of_the_command(phones, durak, lang):
    page, faulty = phones(lang), faulty_records()
    assert len(faulty) >= 12
    book = [replayer.games()[name].read_text("utf-8") for name in ("simple", "road")]
    for text in [*book, *faulty, "\n---\n".join(faulty[:3])]:
        enter(page, text)
        output = durak("check", "--json", "--lang", lang, "-", input=text).stdout
        verdicts = [json.loads(line) for line in output.splitlines()]
        expected = [
            [
                *(str(found[key]) for key in ("line", "column", "severity", "code", "message")),
                *filter(None, (found["rule"], found["help"])),
            ]
            for verdict in verdicts
            for found in verdict["diagnostics"]
        ]
        shown = page.locator(".ck-diagnostic").evaluate_all(
            """all => all.map(one => [...Object.values(one.dataset),
                ...[...one.querySelectorAll("b, p")].map(part => part.textContent)])"""
        )
        assert shown == expected
        valid = all(verdict["valid"] for verdict in verdicts)
        assert page.get_attribute("#ck-summary", "data-valid") == json.dumps(valid)
        assert fits_the_phone(page)


def test_a_diagnostic_leads_to_its_words_and_the_viewer_shows_the_rest(phones):
    page = phones("en")
    enter(page, SOUND + "// 🂡\n" * 40 + "Boris beats 7h/6h\n")
    page.click(".ck-finding")
    selected = "box => [box.value.slice(box.selectionStart, box.selectionEnd), box.scrollTop > 0]"
    assert page.locator("#ck-text").evaluate(selected) == ["7h/6h", True]
    expect(page.locator("#ck-viewer .durak")).to_contain_text("Anna")
    assert serious_findings(page) == []


def test_a_file_is_opened_formatted_and_taught_and_the_earlier_text_is_kept(phones):
    page = phones("ru")
    enter(page, SOUND)
    text = "игра: простой\r\nигроки: Анна, Борис\r\nкозырь: б\r\nанна пошла 7ч\r\n"
    file = {"name": "a.durak", "mimeType": "text/plain", "buffer": text.encode("cp1251")}
    page.set_input_files("#ck-file", file)
    box = page.locator("#ck-text")
    expect(box).to_have_value(text.replace("\r", ""), timeout=PATIENCE)
    press(page, "format")
    expect(box).to_have_value(notation.write(one(text)), timeout=PATIENCE)
    lesson = downloaded(page, "lesson")
    assert lesson.path().read_text("utf-8") == lessons.render(one(box.input_value()), "ru")
    press(page, "restore")
    press(page, "restore")
    assert box.input_value() == SOUND


def test_leafing_through_the_examples_never_pushes_out_the_users_text(phones):
    page = phones("en")
    enter(page, SOUND)
    for name in ("road", "simple"):
        page.select_option("#ck-examples", name)
        text = replayer.games()[name].read_text("utf-8")
        expect(page.locator("#ck-text")).to_have_value(text, timeout=PATIENCE)
    press(page, "restore")
    assert page.input_value("#ck-text") == SOUND


def test_a_bundled_game_is_analysed_and_annotated(phones):
    page = phones("en")
    enter(page, SOUND + "Boris beats 6h")
    press(page, "analyse")
    expect(page.locator("#ck-toast")).to_contain_text("line 5", timeout=PATIENCE)
    page.select_option("#ck-examples", "simple")
    text = replayer.games()["simple"].read_text("utf-8")
    expect(page.locator("#ck-text")).to_have_value(text, timeout=PATIENCE)
    press(page, "analyse")
    press(page, "annotate")
    annotated = one(page.input_value("#ck-text"))
    assert annotated != one(text)
    assert replayer.check(annotated).valid


def test_a_long_analysis_holds_up_no_check_and_can_be_stopped(phones):
    page = phones("en")
    record = onlookers(played(1, "podkidnoy", seats=6, deck=52, rules=()))
    record.moves, record.fool, record.tie = record.moves[:2], None, False
    enter(page, notation.write(record))
    press(page, "analyse")
    enter(page, SOUND + "Boris beats 6h\n")
    expect(page.locator(".ck-diagnostic")).to_have_count(1)
    checker, analyst = pythons(page)
    with analyst.expect_event("close"):
        press(page, "stop")
    expect(page.locator("#ck-analysis")).to_contain_text("was stopped")
    assert pythons(page) == [checker]


def test_typing_goes_on_while_the_checker_is_busy(phones):
    page = phones("en")
    enter(page, SOUND)
    # Stands for a check that never ends.
    pythons(page)[0].evaluate("() => { setTimeout(() => { for (;;); }); }")
    page.locator("#ck-text").press_sequentially("Boris beats 7h/6h", delay=30)
    assert page.input_value("#ck-text") == SOUND + "Boris beats 7h/6h"
    assert page.get_attribute("#ck-check", "data-settled") == "false"
    page.reload()
    settle(page)
    assert page.input_value("#ck-text") == SOUND + "Boris beats 7h/6h"
    expect(page.locator(".ck-diagnostic")).to_have_count(1)


def test_a_record_arriving_by_link_stays_text(phones):
    page = phones("en")
    enter(page, SOUND)
    markup = "</script></textarea><img src=x onerror=window.ran=1>"
    text = (
        f'Title: {markup}\nGame: podkidnoy\nPlayers: "{markup}", Boris\nTrump: d\n'
        f'"{markup}" leads 7h // {markup}\n'
    )
    for linked in (f"{text}---\n{text}{markup} takes\n", text):
        page.goto(f"{page.url.partition('#')[0]}#record={quote(linked)}")
        expect(page.locator("#ck-text")).to_have_value(linked)
        settle(page)
        expect(page.locator("#ck-viewer")).to_contain_text(markup)
        assert page.locator("#checker img").count() == 0
    page.click("#ck-tab-record")
    expect(page.locator("#ck-record .ck-seat b").first).to_have_text(markup, timeout=PATIENCE)
    assert page.locator("#checker img").count() == 0
    assert page.evaluate("window.ran") is None
    assert fits_the_phone(page)


def test_a_copied_link_carries_the_record_and_a_cut_one_is_refused(phones):
    page, text = phones("ru"), replayer.games()["road"].read_text("utf-8")
    enter(page, text)
    press(page, "link")
    expect(page.locator("#ck-address")).to_be_visible()
    address = page.input_value("#ck-address")
    enter(page, SOUND)
    page.goto(address[:-40])
    expect(page.locator("#ck-toast")).to_contain_text("повреждена")
    assert page.input_value("#ck-text") == SOUND
    page.goto(address)
    expect(page.locator("#ck-text")).to_have_value(text)
    assert "packed" not in page.url


def test_a_game_is_tapped_in_from_the_deal_to_the_fool(phones, durak):
    page, names = phones("ru"), ("Анна", "Борис", "Вера")
    games = (played(seed, "perevodnoy", 3, 24, (), names) for seed in range(100))
    game = next(
        game
        for game in games
        if game.first == "Анна" and any(move.verb == "transfers" for move in game.moves)
    )
    enter(page, "")
    page.click("#ck-tab-record")
    form, board = page.locator("#ck-record form"), page.locator("#ck-record .ck-board")
    form.locator("[data-do=house]").tap()
    for field, value in {"game": "perevodnoy", "count": 3, "deck": 24}.items():
        form.locator(f"[name={field}][value='{value}']").check()
    form.locator(f"[name=suit][value='{game.trump.suit}']").check()
    form.locator("[name=rank]").select_option(str(game.trump.rank))
    assert serious_findings(page) == []
    form.locator(".ck-main").tap()
    expect(board).to_be_visible(timeout=PATIENCE)
    assert board.locator(f".ck-cards [data-card='{game.trump.spell('ru')}']").is_disabled()
    assert serious_findings(page) == []

    def text():
        return page.input_value("#ck-text")

    def make(move):
        seat, before = names.index(move.player), text()
        other = board.locator(f"button[data-seat='{seat}'][aria-pressed=false]")
        if other.count():
            other.tap()
        for card in move.covers or move.cards:
            board.locator(f".ck-cards [data-card='{card.spell('ru')}']").tap()
            idle(board)
        if text() == before:
            key = " ".join((str(seat), move.verb, *(c.code for c in move.cards + move.covers)))
            board.locator(f"button[value='{key}']").tap()
            idle(board)
        assert len(text().splitlines()) > len(before.splitlines())

    start = text()
    make(game.moves[0])
    press(page, "undo")
    idle(board)
    assert text() == start
    for move in game.moves:
        if move.verb == "leads" and move is not game.moves[0]:
            board.locator("button[value$=done]").tap()
            idle(board)
        make(move)
        if board.locator(".ck-deck .ck-card").count() == 0:
            break
        assert board.bounding_box()["height"] <= PHONE["height"] - 48
    assert fits_the_phone(page)
    path = downloaded(page, "download").path()
    verdict = json.loads(durak("check", "--json", path).stdout)
    assert (verdict["valid"], verdict["finished"], verdict["fool"]) == (True, True, game.fool)


def deal(page, game, count):
    page.click("#ck-tab-play")
    if page.locator("#ck-play [data-do=new]").is_visible():
        press(page, "new")
    form = page.locator("#ck-play form")
    form.locator(f"[name=game][value={game}]").check()
    form.locator(f"[name=count][value='{count}']").check()
    page.evaluate("() => { crypto.getRandomValues = () => [1]; }")
    form.locator(".ck-main").tap()
    board = page.locator("#ck-play .ck-board")
    expect(board).to_be_visible(timeout=PATIENCE)
    idle(board)
    return board


def tap_something(board, rng):
    """Press the button that completes a move, or else a card, or else what is left."""
    for controls in (".ck-offers .ck-main", ".ck-cards :enabled", ".ck-offers button"):
        if count := board.locator(controls).count():
            board.locator(controls).nth(rng.randrange(count)).tap()
            idle(board)
            return True
    return False


def test_a_game_is_played_against_the_built_in_players(phones, durak):
    page, rng = phones("en"), Random(0)
    board = deal(page, "podkidnoy", 3)
    assert serious_findings(page) == []
    while tap_something(board, rng):
        assert fits_the_phone(page)
    path = downloaded(page, "download").path()
    verdict = json.loads(durak("check", "--json", path).stdout)
    assert (verdict["valid"], verdict["finished"], verdict["diagnostics"]) == (True, True, [])
    expect(board.locator(".ck-question")).to_contain_text(verdict["fool"] or "tie")
    assert downloaded(page, "lesson").suggested_filename == "durak-Guest-Anna-Boris.html"
    press(page, "study")
    settle(page)
    expect(page.locator("#ck-viewer .durak")).to_contain_text("Guest")


def test_a_game_survives_a_reload_and_hides_the_other_hand_until_it_is_stopped(phones, durak):
    page = phones("en")
    enter(page, "")
    board = deal(page, "road", 2)
    tap_something(board, Random(0))
    before = board.inner_text()
    page.reload()
    expect(board).to_have_text(before, use_inner_text=True, timeout=PATIENCE)
    shown = page.inner_html("#ck-play") + page.input_value("#ck-text")
    press(page, "stop")
    path = downloaded(page, "download").path()
    assert durak("check", path).exit_code == 0
    replay = replayer.replay(one(path.read_bytes()))
    taken = {card for step in replay.steps for card in step.table}
    hidden = set(replay.steps[-1].hands["Anna"]) - taken
    assert hidden
    assert not [card for card in hidden if str(card) in shown]


@pytest.mark.parametrize("lost", ["pyodide.mjs", "pyodide.asm.wasm", ".zip"])
def test_when_python_cannot_load_the_page_says_so_and_keeps_the_text(browser, home, lost):
    with browser.new_context() as context:
        confine(context, home)
        context.route(f"**/*{lost}", lambda route: route.abort())
        page = context.new_page()
        page.goto(f"{home}record/check.html")
        page.fill("#ck-text", SOUND)
        expect(page.locator("#ck-failed")).to_be_visible(timeout=PATIENCE)
        expect(page.locator("#ck-loading")).to_be_hidden()
        assert downloaded(page, "download").path().read_text() == SOUND


def test_trying_again_starts_the_checker(phones, home):
    page = phones("ru")
    enter(page, SOUND)
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=204), times=1)
    page.reload()
    press(page, "retry")
    expect(page.locator("#ck-summary")).to_contain_text("Ошибок нет", timeout=PATIENCE)
    expect(page.locator("#ck-failed")).to_be_hidden()


def test_from_disk_the_page_says_what_to_do(page, site):
    page.goto((site / "record/check.html").as_uri())
    expect(page.locator("#ck-from-disk")).to_contain_text("python3 -m http.server")
    expect(page.locator("#ck-from-disk")).to_be_visible()
    expect(page.locator("#ck-app")).to_be_hidden()


def test_no_other_page_loads_the_checker(site):
    loading = [p for p in site.rglob("*.html") if "checker/boot.js" in p.read_text("utf-8")]
    assert sorted(loading) == [site / "record/check.html", site / "ru/record/check.html"]
