"""Whole games played out with every card dealt, and written down as records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from notation import Move, Record, Verb
from notation.cards import DECKS, each

from ..checking.opening import Opening
from ..checking.walker import Walker
from ..rules import Action, Bouts, Settings, Table
from .bots import Player

# Road, perevodnoy and any game of three can go round for ever.
MOST_MOVES = 1000


def dealt(blank: Record, rng: Random) -> Record:
    """The blank record (game, players, deck, rules) with a shuffled deal in its tags."""
    settings = Settings(blank.game, blank.players, 0, blank.rules, blank.deck)
    size = settings.hand_size
    deck = list(each(DECKS[blank.deck]))
    rng.shuffle(deck)
    hands = {name: deck[seat * size : (seat + 1) * size] for seat, name in enumerate(blank.players)}
    record = replace(
        blank,
        trump=deck[-1],
        dealer=blank.players[-1],
        hands={name: tuple(sorted(hand)) for name, hand in hands.items()},
        talon=tuple(deck[size * len(hands) :]),
    )
    if not settings.throw_in:
        return record
    trumps = [(c, name) for name, hand in hands.items() for c in hand if c.suit == deck[-1].suit]
    return replace(record, first=min(trumps)[1] if trumps else blank.players[0])


def to_ask(walker: Walker) -> list[int]:
    """The seats to offer the move to, in order. In an answered bout all who can add have a say."""
    table = walker.table
    if not (isinstance(table, Bouts) and table.answered):
        return [table.mover]
    count = len(table.sizes)
    seats = [(table.attacker + step) % count for step in range(count)]
    return [
        seat
        for seat in seats
        if seat != table.defender and len(table.moves(seat, walker.ledger.held[seat])) > 1
    ]


def next_action(walker: Walker, players: Sequence[Player], rng: Random) -> Action:
    """What the players do next. A bout closes once each who could add has declined."""
    table = walker.table
    for seat in to_ask(walker):
        hand = walker.ledger.held[seat]
        action = players[seat](table.copy(), table.moves(seat, hand), hand, rng)
        if action.verb is not Verb.DONE:
            return action
    return Action(Verb.DONE, table.mover)


def as_move(action: Action, players: Sequence[str]) -> Move:
    """An action as the long form writes it."""
    verb, seat, cards, targets = action
    if verb is Verb.DONE:
        return Move(verb)
    if verb is Verb.TAKES:
        return Move(verb, players[seat])
    return Move(verb, players[seat], targets or cards, cards if targets else ())


def choose_moves(
    walker: Walker, players: Sequence[Player], rng: Random
) -> Iterator[tuple[Action, Move]]:
    """Each action that the players choose, to the end or to ``MOST_MOVES``, and its numbered move.

    The caller plays each on the walker before asking for the next.
    """
    table, turn, written = walker.table, 0, 0
    while not table.over and (written < MOST_MOVES or not table.between_turns):
        action = next_action(walker, players, rng)
        move = as_move(action, table.settings.players)
        if table.between_turns:
            move.number = turn = turn + 1
        written += action.verb is not Verb.DONE
        yield action, move


def with_result(record: Record, moves: list[Move], table: Table) -> Record:
    """The record with these moves, and the fool or the tie if they end the game."""
    return replace(record, moves=moves, fool=table.fool_name, tie=table.over and table.fool is None)


def play_out(record: Record, players: Sequence[Player], rng: Random) -> Record:
    """A fully dealt record with no moves, played to its end or to ``MOST_MOVES``."""
    walker = Walker(Opening(record))
    moves: list[Move] = []
    for action, move in choose_moves(walker, players, rng):
        walker.act(action, move)
        if action.verb is not Verb.DONE:
            moves.append(move)
    return with_result(record, moves, walker.table)
