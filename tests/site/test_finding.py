"""Finding one's way in the built site: search, the other language, and a wrong address."""

import re

import pytest
from mkdocs.config import load_config
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from playwright.sync_api import expect

from tests.site.support import DESKTOP, LANGUAGES, follow
from tests.support import ROOT

ERRORS = (ROOT / "site/docs/reference/errors.en.md").read_text("utf-8")
CODES = re.findall(r"^## `(.+)`", ERRORS, re.MULTILINE)
# Neighbours lead to different pages, so that one query's results never pass for the next's.
FOUND = {
    "en": {
        "navalenny": "learn/road.html",
        "talon": "learn/glossary.html?term=talon",
        "Pyotr": "games/road.html",
        "throw-in": "learn/glossary.html?term=throw-in",
    },
    "ru": {
        "счёт": "learn/counting.html",
        "фоска": "learn/glossary.html?term=small",
        "счет": "learn/counting.html",
        "бьет старшая": "learn/cards.html",
        "json": "reference/json.html",
        "Пётр": "games/road.html",
    },
}


def search(page, query):
    field = page.locator(".md-search__input")
    field.click()
    field.fill(query)
    field.press("End")
    return page.locator(".md-search-result__link")


def switch(page, lang):
    page.locator(".md-select button").hover()
    follow(page, f".md-select a[hreflang={lang}]")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_search_finds_the_page_in_the_readers_language(reader, home, lang):
    reader.goto(f"{home}{LANGUAGES[lang]}learn/glossary.html")
    for query, found in FOUND[lang].items():
        results = search(reader, query)
        expect(results.first).to_have_attribute("href", f"{home}{LANGUAGES[lang]}{found}")
        addresses = results.evaluate_all("links => links.map((link) => link.href)")
        assert {address.startswith(f"{home}ru/") for address in addresses} == {lang == "ru"}


def test_a_term_that_is_found_reads_as_its_entry_and_opens_it(reader, home):
    reader.goto(f"{home}learn/cards.html")
    first = search(reader, "throw in").first
    expect(first).to_have_text(
        re.compile(r"^throw in\s*to add a card to the attack in podkidnoy \(подкинуть\)"),
        use_inner_text=True,
    )
    first.click()
    expect(reader.locator("dfn:target")).to_be_in_viewport()
    expect(reader.locator("dfn:target")).to_have_text("throw in")


@pytest.mark.parametrize("flag", ["--strict", "--onl", "onlooker"])
def test_search_finds_a_flag_of_a_command(reader, hosted, flag):
    reader.goto(f"{hosted}learn/glossary.html")
    found = search(reader, flag).and_(reader.locator("[href*='reference/commands.html#']"))
    expect(found.first).to_contain_text(flag)


def test_the_build_fails_clearly_if_the_search_patch_no_longer_applies(tmp_path):
    config = load_config(str(ROOT / "site/mkdocs.yml"), site_dir=str(tmp_path))
    worker = File("assets/javascripts/workers/search.1.min.js", str(tmp_path), "", False)
    worker.content_string = "// rewritten"
    for files in ([worker], []):
        with pytest.raises(PluginError, match="no longer applies"):
            config.hooks["hooks/search_index.py"].on_files(Files(files))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_search_finds_each_error_code_first(reader, hosted, lang):
    reader.goto(f"{hosted}{LANGUAGES[lang]}learn/glossary.html")
    for code in CODES:
        # The first link is the page, and the second its best section.
        address = f"{hosted}{LANGUAGES[lang]}reference/errors.html#{code}"
        expect(search(reader, code).nth(1)).to_have_attribute("href", address)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_search_does_not_index_the_checkers_buttons(site, lang):
    page = (site / LANGUAGES[lang] / "record/check.html").read_text("utf-8")
    index = (site / LANGUAGES[lang] / "search/search_index.json").read_text("utf-8")
    prose = "".join(path.read_text("utf-8") for path in (ROOT / "site/docs").rglob("*.md"))
    buttons = re.findall(r"<button[^>]*>([^<]{8,})<", page.partition("<article")[2])
    own_words = {text.strip() for text in buttons if text.strip() not in " ".join(prose.split())}
    assert own_words
    assert not [text for text in own_words if text in index]


@pytest.mark.parametrize("name", ["index", "games/road", "reference/json"])
def test_the_language_switch_keeps_the_page(reader, home, name):
    reader.goto(f"{home}{name}.html")
    for lang in ("ru", "en"):
        switch(reader, lang)
        expect(reader).to_have_url(f"{home}{LANGUAGES[lang]}{name}.html")


def test_the_language_switch_keeps_the_section(reader, home):
    reader.set_viewport_size(DESKTOP)
    reader.goto(f"{home}learn/podkidnoy.html#two-limits")
    switch(reader, "ru")
    expect(reader.locator("h2:target")).to_contain_text("Два ограничения")
    reader.locator("#двое-на-двое").evaluate("heading => heading.scrollIntoView()")
    switch(reader, "en")
    expect(reader.locator("#two-against-two")).to_be_in_viewport()


def test_the_language_switch_keeps_the_step(reader, home):
    reader.goto(f"{home}learn/podkidnoy.html")
    viewer = reader.locator("#durak-2")
    for _ in range(3):
        viewer.locator("[data-go=next]").click()
    expect(reader).to_have_url(re.compile("#durak-2-3"))
    switch(reader, "ru")
    expect(viewer).to_have_attribute("data-step", "3")
    expect(viewer).to_have_attribute("lang", "ru")
    expect(viewer).to_be_in_viewport()


def test_a_page_that_is_only_in_english_says_so(site):
    for source in (ROOT / "site/docs").rglob("*.en.md"):
        name = source.relative_to(ROOT / "site/docs").as_posix().removesuffix(".en.md")
        html = (site / f"ru/{name}.html").read_text("utf-8")
        translated = source.with_name(source.name.replace(".en.", ".ru.")).exists()
        assert ("только на английском" in html) != translated, name
        assert ("(англ.)" in html.partition("</title>")[0]) != translated, name


@pytest.mark.parametrize("address", ["gone.html", "ru/learn/no/such/page"])
def test_the_404_page_leads_home_under_a_sub_path(browser, site, hosted, address):
    with browser.new_context() as context:
        page = context.new_page()
        page.route(
            hosted + address, lambda route: route.fulfill(status=404, path=site / "404.html")
        )
        page.goto(hosted + address)
        expect(page.locator("a").first).to_have_attribute("href", f"{hosted}index.html")
        follow(page, "[lang=ru] a")
        expect(page.locator("h1")).to_contain_text("Дурак")
