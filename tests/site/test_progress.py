"""The course remembers what a reader has done, and tells him what its words mean."""

import re

import pytest
from playwright.sync_api import expect

from tests.site.support import DESKTOP, LANGUAGES, PHONE, follow

# Steps through every viewer, and gives the words that are linked in the text and at each step.
LINKED = """async () => {
  const links = (all) => [...all].map((link) => [link.hash, link.textContent]);
  const linked = links(document.querySelectorAll("a.term:not(.durak *)"));
  for (const viewer of document.querySelectorAll(".durak")) {
    const steps = new Map();
    for (let before; before !== viewer.innerHTML; await Promise.resolve()) {
      before = viewer.innerHTML;
      steps.set(viewer.dataset.step, links(viewer.querySelectorAll("a.term")));
      (viewer.querySelector("[data-key=answer]") ?? viewer.querySelector("[data-go=next]")).click();
    }
    linked.push(...[...steps.values()].flat());
  }
  return linked;
}"""


def play(viewer, verb, *cards):
    for card in cards:
        viewer.locator(f'.dk-picker [data-card="{card}"]').click()
    viewer.locator(f"[data-key={verb}]").click()


def step_to_a_question(viewer):
    while not viewer.locator("[data-key=answer]").count():
        viewer.locator("[data-go=next]").click()


def marked(page):
    return page.locator(".md-nav__link[data-done]")


def test_answering_a_chapters_questions_marks_it_and_the_home_page_goes_on(reader, home):
    reader.set_viewport_size(DESKTOP)
    reader.goto(f"{home}index.html")
    expect(reader.locator("#progress")).to_be_hidden()
    follow(reader, "text=Start the course")
    quiz = reader.locator(".durak").last
    for move in (("beats", "Qh"), ("beats", "7c"), ("takes",)):
        step_to_a_question(quiz)
        play(quiz, *move)
    expect(reader.locator(".finished input")).not_to_be_checked()
    reader.locator("details.question summary").click()
    expect(reader.locator(".finished input")).to_be_checked()

    reader.goto(f"{home}ru/index.html")
    expect(reader.locator("#progress")).to_contain_text("Пройдено глав: 1 из")
    follow(reader, "text=Продолжить: Сдача")
    expect(marked(reader)).to_have_text(["Колода и козыри"])


def test_a_reader_may_mark_a_chapter_himself_and_take_it_back(reader, hosted):
    reader.goto(f"{hosted}learn/road.html")
    for done, goes_on in ((True, "A game of road durak"), (False, "Road durak")):
        reader.locator(".finished input").set_checked(done)
        reader.goto(f"{hosted}index.html")
        expect(reader.locator(".md-button--primary")).to_have_text(f"Go on: {goes_on}")
        reader.go_back()
        expect(reader.locator(".finished input")).to_be_checked(checked=done)


def goes_on_to(reader, hosted):
    reader.goto(f"{hosted}index.html")
    return reader.locator(".md-button--primary").get_attribute("href")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_home_pages_table_and_its_buttons_fit_a_laptop(reader, hosted, lang):
    reader.set_viewport_size({"width": 1280, "height": 800})
    for last in ("", "learn/perevodnoy"):
        reader.add_init_script(f"localStorage.setItem('durak-course.last', '{last}')")
        reader.goto(f"{hosted}{LANGUAGES[lang]}index.html")
        for button in (".md-button--primary", "[data-go=next]"):
            expect(reader.locator(button)).to_be_in_viewport(ratio=1)


def test_a_glance_at_a_chapter_does_not_move_the_readers_place(reader, hosted):
    reader.goto(f"{hosted}learn/cards.html")
    follow(reader, ".md-footer__link--next")
    reader.goto(f"{hosted}learn/podkidnoy.html")
    assert goes_on_to(reader, hosted) == "learn/dealing.html"


def test_a_solver_of_puzzles_goes_on_to_the_next_one(reader, hosted):
    reader.goto(f"{hosted}learn/cards.html")
    reader.goto(f"{hosted}games/puzzles/03-three-hearts.html")
    solved = "new CustomEvent('durak:solved', { detail: { unaided: true } })"
    reader.evaluate(f"dispatchEvent({solved})")
    assert goes_on_to(reader, hosted).startswith("games/puzzles/04-")
    reader.goto(f"{hosted}learn/cards.html")
    reader.locator(".finished input").check()
    assert goes_on_to(reader, hosted) == "learn/dealing.html"


@pytest.mark.parametrize("helped", [False, True])
def test_a_puzzle_stays_marked_once_its_whole_line_is_found_unaided(reader, hosted, helped):
    reader.clock.install()
    reader.goto(f"{hosted}games/puzzles/03-three-hearts.html")
    puzzle = reader.locator(".durak")
    step_to_a_question(puzzle)
    for card in ("Kh", "Ah", "Qh"):
        expect(marked(reader)).to_have_count(0)
        if helped and card == "Ah":
            puzzle.locator("[data-key=answer]").click()
        else:
            play(puzzle, "leads", card)
        reader.clock.run_for(20_000)
    reader.goto(f"{hosted}ru/games/index.html")
    expect(reader.locator("article a[data-done]")).to_have_text([] if helped else ["Три червы"])


def test_a_puzzle_is_counted_across_a_change_of_language_and_keeps_its_name_back(reader, hosted):
    reader.clock.install()
    reader.goto(f"{hosted}games/puzzles/03-three-hearts.html")
    assert "three-hearts" not in reader.locator("article").inner_text()
    puzzle = reader.locator(".durak")
    step_to_a_question(puzzle)
    for card in ("Kh", "Ah", "Qh"):
        play(puzzle, "leads", card)
        reader.clock.run_for(20_000)
        if card == "Kh":
            reader.locator(".md-select a[hreflang=ru]").dispatch_event("click")
            reader.wait_for_url("**/ru/**")
    expect(marked(reader)).to_have_text(["Три червы"])


def test_the_course_works_in_a_browser_that_keeps_nothing(reader, hosted):
    reader.add_init_script(
        "Storage.prototype.setItem = (key) => { if (/^durak/.test(key)) throw 1 }"
    )
    reader.goto(f"{hosted}learn/cards.html")
    reader.locator(".finished").click()
    reader.goto(f"{hosted}index.html")
    expect(reader.locator(".md-button--primary")).to_have_text("Start the course")


def test_a_term_shows_its_meaning_and_the_step_is_kept(reader, home):
    reader.set_viewport_size(PHONE)
    reader.goto(f"{home}ru/learn/dealing.html")
    viewer, meaning = reader.locator(".durak"), reader.locator("dialog")
    viewer.locator("[data-go=next]").click()
    for term, words in (
        (reader.locator("a.term[href$=dealer]"), "раздаёт карты"),
        (viewer.locator(".dk-caption", has_text="Прикуп"), "после сдачи"),
    ):
        term.click()
        expect(meaning).to_contain_text(words)
        meaning.locator("button").click()
        expect(meaning).to_have_count(0)
        expect(viewer).to_have_attribute("data-step", "1")
    reader.locator("article > ol a.term", has_text="снять").click()
    follow(reader, "dialog a")
    expect(reader.locator("dfn:target")).to_have_text("снять")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", ["index", "learn/road", "learn/perevodnoy"])
def test_a_term_is_linked_once_on_a_page(reader, hosted, lang, name):
    reader.goto(f"{hosted}{LANGUAGES[lang]}{name}.html")
    terms = [term for term, _ in reader.evaluate(LINKED)]
    assert "#trump" in terms and len(terms) == len(set(terms))


@pytest.mark.parametrize(
    ("lang", "text", "linked"),
    [
        ("en", "Only one is out, a six. Anna goes out. Boris is out.", ["goes out"]),
        (
            "ru",
            "Это подкидной дурак. Выходит ничья. Анна вышла, он в дураках.",
            ["ничья", "вышла", "дураках"],
        ),
    ],
)
def test_a_word_is_linked_only_in_the_glossarys_sense(reader, site, hosted, lang, text, linked):
    name = f"{LANGUAGES[lang]}games/index.html"
    html = (site / name).read_text("utf-8")
    html = re.sub("(<article.*?>).*</article>", rf"\1<p>{text}</p></article>", html, flags=re.S)
    reader.route(hosted + name, lambda route: route.fulfill(body=html, content_type="text/html"))
    reader.goto(hosted + name)
    expect(reader.locator("a.term")).to_have_text(linked)
