import json
import re
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

import replayer
from notation import Card
from tests.browser.calling import complaint, offers, result, setup
from tests.support import GAMES, NAMES, one

# What the released page stored of four games, with the hand that it showed and its record of each.
RELEASED = json.loads(Path(__file__).with_name("released_games.json").read_text("utf-8"))


def dealt(game, seats=2, seed=1, bot="sensible", lang="en", **house):
    table = setup(game, NAMES[:seats], **house)
    return result("deal", lang, setup=table, bot=bot, seed=seed, date="2025-03-08")


def views(play, lang="en"):
    rng, view = Random(0), result("play", lang, play=play)
    yield view
    while not view["over"]:
        move = None if view["waiting"] else rng.choice(offers(view))["key"]
        yield (view := result("play", lang, play=view["play"], move=move))


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("game", GAMES)
def test_a_game_ends_in_a_valid_record_with_the_whole_deal(game, seats):
    *_, last = views(dealt(game, seats, deck=24))
    verdict = replayer.check(one(last["text"]))
    assert (verdict.finished, verdict.diagnostics) == (True, ())
    assert replayer.deal(one(last["text"])).deals == 1
    said = {"Anna": "You are the fool", None: "tie"}.get(verdict.fool, verdict.fool)
    assert said in last["position"]["outcome"]


@pytest.mark.parametrize("game", GAMES)
def test_nothing_shown_names_a_card_that_the_user_has_not_seen(game):
    for _, view in zip(range(25), views(dealt(game, 3, seed=2)), strict=False):
        record = one(view["text"])
        replay = replayer.replay(record)
        seen = {record.trump}
        for step in (replay.start, *replay.steps):
            seen |= {*step.hands["Anna"], *step.table}
            seen |= set(step.cards if step.action != "draws" else ())
        shown = json.dumps(view | {"text": "", "play": ""}, ensure_ascii=False)
        # A record that stops leaves its last bout open, so the user's draw after it is not in it.
        seen |= set(map(Card.parse, view["hand"]))
        assert (
            set(map(Card.parse, re.findall(r"\b(?:\d+|[JQKA])(?:[♠♥♦♣]|[shdc]\b)", shown))) <= seen
        )
        assert len(view["hand"]) == view["position"]["sizes"][0]


def test_the_user_speaks_for_himself_and_is_told_how_each_bout_ended():
    told = list(views(dealt("podkidnoy", lang="ru"), "ru"))
    assert "Беру" in {offer["label"] for view in told for offer in offers(view)}
    for before, view in pairwise(told):
        if before["position"]["middle"] and not view["position"]["middle"]:
            assert re.match("Бито|Вы забираете|Boris забирает", view["ended"])
            stacks = (view["closing"] or before)["position"]["middle"]
            drawn = set(view["hand"]).difference(before["hand"], *stacks)
            assert set(view["fresh"]) == drawn
            assert all(Card.parse(card).spell("ru") in view["ended"] for card in drawn)


def test_undoing_goes_back_to_the_users_last_choice():
    asked = [view for view in views(dealt("podkidnoy", 3, deck=24)) if view["turns"]]
    play, count = asked[4]["play"], asked[4]["undo"]
    assert play["moves"][:count] == asked[3]["play"]["moves"]
    assert asked[0]["undo"] is None


def test_a_stopped_game_is_a_valid_unfinished_record():
    view = result("play", "ru", play=dealt("perevodnoy", lang="ru") | {"stopped": True})
    verdict = replayer.check(one(view["text"]))
    assert (verdict.valid, verdict.finished, view["turns"]) == (True, False, [])
    assert "Игра: переводной" in view["text"]


def test_a_game_that_goes_on_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr("replayer.browser.practice.MOST_MOVES", 6)
    *_, last = views(dealt("road", 3))
    verdict = replayer.check(one(last["text"]))
    assert (verdict.valid, verdict.finished) == (True, False)


def test_the_cover_that_clears_the_table_is_shown_first():
    closings = [view["closing"] for view in views(dealt("simple")) if view.get("closing")]
    covered = [frame["position"]["middle"] for frame in closings if " beat" in frame["said"]]
    assert covered
    assert all(len(stack) == 2 for stacks in covered for stack in stacks)


def test_a_move_that_is_not_on_offer_is_refused():
    assert "not possible" in complaint("play", play=dealt("simple"), move="takes")


@pytest.mark.parametrize("stored", RELEASED, ids=lambda stored: stored["game"]["setup"]["game"])
def test_a_game_that_the_released_page_stored_goes_on_from_where_it_was(stored):
    carried = result("released", "ru", **stored["game"])
    view = result("play", "ru", play=carried["play"])
    record = one(view["text"])
    # The release wrote no passes.
    record.moves = [move for move in record.moves if move.verb != "passes"]
    assert record == one(stored["record"])
    assert set(map(Card.parse, view["hand"])) == set(map(Card.parse, stored["hand"]))
    assert view["over"] == bool(stored["game"].get("stop") or record.fool or record.tie)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_found_again_in_its_record_alone(game):
    for view in list(views(dealt(game, 3, deck=24)))[::-3]:
        play = result("resume", text=view["text"], bot="sensible", seed=1, stopped=True)
        assert (play["moves"], result("play", play=play)["text"]) == (
            view["play"]["moves"],
            view["text"],
        )


def test_what_was_written_about_a_game_stays_when_it_is_played_on():
    asked = [view for view in views(dealt("podkidnoy")) if view["turns"]][3]
    text = re.sub(r"(?m)^(1\. .*)", r"\1 // A bold start.", asked["text"])
    play = result("resume", text=text, bot="sensible", seed=1)
    *_, last = views(play)
    assert "A bold start." in last["text"]
