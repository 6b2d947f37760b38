"""The built site in a browser: from disk, and from a sub-path of a static host."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

import replayer
from tests.support import ROOT, one

CHAPTERS = len(list((ROOT / "site/docs/learn").glob("*.en.md")))
LANGUAGES = {"en": "", "ru": "ru/"}
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 800}

# Steps every viewer of a page to the end of a line, asking for each answer.
WALK = """() => [...document.querySelectorAll(".durak")].map((viewer) => {
  const asking = () => viewer.querySelector("[data-key=answer]");
  const ended = () => !asking() && viewer.querySelector("[data-go=next]").ariaDisabled === "true";
  let steps = 0, widest = 0;
  for (; !ended() && steps < 500; steps++) {
    (asking() ?? viewer.querySelector("[data-go=next]")).click();
    widest = Math.max(widest, document.documentElement.scrollWidth);
  }
  return { lang: viewer.lang, ended: steps > 0 && ended(), widest };
})"""


@pytest.fixture(scope="module")
def hosted(site, serve):
    return f"{serve(site.parent)}/{site.name}/"


@pytest.fixture(params=["disk", "host"])
def home(request, site, hosted):
    return hosted if request.param == "host" else f"{site.as_uri()}/"


@pytest.fixture
def reader(page, site, hosted):
    """A page that may ask for nothing outside the site."""
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.emulate_media(reduced_motion="reduce")
    yield page
    assert [url for url in requests if not url.startswith((hosted, site.as_uri(), "data:"))] == []


def follow(page, link):
    """Click a link and wait for the next page, which a viewer's change of fragment is not."""
    with page.expect_event("load"):
        page.locator(link).click()


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_walking_the_course(reader, hosted, lang, size):
    reader.set_viewport_size(size)
    reader.goto(f"{hosted}{LANGUAGES[lang]}index.html")
    follow(reader, ".md-button--primary")
    for _ in range(CHAPTERS):
        chapter = re.fullmatch(rf"{hosted}{LANGUAGES[lang]}learn/(.+)\.html.*", reader.url)[1]
        source = (ROOT / f"site/docs/learn/{chapter}.{lang}.md").read_text("utf-8")
        walked = {"lang": lang, "ended": True, "widest": size["width"]}
        assert reader.evaluate(WALK) == [walked] * source.count("\n![]("), chapter
        follow(reader, ".md-footer__link--next")
    expect(reader).to_have_url(f"{hosted}{LANGUAGES[lang]}games/index.html")


def test_answering_a_question(reader, home):
    reader.goto(f"{home}ru/learn/endings.html")
    puzzle = reader.locator(".durak").last
    for card, verdict in (("9h", "сохраняет козырь|слабее"), ("7s", "отдать козырь")):
        puzzle.locator(f'.dk-picker [data-card="{card}"]').click()
        puzzle.locator("[data-key=leads]").click()
        expect(puzzle.locator(".dk-story")).to_contain_text(re.compile(verdict))


@pytest.mark.parametrize("name", ["index", "games/road", "reference/json"])
def test_the_language_switch_keeps_the_page(reader, home, name):
    reader.goto(f"{home}{name}.html")
    for lang in ("ru", "en"):
        reader.locator(".md-select button").hover()
        follow(reader, f".md-select a[hreflang={lang}]")
        expect(reader).to_have_url(f"{home}{LANGUAGES[lang]}{name}.html")


@pytest.mark.parametrize(
    ("lang", "query", "found"),
    [("en", "navalenny", "learn/road"), ("ru", "фоска", "ru/learn/glossary")],
)
def test_search(reader, home, lang, query, found):
    reader.goto(f"{home}{LANGUAGES[lang]}learn/cards.html")
    reader.locator(".md-search__input").click()
    reader.keyboard.type(query)
    result = reader.locator(f'.md-search-result__link[href^="{home}{found}.html"]')
    expect(result.first).to_be_visible(timeout=30_000)


def test_viewers_follow_the_colour_switch(reader, hosted):
    reader.goto(f"{hosted}index.html")
    expect(reader.locator(".durak")).to_have_css("color-scheme", "light")
    reader.locator("[data-md-component=palette] label:visible").click()
    expect(reader.locator(".durak")).to_have_css("color-scheme", "dark")


def test_the_manual_fits_a_phone(reader, site):
    reader.set_viewport_size(PHONE)
    for name in ("ru/record/notation", "ru/reference/rules", "reference/python", "reference/json"):
        reader.goto((site / f"{name}.html").as_uri())
        assert reader.evaluate("document.documentElement.scrollWidth") == PHONE["width"], name


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_gallery_has_every_bundled_record(site, lang):
    folder = site / LANGUAGES[lang] / "games"
    listing = (folder / "index.html").read_text("utf-8").partition("<article")[2]
    for name, path in replayer.games().items():
        assert f'<a href="{name}.html">{one(path.read_bytes()).text("Title", lang)}<' in listing
        assert f'id="durak-1" lang="{lang}"' in (folder / f"{name}.html").read_text("utf-8")


def test_every_link_leads_somewhere_and_every_marker_is_filled_in(site):
    for path in set(site.rglob("*.html")) - {site / "404.html"}:
        html = path.read_text("utf-8")
        assert not re.findall(
            r"<!--(?:durak.*?| (?:games|puzzles|checker) )-->", html.partition("<article")[2]
        ), path
        for tag, link in set(re.findall(r'<(\w+)\b[^<>]* (?:href|src)="([^"]*)"', html)):
            address = urlsplit(link)
            if address.netloc:
                assert tag == "a", (path, link)
            elif address.path and not address.scheme:
                assert not link.startswith("/"), (path, link)
                assert (path.parent / unquote(address.path)).exists(), (path, link)
