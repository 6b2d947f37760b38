"""Games with gaps, fouls and loose words go all the way through, and are spoken of plainly."""

import pytest

import notation
import replayer
from replayer import CheckedGame, Game
from replayer.results.filled import filled, picked
from replayer.results.forms import long_form, short_form
from replayer.results.telling import claims, tell
from tests.support import ROOT, one

TOLD = [
    pytest.param(record, id=record.texts["Title"])
    for record in notation.read_file(ROOT / "tests" / "records" / "tables.durak")
    if record.texts["Expect"] != "error"
]
TAGS = "Игра: переводной\nИгроки: Аня, Денис, Zed\nКозырь: 9б\n"


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr("replayer.deduction.budget.STEPS", 10_000)


@pytest.mark.parametrize("record", TOLD)
def test_a_told_game_is_written_back_as_the_same_game(record):
    game = CheckedGame.of(record)
    notices = [(found.code, found.severity) for found in game.diagnostics]
    for form in (game.record, long_form(game), short_form(game), filled(game)):
        for lang in ("en", "ru"):
            again = replayer.check(one(notation.write(form, lang)))
            assert (again.finished, again.fools) == (game.finished, game.fools)
            assert [(found.code, found.severity) for found in again.diagnostics] == notices


@pytest.mark.parametrize("record", TOLD)
def test_a_told_game_is_replayed_taught_and_analysed(record):
    game = CheckedGame.of(record)
    for view in (replay := replayer.replay(game), replay.seen_by(None)):
        assert (view.finished, view.fools) == (game.finished, game.fools)
    assert replayer.deal(game).deals != 0
    assert replayer.render(game, "ru")
    assert replayer.check(
        replayer.analyse(game, seconds=0.2, effort=10, playouts=3).annotated()
    ).valid


@pytest.mark.parametrize("title", ["The start and the ending", "Giving up", "A foul in an ending"])
def test_a_told_game_can_be_played_on(title):
    record = next(case.values[0] for case in TOLD if case.id == title)
    fools = replayer.check(record).fools
    assert picked(record, 1).fools == fools
    assert replayer.check(Game.from_record(record, seed=1).record()).fools == fools


def test_loose_words_are_settled_into_plain_signs():
    told = "Аня кинула 7п под Дениса; Денис 7ч; Zed бьёт 7п/8п; Zed бьёт валетом той же масти"
    plain = "Аня ходит 7п; Денис переводит 7ч; Zed бьёт 7п/8п; Zed бьёт 7ч/Вч"
    assert CheckedGame.of(one(TAGS + told)).record == one(TAGS + plain)


@pytest.mark.parametrize(
    ("moves", "english", "russian"),
    [
        ("7п; Денис бьёт 10п", "Денис beats 7♠ with 10♠", "Денис бьёт 7♠ десяткой"),
        ("7п; Денис бьёт 6б", "Денис beats 7♠ with 6♦", "Денис бьёт 7♠ козырной шестёркой"),
        ("7п; Денис бьёт *б", "Денис beats 7♠ with a trump", "Денис бьёт 7♠ козырем"),
        ("7п; Денис переводит 7ч", "Денис transfers with 7♥", "Денис переводит семёркой червей"),
        (
            "К* Кч К*",
            "Аня leads three kings, among them K♥",
            "Аня ходит с трёх королей, среди них К♥",
        ),
        ("К* К*", "Аня leads two kings", "Аня ходит с двух королей"),
    ],
)
def test_a_step_is_told_as_a_player_would(moves, english, russian):
    replay = replayer.replay(one(f"{TAGS}Аня ходит {moves}"))
    *_, before, step = replay.start, *replay.steps
    said = tell(step, before, replay.record.players)
    assert (said.say("en"), said.say("ru")) == (english, russian)


@pytest.mark.parametrize(
    ("claim", "english", "russian"),
    [
        ("Денис имеет *ч", "Денис holds a heart", "у Дениса есть черва"),
        ("Денис имеет Кб К*", "at least two kings (K♦ among", "как минимум два короля (в том"),
        ("Аня имеет Т* Т* Т* Т*", "Аня holds four aces", "у Ани есть четыре туза"),
        ("Zed не имеет *б", "Zed has no trumps", "у игрока Zed нет козырей"),
    ],
)
def test_a_claim_sets_no_upper_limit(claim, english, russian):
    replay = replayer.replay(one(TAGS + claim))
    said = claims(replay.start, replay.record.players)
    assert english in said.say("en")
    assert russian in said.say("ru")


@pytest.mark.parametrize(
    ("moves", "blamed"),
    [
        ("Аня ходит 7п; Zed берёт", False),
        ("Аня ходит 7п; Zed берёт; Денис ходит 8ч; Аня берёт", True),
    ],
)
def test_the_seating_is_blamed_only_on_real_evidence(moves, blamed):
    (fault,) = replayer.check(one(TAGS + moves)).diagnostics
    assert ("other way round" in (fault.help() or "")) == blamed


def test_a_game_goes_on_after_a_cover_that_a_later_one_moved():
    record = one(f"{TAGS}Аня ходит Кч Кт; Денис бьёт 6б; Денис бьёт Кч/Тч")
    assert "K♣/6♦" in notation.write(Game.from_record(record, seed=1).record(), "en")


@pytest.mark.parametrize("between", ["", "Аня подкидывает 8п; Денис бьёт 9п", "Денис бьёт *"])
def test_a_cover_lies_from_the_start_where_a_later_one_needs_it(between):
    replay = replayer.replay(one(f"{TAGS}Аня ходит 7ч 7т 7б; Денис бьёт 8б\n{between}\nбьёт Вч"))
    covers = [step for step in replay.steps if step.beaten]
    beaten = [step.beaten[0].code for step in covers]
    assert len(set(beaten)) == len(beaten) and beaten[-1] == "7h"
    for step in replay.steps[1:]:
        table = step.to_json()["table"]
        assert table[table.index("8d") - 1] == beaten[0]


@pytest.mark.parametrize(("game", "first"), [("simple", "Boris"), ("podkidnoy", "Anna")])
def test_the_dealer_decides_an_unnamed_first_lead_only_where_the_rules_say_so(game, first):
    record = one(f"Game: {game}\nPlayers: Anna, Boris\nDealer: Anna\nTrump: ♦\nleads 7♥")
    assert replayer.replay(record).steps[0].player == first
