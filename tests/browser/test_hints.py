"""A hint, a position set up by taps and the review all rest on one judgement."""

import pytest

from tests.browser.calling import complaint, offers, result, setup
from tests.browser.test_practice import dealt, views
from tests.support import GAMES, one


def tags(game="simple", rank=None):
    return result("begin", setup=setup(game), rank=rank, suit=2, first=0, date="")


def hands(*given):
    return [{"cards": cards.split(), "unseen": unseen} for cards, unseen in given]


def test_a_position_is_set_up_and_answered_with_the_reason():
    view = result(
        "position", text=tags(), hands=hands(("6s Ad", 0), ("7s 8h", 0)), talon=0, pile=[]
    )
    assert view["hands"] == [["6s", "Ad"], ["7s", "8h"]]
    hint = result("advice", text=view["text"])
    assert (hint["key"], hint["advice"]) == ("0 leads Ad", "The hint for Anna is to lead A♦.")
    assert "wins" in hint["why"]


@pytest.mark.parametrize("game", GAMES)
def test_a_position_may_have_unseen_cards_and_a_talon(game):
    given = {"hands": hands(("6s 7s Ad", 0), ("Kh", 2)), "talon": 6, "pile": []}
    view = result("position", "ru", text=tags(game, rank=5), **given)
    assert one(view["text"]).talon[-1].code == "7d"
    assert result("advice", "ru", text=view["text"])["key"] in [o["key"] for o in offers(view)]


def test_a_position_that_cannot_be_says_why():
    given = {"text": tags(), "talon": 0, "pile": []}
    assert "every player" in complaint("position", hands=hands(("6s", 0), ("", 0)), **given)
    assert "cannot lie so" in complaint("position", hands=hands(("6s", 0), ("", 40)), **given)


def test_a_hint_at_a_real_table_asks_for_the_hand_once():
    text = result("tap", text=tags("podkidnoy"), move="0 leads 7s")["text"]
    unknown = result("advice", text=text)["unknown"]
    assert (unknown["name"], unknown["left"], "7s" in unknown["free"]) == ("Boris", 6, False)
    cards = ["8s", "6h", "7h", "Kc", "Qc", "Ad"]
    assert "6 cards" in complaint("hand", text=text, seat=1, cards=cards[:2])
    text = result("hand", text=text, seat=1, cards=cards)["text"]
    assert result("advice", text=text)["key"] == "1 beats 7s 8s"
    text = result("tap", text=text, move="1 beats 7s 8s")["text"]
    text = result("tap", text=text, move="0 adds 8h")["text"]
    assert "unknown" not in result("advice", text=text)


def test_the_review_marks_no_move_that_was_hinted():
    view = result("play", play=dealt("podkidnoy", deck=24))
    for _ in range(12):
        move = result("hint", play=view["play"])["key"] if view["turns"] else None
        view = result("play", play=view["play"], move=move)
    review = result("review", play=view["play"])
    assert review["moments"] == []
    assert "no clear mistake" in review["summary"]


def test_each_mistake_has_its_reason_and_leads_back_to_its_moment():
    *_, last = views(dealt("podkidnoy", deck=24, lang="ru"), "ru")
    moments = result("review", "ru", play=last["play"])["moments"]
    assert moments
    for moment in moments:
        play = last["play"] | {"moves": last["play"]["moves"][: moment["moves"]]}
        then = result("play", "ru", play=play)
        assert (then["hand"], then["position"]) == (moment["hand"], moment["position"])
        assert then["turns"]
        assert moment["said"].count(".") >= 2
