"""One judgement behind everything: the last draws, a whole defence, refutations and advice."""

from dataclasses import replace
from itertools import permutations
from random import Random
from statistics import fmean

import pytest

import notation
import replayer
from notation import Verb
from notation.record import paragraphs
from replayer import Game, analyse, bots
from replayer.deduction.budget import Budget
from replayer.play.game import play_out
from replayer.rules.games import house_rules_of
from replayer.solver import Solver
from tests.analysis.plain import ending_of, outcome, plain_fool, position, record_of, whole_graph
from tests.support import GAMES, one, played


def cut(record, moves):
    return replace(record, moves=record.moves[:moves], fool=None, also_fools=(), tie=False)


def advice(record, **options):
    end = len(record.moves)
    return analyse(record, only={end}, **options).to_json()["advice"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("talon", [1, 2])
def test_the_solver_plays_through_the_draws_as_the_rules_do(game, talon):
    for seed in range(6):
        rng = Random(seed)
        rules = [rule for rule in house_rules_of(game) if seed % 2 and rule != "teams"]
        sizes = (1, 2) if game == "road" else (2, rng.randint(1, 2))
        start = ending_of(position(rng, game, sizes, rules=rules, ranks=3, talon=talon))
        solver = Solver(start.table.settings, Budget())
        for ending, fool in whole_graph(start):
            if ending.talon:
                assert solver.outcome(ending, 0) is outcome(fool, 0)


@pytest.mark.parametrize("game", ["simple", "podkidnoy"])
def test_a_last_draw_is_worth_its_share_of_the_deals_that_fit(game):
    for seed in range(3):
        record = position(Random(seed), game, (2, 2), ranks=4, talon=2)
        unseen, face_up = [*record.hands["Boris"], record.talon[0]], record.talon[1]
        shares = {}
        for top in unseen:
            hands = record.hands | {"Boris": tuple(card for card in unseen if card != top)}
            game_of_deal = Game(replace(record, hands=hands, talon=(top, face_up)))
            for move in game_of_deal.legal_moves:
                (after := game_of_deal.copy()).push(move)
                shares.setdefault(move.code, []).append(outcome(plain_fool(after.position, {}), 0))
        found = advice(record)
        assert (found["deals"], found["playouts"]) == (3, 0)
        assert found["chances"] == {
            move: round(fmean(end.chance for end in ends), 3) for move, ends in shares.items()
        }


def test_a_lead_that_wins_in_every_deal_is_not_blamed():
    (lead,) = analyse(record_of("winning-move-blamed")).to_json()["decisions"]
    assert (lead["chances"][lead["played"]], lead["deals"], lead["mistake"]) == (1, 6, False)


def test_an_ending_with_an_open_card_is_advised_on_by_every_deal():
    analysis = analyse(record_of("seven-deals-of-eight"))
    found = analysis.to_json()
    assert (found["advice"]["best"], found["advice"]["deals"]) == ("leads Kc", 8)
    assert (found["advice"]["chances"]["leads Kc"], found["estimate"]) == (0.875, None)
    assert "wins in 7 of the 8 deals that fit" in analysis.report(width=999).splitlines()[0]


def test_an_ending_that_is_not_solved_is_shown_and_never_marked(monkeypatch):
    record = cut(record_of("hint-loses-the-win"), 38)
    solved = analyse(record, playouts=0, only={37})
    assert any(found.exact for found in solved.mistakes)
    monkeypatch.setattr("replayer.solver.Solver.outcome", lambda *_: Budget(steps=0).spend())
    guessed = analyse(record, playouts=0, only={found.index for found in solved.mistakes})
    assert guessed.decisions
    assert not any(found.deals or found.mistake for found in guessed.decisions)
    assert "too large to solve" in guessed.report()


def test_my_hand_and_the_size_of_his_are_enough_for_advice():
    text = "Game: podkidnoy\nPlayers: Me, He\nTrump: 6s\nStart: position\n"
    text += "Hand Me: 6h 6d Kc As\nHand He: * * * * *\nTalon: * * * * * 6s\n"
    analysis = analyse(one(text), effort=200, playouts=0)
    found = analysis.to_json()["advice"]
    assert (found["player"], found["deals"]) == ("Me", None)
    assert found["chances"][found["best"]] == max(found["chances"].values())
    assert found["chances"]["leads As"] < found["chances"][found["best"]]
    assert "is to move. It is probably best to lead" in analysis.report()


@pytest.mark.parametrize(
    "rest", ["1. Anna leads 6h\n", "Hand Anna: 6h 7h\n", "Hand Anna: 6h 7h 8h 9h Jh\n1. 6h\n...\n"]
)
def test_there_is_no_advice_for_an_unknown_hand_or_after_a_gap(rest):
    record = one("Game: simple\nPlayers: Anna, Boris\nFirst: Anna\nTrump: 6s\n" + rest)
    assert analyse(record, effort=8, playouts=0).to_json()["advice"] is None


def test_advice_names_the_whole_defence():
    found = advice(cut(record_of("cover-order"), 1))
    assert found["best"] in ("beats Qh/Ah Qd/Ad", "beats Qh/Jd Qd/Ad")
    assert found["chances"]["beats Qd/Ad"] == found["chances"][found["best"]]


def test_a_cover_that_leaves_the_rest_unbeatable_is_never_the_better_move():
    record = record_of("senseless-cover")
    at = [move.code for move in record.moves].index("beats 8d/10d")
    first, *_ = analyse(record, only={at}).decisions
    assert first.better != "beats 8d/Jh"
    assert first.chances["beats 8d/Jh"] <= first.chances["takes"]


@pytest.mark.parametrize(("game", "talon"), [("simple", 0), ("podkidnoy", 2), ("perevodnoy", 6)])
def test_reordering_the_covers_of_a_defence_changes_no_mark(game, talon):
    defences = marked = 0
    for seed in range(60):
        rng = Random(seed)
        start = Game(position(rng, game, (4, 5), ranks=5, talon=talon))
        start.push(max(start.legal_moves, key=lambda move: len(move.cards)))
        while covers := [move for move in start.legal_moves if move.verb is Verb.BEATS]:
            start.push(rng.choice(covers))
        lead, *covers = (record := start.record()).moves
        if not 1 < len(lead.cards) == sum(move.verb is Verb.BEATS for move in covers):
            continue
        marks = set()
        for order in permutations(covers[: len(lead.cards)]):
            again = replace(record, moves=[lead, *order])
            analysis = analyse(again, only=range(1, 5), effort=150, player="Boris")
            put = tuple(move.mark for move in analysis.annotated().moves if move.mark)
            marks.add((put, tuple(round(found.loss, 6) for found in analysis.mistakes)))
        ((put, losses),) = marks
        assert len(put) <= 1 >= len(losses)
        defences, marked = defences + 1, marked + len(losses)
    assert 0 < marked < defences


@pytest.mark.parametrize(("game", "seats"), [*((game, 2) for game in GAMES), ("podkidnoy", 3)])
def test_advice_and_review_agree_wherever_the_game_is_cut(game, seats):
    """The figures before a move are those after it, so a move that was advised is not marked."""
    sizes = (2, 2) if game == "road" else (3,) * seats
    table, given = Game(position(Random(1), game, sizes, ranks=4, talon=5)), []
    while not table.over and len(given) < 14:
        record = table.record()
        found = advice(record, effort=40)
        assert found["player"] == table.mover
        verb, *cards = found["best"].replace("done", "passes").split()
        move = " ".join([verb, *cards[: 1 if verb == "beats" else None]])
        given.append((found, move, len(table.legal_moves)))
        table.push(move)
    record = table.record()
    analysis = analyse(record, effort=40, playouts=0)
    assert not analysis.mistakes
    made = [one for one in (*analysis.decisions, *analysis.positions) if one.played]
    later = [{move: round(chance, 3) for move, chance in one.chances.items()} for one in made]
    compared = 0
    for found, move, options in given:
        if options > 1 and "passes" not in found["chances"] and move != "takes":
            assert any(
                chances.items() <= found["chances"].items() for chances in later if move in chances
            )
            compared += 1
    assert compared > 2


def test_reviewing_again_gives_the_same_answer():
    record = cut(played(2, "podkidnoy", 2, 24), 8)
    first, second = (analyse(record, effort=60, playouts=20) for _ in range(2))
    assert (first.to_json(), first.report()) == (second.to_json(), second.report())


def test_a_proved_blunder_is_refuted_and_the_better_move_explained():
    analysis = analyse(record_of("blunder-without-reason"), effort=0)
    worst = analysis.mistakes[0]
    told = analysis.explain(worst)
    assert "Then " in told.partition("The way to win")[0]
    assert told.partition("The way to win")[2].count(".") > 1
    assert f"In the end {worst.player} is left with" in told.partition("The way to win")[0]
    assert "The refutation:" in analysis.report()


@pytest.mark.parametrize("game", GAMES)
def test_a_refutation_is_legal_and_ends_as_it_says(game):
    refuted = 0
    for seed in range(12):
        rng = Random(seed)
        start = position(rng, game, (3, 2) if game == "road" else (3, 4), ranks=4, talon=seed % 2)
        analysis = analyse(play_out(Game(start), [bots.random] * 2, rng).record(), effort=0)
        for mistake in analysis.mistakes:
            judgement = mistake._judgement
            ending = judgement.choice.first.position
            for action in judgement.line(judgement.played):
                assert not ending.table.refusal(action, ending.hands[action.seat])
                ending = ending.after(action)
            lost = judgement.chances[judgement.played] == 0
            assert (f"In the end {mistake.player} is" in analysis.explain(mistake)) == lost
            assert mistake.to_json()["refutation"] is not None
            refuted += 1
    assert refuted > 2


def test_the_note_on_where_proof_begins_stands_on_a_proved_move():
    analysis = analyse(record_of("senseless-cover"), only=range(24, 40))
    annotated = one(notation.write(analysis.annotated()))
    (at,) = (
        at
        for at, move in enumerate(annotated.moves)
        if any("is proved" in text for text in paragraphs(move.comment, "en"))
    )
    assert at in [analysis.annotated_index(found) for found in analysis.positions]
    assert replayer.check(annotated).valid


TWO = "Game: {}\nPlayers: Anna, Boris\nFirst: Anna\nTrump: s\nStart: position\n"
TWO += "Hand Anna: {}\nHand Boris: {}\n{}\n"


@pytest.mark.parametrize(
    ("cards", "point"),
    [
        (("simple", "6h Ad", "7h 8c", "leads 6h"), "Boris ends up taking, and Anna leads next"),
        (("podkidnoy", "6h 8d", "8h 9h", "leads 6h; beats 8h"), "Anna has nothing to throw in"),
        (
            ("podkidnoy", "6h 8d", "8h 9h", "leads 6h; beats 8h"),
            "That way Boris does not have to take",
        ),
    ],
)
def test_the_point_of_the_better_move_is_said(cards, point):
    analysis = analyse(one(TWO.format(*cards)))
    assert any(point in analysis.explain(mistake) for mistake in analysis.mistakes)


def test_advice_in_the_middle_of_a_defence_is_of_what_is_left():
    text = TWO.format("simple", "6h 6d 7c", "7h 7s 9d", "leads 6h 6d; beats 6h/7h")
    analysis = analyse(one(text))
    assert analysis.to_json()["advice"]["best"].startswith("beats 6d/")
    told = analysis.report(width=999)
    assert " to beat 6♦ with " in told.splitlines()[0]
    assert "Already played: beats 6♥/7♥." in told


def test_a_review_of_one_player_does_not_clear_the_other():
    record = one(TWO.format("simple", "6h Ad", "7h 8c", "leads 6h; beats 7h\nleads 8c"))
    assert "No move" not in analyse(record, player="Boris").report()
