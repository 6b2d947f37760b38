"""Whose eyes: what a view shows, what it keeps back, and the memory panel."""

import re
from dataclasses import replace
from random import Random

import pytest

from notation.cards import CARDS, union
from replayer import analyse, check, replay
from replayer.lessons import page, viewer
from tests.lessons.reading import SHOWN, position, stored
from tests.support import GAMES, bundled, one, played

# At each step: the cards drawn, and every word that can be read or heard outside the memory grid.
TOUR = f"""(root, count) => Array.from({{length: count}}, () => {{
  const live = root.querySelector(".dk-live");
  const titles = [...live.querySelectorAll(".dk-deduced")].map(card => card.title);
  const seen = {{shown: ({SHOWN})(root), words: [live.textContent, ...titles].join(" ")}};
  root.querySelector("[data-go=next]").click();
  return seen;
}})"""
BY_SPELLING = {card.spell(): card for card in CARDS.values() if card.known}


@pytest.mark.parametrize("name", ["simple", "road", "perevodnoy"])
def test_a_view_names_no_card_that_its_player_could_not_know(read, name):
    game = replay(bundled(name))
    reader = read(game.record).choose(mode="watch")
    for view, player in enumerate([*game.record.players, None], 1):
        eyes = game.seen_by(player)
        steps, known, laid = [eyes.start, *eyes.steps], game.record.trump, set()
        reader.choose(view=view).press("Tab")
        reader.find("[data-go=first]").dispatch_event("click")
        for step, seen in zip(steps, reader.root.evaluate(TOUR, len(steps)), strict=True):
            # A half-known card stays so in the hand that took it, since all saw it on the table.
            laid.update(step.table)
            assert set(sum(step.sight.half_known, ())) <= laid
            drawn = (step.sight.shown(seat, size) for seat, size in enumerate(step.state.sizes))
            hands = [sorted(card.code for card in hand) for hand in drawn]
            assert seen["shown"] == position(step) | {"hands": hands}
            cards = (*step.table, *step.cards, *sum(step.hands.values(), ()))
            known |= union(card for card in cards if card.known)
            named = re.findall(r"(?:10|[2-9JQKA])[♠♥♦♣]", seen["words"])
            assert [card for card in named if not BY_SPELLING[card] & known] == []


def test_at_the_deal_a_player_sees_only_his_own_hand(read):
    record = played(1, "podkidnoy", 3, 36)
    hands = read(record).choose(view=2).shown()["hands"]
    assert hands == [["*"] * 6, sorted(card.code for card in record.hands["Boris"]), ["*"] * 6]


TRUMPING = """
Game: simple
Players: Anna, Boris
Trump: A♦
Hand Anna: 6♣ 7♣ 8♣ 9♣ 10♣
Hand Boris: 6♦ 7♠ 8♠ 9♠ 10♠

Anna leads 6♣
Boris beats 6♦ // He keeps 7♠.
"""


def test_only_those_who_see_a_hand_are_told_why_it_trumps(read):
    reader = read(one(TRUMPING), at="2")
    told = ["No clubs" in reader.choose(view=view).text(".dk-told") for view in range(4)]
    assert told == [True, False, True, False]


def test_the_authors_notes_wait_to_be_asked_for(read):
    reader = read(one(TRUMPING), at="2").choose(view=1)
    assert "He keeps" not in reader.text()
    reader.find("[data-key=notes]").click()
    assert "He keeps 7♠." in reader.text()
    assert "He keeps" not in reader.choose(view=3).text()


def test_a_replay_seen_by_one_player_offers_no_other_view(read):
    game = replay(one(TRUMPING)).seen_by("Anna")
    reader = read(page(game), at="2")
    assert reader.shown() == position(game.steps[1])
    assert reader.find("[data-menu]").count() == 0


def test_a_card_tells_how_it_was_deduced_or_what_it_could_be(read):
    reader = read(bundled("simple")).choose(mode="watch")
    reader.find('[data-zone=hand1] [data-card="Qd"]').click()
    assert "only card left" in reader.text(".dk-feedback")
    reader.find('[data-zone=hand0] [data-card="A*"]').click()
    assert reader.text(".dk-feedback").endswith("is one of A♠ A♥")


def test_a_card_that_a_draw_names_is_not_called_deduced(read):
    reader = read(one(TRUMPING + "Anna draws K♥"), at="4")
    assert "Kh" in reader.shown()["hands"][0]
    assert reader.find(".dk-deduced").count() == 0


def test_the_memory_starts_closed_and_follows_the_view(read):
    reader = read(one(TRUMPING + "Boris leads 7♠"), at="6")
    assert not reader.find(".dk-memory").is_visible()
    reader.find("[data-panel=memory]").click()

    def places():
        cells = (reader.find(f'[data-code="{code}"]') for code in ("6d", "7s", "8s", "7c", "Ad"))
        return [cell.get_attribute("data-place") for cell in cells]

    assert reader.find("[data-code]").count() == 36
    assert places() == ["discard", "table", "hand", "hand", "talon"]
    reader.choose(view=1)
    assert places() == ["discard", "table", "unseen", "hand", "talon"]
    assert reader.text(".dk-trumps") == "Trumps still out: 8. Unseen among them: 7."


@pytest.mark.parametrize(
    ("cover", "count"), [("*♦", "Trumps still out: 7."), ("K*", "Trumps still out: at most 9.")]
)
def test_the_memory_counts_trumps_whose_rank_is_forgotten(read, cover, count):
    record = one(f"{TRUMPING.partition('Hand')[0]}leads 6♣ 6♠; beats 6♣/{cover} 6♠/{cover}")
    reader = read(record, at="3")
    reader.find("[data-panel=memory]").click()
    assert reader.text(".dk-trumps").startswith(count)


def test_a_page_made_for_one_view_holds_no_other_hand():
    text = TRUMPING.partition("Boris beats")[0] + "Boris beats 6♦\n(Boris takes\nAnna leads 7♣)"
    assert "7♣" in viewer(replay(one(text)), id="v")
    source = viewer(replay(one(text)).seen_by("Boris"), id="v")
    other = text.replace("7♣ 8♣ 9♣ 10♣", "7♥ 8♥ 9♥ 10♥").replace("7♣", "7♥")
    assert source == viewer(replay(one(other)).seen_by("Boris"), id="v")


def test_a_view_is_taken_out_of_a_variation_that_it_may_not_see(read):
    reader = read(bundled("simple"), at="10.1.1")
    assert reader.shown()["table"] == ["10h", "10d"]
    assert reader.choose(view=3).shown()["table"] == ["10h", "10d"]
    assert reader.choose(view=1).shown()["table"] == []
    reader.find("[data-key=spoil]").click()
    assert reader.find('.dk-list [data-step="10.1.1"]').count() == 0


def test_a_page_made_for_one_view_keeps_the_notes_back_and_asks_only_its_player(read):
    html = page(replay(bundled("simple")).seen_by("Denis"))
    reader = read(html, at="2")
    assert "Nikita has no club" not in "".join(
        reader.find(".dk-live, .dk-text").all_text_contents()
    )
    reader.find("[data-key=notes]").click()
    assert "Nikita has no club" in reader.text(".dk-told")
    assert reader.root.get_attribute("data-questions") == "1"
    assert "Kirill holds two kings" not in html


def test_an_author_may_have_his_notes_shown_in_one_view():
    game = replay(one(TRUMPING)).seen_by("Anna")
    printed = (viewer(game, id="v", notes=notes).partition("<script")[0] for notes in (False, True))
    assert ["He keeps" in text for text in printed] == [False, True]


def test_a_pass_and_a_mark_are_not_shown_to_the_other_player(read):
    text = TRUMPING.replace("simple", "podkidnoy").replace("10♣", "10♣ 6♥").replace("10♠", "10♠ J♠")
    reader = read(one(text + "Anna passes?!\n(Anna adds 6♥)\nBoris leads 7♠"), at="2")
    for view, told in enumerate(["Anna adds nothing ?!"] * 2 + ["The cards go"] * 2):
        reader.choose(view=view).go("next")
        assert reader.text(".dk-headline").startswith(told)
        assert ("Instead" in reader.text(".dk-story")) == (view < 2)
        reader.go("previous")
        assert reader.step == "2"


def twins(record, player, rng):
    """The record, and one in which the cards that a player never saw lie otherwise."""
    game = replay(record).seen_by(player)
    steps = game.start, *game.steps
    seen = {
        record.trump,
        *(c for step in steps for c in (*step.table, *sum(step.hands.values(), ()))),
    }
    unseen = [c for c in (*sum(record.hands.values(), ()), *record.talon) if c not in seen]
    for _ in range(200):
        swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
        moved = {who: tuple(swap.get(c, c) for c in hand) for who, hand in record.hands.items()}
        other = replace(record, hands=moved, talon=tuple(swap.get(c, c) for c in record.talon))
        if moved != record.hands and check(other).valid:
            return record, other
    raise AssertionError("no other deal fits")


def cut(record, moves):
    kept = [move for move in record.moves[:moves] if move.verb != "draws"]
    return replace(record, moves=kept, fool=None, also_fools=(), tie=False)


# At each step of a view, with every tab open in turn: all that can be read or heard.
HEARD = """root => {
  const live = root.querySelector(".dk-live"), heard = [];
  const click = selector => live.querySelector(selector)?.click();
  const labels = () => [...live.querySelectorAll("*")].flatMap(part =>
    part.closest("[hidden]") ? [] : [part.title, part.ariaLabel, part.ariaValueText]);
  for (let more = true; more && heard.length < 300; ) {
    for (const tab of live.querySelectorAll(".dk-tab")) {
      if (tab.ariaExpanded !== "true") tab.click();
      click("[data-key=spoil]");
      heard.push([live.innerText, ...labels().filter(Boolean)].join("\\n"));
    }
    more = live.querySelector("[data-key=answer], [data-go=next][aria-disabled=false]");
    click(live.querySelector("[data-key=answer]") ? "[data-key=answer]" : "[data-go=next]");
  }
  return heard;
}"""


@pytest.mark.parametrize(("seed", "name"), [*enumerate(GAMES), (4, "marked-pass")])
def test_games_that_differ_only_in_what_a_player_cannot_see_read_the_same_to_him(read, seed, name):
    record = played(seed, name, 2 + seed % 2, 24, []) if name in GAMES else stored(name)
    pair = twins(cut(record, 9 if name in GAMES else 11), "Boris", Random(seed))
    analyses = [analyse(twin, playouts=0, effort=150) for twin in pair]
    assert not any(analysis.unreached for analysis in analyses)
    if name == "marked-pass":
        passes = ([m for m in found.moments if m.played == "passes"] for found in analyses)
        assert list(map(bool, passes)) == [True, False]
    games = [(replay(analysis.annotated()), analysis) for analysis in analyses]
    pages = [page(game, analysis=analysis) for game, analysis in games]
    first, second = (read(html, at="0&view=2").root.evaluate(HEARD) for html in pages)
    assert 20 < len(first) < 300
    assert first == second
    for both in (games, [(replay(twin), None) for twin in pair]):
        first, second = (page(game.seen_by("Boris"), analysis=found) for game, found in both)
        assert first == second
