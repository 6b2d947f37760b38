"""A game against the built-in players, played afresh from its seed and the user's choices.

Until the game ends, nothing in an answer depends on a card that the user has not seen.
"""

from collections import deque
from random import Random

import notation
from notation import Move, Verb

from ..play import bots
from ..play import game as games
from ..play.dealing import dealt
from ..play.game import Game
from ..play.moves import as_move
from ..rules import Action, Position
from .board import Board, Json, key
from .editor import file_stem
from .seating import Setup, blank
from .wording import Complaint, words

USER = 0
_MOST_FRAMES = 30
# A position that the page shows for a moment, and the move that led there.
Frame = tuple[Position, Move | None]


def play(setup: Setup, seed: int, choices: list[str], lang: str, stop: bool = False) -> Json:
    """What happened since the user's last choice, and then his next one or the record."""
    rng = Random(seed)
    game = Game(dealt(blank(setup, lang), rng))
    frames, offered = _run(game, deque(choices), rng)
    record = game.record()
    board = Board(record, lang)
    shown: Json = {
        "frames": [
            {
                "position": board.position(position.table),
                "hand": board.hand(position.hands[USER]),
                "said": board.writer.move(move) if move else "",
            }
            for position, move in frames[-_MOST_FRAMES:]
        ],
        "log": "\n".join(board.writer.line_of_play([m for m in record.moves if _is_told(m)], "")),
    }
    if offered and not stop:
        return shown | {"turns": [board.turn(game.position.table, USER, offered)]}
    return shown | {"turns": [], "text": notation.write(record), "stem": file_stem(record, lang)}


def _is_told(move: Move) -> bool:
    """A pass would give away that the player holds a card that he could add."""
    return move.verb not in (Verb.PASSES, Verb.DONE)


def _run(game: Game, choices: deque[str], rng: Random) -> tuple[list[Frame], list[Action]]:
    """Play on to the end, or until the user must choose among the actions returned."""
    frames: list[Frame] = [(game.position, None)]
    made = 0
    while game.mover and (made < games.MOST_MOVES or not game.position.table.between_turns):
        before, view = game.position, game.view(game.mover)
        if before.mover != USER:
            move = bots.sensible(view, rng)
            action = view.knowledge.options[view.legal_moves.index(move)]
        elif choices:
            action = _chosen(before, choices.popleft())
            move = as_move(action, before.table.settings.players)
            frames = [] if _is_told(move) else [(before, None)]
        else:
            return frames, before.moves()
        game.push(move)
        if _is_told(move):
            made += 1
            frames.append((_laid(before, action), move))
        if game.position.table.cards != frames[-1][0].table.cards:
            frames.append((game.position, None))
    return frames, []


def _laid(position: Position, action: Action) -> Position:
    """The position after an action, but with a cover that clears the table still to be seen."""
    after = position.after(action)
    return after if after.table.cards or action.verb is not Verb.BEATS else position.laid(action)


def _chosen(position: Position, choice: str) -> Action:
    for action in position.moves():
        if key(action) == choice:
            return action
    raise Complaint(words("complaint.impossible"))
