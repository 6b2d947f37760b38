"""The page in Chromium at the width of a phone, with Pyodide served from the site's sub-path."""

import json
from random import Random
from urllib.parse import quote
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

import notation
import replayer
from replayer import lessons
from tests.browser.phone import (
    PATIENCE,
    PHONE,
    SOUND,
    bare,
    card,
    confine,
    deal,
    downloaded,
    enter,
    exported,
    fits_the_phone,
    follow,
    idle,
    play_something,
    press,
    record,
    serious_findings,
    settle,
    use,
)
from tests.support import ROOT, one, onlookers, played

# As a phone's dictation gives it: one line, no trump, and a cover whose suit was misheard.
DICTATED = (
    "играли в подкидного маша и петя маша пошла с восьмёрки треф петя побил десяткой червей "
    "маша подкинула десятку пик петя взял маша пошла с семёрки червей петя побил валетом червей "
    "бито петя пошёл с шестёрки пик маша побила дамой пик"
)


@pytest.fixture(scope="module")
def phones(new_phone, home):
    """A page for each language, shared by the tests, since Python takes seconds to start."""
    pages = {}

    def opened(lang):
        if lang not in pages:
            pages[lang] = new_phone().new_page()
            pages[lang].goto(f"{home}{'ru/' * (lang == 'ru')}record/check.html")
        pages[lang].click("#ck-tab-check")
        return pages[lang]

    return opened


def pythons(page):
    return [worker for worker in page.workers if "checker/" in worker.url]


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
    bouts = "Boris takes " + "Anna passes " * 150
    enter(page, SOUND + "// 🂡\n" * 40 + bouts + "Anna leeds 8h " + "Anna passes " * 99)
    page.click(".ck-finding")
    # The box and its margin wrap alike, so the margin says where the selected word is.
    seen = """box => {
        const row = box.previousElementSibling.lastElementChild.firstChild, word = new Range();
        const at = box.selectionStart - box.value.lastIndexOf("\\n") - 1;
        word.setStart(row, at), word.setEnd(row, at + box.selectionEnd - box.selectionStart);
        const { x, y } = word.getBoundingClientRect();
        const fits = box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth;
        return [String(word), document.elementFromPoint(x + 1, y + 1) === box, fits];
    }"""
    assert page.locator("#ck-text").evaluate(seen) == ["leeds", True, True]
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
    assert SOUND in exported(page).read_text("utf-8")


def test_formatting_leaves_alone_a_text_that_has_changed_meanwhile(phones):
    page, later = phones("en"), f"{SOUND}Boris takes\n"
    enter(page, SOUND)
    page.evaluate(
        """text => {
            document.querySelector("#ck-check [data-do=format]").click();
            const box = document.querySelector("#ck-text");
            box.value = text;
            box.dispatchEvent(new Event("input"));
        }""",
        later,
    )
    page.wait_for_selector("#ck-check [data-do=format]:not([aria-busy])", state="attached")
    assert page.input_value("#ck-text") == later


def test_a_game_that_is_deleted_while_a_move_is_under_way_stays_deleted(phones):
    page = phones("en")
    deal(page, "simple&seed=1")
    count = """() => Object.entries(localStorage).filter(
        ([key, game]) => key.includes("notebook") && !JSON.parse(game).deleted).length"""
    before = page.evaluate(count)
    page.evaluate(
        """() => {
            document.querySelector("#ck-play [data-do=stop]").click();
            document.querySelector("#ck-tab-games").click();
            document.querySelector("#ck-list [data-do=delete]").click();
        }"""
    )
    page.wait_for_selector("#ck-play [data-do=stop]:not([aria-busy])", state="attached")
    assert page.evaluate(count) == before - 1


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


def test_a_report_goes_when_another_record_is_chosen(phones):
    page = phones("en")
    enter(page, f"Title: One\n{SOUND}---\nTitle: Two\n{SOUND}")
    press(page, "analyse")
    expect(page.locator("#ck-analysis")).to_be_visible()
    page.select_option("#ck-number", index=1)
    expect(page.locator("#ck-analysis")).to_be_hidden()
    page.click("#ck-tab-record")
    page.select_option("#ck-number", index=0, force=True)
    press(page, "study")
    settle(page)
    assert page.locator("#ck-number").evaluate("list => list.selectedIndex") == 1


def test_a_long_analysis_holds_up_no_check_and_can_be_stopped(phones):
    page = phones("en")
    record = onlookers(played(1, "podkidnoy", seats=6, deck=52, rules=()))
    record.moves, record.fool, record.tie = record.moves[:2], None, False
    enter(page, notation.write(record))
    press(page, "analyse")
    page.press("#ck-text", "Control+End")
    page.keyboard.insert_text("Boris beats 7x")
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
    for linked in (f"{text}---\n{text}{markup} takes\n", text.replace("7h", "8h")):
        follow(page, f"record={quote(linked)}")
        expect(page.locator("#ck-text")).to_have_value(linked)
        settle(page)
        expect(page.locator("#ck-viewer")).to_contain_text(markup)
        assert page.locator("#checker img").count() == 0
    page.click("#ck-tab-record")
    expect(page.locator("#ck-record .dk-name").last).to_have_text(markup, timeout=PATIENCE)
    page.click("#ck-tab-games")
    expect(page.locator("#ck-list b").first).to_have_text(markup)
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
    expect(page.locator("#ck-viewer .durak")).to_be_in_viewport()
    expect(page.locator("#ck-text")).not_to_be_in_viewport()


def test_a_game_is_tapped_in_and_the_next_keeps_the_players_and_passes_the_deal(phones, durak):
    page, names = phones("ru"), ("Анна", "Борис", "Вера")
    games = (played(seed, "perevodnoy", 3, 24, (), names) for seed in range(100))
    game = next(g for g in games if g.fool and any(m.verb == "transfers" for m in g.moves))
    trump = {"suit": game.trump.suit, "rank": game.trump.rank}
    board = record(
        page, game="perevodnoy", deck=24, count=3, first=names.index(game.first), **trump
    )
    expect(card(board, game.trump.spell("ru"))).to_be_disabled()
    assert serious_findings(page) == []

    def text():
        return page.input_value("#ck-text")

    def make(move):
        seat, before = names.index(move.player), text()
        other = board.locator(f".dk-plate[value='{seat}'][aria-pressed=false]")
        if other.count():
            use(other)
        for laid in move.covers or move.cards:
            use(card(board, laid.spell("ru")))
        if text() == before:
            key = " ".join((str(seat), move.verb, *(c.code for c in move.cards + move.covers)))
            use(board.locator(f"button[value='{key}']"))
        assert len(text().splitlines()) > len(before.splitlines())

    start = text()
    make(game.moves[0])
    use(board.locator("[data-do=undo]"))
    assert text() == start
    for move in game.moves:
        if move.verb == "leads" and move is not game.moves[0]:
            use(board.locator("button[value$=done]"))
        make(move)
        if board.locator(".ck-deck .dk-card").count() == 0:
            break
        assert board.bounding_box()["height"] <= PHONE["height"] - 48
    assert fits_the_phone(page)
    verdict = json.loads(durak("check", "--json", downloaded(page, "download").path()).stdout)
    assert (verdict["valid"], verdict["finished"], verdict["fool"]) == (True, True, game.fool)

    expect(page.locator(".ck-evening tr", has_text=game.fool).locator("td").nth(2)).to_have_text(
        "1"
    )
    press(page, "next")
    form = page.locator("#ck-record > form")
    form.locator("[name=suit]").first.check()
    assert serious_findings(page) == []
    use(form.locator(".ck-main"))
    following = one(text())
    assert (following.game, following.players, following.dealer) == (game.game, names, game.fool)
    assert following.first == names[(names.index(game.fool) + 1) % 3]


def test_a_dictated_game_goes_from_paste_to_review_with_one_doubt_put_right(phones):
    page = phones("ru")
    enter(page, DICTATED)
    press(page, "tell")
    panel = page.locator("#ck-tell")
    form = panel.locator("form")
    expect(form.locator(".ck-suits")).to_be_visible(timeout=PATIENCE)
    expect(form.locator(".ck-names")).to_be_hidden()
    form.locator("[name=suit][value='2']").check()
    use(form.locator(".ck-main"))
    assert serious_findings(page) == []
    use(panel.locator("[data-do=doubt]"))
    lit = panel.locator(".ck-story [aria-current]")
    expect(lit).to_contain_text("червей")
    for seen in (lit, panel.locator(".ck-felt"), panel.locator("[data-do=wrong]")):
        expect(seen).to_be_in_viewport(ratio=0.99)
    use(panel.locator("[data-do=wrong]"))
    assert fits_the_phone(page)
    use(card(panel.locator(".ck-deck"), "10♣"))
    expect(panel.locator(".ck-step")).to_contain_text("8♣/10♣")
    expect(panel.locator("[data-do=doubt]")).to_have_text("Сомнений нет")
    page.click("#ck-tab-games")
    page.locator("#ck-list .ck-entry", has_text="Черновик").press("Enter")
    press(page, "finish")
    expect(page.locator("#ck-analysis [data-do=annotate]")).to_be_visible(timeout=PATIENCE)
    told = one(page.input_value("#ck-text"))
    assert [move.code for move in told.moves] == [
        *("leads 8c", "beats 8c/10c", "adds 10s", "takes"),
        *("leads 7h", "beats 7h/Jh", "leads 6s", "beats 6s/Qs"),
    ]
    assert exported(page).read_text("utf-8").count("пошла с восьмёрки треф") == 1


@pytest.mark.parametrize("deck", [36, 52])
def test_the_way_out_of_a_correction_is_in_sight_on_a_phone(phones, deck):
    page = phones("en")
    tags = f"Game: podkidnoy\nDeck: {deck}\nPlayers: Anna, Boris\nTrump: d\n"
    follow(page, "tell")
    page.fill("#ck-story", f"{tags}It was late. Anna started off with the seven of spades.")
    press(page, "read")
    press(page, "wrong")
    panel = page.locator("#ck-tell")
    expect(panel.locator(".ck-deck button")).to_have_count(deck)
    for seen in (".ck-felt", "[data-do=cancel]"):
        expect(panel.locator(seen)).to_be_in_viewport(ratio=0.98)
    press(page, "cancel")
    press(page, "another")


def test_a_position_is_set_up_by_taps_and_answered(phones):
    page = phones("en")
    follow(page, "position")
    form = page.locator("#ck-record > form")
    for field, value in {"game": "simple", "count": 2, "first": 0, "suit": 2}.items():
        form.locator(f"[name={field}][value='{value}']").check()
    use(form.locator(".ck-main"))
    sheet = page.locator("#ck-sheet")
    for seat, hand in enumerate(("6♠ A♦", "7♠ 8♥")):
        sheet.locator("[name=place]").nth(seat).check()
        for name in hand.split():
            card(sheet, name).press("Enter")
    expect(sheet.locator("[data-do=submit]")).to_be_in_viewport()
    assert serious_findings(page) == []
    press(page, "submit")
    board = page.locator("#ck-record .ck-board")
    expect(board.locator(".ck-question")).to_contain_text("lead A♦", timeout=PATIENCE)
    expect(board.locator(".ck-advice")).to_contain_text("wins")
    assert fits_the_phone(page)


def test_a_double_tap_writes_one_move_and_a_slip_is_put_right_later(phones):
    page = phones("en")
    board = record(page, first=0)
    use(card(board, "7♠"))
    board.locator(".ck-offers .ck-main").dblclick(delay=120)
    idle(page)
    assert page.input_value("#ck-text").endswith("1. Anna leads 7♠\n")
    use(card(board, "9♠"))
    use(board.locator("button[value$=done]"))
    use(card(board, "9♠"))
    sheet = page.locator("#ck-sheet")
    expect(sheet).to_contain_text("turn 1: “Boris beats 7♠/9♠”")
    assert serious_findings(page) == []
    card(sheet, "10♠").press("Enter")
    expect(card(board, "9♠")).to_be_enabled()
    assert page.input_value("#ck-text").endswith("Boris beats 7♠/10♠\n   done\n")


def test_a_recording_goes_on_after_a_gap_once_the_cards_are_counted(phones):
    page = phones("en")
    board, sheet = record(page, first=0), page.locator("#ck-sheet")
    use(board.locator("[data-do=more]"))
    press(page, "gap")
    sheet.get_by_role("radio", name="Boris").check()
    sheet.get_by_role("spinbutton", name="Anna").fill("50")
    press(page, "submit")
    expect(sheet.locator(".ck-fault")).to_contain_text("not written")
    assert serious_findings(page) == []
    sheet.get_by_role("spinbutton", name="Anna").fill("8")
    sheet.locator("[name=talon]").fill("10")
    press(page, "submit")
    expect(board.locator(".ck-question")).to_have_text("Boris: what to lead?")
    expect(board.locator(".dk-talon")).to_have_attribute("data-count", "10")
    expect(sheet).to_be_hidden()


def test_fifty_two_cards_can_be_tapped_on_the_narrowest_phone(phones):
    page = phones("en")
    page.set_viewport_size({"width": 320, "height": 568})
    cards = record(page, deck=52).locator(".ck-deck button")
    sizes = cards.evaluate_all("all => all.map(one => Math.min(one.offsetWidth, one.offsetHeight))")
    assert (len(sizes), min(sizes) >= 30, fits_the_phone(page)) == (52, True, True)
    page.set_viewport_size(PHONE)


def test_a_link_deals_a_game_which_is_played_to_its_end(phones, durak):
    page, rng = phones("en"), Random(0)
    board = deal(page, "podkidnoy&players=4&deck=24&rules=teams&seed=1")
    assert serious_findings(page) == []
    use(board.locator("[data-do=hint]"))
    expect(board.locator(".ck-question")).to_contain_text("hint")
    while play_something(board, rng):
        assert fits_the_phone(page)
    path = downloaded(page, "download").path()
    verdict = json.loads(durak("check", "--json", path).stdout)
    assert (verdict["valid"], verdict["finished"], verdict["diagnostics"]) == (True, True, [])
    assert one(path.read_bytes()).rules == ("teams",)
    assert downloaded(page, "lesson").suggested_filename.endswith("-Guest-Anna-Boris-Vera.html")
    press(page, "study")
    settle(page)
    expect(page.locator("#ck-viewer .durak")).to_contain_text("Guest")


def test_a_game_lost_by_a_blunder_ends_on_a_review_that_names_it(phones):
    page = phones("en")
    board = deal(page, "podkidnoy&deck=24&seed=93")
    use(card(board, "A♦"))
    while play_something(board):
        pass
    expect(board.locator(".ck-question")).to_have_text("You are the fool.")
    moment = page.locator(".ck-moment").first
    expect(moment).to_contain_text("better to lead", timeout=PATIENCE)
    assert serious_findings(page) == []
    talon = moment.locator(".dk-talon").text_content()
    use(moment.locator("button"))
    expect(board.locator(".ck-question")).to_have_text("Your lead")
    expect(board.locator(".dk-talon")).to_have_text(talon)
    page.click("#ck-tab-games")
    expect(page.locator("#ck-list .ck-entry").first).to_contain_text("Tried again, not scored")


def test_a_game_hides_the_other_hand_until_it_is_stopped_and_outlives_the_next_deal(phones):
    page = phones("en")
    board = deal(page, "road&seed=1")
    play_something(board, Random(0))
    shown = board.inner_html() + page.inner_text("#ck-play")
    press(page, "stop")
    text = downloaded(page, "download").path().read_text("utf-8")
    replay = replayer.replay(one(text))
    taken = {card for step in replay.steps for card in step.table}
    hidden = set(replay.steps[-1].hands["Anna"]) - taken
    assert hidden
    assert not [card for card in hidden if str(card) in shown or f'"{card.code}"' in shown]
    use(page.locator("[data-do=again]"))
    assert text in exported(page).read_text("utf-8")


@pytest.mark.parametrize("lost", ["pyodide.mjs", "pyodide.asm.wasm", ".zip"])
def test_when_python_cannot_load_the_page_says_so_and_keeps_the_text(browser, home, lost):
    with browser.new_context() as context:
        confine(context, home)
        context.route(f"**/*{lost}", lambda route: route.abort())
        page = context.new_page()
        page.goto(f"{home}record/check.html")
        page.click("#ck-tab-check")
        page.fill("#ck-text", SOUND)
        expect(page.locator("#ck-failed")).to_be_visible(timeout=PATIENCE)
        expect(page.locator("#ck-loading")).to_be_hidden()
        assert bare(downloaded(page, "download").path().read_text()) == SOUND


def test_a_wrong_type_of_wasm_is_named_and_trying_again_starts_the_checker(phones):
    page = phones("ru")
    enter(page, SOUND)
    page.context.route("**/*.wasm", lambda route: route.fulfill(content_type="text/plain"), times=1)
    page.reload()
    expect(page.locator("#ck-reason")).to_contain_text("«text/plain»")
    press(page, "retry")
    expect(page.locator("#ck-summary")).to_contain_text("Ошибок нет", timeout=PATIENCE)
    expect(page.locator("#ck-failed")).to_be_hidden()


def test_from_disk_the_page_says_what_to_do(page, site):
    page.goto((site / "record/check.html").as_uri())
    expect(page.locator("#ck-from-disk")).to_contain_text("python3 -m http.server")
    expect(page.locator("#ck-from-disk")).to_be_visible()
    expect(page.locator("#ck-app")).to_be_hidden()


def test_the_archive_brings_the_grammar_ready_for_pyodides_python(site, home):
    (path,) = site.glob("assets/checker/packages-*.zip")
    with ZipFile(path) as archive:
        assert len([name for name in archive.namelist() if name.endswith(".lalr")]) == 1


def test_no_other_page_loads_the_checker(site):
    loading = [p for p in site.rglob("*.html") if "checker/boot.js" in p.read_text("utf-8")]
    assert sorted(loading) == [site / "record/check.html", site / "ru/record/check.html"]
