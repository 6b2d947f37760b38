from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from notation import Verb
from replayer.deduction.budget import Budget, OutOfBudget
from replayer.rules import Bouts, Settings
from replayer.rules.games import HOUSE_RULES, house_rules_of
from replayer.solver import Outcome, Solver, obvious_first
from replayer.solver.bout_search import TransferSearch
from tests.analysis.plain import ending_of, outcome, position, whole_graph
from tests.support import GAMES


def solver_of(ending):
    return Solver(ending.table.settings, Budget())


def rules_for_two(game):
    return [rule for rule in house_rules_of(game) if rule != "teams"]


def small(rng, game):
    rules = [rule for rule in rules_for_two(game) if rng.random() < 0.4]
    sizes = rng.randint(2, 3), rng.randint(1, 3)
    pile = rng.randint(0, 6 - sum(sizes)) if game == "road" else 0
    return ending_of(position(rng, game, sizes, rules=rules, pile=pile, ranks=rng.randint(2, 5)))


def assert_agrees(start, rng):
    """One solver is asked about all that can follow, so that a poisoned entry would show."""
    solver, graph = solver_of(start), whole_graph(start)
    rng.shuffle(graph)
    for ending, fool in graph:
        assert solver.outcome(ending, ending.mover) is outcome(fool, ending.mover), ending.key
    return graph


@pytest.mark.parametrize("game", GAMES)
def test_the_solver_agrees_with_a_search_of_the_whole_graph(game):
    seen, rules = set(), set()
    for seed in range({"perevodnoy": 25, "road": 120}.get(game, 50)):
        start = small(rng := Random(seed), game)
        seen |= {fool for _, fool in assert_agrees(start, rng)}
        rules.add(start.table.rules)
    assert seen == {0, 1, None}
    for name in rules_for_two(game):
        assert any(replace(one, **HOUSE_RULES[name].changes) == one for one in rules)


@pytest.mark.parametrize("rules", [("no-ties",), ("no-ties", "show-trump")])
def test_transfers_that_can_go_on_for_ever_are_a_tie(rules):
    # Under this house rule, repetition is the only way to a tie.
    start = ending_of(position(rng := Random(157), "perevodnoy", (4, 3), rules=rules, ranks=3))
    assert any(fool is None for _, fool in assert_agrees(start, rng))


class Maze(TransferSearch):
    """The bookkeeping of repeats on any graph: card games this small have too few loops."""

    def __init__(self, moves):
        super().__init__(Settings("perevodnoy", ("A", "B"), 0, (), 36), 6, (), Budget())
        self.moves = moves

    def some_lead(self, mine, theirs, tie):
        return any(not self.lead(after, 0, not tie) for after in self.moves[mine])


def test_an_answer_that_leans_on_a_repeat_does_not_poison_the_cache():
    for seed in range(500):
        rng, places = Random(seed), range(1, 13)
        moves = {at: rng.sample(places, rng.choice((0, 1, 1, 2, 2, 3))) for at in places}
        won, lost = set(), set()
        for _ in places:
            lost |= {at for at in places if won.issuperset(moves[at])}
            won |= {at for at in places if lost.intersection(moves[at])}
        maze = Maze(moves)
        for at in places:
            assert (maze.lead(at, 0, False), maze.lead(at, 0, True)) == (at in won, at not in lost)


@pytest.mark.parametrize("game", ["podkidnoy", "perevodnoy"])
@pytest.mark.parametrize("rules", [("first-five",), (), ("no-limit",)])
def test_the_limit_of_a_bout_is_kept(game, rules, monkeypatch):
    # Real limits bite only in endings too big for the plain search, so they are lowered by four.
    real = Bouts.most_cards.fget
    monkeypatch.setattr(Bouts, "most_cards", property(lambda table: real(table) - 4))
    for seed in range(4):
        start = ending_of(position(rng := Random(seed), game, (3, 3), rules=rules, ranks=2))
        start.table.nothing_discarded = True
        assert_agrees(start, rng)


@pytest.mark.parametrize("game", ["simple", "podkidnoy", "perevodnoy"])
def test_an_ending_may_begin_in_the_bout_in_which_a_third_player_goes_out(game):
    for seed in range(12):
        start = ending_of(position(rng := Random(seed), game, (1, 2, 3), ranks=3))
        assert_agrees(start.after(*start.moves()), rng)


@pytest.mark.parametrize("game", GAMES)
def test_a_winning_line_is_legal_and_wins(game):
    lines = 0
    for seed in range(40):
        ending = small(Random(seed), game)
        solver = solver_of(ending)
        for move, found in solver.options(ending).items():
            if found is Outcome.WIN:
                lines, at = lines + 1, ending
                for action in [move, *solver.line(ending.after(move))]:
                    assert action in at.moves()
                    at = at.after(action)
                at = at if at.table.over else at.after(obvious_first(at)[-1])
                assert at.table.fool == 1 or (at.hands[1] and not at.hands[0])
    assert lines > 10


def test_a_defender_who_cannot_beat_everything_takes_at_once_in_a_line():
    for seed in range(60):
        ending = ending_of(position(Random(seed), "simple", (4, 4), ranks=3))
        verbs = [move.verb for move in solver_of(ending).line(ending)]
        assert (Verb.BEATS, Verb.TAKES) not in pairwise(verbs)


@pytest.mark.parametrize("game", GAMES)
def test_a_search_that_was_cut_short_leaves_nothing_wrong_behind(game):
    stops = 0
    for seed in range(15):
        ending = ending_of(position(Random(seed), game, (3, 3), ranks=3))
        solver, found, allowed = Solver(ending.table.settings, budget := Budget(steps=0)), None, 1
        while found is None:
            budget.left = allowed = allowed * 2
            try:
                found = solver.options(ending)
            except OutOfBudget:
                stops += 1
        assert found == solver_of(ending).options(ending)
    assert stops
