"""The Train tab in a browser."""

from playwright.sync_api import expect

from tests.browser.phone import (
    PAGE,
    card,
    deal,
    enter,
    fits_the_phone,
    play_something,
    press,
    serious_findings,
    use,
    visit,
)
from tests.coaching.test_drawn_puzzles import MISSED


def with_two_missed_wins(new_phone, home):
    page = visit(new_phone(), home + PAGE)
    for text in (MISSED.replace("8♥", "9♥").replace("Boris", "Vera"), "", MISSED):
        enter(page, text)
    page.click("#ck-tab-train")
    return page


def win(page):
    exercise = page.locator("#ck-exercise")
    use(card(exercise, "A♦"))
    use(card(exercise, "6♠"))
    expect(exercise.locator(".ck-verdict")).to_have_text("Solved!")


def test_missed_wins_come_first_and_once_and_then_new_puzzles(new_phone, home):
    page = with_two_missed_wins(new_phone, home)
    exercise, title = page.locator("#ck-exercise"), page.locator("#ck-exercise h2:visible")
    expect(title).to_contain_text("Your missed win")
    use(card(exercise, "6♠"))
    expect(exercise.locator(".ck-verdict")).to_contain_text("into a lost one")
    assert fits_the_phone(page)
    assert serious_findings(page) == []
    win(page)
    page.reload()
    expect(exercise).to_contain_text("Vera")
    win(page)
    press(page, "onward")
    expect(title).to_have_text("A new puzzle")
    expect(page.locator("#ck-puzzles output")).to_have_text("Solved so far: 2")
    hand = exercise.locator(".dk-playing").inner_html()
    page.reload()
    expect(title).to_have_text("A new puzzle")
    assert exercise.locator(".dk-playing").inner_html() == hand


def test_on_a_laptop_the_table_and_its_buttons_share_the_screen(new_phone, home):
    page = with_two_missed_wins(new_phone, home)
    page.set_viewport_size({"width": 1280, "height": 800})

    def assert_in_sight(board):
        page.evaluate("scrollTo(0, 0)")
        for part in (".ck-felt", ".ck-aids"):
            expect(board.locator(part)).to_be_in_viewport(ratio=0.99)

    use(card(page.locator("#ck-exercise"), "6♠"))
    assert_in_sight(page.locator("#ck-exercise"))
    board = deal(page, "podkidnoy&seed=3")
    while board.locator(".dk-playing .dk-card").count() < 20:
        if (taking := board.locator(".ck-offers button:not(.ck-main)")).count():
            use(taking.first)
        else:
            play_something(board)
    use(board.locator("[data-do=hint]"))
    assert_in_sight(board)


def test_a_habit_leads_to_its_moments_and_to_the_course(new_phone, home):
    page = with_two_missed_wins(new_phone, home)
    page.click("[data-part=habits]")
    habit, exercise = page.locator("[data-habit=ending-leads]"), page.locator("#ck-exercise")
    expect(habit).to_contain_text("2 times in 2 games")
    expect(page.locator("#ck-caveats")).to_contain_text("Too few games")
    assert fits_the_phone(page)
    assert serious_findings(page) == []
    press(page, "practise")
    for number in (1, 2):
        expect(exercise.locator("h2:visible")).to_contain_text(f"{number} of 2")
        use(card(exercise, "A♦"))
        expect(exercise.locator(".ck-verdict")).to_contain_text("A good move")
        press(page, "onward")
    habit.locator("a").click()
    expect(page.locator("h2:target")).to_contain_text("Keep the lead")
