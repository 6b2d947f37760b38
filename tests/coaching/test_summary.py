import json
from dataclasses import replace

import notation
from replayer import bots
from replayer.analysis.wording import words as review_words
from replayer.coaching.habits import HABIT_OF, Case, Findings
from replayer.coaching.summary import Summary
from replayer.coaching.wording import words
from tests.coaching.players import against_sensible, trump_leader
from tests.coaching.test_drawn_puzzles import FOUND, MISSED


def summary(durak, games, *options):
    run = durak("analyse", "--summary", "--json", "-", *options, input="\n---\n".join(games))
    return json.loads(run.stdout)["players"]


def openings(bot):
    records = (against_sensible(bot, "simple", seed, deck=24) for seed in range(5))
    return [notation.write(replace(r, moves=r.moves[:8], fool=None, tie=False)) for r in records]


def test_a_planted_habit_is_named_first_and_only_where_it_was_planted(durak):
    planted, plain = (
        summary(durak, openings(bot), "--as", "Anna", "--effort", 100)["Anna"]["habits"]
        for bot in (trump_leader, bots.sensible)
    )
    assert planted[0]["habit"] == "early-trumps"
    assert planted[0]["count"] > planted[0]["mistakes"], "losses too small to be marked count too"
    assert "early-trumps" not in [habit["habit"] for habit in plain]


def test_the_mistakes_are_those_of_the_review(durak):
    game, options = openings(trump_leader)[0], ("--as", "Anna", "--effort", 100)
    review = json.loads(durak("analyse", "-", "--json", *options, input=game).stdout)
    marked = sum(decision["mistake"] for decision in review["decisions"])
    assert summary(durak, [game], *options)["Anna"]["mistakes"] == marked > 0


def test_wins_thrown_away_are_counted_with_the_worst_example(durak):
    players = summary(durak, [FOUND, MISSED, MISSED.replace("Anna", "ANNA")], "-j", 2)
    anna = players["Anna"]
    assert list(players) == ["Boris", "Anna"]
    assert (anna["games"], anna["wins_thrown_away"], anna["too_few"]) == (3, 2, True)
    assert anna["mean_loss"] == round(2 / anna["choices"], 4)
    assert anna["share_without_mistake"] == round(1 - 2 / anna["choices"], 4)
    (habit,) = anna["habits"]
    assert (habit["habit"], habit["count"], habit["games"]) == ("ending-leads", 2, 2)
    assert habit["worst"].items() >= {"record": 2, "turn": 1, "better": "leads Ad"}.items()
    assert players["Boris"]["habits"] == []


def test_the_report_says_when_the_games_are_too_few(durak):
    games = f"{MISSED}\n---\n{MISSED}"
    english = " ".join(durak("analyse", "--summary", "-", input=games).stdout.split())
    assert "Too few games" in english
    assert "Worst: -, game 1, turn 1: leads 6♠; it was better to lead A♦" in english
    russian = durak("analyse", "--summary", "-", "--as", "Anna", "--lang", "ru", input=games).stdout
    assert "Анна: привычки" in russian
    assert "Борис" not in russian


def test_a_player_who_made_no_choice_has_no_figures(durak):
    anna = summary(durak, [MISSED.split("1.")[0]])["Anna"]
    assert (anna["choices"], anna["mean_loss"], anna["share_without_mistake"]) == (0, None, None)


def test_an_invalid_game_is_reported_and_left_out(durak):
    games = f"{MISSED}\n---\n{MISSED.replace('leads 8♥', 'leads 9♥')}"
    run = durak("analyse", "--summary", "--json", "-", input=games)
    assert (run.exit_code, json.loads(run.stdout)["players"]["Anna"]["games"]) == (1, 1)
    assert "game 2" in run.stderr


def test_a_game_of_a_series_that_the_fool_did_not_deal_is_left_out(durak):
    second = "Series: Friday\nGame: simple\nPlayers: Anna, Boris\nDealer: Boris\nTrump: A♦\n7♥/J♥"
    games = f"Series: Friday{MISSED}\n---\n{second}"
    run = durak("analyse", "--summary", "--json", "-", input=games)
    assert (run.exit_code, json.loads(run.stdout)["players"]["Anna"]["games"]) == (1, 1)
    assert "error[wrong-dealer]" in run.stderr


def test_every_reason_of_the_review_belongs_to_a_habit_with_a_name_and_advice():
    reasons = {key for key in review_words.texts("en") if key.startswith(("reason.", "count."))}
    assert reasons == HABIT_OF.keys()
    for habit in HABIT_OF.values():
        assert {f"habit.{habit}", f"advice.{habit}"} <= words.texts("en").keys()


def test_a_steady_fault_comes_before_a_few_blunders_that_cost_a_little_more():
    def case(habit, loss):
        return Case(habit, loss, True, False, [], 1, 1, "", "", {})

    summed = Summary("Anna")
    for game in range(20):
        blunders = [case("ending-leads", 1), case("ending-leads", 1)] * (game < 5)
        summed.add(game, Findings(10, 1, 0, [case("early-trumps", 0.2), *blunders]))
    ranked = [(habit.key, round(habit.loss)) for habit in summed.habits]
    assert ranked == [("early-trumps", 4), ("ending-leads", 5)]
