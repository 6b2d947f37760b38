"""Between the actions of the rules, which go by seats, and the moves of a record."""

from collections.abc import Sequence

from notation import Move, Verb

from ..rules import Action


def as_move(action: Action, players: Sequence[str]) -> Move:
    """An action as the long form writes it."""
    verb, name = action.verb, players[action.seat]
    if verb is Verb.DONE:
        return Move(verb)
    if verb is Verb.TAKES:
        return Move(verb, name, foul=action.foul)
    if action.targets:
        return Move(verb, name, action.targets, action.cards, foul=action.foul)
    return Move(verb, name, action.cards, foul=action.foul)
