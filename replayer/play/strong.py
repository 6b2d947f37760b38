"""The bot that remembers the cards, tries its moves on deals that fit, and solves the ending."""

from contextlib import suppress
from itertools import islice
from random import Random

from notation import Move, Verb
from notation.cards import union

from ..deduction.budget import Budget, OutOfBudget
from ..playouts import COUNTING, THRIFTY, Tally, playout
from ..rules import Action
from ..solver import LAST_DRAWS, Outcome, Solver, cost, is_ending, pass_as_close
from .game import View
from .knowledge import Knowledge

EFFORT = 800
# A move starts so many wins behind the most obvious one for each rank that it costs more, so
# that a few lucky deals do not talk the bot out of plain good sense.
_HANDICAP, _MOST_HANDICAP = 0.7, 6
# A move is tried no further if, with two standard errors of luck, it would gain less than this.
_WORTH_FINDING = 0.025
_ROUNDS = 5


def strong(view: View, rng: Random, effort: int = EFFORT) -> Move:
    """Plays the move that does best in at most ``effort`` play-outs, and short endings perfectly.

    Less effort makes it quicker and weaker.
    """
    knows = view.knowledge
    moves = _worth_trying(knows)
    if len(moves) > 1 and _sees_ending(knows):
        # The solver gets about as long as the play-outs would take. Its steps in road are slower.
        steps = effort * (2 if knows.table.rules.pile else 10)
        solver = Solver(knows.table.settings, Budget(steps=steps))
        with suppress(OutOfBudget):
            moves = _proved_best(knows, moves, solver, rng)
    return view.legal_moves[knows.options.index(_best_tried(knows, moves, effort, rng))]


def _worth_trying(knows: Knowledge) -> list[Action]:
    """The options, the obvious first, without those that another is sure to match."""
    table, hand = knows.table, knows.hand
    moves = sorted(knows.options, key=lambda move: cost(table, move, hand))
    if table.between_turns and table.rules.throw_in and not table.rules.transfers:
        return [move for move in moves if len(move.cards) == 1]  # the rest can be added

    def begins_whole_defence(move: Action) -> bool:
        first, others = table.open[:1], table.open[1:]
        return move.targets == first and table.settings.can_beat(hand & ~move.cards[0], others)

    return [move for move in moves if move.verb is not Verb.BEATS or begins_whole_defence(move)]


def _sees_ending(knows: Knowledge) -> bool:
    """Whether two are left, and every card that he has not seen is in the other hand or the talon.

    In road the last draws are hardly ever solved in his time, so he waits until they are over.
    """
    table = knows.table
    hidden = sum(knows.ledger.hidden(seat) for seat in table.left if seat != knows.seat)
    counted = knows.unseen.bit_count() == hidden + table.face_down
    return counted and is_ending(table, 0 if table.rules.pile else LAST_DRAWS)


def _proved_best(
    knows: Knowledge, moves: list[Action], solver: Solver, rng: Random
) -> list[Action]:
    """A move that wins in every deal, or all that do best: one may give more room to go wrong."""
    ending = knows.position(rng)
    deals = knows.endings(ending)
    if knows.table.rules.pile and solver.outcome(ending, knows.seat) is Outcome.WIN:
        return [solver.best(ending, set())]
    outcomes = {}
    for move in moves:
        made = pass_as_close(knows.table, move)
        outcomes[move] = sum(solver.outcome(deal.after(made), knows.seat) for deal in deals)
        # With transfers, the first winning move each time could go round in a circle.
        if outcomes[move] == len(deals) * Outcome.WIN and not knows.table.rules.transfers:
            return [move]
    return [move for move in moves if outcomes[move] == max(outcomes.values())]


def _best_tried(knows: Knowledge, moves: list[Action], effort: int, rng: Random) -> Action:
    """The winner of a race, in each round of which the moves far behind drop out."""
    if len(moves) == 1:
        return moves[0]
    table, deals = knows.table, knows.packed_deals(rng)
    playouts = {move: playout(table, [move], union(knows.ledger.held)) for move in moves}
    # Its own side counts the cards. The others do in every second deal, for they may be anybody.
    ours = [table.same_side(seat, knows.seat) for seat in range(len(table.sizes))]
    lineups = [[COUNTING if own else others for own in ours] for others in (THRIFTY, COUNTING)]
    costs = {
        move: cost(table, move, knows.hand) - cost(table, moves[0], knows.hand) for move in moves
    }
    tallies = {move: Tally() for move in moves}

    def merit(move: Action) -> float:
        return sum(tallies[move]) - min(_HANDICAP * costs[move], _MOST_HANDICAP)

    def in_the_race(move: Action) -> bool:
        _, error = tallies[moves[0]].lead_over(tallies[move])
        gain = (merit(move) - merit(moves[0])) / len(tallies[move])
        return move == moves[0] or gain + 2 * error > _WORTH_FINDING

    for rounds_left in reversed(range(_ROUNDS)):
        count = max(1, effort // _ROUNDS // len(moves))
        for number, deal in enumerate(islice(deals, count)):
            for move in moves:
                tallies[move].append(playouts[move].play(deal, lineups[number % 2])[move.seat])
        moves = sorted(moves, key=merit, reverse=True)
        moves = list(filter(in_the_race, moves))[: rounds_left + 1]
        if len(moves) == 1:
            break
    return moves[0]
