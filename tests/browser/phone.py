"""The page as a user with a phone handles it."""

import re

from axe_playwright_python.sync_playwright import Axe

from notation import Card

PAGE = "record/check.html"
PHONE = {"width": 360, "height": 640}
PATIENCE = 90_000
SOUND = "Game: simple\nPlayers: Anna, Boris\nTrump: d\nAnna leads 7h\n"


def confine(context, home):
    """Refuse every request that would leave the site, and list them."""
    strays = []
    outside = re.compile(f"^(?!{re.escape(home)})")
    context.route(outside, lambda route: strays.append(route.request.url) or route.abort())
    return strays


def visit(phone, address):
    page = phone.new_page()
    page.goto(address)
    return page


def settle(page):
    page.wait_for_selector("#ck-check[data-settled=true]")


def enter(page, text):
    page.click("#ck-tab-check")
    page.fill("#ck-text", text)
    settle(page)


def press(page, action):
    """By keyboard, since the page takes two quick taps in one place for one."""
    page.locator(f"[data-do={action}]:visible").first.press("Enter")


def idle(page):
    """Wait for the user's turn, hurrying the bots."""
    page.wait_for_function(
        """() => (document.querySelector("#ck-play .ck-felt").click(),
                  !document.querySelector("#checker [aria-busy]"))"""
    )


def use(control):
    control.press("Enter")
    idle(control.page)


def downloaded(page, action):
    with page.expect_download() as download:
        press(page, action)
    return download.value


def exported(page):
    page.click("#ck-tab-games")
    return downloaded(page, "export").path()


def bare(text):
    """An export without the page's own tag, as the releases made it."""
    return re.sub("(?m)^Notebook: .*\n", "", text)


def follow(page, fragment):
    page.goto(f"{page.url.partition('#')[0]}#{fragment}")


def deal(page, link):
    """The board of the game that a link deals, at the user's first turn."""
    page.click("#ck-tab-games")
    follow(page, f"play={link}")
    board = page.locator("#ck-play .ck-board")
    board.wait_for()
    idle(page)
    return board


def record(page, **fields):
    """The board of a new game to tap in."""
    enter(page, "")
    page.click("#ck-tab-record")
    page.locator("button[data-way=record]:visible").press("Enter")
    form = page.locator("#ck-record > form")
    form.locator("details").evaluate("house => { house.open = true; }")
    for field, value in {"game": "podkidnoy", "deck": 36, "count": 2, "suit": 2, **fields}.items():
        form.locator(f"[name={field}][value='{value}']").check()
    use(form.locator(".ck-main"))
    return page.locator("#ck-record .ck-board")


def card(within, name):
    return within.locator(f"button[data-card='{Card.parse(name).code}']")


def play_something(board, rng=None):
    """Press the button that completes a move, or else a card, or else what is left.

    Of several, the first is pressed unless ``rng`` is to choose.
    """
    for controls in (".ck-offers .ck-main", ".dk-playing button:enabled", ".ck-offers button"):
        if count := board.locator(controls).count():
            use(board.locator(controls).nth(rng.randrange(count) if rng else 0))
            return True
    return False


def fits_the_phone(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def serious_findings(page):
    violations = Axe().run(page, context="#checker").response["violations"]
    return [
        (found["id"], found["nodes"][0]["html"])
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]
