"""A line written in full: every move with its verb and its player, as the table shows them."""

from dataclasses import replace

from notation import Diagnostic, Move, RecordError, Verb

from ..rules.refusal import Refusal
from .lines import Line
from .referee import Referee, played_cards
from .stretch import Stretch


def in_full(stretch: Stretch) -> list[Move]:
    """Raises ``RecordError`` at a half-remembered card that could lead or be added."""
    return _in_full(stretch.outset().referee, stretch.line)


def _in_full(referee: Referee, line: Line) -> list[Move]:
    moves = []
    for index, move in enumerate(line.moves):
        lines = line.variations.get(index, ())
        variations = tuple(_in_full(referee.fork(), variation) for variation in lines)
        try:
            verb = move.verb or referee.lead_or_addition(move, played_cards(move))
        except Refusal as refusal:
            raise RecordError((Diagnostic(move.place, refusal.message),)) from None
        referee = referee.fork(logged=True)
        referee.step(move)
        assert referee.log
        action = next((frame.action for frame in referee.log.frames if frame.move), None)
        named = action and verb is not Verb.DONE
        player = referee.table.name(action.seat) if action and named else move.player
        moves.append(replace(move, verb=verb, player=player, follows=False, variations=variations))
    return moves
