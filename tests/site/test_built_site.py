"""The built site in a browser: from disk, and from a sub-path of a static host."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

import replayer
from tests.site.support import DESKTOP, LANGUAGES, PHONE, follow
from tests.support import ROOT, one

CHAPTERS = len(list((ROOT / "site/docs/learn").glob("*.en.md")))
FITS = """[document.documentElement, ...document.querySelectorAll(".md-typeset__scrollwrap")]
  .every((box) => box.scrollWidth <= box.clientWidth + 1)"""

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


@pytest.mark.parametrize(("lang", "size"), [("ru", PHONE), ("en", DESKTOP)], ids=["ru", "en"])
def test_walking_the_course(reader, hosted, lang, size):
    reader.set_viewport_size(size)
    reader.goto(f"{hosted}{LANGUAGES[lang]}index.html")
    follow(reader, ".md-button--primary")
    for _ in range(CHAPTERS):
        chapter = re.fullmatch(rf"{hosted}{LANGUAGES[lang]}learn/(.+)\.html.*", reader.url)[1]
        source = (ROOT / f"site/docs/learn/{chapter}.{lang}.md").read_text("utf-8")
        viewers = source.count("\n![](") - source.count("?diagram")
        walked = {"lang": lang, "ended": True, "widest": size["width"]}
        assert reader.evaluate(WALK) == [walked] * viewers, chapter
        follow(reader, ".md-footer__link--next")
    expect(reader).to_have_url(f"{hosted}{LANGUAGES[lang]}games/index.html")


def test_answering_a_question(reader, home):
    reader.goto(f"{home}ru/learn/endings.html")
    puzzle = reader.locator(".durak").last
    for card, verdict in (("9h", "сохраняет козырь|слабее"), ("7s", "отдать козырь")):
        puzzle.locator(f'.dk-picker [data-card="{card}"]').click()
        puzzle.locator("[data-key=leads]").click()
        expect(puzzle.locator(".dk-story")).to_contain_text(re.compile(verdict))


def test_viewers_follow_the_colour_switch(reader, hosted):
    reader.goto(f"{hosted}index.html")
    expect(reader.locator(".durak")).to_have_css("color-scheme", "light")
    reader.locator("[data-md-component=palette] label:visible").click()
    expect(reader.locator(".durak")).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_table_fits_a_phone(reader, site, lang):
    reader.set_viewport_size(PHONE)
    folders = (site / LANGUAGES[lang] / name for name in ("learn", "record", "reference"))
    for path in (path for folder in folders for path in folder.glob("*.html")):
        if "<table>" in path.read_text("utf-8") and path.stem != "check":
            reader.goto(path.as_uri())
            reader.wait_for_function(FITS)


@pytest.mark.parametrize("game", ["simple", "road"])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_books_deals_stand_in_the_course_as_the_command_draws_them(site, durak, game, lang):
    html = (site / f"{LANGUAGES[lang]}learn/{game}-game.html").read_text("utf-8")
    (svg,) = re.findall(r'class="durak-diagram"[^>]* src="data:image/svg\+xml,([^"]+)"', html)
    assert unquote(svg) == durak("diagram", game, "--lang", lang).stdout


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


def test_the_site_has_the_licence_of_each_library_that_it_carries(site):
    maps = " ".join(path.read_text("utf-8") for path in site.rglob("*.map"))
    bundled = set(re.findall(r'node_modules/([\w-]+)/[^"]*",', maps))
    assert {"lunr", "rxjs"} <= bundled <= {path.stem for path in site.glob("licences/theme/*")}
    assert not (site / "assets/javascripts/lunr").exists()
    if any(site.rglob("pyodide.asm.wasm")):
        for name, words in (("pyodide", "Mozilla Public"), ("python", "PYTHON SOFTWARE")):
            assert words in (site / f"licences/pyodide/{name}.txt").read_text("utf-8")
    else:
        assert not (site / "licences/pyodide").exists()
