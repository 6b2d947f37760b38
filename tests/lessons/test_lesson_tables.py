"""Games from real tables in a lesson: gaps, fouls, unseen cards and giving up."""

import pytest

from replayer import diagram, replay
from tests.lessons.reading import position
from tests.lessons.test_lesson_narration import told
from tests.support import one

START = "Game: podkidnoy\nPlayers: Anna, Boris\nTrump: A♦\n"
GAP = f"""{START}
1. Anna leads 9♣; Boris takes
...
Hand Anna: A♦ 6♠
Hand Boris: * * *
First: Boris
9. Boris leads 8♥; Anna beats A♦
...
Fool: Boris
"""
ROAD = "Game: road\nPlayers: Anna, Boris\nTrump: A♦\nHand Boris: 10♣ 6♠ 6♥\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (GAP, "some play here. The game goes on from this position, with Boris to move."),
        (GAP, "No more of the game is told. Boris is the fool."),
        (f"{START}leads 9♣\nBoris resigns", "Boris gives up. Boris is the fool."),
        (f"{START}leads 9♣; beats 7♣ foul", "but it stood, and the game went on. 7♣ does not beat"),
        (f"{START}leads 9♣; beats *", "Boris beats 9♣ with an unknown card"),
        (f"{ROAD}lays 9♣; takes foul", "Boris could beat 9♣ with 10♣, and may not take."),
        ("Game: road\nPlayers: Anna, Boris\n...\nFool: Anna", "Only the result of this game"),
    ],
)
def test_it_is_told_as_it_happened(read, text, expected):
    record = one(text)
    assert expected in told(record)
    assert "*" not in told(record, "ru") + told(record)
    assert diagram(record)
    game, reader = replay(record), read(record)
    for step in game.steps:
        reader.go("next")
        assert reader.shown() == position(step)


def test_a_foul_is_not_given_the_rule_of_a_fair_move():
    assert "so Boris had nothing" not in told(one(f"{ROAD}lays 9♣; takes foul"))
    assert "A higher card of the same suit beats a lower" not in told(
        one(f"{START}leads 9♣; beats 7♣ foul")
    )


def test_only_those_who_know_the_hand_are_told_that_a_take_was_a_foul(read):
    reader = read(one(f"{ROAD}lays 9♣; takes foul"), at="3")
    known = ["10♣" in reader.choose(view=view).text(".dk-told") for view in range(4)]
    assert known == [True, False, True, False]


def test_nobody_is_asked_to_find_a_foul(read):
    reader = read(one(f"{START}leads 9♣; beats 7♣ foul"), at="1").choose(mode="play-1")
    reader.go("next")
    assert reader.step == "2"
