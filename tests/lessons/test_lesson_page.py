"""The page as a whole: its size, its reach, its layout, and a record's text in it."""

import gzip
import re
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe

from notation import Move, RecordError, Verb
from replayer import replay
from replayer.checking import CheckedGame
from replayer.lessons import page as whole_page
from replayer.lessons import render, viewer
from replayer.results.steps import replay_so_far
from tests.lessons.reading import position
from tests.support import ROOT, bundled, one, played

CROWD = """
Game: podkidnoy
Players: Maximiliana-Alexandrina Featherstonehaugh, Boris, Vera, Gleb, Dina, Egor
Deck: 52
Trump: ♦
Start: position
Hand Maximiliana-Alexandrina Featherstonehaugh: 2♠ 2♥ 2♣ 3♠ 3♥ 3♣ 2♦
Hand Boris: 4♠ 4♥ 4♣ 5♠ 5♥ 5♣ 6♠ 6♥ 6♣ 7♠ 7♥ 7♣ 8♠ 8♥ 8♣ 9♠ 9♥ 9♣ 10♠ 10♥
Hand Vera: J♠ J♥ J♣ J♦ Q♠ Q♥
Hand Gleb: K♠ K♥ K♣ K♦ Q♣ Q♦
Hand Dina: A♠ A♥ A♣ A♦ 10♣ 10♦
Hand Egor: 4♦ 5♦ 6♦ 7♦ 8♦
Talon: 9♦ 3♦

leads 2♠ 2♥ 2♣
//? Which covers?
beats 4♠ 4♥ 4♣
Egor adds 4♦
takes
"""
FITS = """() => {
  const box = selector => document.querySelector(selector).getBoundingClientRect();
  const felt = box(".dk-felt");
  const cards = [...document.querySelectorAll(".dk-felt .dk-hand [data-card]")];
  return {
    sideways: document.documentElement.scrollWidth > innerWidth,
    tall: box(".dk-bar").bottom - felt.top > 560,
    unreadable: cards.filter(card => {
      const {left, top, width, height} = card.querySelector(".dk-suit").getBoundingClientRect();
      const top_most = document.elementFromPoint(left + width / 2, top + height / 2);
      return !card.contains(top_most) || left < felt.left || left + width > felt.right;
    }).map(card => card.dataset.card),
  };
}"""
CLIPPED = """root => [...root.querySelectorAll(".dk-plate .dk-name")]
  .filter(name => name.scrollWidth > name.clientWidth)
  .map(name => name.parentNode.textContent)"""


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_books_game_is_small(lang):
    html = render(bundled("simple"), lang).encode()
    assert len(gzip.compress(html)) <= 40_000


def test_no_two_scripts_declare_one_name():
    scripts = (ROOT / "replayer/lessons/page/scripts").glob("*.js")
    declared = r"(?m)^(?:export )?(?:const|let|function|class) (\w+)"
    names = [name for path in scripts for name in re.findall(declared, path.read_text("utf-8"))]
    assert len(names) == len(set(names)) > 0


def endless(rounds):
    """Three players who each take every lead, so that one card goes round and round."""
    record = one(
        "Game: simple\nPlayers: A1, B1, C1\nTrump: ♦\nStart: position\n"
        "Hand A1: 6♠ 7♠\nHand B1: 6♥ 7♥\nHand C1: 6♣ 7♣"
    )
    sixes = [record.hands[name][0] for name in record.players]
    held, moves = dict(enumerate([six] for six in sixes)), []
    for bout in range(rounds):
        card = held[-bout % 3].pop(0)
        held[(1 - bout) % 3].append(card)
        moves += [Move(Verb.LEADS, cards=(card,)), Move(Verb.TAKES)]
    return replace(record, moves=moves)


def test_a_long_game_grows_in_proportion_and_redraws_little(read):
    game = replay(endless(1000))
    html = whole_page(game)
    empty, half = (len(render(endless(rounds))) for rounds in (0, 500))
    assert len(html) - empty < 2.05 * (half - empty)
    reader = read(html, at="1990")
    touched = reader.root.evaluate("""root => {
      const watcher = new MutationObserver(() => {});
      watcher.observe(root, {subtree: true, childList: true, attributes: true});
      root.querySelector("[data-go=next]").click();
      return watcher.takeRecords().length;
    }""")
    assert touched < 60
    assert reader.shown() == position(game.steps[1990])


@pytest.mark.parametrize("width", [360, 700, 1280])
def test_six_players_and_twenty_cards_fit(read, width):
    reader = read(one(CROWD), "ru", at="1", size=(width, 720))
    for key in ("Tab", "ArrowRight", "End"):
        reader.press(key)
        reader.page.evaluate("scrollTo(0, 0)")
        fits = reader.page.evaluate(FITS)
        assert (fits["sideways"], fits["unreadable"]) == (False, [])
        assert width > 360 or not fits["tall"]
    reader.find("[data-panel=memory]").click()
    assert not reader.page.evaluate(FITS)["sideways"]


@pytest.mark.parametrize("name", ["simple", "road", "podkidnoy", "perevodnoy"])
@pytest.mark.parametrize("width", [360, 600])
def test_no_name_is_cut_short_by_its_role(read, name, width):
    record = bundled(name)
    reader = read(record, "ru", size=(width, 720)).choose(mode="watch")
    clipped = set()
    for _ in replay(record).steps:
        clipped |= set(reader.root.evaluate(CLIPPED))
        reader.find("[data-go=next]").dispatch_event("click")
    assert not clipped


@pytest.mark.parametrize(("lang", "width", "dark"), [("en", 1280, False), ("ru", 360, True)])
def test_axe_finds_nothing_serious_and_no_request_leaves(read, page, lang, width, dark):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    reader = read(bundled("simple"), lang, at="15", size=(width, 720), dark=dark)

    def findings():
        found = Axe().run(page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious]

    assert findings() == []
    reader.go("next")
    assert reader.answer("leads", "Qh", "Kc") == "illegal"
    reader.find("[data-panel=memory]").click()
    assert findings() == []
    assert [url.rpartition("/")[2] for url in requests] == ["lesson0.html"]


def test_a_host_pages_theme_overrides_the_readers(read):
    reader = read(bundled("road"), dark=True)
    paper = "story => getComputedStyle(story).backgroundColor"
    dark = reader.find(".dk-story").evaluate(paper)
    reader.page.evaluate("document.body.dataset.mdColorScheme = 'default'")
    assert reader.find(".dk-story").evaluate(paper) != dark
    reader.page.emulate_media(color_scheme="light")
    reader.page.evaluate("document.body.dataset.mdColorScheme = 'slate'")
    assert reader.find(".dk-story").evaluate(paper) == dark


def test_without_javascript_it_is_a_text_that_keeps_its_answers_folded(browser, tmp_path):
    file = tmp_path / "simple.html"
    file.write_text(render(bundled("simple")), "utf-8")
    page = browser.new_page(java_script_enabled=False, viewport={"width": 360, "height": 720})
    page.goto(file.as_uri())
    assert "Stepan leads 7♥" not in page.inner_text("main")
    asking = page.locator("section", has_text="Nikita can still win")
    assert "Nikita (attacks): 6♠, 6♥, 10♣, J♣, 6♦," in asking.locator("desc").text_content()
    for answer in page.locator("summary").all():
        answer.click()
    assert "Stepan leads 7♥" in page.inner_text("main")
    assert "Instead: Denis leads 10♥ 10♦" in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.close()


def test_print_shows_the_text_in_place_of_the_table(read):
    reader = read(bundled("road"))
    assert not reader.find(".dk-text").is_visible()
    reader.page.emulate_media(media="print")
    assert reader.find(".dk-text").is_visible()
    assert not reader.find(".dk-live").is_visible()


def test_a_records_text_appears_as_typed(read):
    text = """</script><script>alert(1)</script><!-- "a" 'b' {{ 7*7 }} {name} $& &amp;"""
    name = "</script><img src=x> {{ x }} {n} $& 'q'"
    reader = read(
        one(
            f'Title: {text}\nGame: simple\nPlayers: "{name}", Boris\nTrump: A♦\n'
            f"// {text}\n//? {text}\nleads 6♠ // {text}"
        )
    )
    assert reader.page.title() == reader.page.inner_text("h1") == text
    assert reader.root.get_attribute("aria-label") == reader.text(".dk-told .dk-comment") == text
    assert name in reader.find(".dk-name").all_text_contents()
    assert f"Play as {name}" in reader.find("option").all_text_contents()
    reader.go("next")
    assert text in reader.text(".dk-told")
    assert reader.find(".dk-text").text_content().count(text) == 3
    assert reader.page.locator("img").count() == 0


def test_a_viewer_is_one_line_and_its_id_stays_text():
    html = viewer(replay(played(2)), "ru", id='"><b>')
    assert "\n" not in html
    assert 'id="&#34;&gt;&lt;b&gt;"' in html


def test_a_broken_record_is_refused_but_can_be_shown_so_far(read):
    record = one("Game: simple\nPlayers: Anna, Boris\nTrump: A♦\nleads 7♠\nbeats 6♠")
    with pytest.raises(RecordError):
        render(record)
    reader = read(whole_page(replay_so_far(CheckedGame.of(record))), at="1")
    assert "The record stops here, with Boris to move." in reader.text(".dk-told")
