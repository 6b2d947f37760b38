"""A lesson with its analysis: the graph, every option's figure, and the reader's better moves."""

import re
from itertools import product
from math import dist

import pytest
from axe_playwright_python.sync_playwright import Axe

from replayer import analyse, replay
from replayer.lessons import page
from replayer.lessons.graph import graph
from replayer.lessons.lesson import Lesson
from tests.support import one, played

OPENING = """
Game: podkidnoy
Players: Anna, Boris
Deck: 24
Trump: 9♦
Hand Anna: 9♠ 9♥ 10♣ J♠ Q♥ A♦
Hand Boris: 10♠ 10♥ J♣ Q♠ K♥ 10♦

//? What should Anna lead?
Anna leads 9♠ 9♥!
"""


@pytest.fixture(scope="module")
def analysis():
    return analyse(played(5, "podkidnoy", 2, 24, []), seconds=600, playouts=0, effort=300)


@pytest.fixture(scope="module")
def lesson(analysis):
    return Lesson(replay(analysis.annotated()), "en", analysis)


@pytest.fixture(scope="module")
def html(lesson):
    return page(lesson.replay, analysis=lesson.analysis)


def test_every_written_choice_and_every_mistake_has_its_step(lesson, analysis):
    placed = [(node, one) for node, choices in lesson.choices.items() for one in choices]
    every = (*analysis.decisions, *analysis.positions)
    assert len(placed) == sum(one.written or one.mistake for one in every)
    for node, choice in placed:
        cards = [card.split("/")[-1] for card in choice.played.split()[1:]]
        assert set(cards) <= {card.code for card in node.step.cards}


@pytest.mark.parametrize(("exact", "words"), [(False, "estimated by"), (True, "Proved")])
def test_a_step_lists_every_option_and_says_whether_it_is_proved(read, lesson, html, exact, words):
    node, (choice, *_) = next(
        (node, found)
        for node, found in lesson.choices.items()
        if found[0].exact == exact and len(found) == 1 and len(found[0].chances) > 2
    )
    reader = read(html, at=f"{node.id}&mode=watch")
    rows = reader.find(".dk-option").all_inner_texts()
    assert len(rows) == len(choice.chances)
    assert sum("played" in row for row in rows) == 1
    assert all(("≈" in row) != exact for row in rows)
    assert words in reader.text(".dk-review")


def test_a_tap_on_the_graph_leads_to_that_choice(read, lesson, html):
    reader = read(html, at="0&mode=watch")
    plot, last = reader.find(".dk-live .dk-plot svg"), len(lesson.replay.steps)
    for node in list(lesson.choices)[2::9]:
        across = plot.bounding_box()["width"] * int(node.id) / last
        plot.click(position={"x": across, "y": 40})
        assert reader.step == node.id
    found = Axe().run(reader.page).response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []


def test_a_players_view_has_no_figure_of_another_hand(read, lesson, html):
    node = next(node for node in lesson.choices if node.step.player == "Boris")
    reader = read(html, at=f"{node.id}&view=1&mode=watch")
    assert reader.find(".dk-option").count() == 0
    assert reader.find(".dk-live .dk-plot g:not([hidden])").get_attribute("data-seat") == "0"


def test_a_reader_is_asked_for_a_better_move_at_each_of_a_players_mistakes(read, lesson, html):
    faulted = [n for n in lesson.choices if lesson.faulted(n) and n.step.player == "Boris"]
    reader = read(html).choose(mode="mistakes-1")
    assert len(faulted) > 1
    for node in faulted:
        assert (reader.step, reader.find("[data-menu=view]").input_value()) == (node.parent.id, "2")
        assert "Find a better move." in reader.text(".dk-told")
        assert reader.answer(*as_picked(node)) == "weak"
        why = reader.text(".dk-feedback").split("\n")[1]
        assert "The figures wait" in reader.text(".dk-review")
        assert reader.answer(*as_picked(node.parent.variations[0])) == "right"
        assert why in reader.text(".dk-told").partition("In the game:")[2]
        if node is not faulted[-1]:
            reader.find("[data-key=mistake], [data-key=ask]").click()
    assert "No more mistakes" in reader.text(".dk-story")


def as_picked(node):
    """A move, with the covers that the record writes after it."""
    step, cards = node.step, [card.code for card in node.step.cards]
    while step.action == "beats" and (node := node.next) and node.step.action == "beats":
        cards += [card.code for card in node.step.cards]
    verb = "done" if step.action == "passes" else step.action
    return verb, *(() if verb in ("takes", "done") else cards)


def test_with_no_analysis_the_review_still_grades_the_authors_question(read):
    reader = read(one(OPENING))
    assert reader.answer("leads", "Qh") == "weak"
    assert "parts with a high card" in reader.text(".dk-feedback")
    assert "Estimated chance" in reader.text(".dk-feedback")
    assert "9♠" not in reader.text(".dk-feedback")
    assert reader.find(".dk-graph").count() == 0


def test_on_a_phone_a_tap_near_a_ring_opens_that_mistake_with_the_table_in_sight(
    read, lesson, html
):
    reader = read(html, at="0&mode=watch", size=(360, 400))
    plot, last = reader.find(".dk-live .dk-plot svg"), len(lesson.replay.steps)
    paths = "".join(curve.mistakes for curve in graph(lesson).curves)
    rings = [(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)", paths)]
    across, down = (
        plot.bounding_box()[side] / whole for side, whole in (("width", last), ("height", 100))
    )
    at = {(x * across, y * down): x for x, y in rings}
    lone = [one for one in at if all(one == other or dist(one, other) > 20 for other in at)]
    assert lone
    for (x, y), miss in product(lone, (-9, 9)):
        plot.evaluate("plot => plot.scrollIntoView()")
        box = plot.bounding_box()
        reader.page.mouse.click(box["x"] + max(x + miss, 0), box["y"] + y)
        assert reader.step == str(at[x, y])
        assert reader.find(".dk-felt").bounding_box()["y"] >= 0
