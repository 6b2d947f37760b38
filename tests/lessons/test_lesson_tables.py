"""Games from real tables in a lesson: gaps, fouls, unseen cards and giving up."""

from dataclasses import replace
from random import Random

import pytest

from notation.cards import CARDS
from replayer import diagram, replay
from replayer.results.history import ONLOOKER
from replayer.rules.matching import pair_off
from tests.lessons.reading import position
from tests.lessons.test_diagram import laid
from tests.lessons.test_lesson_narration import told
from tests.support import GAMES, one, played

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


AFTER_A_GAP = """Game: podkidnoy
Players: Anna, Boris, Vera
Trump: 9♦
1. Anna leads K♥ K♣; Boris beats K♥/A♥ K♣/*♣; done
...
Hand Anna: A♦ 6♠ *
Hand Boris: * * K♦
Hand Vera: 9♥ *♣ 10*
First: Anna
9. Anna leads 6♠; Boris beats 6♠/K♠
10. Boris leads A*; Vera takes
11. Anna leads A♦; Boris takes
12. Vera leads 10*
"""


def test_what_was_discarded_before_a_gap_stays_seen(read):
    record = one(AFTER_A_GAP)
    reader = read(record, at=str(len(replay(record).steps)))
    reader.find("[data-panel=memory]").click()
    for view in range(5):
        cells = reader.choose(view=view).find(".dk-deck [data-place=discard]")
        gone = set(cells.evaluate_all("all => all.map(cell => cell.dataset.code)"))
        assert gone == {"Kh", "Ah", "Kc", "Ac", "6s", "Ks"}
    candidates = diagram(record, 9).partition("is one of")[2].partition("</desc>")[0]
    assert "8♥" in candidates
    assert not [card for card in ("K♥", "A♥", "K♣", "A♣") if card in candidates]


def test_a_half_known_card_stays_so_until_one_is_played_that_it_may_have_been(read):
    record = one(AFTER_A_GAP)
    last = len(replay(record).steps)
    reader = read(record, at=str(last - 1))
    assert reader.shown()["hands"][2] == ["*c", "10*", "9h", "A*"]
    assert reader.choose(view=4).shown()["hands"][2] == ["*", "*", "*", "A*"]
    assert {"xc", "10x", "Ax"} <= set(laid(diagram(record, 12)))
    reader.choose(view=0).go("next")
    assert reader.shown()["hands"][2] == ["*", "9h", "A*"]


@pytest.mark.parametrize("seed", range(12))
def test_the_half_known_cards_that_are_drawn_are_really_in_the_hand(seed):
    rng, whole = Random(seed), played(seed, GAMES[seed % 4], 2, 24)

    def blurred(cards):
        halves = ((card, CARDS[card.rank, None], CARDS[None, card.suit]) for card in cards)
        return tuple(rng.choices(some, (8, 1, 1))[0] for some in halves)

    moves = whole.moves[:14]
    true = replace(whole, moves=moves, fool=None, tie=False)
    told = replace(
        true,
        hands={name: blurred(hand) for name, hand in true.hands.items()},
        talon=(),
        moves=[replace(m, cards=blurred(m.cards)) if m.verb == "leads" else m for m in moves],
    )
    for step, truth in zip(replay(told).steps, replay(true).steps, strict=True):
        for sight in (step.sight, step.sight_of(0), step.sight_of(ONLOOKER)):
            for seat, hand in enumerate(truth.hands.values()):
                shown = sight.shown(seat, len(hand))
                assert len(shown) == len(hand) and pair_off(shown, hand) is not None
