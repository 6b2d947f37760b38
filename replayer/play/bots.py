"""The built-in players. Each sees the table and its own hand, and nothing else."""

from collections.abc import Callable
from random import Random

from notation import Card, Verb
from notation.cards import JACK

from ..rules import Action, Bouts, Table

Player = Callable[[Table, list[Action], int, Random], Action]


def random_player(table: Table, moves: list[Action], hand: int, rng: Random) -> Action:
    """Any legal move."""
    return rng.choice(moves)


def worth(card: Card, table: Table) -> int:
    """How much it hurts to part with a card: every trump more than any other."""
    return (card.rank or 0) + 13 * bool(card & table.settings.trump)


def cost(table: Table, move: Action, hand: int) -> float:
    """How unwilling a sensible player is to make a move. The cheapest is the obvious one."""
    if not move.cards:
        return 40 if move.verb is Verb.TAKES else JACK + 0.5 if table.talon else 30
    dearest = max(worth(card, table) for card in move.cards)
    if move.verb is Verb.BEATS:
        covers = table.settings.covers
        doomed = isinstance(table, Bouts) and any(not hand & covers[card] for card in table.open)
        return 50 if doomed else dearest
    if move.verb is Verb.SHOWS:
        return -10
    return dearest - 2.5 * (len(move.cards) - 1) - 4 * (move.verb is Verb.TRANSFERS)


def sensible_player(table: Table, moves: list[Action], hand: int, rng: Random) -> Action:
    """Sheds cheap cards, beats as cheaply as it can, and saves trumps while the talon lasts."""

    # A little noise settles ties, and now and then breaks a circle of forced takes.
    def noisy(move: Action) -> float:
        return cost(table, move, hand) + rng.random() * 0.4 + (rng.random() < 0.02) * 3

    return min(moves, key=noisy)
