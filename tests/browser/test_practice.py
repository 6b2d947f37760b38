import json
import re
from random import Random

import pytest

import replayer
from tests.browser.calling import complaint, offers, result, setup
from tests.support import GAMES, NAMES, one


def views(game, seats, seed):
    rng, given = Random(seed), {"setup": setup(game, NAMES[:seats]), "seed": seed, "choices": []}
    while True:
        view = result("play", **given)
        yield given, view
        if not view["turns"]:
            return
        given["choices"].append(rng.choice(offers(view))["key"])


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("game", GAMES)
def test_a_game_ends_in_a_valid_record_with_the_whole_deal(game, seats):
    *earlier, (_, last) = views(game, seats, seed=1)
    assert not any("text" in view for _, view in earlier)
    verdict = replayer.check(one(last["text"]))
    assert (verdict.finished, verdict.diagnostics) == (True, ())
    assert replayer.deal(one(last["text"])).deals == 1
    assert (verdict.fool or "tie") in last["frames"][-1]["position"]["outcome"]


@pytest.mark.parametrize("game", GAMES)
def test_no_answer_names_a_card_that_the_user_has_not_seen(game):
    for _, (given, view) in zip(range(15), views(game, 3, seed=2), strict=False):
        record = one(result("play", **given, stop=True)["text"])
        replay = replayer.replay(record)
        seen = {record.trump}
        for step in (replay.start, *replay.steps):
            seen |= {*step.hands["Anna"], *step.table}
            seen |= set(step.cards if step.action != "draws" else ())
        named = set(re.findall(r"(?:\d+|[JQKA])[♠♥♦♣]", json.dumps(view, ensure_ascii=False)))
        # A record that stops leaves its last bout open, so the user's draw after it is not in it.
        assert named - set(view["frames"][-1]["hand"]) <= set(map(str, seen))
        assert len(view["frames"][-1]["hand"]) == view["frames"][-1]["position"]["seats"][0]["size"]


def test_a_stopped_game_is_a_valid_unfinished_record():
    view = result("play", "ru", setup=setup("perevodnoy"), seed=3, choices=[], stop=True)
    verdict = replayer.check(one(view["text"]))
    assert (verdict.valid, verdict.finished, view["turns"]) == (True, False, [])
    assert "Игра: переводной" in view["text"]


def test_a_game_that_goes_on_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr("replayer.play.game.MOST_MOVES", 6)
    *_, (_, last) = views("road", 3, seed=1)
    verdict = replayer.check(one(last["text"]))
    assert (verdict.valid, verdict.finished) == (True, False)


def test_the_cover_that_clears_the_table_is_shown_first():
    for _, view in views("simple", 2, seed=1):
        tables = [f["position"]["stacks"] for f in view["frames"] if " beats " in f["said"]]
        assert not tables or tables[0]


def test_a_move_that_is_not_on_offer_is_refused():
    assert "not possible" in complaint("play", setup=setup("simple"), seed=1, choices=["0 takes"])
