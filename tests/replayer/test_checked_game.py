"""One check, as strict with a record built by hand as with one that was read."""

from dataclasses import replace

import pytest

import replayer
from notation import Move, Record, RecordError, Verb
from notation.cards import ANY, CARDS
from notation.record import Layout
from replayer import CheckedGame, Game
from replayer.checking import checked_game as checking
from tests.support import bundled, played

TWO, SEVEN, TEN = CARDS[0, 0], CARDS[5, 0], CARDS[8, 0]
LEAD = Move(Verb.LEADS, "Anna", (SEVEN,))
SOUND = Record("podkidnoy", ("Anna", "Boris"), CARDS[7, 2], moves=[LEAD])
ENDLESS = replace(LEAD)
ENDLESS.variations = ([ENDLESS],)

TAGS = [
    ("bad-tag", {"game": "poker"}),
    ("bad-tag", {"game": ""}),
    ("bad-tag", {"players": ("Anna",)}),
    ("bad-tag", {"players": ()}),
    ("bad-tag", {"players": ("Anna", "ANNA")}),
    ("bad-tag", {"players": ("Anna", "")}),
    ("bad-tag", {"translated_players": {"ru": ("Анна",)}}),
    ("bad-tag", {"rules": ("jokers",)}),
    ("bad-tag", {"rules": ("may-take",)}),
    ("bad-tag", {"deck": 32}),
    ("bad-tag", {"fool": "Anna", "tie": True}),
    ("missing-tag", {"trump": ANY}),
    ("bad-card", {"trump": TWO}),
    ("bad-card", {"talon": (TWO,)}),
    ("bad-card", {"hands": {"Anna": ("7s",)}}),
    ("unknown-player", {"dealer": "Vera"}),
    ("unknown-player", {"first": "Vera"}),
    ("unknown-player", {"fool": "Vera"}),
    ("unknown-player", {"hands": {"Vera": (TEN,)}}),
]
MOVES = [
    ("syntax", Move(Verb.ADDS, "Anna")),
    ("syntax", Move(None)),
    ("syntax", Move("cheats", "Anna", (TEN,))),
    ("syntax", Move(Verb.DONE, None, (TEN,))),
    ("syntax", Move(Verb.HAS, None, (TEN,))),
    ("syntax", Move(Verb.RESIGNS)),
    ("syntax", Move(Verb.BEATS, "Boris", (SEVEN,), (TEN, TEN))),
    ("syntax", Move(Verb.ADDS, "Anna", (SEVEN,), (TEN,))),
    ("syntax", Move(Verb.BEATS, "Boris", (TEN,), same_suit=(1,))),
    ("syntax", Move(Verb.TAKES, variations=([],))),
    ("syntax", Move(Verb.TAKES, variations=([Move(Verb.GAP)],))),
    ("syntax", ENDLESS),
    ("bad-card", Move(Verb.BEATS, "Boris", (SEVEN,), (TWO,))),
    ("unknown-player", Move(Verb.TAKES, "Vera")),
    ("unknown-player", Move(Verb.ADDS, "Anna", (CARDS[5, 1],), at="Vera")),
    ("unknown-player", Move(Verb.TAKES, variations=([Move(Verb.TAKES, "Vera")],))),
    ("unknown-player", Move(Verb.GAP, position=Layout(first="Vera"))),
]


@pytest.mark.parametrize(
    ("code", "changes"), TAGS + [(code, {"moves": [LEAD, move]}) for code, move in MOVES]
)
def test_a_record_built_by_hand_gets_diagnostics(code, changes):
    assert replayer.check(SOUND).valid
    record = replace(SOUND, **changes)
    fault = replayer.check(record).diagnostics[0]
    assert (fault.code, fault.is_error) == (code, True)
    assert fault.show("file", "en") != fault.show("file", "ru")
    with pytest.raises(RecordError):
        replayer.replay(record)


def test_one_move_may_stand_in_two_places():
    takes = Move(Verb.TAKES)
    moves = [replace(LEAD, number=1), takes, Move(Verb.LEADS, None, (TEN,), number=2), takes]
    steps = replayer.replay(replace(SOUND, moves=moves)).steps
    assert [step.turn for step in steps if step.action is Verb.TAKES] == [1, 2]


def test_a_checked_game_is_not_checked_again(monkeypatch):
    game = CheckedGame.of(bundled("simple"))
    monkeypatch.delattr(checking, "check_stretch")
    assert replayer.replay(game).fool == game.fool == "Никита"
    assert replayer.deal(game).reasons()
    assert replayer.analyse(game, seconds=0.3, effort=0).annotated().moves
    assert replayer.render(game)
    assert replayer.diagram(game)
    assert Game.from_record(game, seed=1).fools == game.fools


def test_a_long_replay_tells_of_its_progress():
    record, told = next(r for seed in range(99) if len((r := played(seed, "road")).moves) > 600), []
    replayer.replay(record, progress=told.append)
    assert [task.say().partition(" of ")[0] for task in told[:2]] == [
        "replaying step 250",
        "replaying step 500",
    ]


def test_a_warning_about_a_tag_that_stood_in_no_file():
    record = replace(SOUND, game="simple", dealer="Anna", first="Anna", moves=[])
    assert [found.code for found in replayer.check(record).diagnostics] == ["first-lead"]
