"""Obvious moves: those that cost least to a player who thinks only of keeping his good cards."""

from notation import Card, Verb
from notation.cards import JACK

from ..rules import Action, Position, Table


def _worth(card: Card, table: Table) -> int:
    """How much it hurts to part with a card: every trump more than any other."""
    return (card.rank or 0) + (13 if card & table.settings.trump else 0)


def cost(table: Table, move: Action, hand: int) -> float:
    """How unwilling a sensible player is to make a move. The cheapest is the obvious one."""
    if not move.cards and move.verb is Verb.TAKES:
        return 40
    if not move.cards:
        # While the talon lasts he would rather pass than add anything above a plain jack.
        return JACK + 0.5 if table.talon else 30
    dearest = max(_worth(card, table) for card in move.cards)
    if move.verb is Verb.BEATS:
        doomed = any(not hand & table.settings.covers[card] for card in table.open)
        return 50 if doomed else dearest
    if move.verb is Verb.SHOWS:
        return -10
    return dearest - 2.5 * (len(move.cards) - 1) - (4 if move.verb is Verb.TRANSFERS else 0)


def obvious_first(ending: Position) -> list[Action]:
    """The mover's legal moves, the obvious ones first."""
    hand = ending.hands[ending.mover]
    return sorted(ending.moves(), key=lambda move: cost(ending.table, move, hand))
