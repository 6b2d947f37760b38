"""What a real table adds to a tapped record: unseen cards, fouls, gaps and giving up."""

from random import Random

import pytest

import notation
import replayer
from tests.browser.calling import complaint, offers, reply, result
from tests.support import GAMES, one

HEAD = "Game: {}\nPlayers: Anna, Boris, Vera\nTrump: 6♦\n\n"
LED = HEAD.format("podkidnoy") + "1. Anna leads 7♥\n"


def verdict(view):
    assert notation.write(one(view["text"])) == view["text"]
    return replayer.check(one(view["text"]))


@pytest.mark.parametrize("game", GAMES)
def test_taps_with_unseen_cards_among_them_keep_the_record_valid(game):
    rng, view = Random(1), result("tap", text=HEAD.format(game))
    for tap in range(20):
        unseen = [offer for offer in offers(view) if offer["cards"] == ["*"]]
        offer = rng.choice(unseen if unseen and tap % 4 == 1 else offers(view))
        view = reply("tap", text=view["text"], move=offer["key"]).get("result", view)
    assert len(one(view["text"]).moves) > 10
    assert "*" in view["text"]
    assert verdict(view).valid


def test_a_card_that_does_not_beat_may_stand_as_a_foul_and_one_on_the_table_may_not():
    why = result("why", text=LED, card="6♥", seat=1)
    (foul,) = why["fouls"]
    assert (foul["label"], why["instead"]) == ("Beats 7♥/6♥ foul", [])
    view = result("foul", text=LED, choice=foul["key"])
    assert view["position"]["middle"] == [["7h", "6h"]]
    assert [found.code for found in verdict(view).diagnostics] == ["foul"]
    assert result("why", text=LED, card="7♥", seat=1)["fouls"] == []


def test_in_road_a_take_by_one_who_could_beat_may_stand_as_a_foul():
    text = HEAD.format("road").strip() + "\nHand Boris: A♥ 7♣ 8♣\n\n1. Anna lays 7♥\n"
    (foul,) = result("happened", text=text)["fouls"]
    assert result("foul", text=text, choice=foul["key"])["text"].endswith("2. Boris takes foul\n")
    assert result("happened", text=LED)["fouls"] == []


def test_giving_up_ends_the_game():
    view = result("resign", text=LED, choice=1)
    assert (verdict(view).fools, view["turns"], view["next"]["dealer"]) == (("Boris",), [], 1)


@pytest.mark.parametrize(("choice", "fools"), [(2, ("Vera",)), (None, ())])
def test_the_result_alone_is_taken_on_trust(choice, fools):
    view = result("result", text=LED, choice=choice)
    assert (verdict(view).finished, verdict(view).fools, view["turns"]) == (True, fools, [])


def test_tapping_goes_on_after_a_gap_without_the_cards_that_were_discarded():
    text = LED + "   Boris beats 7♥/8♥\n   done\n"
    view = result("gap", text=text, sizes=[0, 2, 3], talon=0, first=2)
    assert [turn["seat"] for turn in view["turns"]] == [2]
    assert {"7h", "8h", "9h"} & {card for offer in offers(view) for card in offer["cards"]} == {
        "9h"
    }
    assert verdict(result("tap", text=view["text"], move="2 leads 9h")).diagnostics == ()
    assert "talon" in complaint("gap", text=text, sizes=[6, 6, 6], talon=18, first=0)


def test_a_typed_gap_offers_no_move_until_the_cards_are_told():
    text = LED + "...\n"
    assert result("tap", text=text)["turns"] == []
    assert result("gap", text=text, sizes=[6, 6, 6], talon=4, first=1)["turns"]
    assert result("result", text=text, choice=0)["text"] == text + "\nFool: Anna\n"
