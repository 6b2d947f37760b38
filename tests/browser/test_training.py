"""The Train tab's calls: my habits, practice at their moments, and puzzles."""

import re
from random import Random

import pytest

import notation
from replayer import Game, bots
from replayer.browser.wording import words
from replayer.coaching.wording import words as coaching_words
from replayer.play.game import play_out
from tests.analysis.plain import position
from tests.browser.calling import offers, result
from tests.coaching.players import against_sensible, trump_leader
from tests.coaching.test_drawn_puzzles import MISSED
from tests.support import GAMES

# Anna wins by beating both sixes.
MISSED_DEFENCE = """
Game: simple
Players: Boris, Anna
Trump: ♦
Start: position
Hand Boris: 6♠ 6♥ 9♣
Hand Anna: 7♠ A♥ J♣

1. Boris leads 6♠ 6♥; Anna takes
"""


def attempt(play, move=None, *, to_the_end=True):
    """The exercise when the user is asked again."""
    view = result("attempt", play=play, move=move, to_the_end=to_the_end)
    while view["waiting"]:
        view = result("attempt", play=view["play"], to_the_end=to_the_end)
    return view


def first_case(text, player="Anna", **how):
    case, *_ = result("findings", text=text, player=player, **how)["cases"]
    return case, result("moment", text=text, player=player, at=case["at"])


def solved_by_hints(play):
    view = attempt(play)
    while not view["over"]:
        view = attempt(view["play"], result("hint", play=view["play"])["key"])
        assert "wrong" not in view
    return view["right"]


def test_a_missed_win_refuses_the_old_move_and_is_played_to_its_end():
    case, play = first_case(MISSED, only_ending=True)
    assert case["win_thrown"]
    assert attempt(play)["hands"] == [["6s", "Ad"], ["7s", "8h"]]
    refused = attempt(play, "leads 6s")
    assert refused["play"] == play
    assert refused["wrong"].startswith("This turns a won game into a lost one.")
    assert "lead A♦" not in refused["wrong"]
    assert solved_by_hints(play) == "Solved!"


def test_a_defence_is_finished_only_by_its_last_cover():
    _, play = first_case(MISSED_DEFENCE, only_ending=True)
    assert "wrong" in attempt(play, "takes", to_the_end=False)
    half = attempt(play, "beats 6h/Ah", to_the_end=False)
    assert not half["over"]
    assert attempt(half["play"], "beats 6s/7s", to_the_end=False)["right"].startswith("A good move")


def test_a_moment_of_the_middle_game_is_graded_as_its_review_graded_it():
    record = against_sensible(trump_leader, "simple", 0, deck=24)
    record.moves, record.fool, record.tie = record.moves[:4], None, False
    case, play = first_case(notation.write(record))
    assert case["mistake"]
    assert attempt(play, to_the_end=False)["hands"] == []
    assert "spends a trump early" in attempt(play, case["played"], to_the_end=False)["wrong"]
    assert attempt(play, case["better"], to_the_end=False)["over"]


@pytest.mark.parametrize("game", GAMES)
def test_each_ending_gone_wrong_can_be_tried_again_from_any_seat(game):
    tried = 0
    for seed in range(40):
        start = position(Random(seed), game, (2, 3, 3))
        record = play_out(Game(start), [bots.random] * 3, Random(seed)).record()
        text, player = notation.write(record), record.players[seed % 3]
        for case in result("findings", text=text, player=player, only_ending=True)["cases"]:
            play = result("moment", text=text, player=player, at=case["at"])
            view = attempt(play)
            assert view["position"]["names"][0] == player
            assert view["play"] == play
            assert offers(view)
            assert not case["win_thrown"] or solved_by_hints(play) == "Solved!"
            tried += 1
        if tried > 1:
            return
    pytest.fail("no ending went wrong")


@pytest.mark.parametrize(
    ("game", "difficulty"), list(zip(GAMES, ["medium", "easy", "hard", "easy"], strict=True))
)
def test_a_new_puzzle_has_one_right_first_move_and_is_not_given_again(game, difficulty):
    asked = {"game": game, "difficulty": difficulty, "seed": 3}
    puzzle = result("puzzle", solved=[], **asked)
    play = puzzle["play"]
    tries = [attempt(play, offer["key"]) for offer in offers(attempt(play))]
    assert sum("wrong" not in view for view in tries) == 1
    assert solved_by_hints(play) == "Solved!"
    assert result("puzzle", solved=[puzzle["key"]], **asked)["key"] != puzzle["key"]


def test_the_summary_leads_from_a_habit_to_its_moments():
    found = result("findings", text=MISSED, player="Anna")
    games = [{"id": name, "found": found} for name in ("one", "two")]
    summary = result("summary", "ru", games=games, player="Anna")
    (habit,) = summary["habits"]
    assert [moment["id"] for moment in habit["moments"]] == ["one", "two"]
    assert dict(summary["figures"])["Упущено побед"] == "2"
    assert "слишком мало" in summary["caveats"]


@pytest.mark.parametrize(("lang", "folder"), [("en", "learn"), ("ru", "ru/learn")])
def test_each_habit_has_a_place_in_the_course(site, lang, folder):
    for key in filter(re.compile(r"habit\.").match, coaching_words.texts(lang)):
        page, _, anchor = words(key.replace("habit.", "course.")).say(lang).partition("#")
        assert not anchor or f'id="{anchor}"' in (site / folder / page).read_text("utf-8"), key
        assert (site / folder / page).exists()
