"""Nothing is cut off, covered or out of sight, on phones and on desks."""

import pytest

from tests.support import bundled, one

DEAL = "Game: simple\nPlayers: Anna, Boris\nTrump: A♦\n"

# Steps to the end of a game, and lists what was wrong on the way.
FAULTS = """root => {
  const find = selector => root.querySelector(selector);
  const box = element => element.getBoundingClientRect();
  const rows = hand => new Set([...hand.children].map(card => card.offsetTop)).size;
  const faults = [];
  while (find("[data-key=answer]") || find("[data-go=next]").ariaDisabled === "false") {
    (find("[data-key=answer]") ?? find("[data-go=next]")).click();
    const story = find(".dk-story");
    const checks = {
      "the page scrolls sideways": document.documentElement.scrollWidth > innerWidth,
      "the table is out of sight": box(find(".dk-felt")).top < 0,
      "the words are cut off": story.scrollHeight > story.clientHeight,
      "the words are out of sight":
        box(find(".dk-quiz") ?? find(".dk-told")).bottom > innerHeight + 1 &&
        story.innerText.length < 450,
      "a button is below the fold": [...story.querySelectorAll(".dk-actions button")]
        .some(button => box(button).bottom > innerHeight + 1),
      "a hand wraps": [...root.querySelectorAll(".dk-seat .dk-hand")].some(hand => rows(hand) > 1),
      "a name is cut short":
        [...root.querySelectorAll(".dk-name")].some(name => name.scrollWidth > name.clientWidth),
    };
    for (const [fault, found] of Object.entries(checks))
      if (found) faults.push(`${root.dataset.step}: ${fault}`);
  }
  return faults;
}"""


@pytest.mark.parametrize("name", ["simple", "road"])
@pytest.mark.parametrize("size", [(360, 640), (375, 740), (1280, 800), (1366, 650)])
def test_a_game_is_stepped_through_without_scrolling(read, name, size):
    assert read(bundled(name), "ru", size=size).root.evaluate(FAULTS) == []


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_opening_words_and_their_button_are_in_sight_on_a_desk(read, lang):
    button = read(bundled("simple"), lang, size=(1280, 800)).find("[data-key=ask]").bounding_box()
    assert button["y"] + button["height"] < 800


def test_a_phone_is_not_told_to_press_keys(browser, read):
    reader = read(bundled("road"))
    assert reader.page.inner_text(".help") == "Step with ← and →."
    phone = browser.new_page(is_mobile=True, has_touch=True)
    phone.goto(reader.page.url)
    assert phone.inner_text(".help") == "Swipe across the table to step."
    phone.close()


def test_the_buttons_after_an_answer_stay_on_a_phones_screen_under_a_long_note(read):
    note = "The lowest card goes first. " * 20
    text = f"{DEAL}//? What to lead?\nleads 6♠! // {note}\n(leads 7♠?)"
    reader = read(one(text), size=(360, 640))
    assert reader.answer("leads", "6s") == "right"
    button = reader.find(".dk-answer button").bounding_box()
    assert button["y"] + button["height"] <= 640


@pytest.mark.parametrize("size", [(360, 640), (1280, 800)])
def test_twenty_cards_leave_the_neighbours_in_their_seats(read, size):
    twenty = " ".join(f"{rank}{suit}" for rank in range(2, 7) for suit in "shdc")
    hands = {"Anna": twenty} | dict.fromkeys(["Boris", "Vera", "Gleb", "Dina", "Egor"], "* * *")
    text = f"Game: podkidnoy\nDeck: 52\nPlayers: {', '.join(hands)}\nTrump: d\nStart: position\n"
    text += "".join(f"Hand {name}: {cards}\n" for name, cards in hands.items())
    reader = read(one(text), size=size)
    left, own, right = (seat.bounding_box() for seat in reader.find(".dk-seat").all()[3:])
    assert left["y"] == own["y"] == right["y"]
    assert len(reader.shown()["hands"][0]) == 20
