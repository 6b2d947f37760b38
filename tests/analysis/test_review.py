"""The estimates of the choices that the solver does not reach."""

import json
from dataclasses import replace
from random import Random

import pytest

import notation
import replayer
from notation.record import paragraphs
from replayer import Game, bots
from replayer.play.game import play_out
from tests.support import GAMES, NAMES, bundled, one, onlookers, played

DEAL = """Game: podkidnoy
Players: Anna, Boris
First: Anna
Trump: 9d
Hand Anna: 6s 7c 9h 10s Qc Ad
"""
BLUNDER = DEAL + "1. Anna leads Ad; Boris takes\n"


def review(record, **options):
    record = one(record) if isinstance(record, str) else record
    return replayer.analyse(record, **{"playouts": 0, "effort": 40} | options)


def opening(record, moves=12):
    return replace(record, moves=record.moves[:moves], fool=None, also_fools=(), tie=False)


@pytest.fixture(scope="module")
def blunder():
    return review(BLUNDER, effort=600, player="Anna")


def test_an_early_lead_of_the_trump_ace_is_found_with_its_reason(blunder):
    (found,) = blunder.mistakes
    assert blunder.moments == blunder.mistakes
    assert (found.line, found.turn, found.player, found.played) == (6, 1, "Anna", "leads Ad")
    assert found.loss == found.chances[found.better] - found.chances["leads Ad"] > found.margin
    assert len(found.chances) == 6
    assert blunder.explain(found).startswith("This spends a trump early, with 24 cards still in")
    assert blunder.explain(found, "ru").startswith("Козырь потрачен рано: в прикупе ещё 24 карты.")
    assert blunder.spell(found, "leads Ad", "ru") == "ходит Т♦"
    assert not found.worse(found.better)


def test_the_report_has_advice_and_the_mistake_and_calls_it_an_estimate(blunder):
    report = blunder.report()
    assert report.startswith("Anna is to move. It is probably best to lead")
    assert "\nTurn 1 (line 6): Anna leads A♦?" in report
    assert "Estimated chance" in report
    assert "> leads A♦" in report
    assert max(map(len, blunder.report("ru", width=36).splitlines())) <= 36


def test_an_estimated_mistake_is_marked_with_a_better_move_and_asks_nothing(blunder):
    lead, _ = blunder.annotated().moves
    ((better,),) = lead.variations
    assert lead.mark in ("?", "?!")
    assert "probably" in paragraphs(lead.comment, "en")[0]
    assert (better.code, better.mark, lead.before) == (blunder.mistakes[0].better, "", ())


def test_a_sound_move_that_met_bad_luck_is_not_blamed():
    unlucky = DEAL + "Hand Boris: 7s 6d 7d 8d 10d Jd\n1. Anna leads 6s; Boris beats 7s\n"
    assert not review(unlucky, effort=600, player="Anna").mistakes


@pytest.mark.parametrize("kind", GAMES)
def test_cards_that_the_mover_cannot_see_change_no_estimate(kind):
    game, rng = Game.deal(kind, NAMES[:3], seed=2), Random(0)
    for _ in range(12):
        game.push(bots.sensible(game.view(game.mover), rng))
    while len((view := game.view(game.mover)).legal_moves) < 2 or not view.legal_moves[0].cards:
        game.push(view.legal_moves[0])
    found = []
    for twin in (game.copy(), view.sample(rng), view.sample(rng)):
        twin.push(view.legal_moves[0])
        record = twin.record()
        last = max(at for at, move in enumerate(record.moves) if move.cards)
        (appraisal,) = review(record, only={last}).decisions
        found.append((record.talon, appraisal.to_json()))
    assert len({talon for talon, _ in found}) == 3
    assert found[0][1] == found[1][1] == found[2][1]


def test_the_figures_follow_the_seed_and_not_what_else_is_reviewed():
    record = opening(played(1, "perevodnoy", 3, 36), 8)
    whole = review(record).decisions
    assert review(record, player="boris").decisions == tuple(
        d for d in whole if d.player == "Boris"
    )
    assert review(record, seed=1).decisions != whole
    with pytest.raises(ValueError, match="Zed"):
        review(record, player="Zed")


@pytest.mark.parametrize(
    ("kind", "seats", "rules"),
    [*((kind, 3, None) for kind in GAMES), ("perevodnoy", 4, ["teams", "show-trump"])],
)
def test_a_choice_is_the_one_that_the_game_offered_and_can_be_played_again(kind, seats, rules):
    record = opening(played(5, kind, seats, 36, rules), 20)
    analysis = review(record, effort=4)
    assert len(analysis.decisions) > 4
    annotated = analysis.annotated()
    assert replayer.check(annotated).valid
    for found in analysis.decisions:
        game = Game.from_record(analysis.before(found))
        assert game.mover == found.player
        assert {move.code for move in game.legal_moves} == set(found.chances)
        assert all(
            0 <= chance <= found.chances[found.better] <= 1 for chance in found.chances.values()
        )
        if found.written:
            assert annotated.moves[analysis.annotated_index(found)].player == found.player
        for option in found.chances:
            assert analysis.explain(found, "en", option) != analysis.explain(found, "ru", option)


def test_a_card_kept_back_is_a_choice_and_is_written_out_to_be_marked():
    text = (
        "Game: podkidnoy\nPlayers: Anna, Boris, Vera\nFirst: Anna\nTrump: d\nStart: position\n"
        "Hand Anna: 6s 6c Ad\nHand Boris: 7s 8c\nHand Vera: 6h\n"
        "1. Anna leads 6s; Boris beats 7s\n2. Boris leads 8c\n"
    )
    passes = [d for d in review(text, effort=200).decisions if d.played == "passes"]
    assert [(d.player, d.written, d.line) for d in passes[:2]] == [
        ("Anna", False, 9),
        ("Vera", False, 9),
    ]
    analysis = review(text, effort=200, player="Vera")
    marked = analysis.annotated().moves[analysis.annotated_index(analysis.mistakes[0])]
    assert (marked.player, marked.code, marked.mark) == ("Vera", "passes", "?")
    assert marked.variations[0][0].verb is notation.Verb.ADDS


def test_an_open_card_of_the_movers_own_hand_is_sampled_too():
    analysis = review(bundled("simple"), player="Кирилл")
    kings = next(found for found in analysis.decisions if found.turn == 4)
    assert kings.played == "leads Qh"
    assert {"leads Kd Kc", "leads A*"} < set(kings.chances)
    assert analysis.unjudged == 0


def test_a_choice_with_too_much_open_is_counted_and_not_judged():
    analysis = review(onlookers(opening(played(1, "podkidnoy", 2, 36), 4)))
    assert analysis.decisions == ()
    assert analysis.unjudged > 1
    assert f"{analysis.unjudged} choices are not judged" in analysis.report().replace("\n", " ")


def test_what_time_did_not_reach_is_said():
    analysis = review(played(1, "podkidnoy", 2, 36), seconds=1e-9)
    assert analysis.decisions == ()
    assert analysis.to_json()["unreached"] > 20
    assert analysis.hurried
    assert "The time ran out before" in analysis.report()


def test_progress_counts_the_choices():
    told = []
    review(opening(played(1, "simple", 2, 36), 4), progress=told.append)
    assert "Reviewing: choice 4 of 4…" in [task.say() for task in told]


def test_partners_share_their_chances_and_the_solver_says_why_it_is_silent():
    game = Game.deal("podkidnoy", NAMES[:4], 1, rules=["teams"])
    record = opening(play_out(game, [bots.sensible] * 4, Random(0)).record())
    analysis = review(record, playouts=60)
    anna, boris, vera, gleb = analysis.estimate.fools.values()
    assert (anna, boris, anna + boris + analysis.estimate.ties) == (vera, gleb, 60)
    assert "In a game of teams the solver" in analysis.report()


def test_the_command_reviews_one_player(durak):
    run = durak("analyse", "-", "--json", "--as", "anna", input=BLUNDER)
    (found,) = json.loads(run.stdout)["decisions"]
    assert (found["line"], found["mistake"], found["reason"]) == (6, True, "early-trump")
    assert found["playouts"] >= 600
    wrong = durak("analyse", "-", "--as", "Ana", input=BLUNDER)
    assert (wrong.exit_code, wrong.stdout) == (2, "")
    assert "Anna" in wrong.stderr


def test_the_command_passes_over_games_that_the_player_sat_out(durak):
    others = "Game: simple\nPlayers: Vera, Gleb\nTrump: 9d\n1. 6s\n"
    text = "---\n".join([others, BLUNDER, others])
    run = durak("analyse", "-", "--json", "--as", "Anna", "--effort=20", input=text)
    assert (run.exit_code, json.loads(run.stdout)["record"]) == (0, 2)
    run = durak("analyse", "-", "--annotate", "--as", "Anna", "--effort=20", input=text)
    assert [record.players[0] for record in notation.read(run.stdout)] == ["Vera", "Anna", "Vera"]


def test_a_record_too_long_for_the_budget_says_what_was_left(monkeypatch):
    record = opening(played(1, "simple", 2, 36), 20)
    whole = review(record, effort=100).decisions
    monkeypatch.setattr("replayer.analysis.review.PLAYING", 500)
    analysis = review(record, effort=100)
    assert 0 < len(analysis.decisions) < len(whole)
    assert analysis.decisions == whole[-len(analysis.decisions) :]
    assert analysis.unreached
    assert not analysis.hurried
    assert "too long to review whole" in analysis.report(width=999)
