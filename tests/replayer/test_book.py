"""The two illustrative games, turn by turn against what their chapters say."""

from dataclasses import replace
from fractions import Fraction

import pytest

import replayer
from notation import Verb
from tests.support import bundled, one

SIMPLE = {
    1: "Степан leads 7♥ 7♣; Никита beats J♥ 7♦",
    2: "Степан draws K♥ J♠; Никита draws 8♥ 10♣; Никита leads 7♠; Денис beats 10♠",
    3: "Никита draws Q♠; Денис draws Q♣; Денис leads 6♣; Кирилл beats 8♣",
    4: "Денис draws K♠; Кирилл draws 6♦; Кирилл leads Q♥; Степан beats K♥",
    5: "Кирилл draws 6♠; Степан draws 8♠; Степан leads 8♠ 8♦; Никита beats Q♠ 9♦",
    6: "Степан draws 9♥ 9♣; Никита draws J♣ J♦; Никита leads 8♥; Денис beats 10♥",
    7: "Никита draws 9♠; Денис draws A♦; Денис leads Q♣; Кирилл beats K♣; "
    "Кирилл leads 6♦ 6♠; Степан takes 6♦ 6♠",
    8: "Никита leads 9♠; Денис beats K♠",
    9: "Денис leads A♦ A♣; Кирилл takes A♦ A♣",
    10: "Степан leads 6♥ 6♠ 6♦; Никита takes 6♥ 6♠ 6♦",
    11: "Денис leads 10♦; Кирилл beats K♦",
    13: "Никита leads 6♥ 6♠ 6♦; Степан beats 9♥ J♠ A♦",
    14: "Степан leads A♠ A♥ A♣; Никита takes A♠ A♥ A♣",
    15: "Степан leads 9♣",
}
ROAD = {
    1: "Игорь leads 9♣; Игорь draws 10♥; Альбина beats 10♣; Альбина leads 9♦; Альбина draws A♥ K♠",
    2: "Алексей takes 9♣ 10♣ 9♦",
    3: "Яна leads 6♦; Яна draws Q♣; Петр beats A♦; Петр leads 7♣; Петр draws 7♦ 8♠",
    4: "Игорь beats 10♠; Игорь leads 10♥; Игорь draws K♥ J♦",
    5: "Альбина beats A♥; Альбина leads K♦; Альбина draws J♣ 8♣",
    6: "Алексей takes 10♥ A♥ K♦",
    7: "Яна beats Q♠; Яна leads 8♥; Яна draws 6♥ 6♠",
    8: "Петр beats Q♥; Петр leads 7♦; Петр draws 7♠ Q♦",
}
# A hand at the end of a turn; turn 0 is the deal.
HANDS = [
    ("simple", 0, "Степан", "6♥ 7♥ 7♣ 8♦ A*"),
    ("simple", 0, "Никита", "7♠ J♥ 7♦ 9♦ Q♦"),
    ("simple", 0, "Денис", "10♠ 10♥ 10♦ 6♣ A♣"),
    ("simple", 3, "Кирилл", "Q♥ K♣ K♦ A*"),
    ("simple", 9, "Кирилл", "A♦ A♣ A* K♦"),
    ("simple", 9, "Никита", "10♣ J♣ J♦ Q♦"),
    ("simple", 10, "Денис", "10♦"),
    ("simple", 12, "Степан", "A♠ A♥ A♦ A♣ 9♥ 9♣ J♠"),
    ("simple", 15, "Никита", "10♣ J♣ J♦ Q♦ A♠ A♥ A♣"),
    ("road", 0, "Игорь", "9♣ 10♠ *♠"),
    ("road", 1, "Альбина", "A♥ K♠ K♦"),
    ("road", 8, "Алексей", "9♣ 10♣ 9♦ 10♥ A♥ K♦ * * *"),
]


def spelt(cards):
    return " ".join(map(str, cards))


def after_turn(game, turn):
    return [step for step in (game.start, *game.steps) if step.turn <= turn][-1]


@pytest.mark.parametrize(("name", "turns"), [("simple", SIMPLE), ("road", ROAD)])
def test_every_turn(name, turns):
    steps = [
        s for s in replayer.replay(bundled(name)).steps if s.action not in (Verb.DONE, Verb.GAP)
    ]
    for turn, told in turns.items():
        moves = [f"{s.player} {s.action} {spelt(s.cards)}" for s in steps if s.turn == turn]
        assert "; ".join(moves) == told


@pytest.mark.parametrize(("name", "turn", "player", "hand"), HANDS)
def test_hands(name, turn, player, hand):
    step = after_turn(replayer.replay(bundled(name)), turn)
    assert sorted(map(str, step.hands[player])) == sorted(hand.split())


@pytest.mark.parametrize("name", ["simple", "road"])
def test_the_records_give_no_deal(name):
    assert (bundled(name).hands, bundled(name).talon) == ({}, ())


def test_simple_ends_with_nikita_the_fool():
    game = replayer.replay(bundled("simple"))
    assert (game.out, game.fool) == (("Денис", "Кирилл", "Степан"), "Никита")
    assert [after_turn(game, turn).talon for turn in (0, 6, 7)] == [16, 2, 0]


def test_road_breaks_off():
    game = replayer.replay(bundled("road"))
    last = game.steps[-1]
    assert not game.finished
    assert (spelt(last.table), last.talon) == ("6♦ A♦ 7♣ 10♠ Q♠ 8♥ Q♥ 7♦", 7)
    assert spelt(after_turn(game, 6).table) == "6♦ A♦ 7♣ 10♠"


def test_the_deal_of_simple():
    deal = replayer.deal(bundled("simple"))
    reasons = {str(card): reason for card, reason in deal.reasons().items()}
    assert deal.deals == 2
    assert {str(c): odds for c, odds in deal.hands["Степан"].open.items()} == dict.fromkeys(
        ("A♠", "A♥"), Fraction(1, 2)
    )
    assert reasons["Q♦"] == "it is the only card left, and Никита has the only free place"
    assert reasons["A♣"].startswith("in turn 3 Денис holds")


def test_without_the_claim_in_turn_3_the_aces_are_open():
    record = bundled("simple")
    turn_3 = range(*(n for n, move in enumerate(record.moves) if move.number in (3, 4)))
    moves = [m for n, m in enumerate(record.moves) if n not in turn_3 or m.verb is not Verb.HAS]
    assert replayer.deal(replace(record, moves=moves)).deals == 6


def test_the_deal_of_road():
    deal = replayer.deal(bundled("road"))
    assert deal.deals == 28_800
    assert spelt(deal.hands["Игорь"].open) == "J♠ A♠"
    assert spelt(deal.hands["Алексей"].open) == "7♥ 9♥ J♥ 6♣ K♣ A♣"


@pytest.mark.parametrize(
    ("name", "played", "instead", "code"),
    [
        ("simple", "beats 6♣/8♣", "beats 6♣/8♠", "cannot-beat"),
        ("simple", "Никита leads 9♠", "Никита leads 7♠", "not-in-hand"),
        ("road", "beats 10♠/Q♠", "beats 10♠/6♠", "cannot-beat"),
        ("road", "Петр lays 7♣", "Петр lays 9♣", "not-in-hand"),
    ],
)
def test_an_illegal_card_is_reported_at_its_line(name, played, instead, code):
    text = replayer.games()[name].read_text(encoding="utf-8")
    line = text[: text.index(played)].count("\n") + 1
    first = replayer.check(one(text.replace(played, instead, 1))).diagnostics[0]
    assert (first.line, first.code) == (line, code)


def test_a_player_who_counted_knows_the_last_hand():
    game = replayer.replay(bundled("simple"))
    mine, seen = (after_turn(game.seen_by(who), 12) for who in ("Степан", None))
    assert mine.hands == after_turn(game, 12).hands
    assert "Q♦" not in spelt(seen.hands["Никита"])
    assert spelt(game.seen_by("Stepan").start.hands["Денис"]) == "* * * * *"
