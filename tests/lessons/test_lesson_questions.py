"""Questions, and playing as one of the players."""

from itertools import takewhile
from random import Random

import pytest

from notation import Verb
from replayer import replay
from replayer.lessons.lesson import Lesson
from replayer.rules import Action
from tests.lessons.reading import stored
from tests.support import GAMES, ROOT, bundled, one, played

ASKING = """
Game: simple
Players: Anna, Boris
Trump: ♦
Start: position
Hand Anna: 6♠ 6♥ 8♥ 9♣
Hand Boris: 7♠ 10♠ 9♥ 6♣

// Two small cards can go at once.
//? What should Anna lead?
Anna leads 6♠ 6♥ // Both sixes go.
(Anna leads 8♥?! // Only one card goes.
)
//? And the answer?
Boris beats 6♠/7♠
Boris beats 6♥/9♥
"""


def test_a_question_is_answered_three_ways_by_keyboard_alone(read):
    reader = read(one(ASKING))
    back_to_first_card = ["Shift+Tab"] * 4
    reader.press("ArrowRight")
    assert "What should Anna lead?" in reader.text(".dk-told")

    reader.press("Space", "ArrowRight", "ArrowRight", "Space", "Tab", "Tab", "Enter")
    assert reader.text(".dk-feedback").split("\n") == [
        "Against the rules.",
        "Cards that are led together must be of one rank.",
    ]
    reader.press(*back_to_first_card, "Tab", "Tab", "Space", "Tab", "Tab", "Enter")
    assert reader.text(".dk-feedback").startswith("Legal, but weaker.")
    assert reader.step == "0"

    reader.press(*back_to_first_card, "Space", "Tab", "Space", "Tab", "Tab", "Tab", "Enter")
    assert "Right!" in reader.text(".dk-told")
    assert "Both sixes go." in reader.text(".dk-told")
    reader.press("ArrowRight")
    assert "And the answer?" in reader.text(".dk-told")


def test_nothing_gives_the_answer_away(read):
    reader = read(one(ASKING))
    reader.press("ArrowRight")
    reader.find("[data-go=next]").dispatch_event("click")
    assert reader.step == "0"
    assert not {"♠", "♥"} & set(reader.find(".dk-live").text_content())
    reader.find("[data-key=hint]").click()
    assert reader.text(".dk-feedback") == "Look at 6♠."
    reader.find("[data-key=answer]").click()
    assert reader.step == "1"
    assert "Anna leads 8♥" in reader.text(".dk-list")
    assert "Boris beats" not in reader.text(".dk-list")


def test_the_hint_names_a_card_of_a_defence_that_is_written_cover_by_cover(read):
    reader = read(one(ASKING), at="1&asked=2")
    reader.find("[data-key=hint]").click()
    assert reader.text(".dk-feedback") == "Look at 9♥."


def test_covers_are_judged_together(read):
    reader = read(one(ASKING), at="1")
    reader.press("ArrowRight")
    assert reader.answer("beats") == "nothing"
    assert reader.answer("beats", "6c") == "illegal"
    assert "6♣ does not beat 6♠ or 6♥." in reader.text(".dk-feedback")
    assert reader.answer("beats", "7s", "10s") == "illegal"
    assert reader.answer("beats", "10s") == "part"
    assert "Beat the other cards too, or take them all." in reader.text(".dk-feedback")
    assert reader.answer("beats", "9h") == "wrong"
    assert reader.answer("beats", "7s") == "part"
    assert reader.answer("beats", "9h") == "right"
    assert reader.step == "3"


def test_a_marked_variation_is_the_answer_to_a_mistake(read):
    reader = read(one(ASKING.replace("6♥ //", "6♥? //").replace("?!", "!")))
    reader.press("ArrowRight")
    assert reader.answer("leads", "6s", "6h") == "weak"
    reader.find("[data-key=answer]").click()
    assert reader.step == "0.1.1"


def test_playing_as_someone_praises_only_by_a_mark(read):
    reader = read(one(ASKING)).choose(mode="play-0")
    reader.go("next")
    assert reader.find("[data-menu=view]").input_value() == "1"
    assert reader.answer("leads", "9c") == "other"
    assert reader.answer("leads", "8h") == "weak"
    assert reader.answer("leads", "6s", "6h") == "played"
    reader.go("next")
    assert reader.step == "2"


def test_in_road_whoever_can_beat_may_not_take(read):
    reader = read(bundled("road"), at="2").choose(mode="play-1")
    reader.go("next")
    assert reader.answer("takes") == "illegal"
    assert "has a card that beats 9♣" in reader.text(".dk-feedback")
    assert "10♣" not in reader.text(".dk-feedback")


# Steps on to each question, tries the given moves, and returns their grades.
PLAY = """(root, tries) => Object.entries(tries).map(([step, all]) => all.map(move => {
  const [verb, cards] = move;
  const click = selector => root.querySelector(selector).click();
  const mode = root.querySelector("[data-menu=mode]").value;
  history.replaceState(null, "", `#step-${step}&mode=${mode}`);
  dispatchEvent(new HashChangeEvent("hashchange"));
  click("[data-go=next]");
  for (const card of cards) {
    const free = '.dk-picker [aria-pressed=false]';
    (root.querySelector(`${free}[data-card="${card}"]`)
      ?? root.querySelector(`${free}[data-card*="*"]`)).click();
  }
  click(`[data-key=${verb}]`);
  return root.querySelector(".dk-verdict").dataset.grade;
}))"""
PLAYS = (Verb.LEADS, Verb.BEATS, Verb.ADDS, Verb.TRANSFERS, Verb.SHOWS)


def recorded(steps):
    """The first step as a reader gives it: with the covers that follow, until a question."""
    step, *later = steps
    more = takewhile(
        lambda one: one.action is step.action is Verb.BEATS and not one.question, later
    )
    cards = [card.code for one in (step, *more) for card in one.cards]
    return [step.action, cards if step.action in PLAYS else []]


@pytest.mark.parametrize("name", GAMES)
def test_every_recorded_move_can_be_given_as_an_answer(read, name):
    game = replay(bundled(name))
    reader = read(game.record)
    for seat, player in enumerate(game.record.players):
        tries = {
            str(at): [recorded(game.steps[at:])]
            for at, step in enumerate(game.steps)
            if step.player == player and step.action in (*PLAYS, Verb.TAKES)
            if any(card.known for card in (game.start, *game.steps)[at].hands[player])
        }
        grades = reader.choose(mode=f"play-{seat}").root.evaluate(PLAY, tries)
        for at, (grade,) in zip(tries, grades, strict=True):
            step = game.steps[int(at)]
            others = ("right", "weak") if step.mark else ("right",) if step.question else ()
            assert grade in ("played", *others)


@pytest.mark.parametrize(("seed", "name"), list(enumerate(GAMES)))
def test_the_page_calls_a_move_illegal_just_when_the_rules_do(read, seed, name):
    rng, game = Random(seed), replay(played(seed, name, seats=2, deck=24))
    tries, illegal = {}, []
    for at, (before, step) in enumerate(zip([game.start, *game.steps], game.steps, strict=False)):
        if step.player == "Anna" and step.action in PLAYS and len(tries) < 8:
            hand = before.hands["Anna"]
            picks = [rng.sample(hand, min(size, len(hand))) for size in (1, 1, 2, 2, 3)]
            tries[str(at)] = [[step.action, [card.code for card in cards]] for cards in picks]
            actions = (Action(step.action, 0, tuple(cards)) for cards in picks)
            illegal.append([bool(before.state.refusal(action)) for action in actions])
    grades = read(game.record).choose(mode="play-0").root.evaluate(PLAY, tries)
    assert illegal
    assert [[grade == "illegal" for grade in some] for some in grades] == illegal


def test_a_variation_may_open_with_a_question(read):
    reader = read(one(ASKING.replace("(Anna", "(//? What else?\nAnna")), at="1")
    assert "8♥" not in reader.text()
    reader.find('[data-key="0.1.1"]').click()
    assert "What else?" in reader.text(".dk-told")
    assert (reader.answer("leads", "8h"), reader.step) == ("right", "0.1.1")


@pytest.mark.parametrize(("cover", "grade"), [("9h", "played"), ("7s", "illegal")])
def test_any_card_that_fits_a_half_remembered_move_is_as_played(read, cover, grade):
    record = one(ASKING.partition("//")[0].replace("6♣", "J♥") + "leads 8♥; beats *♥")
    reader = read(record, at="1").choose(mode="play-1")
    reader.go("next")
    assert reader.answer("beats", cover) == grade


def test_a_move_is_called_weaker_only_with_a_reason(read):
    reader = read(bundled("simple"), at="47&asked=48")
    assert reader.answer("leads", "Qd") == "weak"
    assert "your move loses. That is proved." in reader.text(".dk-feedback")
    reader = read(one(ASKING.replace("Start: position", "Start: position\nTalon: 6♦")))
    reader.go("next")
    assert reader.answer("leads", "8h") == "weak"
    assert "call your move a doubtful move" in reader.text(".dk-feedback")


def test_a_variation_with_no_mark_is_not_weaker_for_being_one(read):
    hidden = ASKING.replace("7♠ 10♠ 9♥ 6♣", "* * * *").replace("?!", "")
    reader = read(one(hidden))
    reader.go("next")
    assert reader.answer("leads", "8h") == "wrong"
    reader.choose(mode="play-0").go("next")
    assert reader.answer("leads", "8h") == "other"


@pytest.mark.parametrize(
    ("name", "at", "move", "why"),
    [
        ("cards-quiz", "1", ["takes"], "Boris does not have to take."),
        ("counting-void", "3", ["leads", "9c"], "Boris may be able to beat 9♣."),
        ("road-quiz", "1", ["leads", "6c"], "Boris can beat 6♣."),
        ("simple-quiz", "0", ["leads", "9h", "9d"], "only 2 cards, and more can go."),
        ("podkidnoy-quiz", "2", ["done"], "There is something to throw in."),
    ],
)
def test_a_wrong_answer_to_a_fact_is_told_so_and_why(read, name, at, move, why):
    record = one((ROOT / f"site/docs/learn/records/{name}.durak").read_bytes())
    reader = read(record, at=f"{at}&asked={int(at) + 1}")
    assert reader.answer(*move) == "wrong"
    verdict, reason = reader.text(".dk-feedback").split("\n")
    assert verdict == "Legal, but that is not the answer."
    assert reason.endswith(why)


def test_nobody_is_asked_to_choose_among_the_backs_of_cards(read):
    reader = read(stored("after-a-gap"), at="13&asked=14")
    assert "What should Vera lead?" in reader.text(".dk-told")
    assert reader.find("[data-key=leads]").count() == 0
    reader.find("[data-key=answer]").click()
    assert "Vera leads a ten" in reader.text(".dk-told")


def test_playing_as_someone_the_hint_and_the_answer_lead_to_the_better_move(read):
    reader = read(bundled("simple"), at="47&view=2&mode=play-1&asked=48")
    reader.find("[data-key=hint]").click()
    assert reader.text(".dk-feedback") == "Look at 10♣."
    reader.find("[data-key=answer]").click()
    assert "Nikita leads 10♣" in reader.text(".dk-told")


def test_after_a_variation_the_game_goes_on_to_its_own_end(read):
    reader = read(bundled("simple"), at="47&asked=48")
    assert reader.answer("leads", "Jc") == "right"
    reader.press(*["ArrowRight"] * 25)
    assert "and is the fool" in reader.text(".dk-told")
    assert "." not in reader.step


def test_a_refusal_speaks_the_readers_language(read):
    reader = read(bundled("road"), at="2&view=2&mode=play-1&asked=3")
    assert reader.answer("takes") == "illegal"
    assert reader.text(".dk-feedback").split("\n")[1:] == [
        "Albina has a card that beats 9♣, and may not take.",
        "In road durak, whoever can beat the top card must.",
    ]


# At each question and just before it, does all that does not ask for the answer, and keeps all
# that the page then says: its text, tooltips and labels.
PRY = """root => {
  const all = selector => [...root.querySelectorAll(`.dk-live ${selector}`)];
  const click = selector => all(selector)[0]?.click();
  const heard = () => [all("")[0].textContent, ...all("[title]").map(part => part.title)].join(" ");
  const pry = () => {
    const said = [];
    for (const tab of all(".dk-tab")) for (const _ of [0, 1]) said.push(tab.click() ?? heard());
    all(".dk-felt .dk-card").forEach((_, at) => {
      all(".dk-felt .dk-card")[at].click();
      said.push(heard());
      all(".dk-picker [aria-pressed=true]")[0]?.click();
    });
    return said;
  };
  const found = {};
  while (all("[data-go=next]")[0].ariaDisabled === "false") {
    if (all("[data-key=ask]").length && !root.dataset.step.includes(".")) {
      const step = root.dataset.step, said = pry();
      click("[data-key=ask]");
      said.push(...pry());
      all(".dk-picker .dk-card").forEach((_, at) => {
        if (RIGHT[step].includes(all(".dk-picker .dk-card")[at].dataset.card)) return;
        all(".dk-picker .dk-card")[at].click();
        click(".dk-answer .dk-main");
        said.push(heard());
        all(".dk-picker [aria-pressed=true]")[0]?.click();
      });
      found[step] = said.join(" ");
      click("[data-key=answer]");
    } else click(all("[data-key=answer]").length ? "[data-key=answer]" : "[data-go=next]");
  }
  return found;
}"""


@pytest.mark.parametrize("name", ["simple", "road"])
def test_an_answer_is_nowhere_on_the_page_until_it_is_asked_for(read, name):
    lesson = Lesson(replay(bundled(name)), "en")
    asked = {
        node.parent.id: [node, *node.parent.variations]
        for node in lesson.nodes
        if node.step.question and not node.depth
    }
    right = {
        at: [card.code for line in lines for card in line.step.cards] for at, lines in asked.items()
    }
    reader, deduced = read(lesson.record), lesson.deductions(lesson.replay.game.first)
    reader.page.evaluate("right => window.RIGHT = right", right)
    heard = reader.root.evaluate(PRY)
    assert heard.keys() == asked.keys()
    for at, lines in asked.items():
        past = [lesson.telling(node).move for node in lesson.nodes[: lines[0].index]]
        moves = [move for line in lines if (move := lesson.telling(line).move) not in past]
        notes = [note for line in lines for note in lesson.comment(line)]
        reasons = [deduced.get(card) for line in lines for card in line.step.cards]
        assert [text for text in (*moves, *notes, *reasons) if text and text in heard[at]] == []


def test_a_refusal_writes_no_half_known_card_with_a_star(read):
    record = one(
        ASKING.partition("//")[0].replace("9♣", "K*").replace("6♣", "6♦") + "leads K*; beats 6♦"
    )
    reader = read(record, at="1&view=2&mode=play-1&asked=2")
    assert reader.answer("beats", "7s") == "illegal"
    assert "*" not in reader.text(".dk-feedback")
