"""A game against the built-in players, played afresh from its seed and the user's choices.

Until the game ends, nothing in an answer depends on a card that the user has not seen.
"""

from collections import deque
from random import Random

import notation
from notation import Move, Record, Verb

from ..checking.opening import Opening
from ..checking.walker import Walker
from ..play.bots import sensible_player
from ..play.playing import choose_moves, dealt, with_result
from ..rules import Action, Table
from .board import Board, Json, key
from .editor import file_stem
from .seating import Setup, blank
from .wording import Complaint, words

USER = 0
_MOST_FRAMES = 30


def play(setup: Setup, seed: int, choices: list[str], lang: str, stop: bool = False) -> Json:
    """What happened since the user's last choice, and then his next one or the record."""
    rng = Random(seed)
    game = Game(dealt(blank(setup, lang), rng), choices)
    offered = game.run(rng)
    board, table = Board(game.record, lang), game.walker.table
    shown: Json = {
        "frames": [
            {
                "position": board.position(seen),
                "hand": board.hand(hand),
                "said": board.writer.move(move) if move else "",
            }
            for seen, hand, move in game.frames
        ],
        "log": "\n".join(board.writer.line_of_play(game.moves, "")),
    }
    if offered and not stop:
        return shown | {"turns": [board.turn(table, USER, offered)]}
    record = with_result(game.record, game.moves, table)
    return shown | {"turns": [], "text": notation.write(record), "stem": file_stem(record, lang)}


class _Undecided(Exception):
    def __init__(self, actions: list[Action]) -> None:
        self.actions = actions


class Game:
    """``frames`` hold the table, the user's hand and the move that led there."""

    def __init__(self, record: Record, choices: list[str]) -> None:
        self.record, self.choices = record, deque(choices)
        self.walker = Walker(Opening(record))
        self.moves: list[Move] = []
        self.frames: deque[tuple[Table, int, Move | None]] = deque(maxlen=_MOST_FRAMES)

    def user(self, table: Table, moves: list[Action], hand: int, rng: Random) -> Action:
        if not self.choices:
            raise _Undecided(moves)
        chosen = self.choices.popleft()
        if not (action := next((move for move in moves if key(move) == chosen), None)):
            raise Complaint(words("complaint.impossible"))
        self.frames.clear()
        if action.verb is Verb.DONE:
            self.note(None)
        return action

    def note(self, move: Move | None) -> None:
        self.frames.append((self.walker.table.copy(), self.walker.ledger.held[USER], move))

    def run(self, rng: Random) -> list[Action]:
        """Play on until the user must choose among the actions returned, or to the end."""
        players = [self.user, *[sensible_player] * (len(self.record.players) - 1)]
        self.note(None)
        try:
            for action, move in choose_moves(self.walker, players, rng):
                self.act(action, move)
        except _Undecided as undecided:
            return undecided.actions
        return []

    def act(self, action: Action, move: Move) -> None:
        walker = self.walker
        closing = action.verb is Verb.DONE
        # In simple durak the last cover clears the table, and must be seen before it does.
        before, ledger = walker.table.copy(), walker.ledger.copy()
        before.play(action, ledger)
        if before.due and before.due[0].verb is Verb.DONE:
            self.frames.append((before, ledger.held[USER], move))
        walker.act(action, move)
        self.note(None if closing else move)
        if not closing:
            self.moves.append(move)
