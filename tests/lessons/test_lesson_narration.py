"""What a bare record is told as, read from the text that needs no browser."""

import re
from html import unescape

import pytest

from replayer import replay
from replayer.lessons import viewer
from tests.support import one, played


def told(record, lang="en"):
    text = viewer(replay(record), lang, id="v").partition("<script")[0]
    return unescape(re.sub("<[^>]*>", "", text))


def position(game, anna, boris, moves):
    return one(
        f"Game: {game}\nPlayers: Anna, Boris\nTrump: ♦\nStart: position\n"
        f"Hand Anna: {anna}\nHand Boris: {boris}\n{moves}"
    )


@pytest.mark.parametrize(
    ("game", "anna", "boris", "moves", "expected"),
    [
        ("simple", "7♣ 6♥", "8♣ 9♥", "7♣/8♣", "A higher card of the same suit"),
        ("simple", "7♣ 6♥", "6♦ 9♥", "7♣/6♦", "No clubs in hand, so a trump"),
        ("simple", "7♣ 6♥", "6♦ 6♣", "7♣/6♦", "No higher clubs in hand"),
        ("simple", "7♣ 6♥", "6♦ 8♣", "7♣/6♦", "with 6♦. A trump beats any card"),
        ("simple", "7♣ 6♥", "6♦ *", "7♣/6♦", "with 6♦. A trump beats any card"),
        ("simple", "7♦ 6♥", "8♦ 9♥", "7♦/8♦", "Only a higher trump"),
        ("simple", "7♣ 6♥", "8♠ 9♥", "7♣ takes", "Boris has nothing that beats 7♣."),
        ("simple", "7♣ 7♠ 6♥", "8♦ 9♥", "7♣ 7♠ takes", "Boris has too few cards"),
        ("simple", "7♣ 6♥", "8♣ 9♥", "7♣ takes", "Boris could have beaten off"),
        ("simple", "7♣ 6♥", "* *", "7♣ takes", "takes 7♣. Whoever takes misses a turn"),
        ("simple", "7♣", "8♣", "7♣", "Anna is out first, and wins. Only Boris"),
        ("podkidnoy", "7♣", "8♣", "7♣/8♣", "it is a tie"),
        ("podkidnoy", "7♣ 7♠", "8♣", "7♣/8♣", "no room in this bout"),
        ("podkidnoy", "7♣ 7♠ 6♥", "8♣ 9♥", "7♣ takes; adds 7♠; done", "Boris picks up 7♣ 7♠"),
        ("perevodnoy", "7♣ 6♥ 8♥", "7♠ 9♥", "7♣; transfers 7♠", "Anna may beat them all, transfer"),
        ("road", "7♣ 6♥", "8♠ 9♥", "lays 7♣; takes", "The pile is gone, so Anna starts"),
    ],
)
def test_a_move_is_told_with_its_rule(game, anna, boris, moves, expected):
    assert expected in told(position(game, anna, boris, moves))


@pytest.mark.parametrize("seed", range(8))
def test_any_game_is_told_in_russian_throughout(seed):
    record = played(seed, seats=2, deck=24, players=("Аня", "Боря"))
    assert re.findall("[A-Za-z{}]+", told(record, "ru")) == []


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="'en' or 'ru'"):
        told(played(0), "de")
