"""A lesson with its analysis: the graph, every option's figure, and the reader's better moves."""

import re
from dataclasses import replace
from itertools import product
from math import dist

import pytest
from axe_playwright_python.sync_playwright import Axe

from replayer import analyse, replay
from replayer.lessons import page
from replayer.lessons.data import data
from replayer.lessons.graph import graph
from replayer.lessons.lesson import Lesson
from replayer.lessons.picks import Pick
from replayer.lessons.tree import line_from
from tests.lessons.reading import stored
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
    return analyse(played(5, "podkidnoy", 2, 24, []), playouts=0, effort=300)


@pytest.fixture(scope="module")
def lesson(analysis):
    return Lesson(replay(analysis.annotated()), "en", analysis)


@pytest.fixture(scope="module")
def html(lesson):
    return page(lesson.replay, analysis=lesson.analysis)


def test_every_written_choice_and_every_mistake_has_its_step(lesson, analysis):
    placed = [(node, one) for node, found in lesson.judgements.items() for one in found]
    every = analysis._review.judgements
    assert len(placed) == sum(one.choice.first.plays[0].written or one.mistake for one in every)
    for node, judgement in placed:
        assert set(judgement.played.cards) <= set(node.step.cards)


@pytest.mark.parametrize(("exact", "words"), [(False, "estimated by"), (True, "Proved")])
def test_a_step_lists_every_option_and_says_whether_it_is_proved(read, lesson, html, exact, words):
    node, (judgement,) = next(
        (node, found)
        for node, found in lesson.judgements.items()
        if found[0].exact == exact and len(found) == 1 and len(found[0].options) > 2
    )
    reader = read(html, at=f"{node.id}&mode=watch")
    rows = reader.find(".dk-option").all_inner_texts()
    assert len(rows) == len(judgement.options)
    (played,) = (row for row in rows if "played" in row)
    assert played.startswith(lesson.telling(node).move)
    assert all(("≈" in row) != exact for row in rows)
    assert words in reader.text(".dk-review")


def test_the_options_are_told_in_the_sentences_of_the_story(lesson):
    packed = data(lesson)
    choices = (choice for step in packed["steps"] for choice in step.get("figures", ()))
    moves = {packed["texts"][option[0]] for choice in choices for option in choice["options"]}
    told = "(Anna|Boris) (leads .+|beats .+ with .+|throws in .+|adds nothing|takes)"
    assert [move for move in moves if not re.fullmatch(told, move)] == []
    assert {"Anna adds nothing", "Boris takes"} <= moves


def test_an_answer_is_called_weak_just_when_the_report_calls_it_a_mistake(lesson, analysis):
    steps, compared = data(lesson)["steps"], set()
    for node, (judgement, *_) in lesson.judgements.items():
        for pick, grade, *_ in steps[node.index].get("question", {}).get("answers", ()):
            option = next(
                (o for o in judgement.options if str(Pick.of(o.verb, o.cards)) == pick), None
            )
            if option and not judgement.mistake:
                compared.add(grade)
                assert (grade == "weak") == judgement.worse(option)
    assert {"weak", "sound", "played"} <= compared


def test_every_line_of_a_proved_choice_ends_as_it_is_graded(lesson):
    asked = [node for node in lesson.judgements if node.step.question or lesson.is_mistake(node)]
    lines = [
        (node, worth, lesson.line(node, pick, worth))
        for node in asked
        for pick, worth in lesson.worths(node).items()
        if worth.judgement.exact
    ]
    assert lines
    for node, worth, first in lines:
        table = [*line_from(first)][-1].step.state
        assert table.over
        assert worth.chance == (0.5 if table.fool is None else table.fool != node.seat)


def test_a_question_with_no_analysis_has_the_figures_of_the_report():
    record = one(OPENING)
    lesson = Lesson(replay(record), "en")
    chances = {str(pick): worth.chance for pick, worth in lesson.worths(lesson.nodes[1]).items()}
    (reported,) = analyse(record, playouts=0).decisions
    assert sorted(chances.values()) == sorted(reported.chances.values())


def test_a_cover_is_graded_by_its_whole_defence(read):
    game = stored("senseless-cover")
    analysis = analyse(replace(game, moves=game.moves[:12], fool=None), playouts=0, player="Anna")
    lesson = Lesson(replay(analysis.annotated()), "en", analysis)
    (node,) = (n for n in lesson.judgements if (n.step.turn, n.step.action) == (3, "beats"))
    at = f"{node.parent.id}&view=1&mode=play-0&asked={node.id}"
    reader = read(page(lesson.replay, analysis=analysis), at=at)
    assert reader.answer("beats", "Jh") == "part"
    assert reader.answer("beats", "10d") == "played"


@pytest.mark.parametrize(
    ("record", "why"),
    [
        (OPENING.partition("Hand")[0] + "leads 9♠; beats 10♠", "choices are not judged"),
        (OPENING.partition("//")[0] + "...", "There is nothing to review"),
    ],
)
def test_a_review_that_judges_nothing_says_why(read, record, why):
    analysis = analyse(one(record), playouts=0)
    html = page(replay(analysis.annotated()), analysis=analysis)
    assert why in read(html).text(".dk-review")
    assert why in html.partition("<script")[0]


def test_the_notes_of_a_review_are_shown_without_their_mark(html):
    assert "It was probably better" in html
    assert "%review" not in html


def test_a_tap_on_the_graph_leads_to_that_choice(read, lesson, html):
    reader = read(html, at="0&mode=watch")
    plot, last = reader.find(".dk-live .dk-plot svg"), len(lesson.replay.steps)
    for node in list(lesson.judgements)[2::9]:
        across = plot.bounding_box()["width"] * int(node.id) / last
        plot.click(position={"x": across, "y": 40})
        assert reader.step == node.id
    found = Axe().run(reader.page).response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []


def test_a_players_view_has_no_figure_of_another_hand(read, lesson, html):
    node = next(node for node in lesson.judgements if node.step.player == "Boris")
    reader = read(html, at=f"{node.id}&view=1&mode=watch")
    assert reader.find(".dk-option").count() == 0
    assert reader.find(".dk-live .dk-plot g:not([hidden])").get_attribute("data-seat") == "0"


def test_a_reader_is_asked_for_a_better_move_at_each_of_a_players_mistakes(read, lesson, html):
    faulted = [n for n in lesson.judgements if lesson.is_mistake(n) and n.step.player == "Boris"]
    reader = read(html).choose(mode="mistakes-1")
    assert len(faulted) > 1
    for node in faulted:
        assert (reader.step, reader.find("[data-menu=view]").input_value()) == (node.parent.id, "2")
        assert "Find a better move." in reader.text(".dk-told")
        assert reader.answer(*as_picked(node)) == "weak"
        assert "The figures wait" in reader.text(".dk-review")
        assert reader.answer(*as_picked(node.parent.variations[0])) == "right"
        yours, _, theirs = reader.text(".dk-told").partition("In the game:")
        assert "your move" in yours or "With the cards open" in yours
        assert lesson.notes(node).review[0] in theirs
        if node is not faulted[-1]:
            reader.find("[data-key=mistake], [data-key=ask]").click()
    assert "No mistake is left" in reader.text(".dk-story")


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


# The aces win, and the record has Boris lead the seven.
ENDING = """
Game: simple
Players: Anna, Boris
First: Boris
Trump: ♦
Start: position
Hand Anna: K♠ 9♣
Hand Boris: A♥ A♠ 7♣

Boris leads 7♣
Anna beats 9♣
"""
# Two cards are left to draw, and Anna has not seen the upper one.
LAST_DRAW = """
Game: simple
Players: Anna, Boris
Trump: ♦
Start: position
Hand Anna: 6♣ 7♥ 8♠ A♠ A♥
Hand Boris: 9♣ 9♥ 10♠ J♥ 7♦
Talon: Q♠ A♦

Anna leads 6♣
"""


def reviewed(record):
    analysis = analyse(one(record), playouts=0)
    return page(replay(analysis.annotated()), analysis=analysis)


def test_a_wrong_try_is_refuted_on_the_table_and_the_right_one_is_said_to_win(read, page):
    page.clock.install()
    reader = read(reviewed(ENDING))
    reader.choose(mode="mistakes-1")
    assert reader.answer("leads", "7c") == "weak"
    reader.find("[data-key=see]").click()
    assert "In the end Boris is left with" in reader.text(".dk-told")
    page.clock.run_for(60_000)
    assert "Only Boris still holds cards" in reader.text(".dk-told")
    assert reader.text("[data-key=return]") == "Try again"
    reader.find("[data-key=return]").click()
    assert reader.answer("leads", "As", "Ah") == "right"
    yours, _, theirs = reader.text(".dk-told").partition("In the game: Boris leads 7♣")
    assert "your move wins" in yours
    assert "This turns a won game into a lost one" in theirs


def test_a_mistake_of_the_last_draw_is_played_out_in_a_deal_that_refutes_it(read, page):
    page.clock.install()
    reader = read(reviewed(LAST_DRAW), at="1&view=1&mode=watch")
    assert "deals that fit" in reader.text(".dk-review")
    reader.find("[data-key=refute]").click()
    assert "Suppose that" in reader.text(".dk-told")
    assert "*" not in reader.shown()["hands"][1]
    page.clock.run_for(120_000)
    assert "Only Anna still holds cards" in reader.text(".dk-told")
    assert reader.shown()["talon"] == 0
    assert reader.choose(view=2).shown()["hands"][0] == ["*"] * 5


@pytest.mark.parametrize("thrown", ["7♣ 7♦", "7♦ 7♣"])
def test_a_mistake_among_cards_thrown_in_together_is_refuted(thrown):
    text = "Game: podkidnoy\nPlayers: Anna, Boris\nTrump: ♦\nStart: position\n"
    text += "Hand Anna: 7♥ 7♣ 7♦ 6♠ 8♣\nHand Boris: 6♥ 8♠ 9♠ 6♣\n"
    analysis = analyse(one(f"{text}leads 7♥; takes; adds {thrown}\nleads 6♠\n"))
    grader = Lesson(replay(analysis.annotated()), "en", analysis).grader
    (step,) = (node for node in grader.main if len(node.step.cards) == 2 and grader.mistake(node))
    assert grader.refutation(step).step.cards[0] == step.step.cards[0]
