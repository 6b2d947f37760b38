"""A told game is drafted, stepped through and put right."""

import pytest

import replayer
from replayer.browser.wording import words
from tests.browser.calling import complaint, offers, result, setup
from tests.support import one

STORY = (
    "🂡 Anna and Boris played throw-in durak, diamonds were trumps. Anna led the 7 of spades. "
    "Boris beat it with the 10 of hearts. Anna added the 10 of clubs. Boris took. "
    "Anna led the 8 of clubs, and Boris beat it with the jack of clubs. Boris led the 6 of hearts."
)


def telling(story=STORY, tags="", corrections=()):
    return {"story": story, "tags": tags, "corrections": corrections}


def moves(draft):
    return [move.code for move in one(draft["text"]).moves]


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_example_in_the_empty_box_is_read_with_no_question(lang):
    draft = result("read-story", lang, told=telling(words("page.story-example").say(lang)))
    assert moves(draft) == ["leads 7c", "beats 7c/Jc"]


def test_a_doubted_move_is_put_right_and_the_rest_is_read_again():
    draft = result("read-story", told=telling())
    doubted = next(step for step in draft["steps"] if step["doubts"])
    assert "Doubt" not in draft["text"]
    choice = result("story-choice", told=telling(), index=doubted["index"])
    assert "1 beats 7s 10s" in [offer["key"] for offer in offers(choice)]
    mended = result("read-story", told=telling(corrections=[[1, "1 beats 7s 10s"]]))
    assert moves(mended)[:4] == ["leads 7s", "beats 7s/10s", "adds 10c", "takes"]
    assert moves(mended)[-1] == "leads 6h"
    assert not any(step["doubts"] for step in mended["steps"])
    assert replayer.check(one(mended["text"])).valid


def test_every_step_has_its_words_its_table_and_moves_that_can_all_be_made():
    told = telling(corrections=[[1, "1 beats 7s 10s"]])
    steps = result("read-story", told=told)["steps"]
    assert [STORY[slice(*step["span"])] for step in steps[:1]] == ["7 of spades"]
    for step in steps:
        assert result("story-table", told=told, count=step["shown"])["turns"] == []
        keys = [o["key"] for o in offers(result("story-choice", told=told, index=step["index"]))]
        for key in (keys[0], keys[-1]):
            corrections = [*told["corrections"], [step["index"], key]]
            assert result("read-story", told=told | {"corrections": corrections})["text"]


def test_a_lead_is_offered_though_nobody_told_the_close_of_the_bout():
    told = telling(corrections=[[1, "1 beats 7s 10s"]])
    keys = [offer["key"] for offer in offers(result("story-choice", told=told, index=6))]
    assert {"1 leads 6h", "0 adds 8h"} <= set(keys)
    assert "not possible" in complaint("read-story", told=telling(corrections=[[0, "1 takes"]]))


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_only_what_is_missing_is_asked_for(lang):
    story = "Маша пошла с семёрки треф. Петя побил валетом треф. Маша подкинула валета пик."
    draft = result("read-story", lang, told=telling(story))
    assert "Trump" in draft["missing"]
    assert set(draft["heading"]["player"]) == {"Маша", "Петя"}
    given = {"asked": draft["missing"], "setup": setup("podkidnoy", ("Маша", "Петя")), "suit": 1}
    tags = result("story-tags", lang, story=story, **given)
    assert "Игроки" not in tags
    draft = result("read-story", lang, told=telling(story, tags))
    assert moves(draft) == ["leads 7c", "beats 7c/Jc", "adds Js"]
    assert story[slice(*draft["steps"][0]["span"])].endswith("семёрки треф")


def test_a_record_needs_no_steps_and_a_huge_text_is_refused_in_words():
    text = "Game: simple\nPlayers: Anna, Boris\nTrump: d\nAnna leads 7h\n"
    draft = result("read-story", told=telling(text))
    assert (draft["text"], draft["steps"]) == (text, [])
    assert "100" in complaint("read-story", told=telling("Anna led. " * 20_000))
