"""A game against the bots, which is played afresh from its deal and its moves at each call.

Until it ends, nothing that is shown depends on a card that the user has not seen. The record that
comes with each answer holds the whole deal: the page keeps it, and does not show it.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple, NotRequired, TypedDict

import notation
from notation import Verb
from notation.cards import each, union

from ..play import bots
from ..play.dealing import dealt
from ..play.game import MOST_MOVES, Game
from ..results.steps import codes
from ..rules import Action, Position
from .board import Board, Json
from .seating import Setup, blank
from .wording import Complaint, words

USER = 0
# The effort is sized for a phone, where Python runs several times slower.
BOTS: dict[str, bots.Bot] = {"sensible": bots.sensible, "strong": partial(bots.strong, effort=300)}


class PracticeGame(TypedDict):
    """A game against the bots as it is stored: a record of the deal, and each move's code.

    Any moves in that record serve only for what is written about them.
    """

    deal: str
    moves: list[str]
    bot: str
    seed: int
    stopped: NotRequired[bool]


class _Made(NamedTuple):
    """A move that was made, with the positions on either side of it."""

    before: Position
    action: Action
    after: Position


class Practice:
    """A stored game, to be looked at or played on."""

    def __init__(self, play: PracticeGame, lang: str) -> None:
        (deal,) = notation.read(play["deal"])
        self.stored: PracticeGame = {**play, "moves": []}
        self.annotated = deal.moves
        self.game, self.board = Game(deal), Board(deal, lang, USER)
        self.made: list[_Made] = []
        for code in play["moves"]:
            self.push(code)
        self.made_earlier = len(self.made)

    @property
    def over(self) -> bool:
        """Whether the game has ended, has been stopped, or has gone round for too long."""
        endless = len(self.made) >= MOST_MOVES and self.game.position.table.between_turns
        return self.game.over or endless or self.stored.get("stopped", False)

    @property
    def waiting(self) -> bool:
        """Whether a bot is to move."""
        return not self.over and self.game.position.mover != USER

    def options(self) -> dict[str, Action]:
        """The mover's choices, by their codes."""
        if not self.game.mover:
            return {}
        view = self.game.view(self.game.mover)
        return dict(zip((m.code for m in view.legal_moves), view.knowledge.options, strict=True))

    def push(self, code: str) -> None:
        before, options = self.game.position, self.options()
        if code not in options:
            raise Complaint(words("complaint.impossible"))
        self.game.push(self.game.legal_moves[list(options).index(code)])
        self.stored["moves"].append(code)
        self.made.append(_Made(before, options[code], self.game.position))

    def bots_move(self) -> str:
        """What the bot does in the mover's place: the same whenever it is asked."""
        assert self.game.mover
        rng = Random(f"{self.stored['seed']} {len(self.made)}")
        return BOTS[self.stored["bot"]](self.game.view(self.game.mover), rng).code

    def let_bots_move(self) -> None:
        """Play up to a move that is shown. A pass is not: it would tell of a card that fits."""
        while self.waiting:
            self.push(self.bots_move())
            before, action, after = self.made[-1]
            if action.verb is not Verb.PASSES or before.table.cards != after.table.cards:
                return

    def frame(self, position: Position, said: str) -> Json:
        hand = codes(each(position.hands[USER]))
        return {"position": self.board.position(position.table), "hand": hand, "said": said}

    def closing(self) -> Json | None:
        """The table as it lay for a moment, if the last move cleared it."""
        before, action, after = self.made[-1]
        if action.verb is Verb.PASSES or after.table.cards:
            return None
        laid = before.laid(action)
        return self.frame(laid if laid.table.cards else before, self.said())

    def said(self) -> str:
        """The last move, while its cards lie on the table."""
        told = next((m for m in reversed(self.made) if m.action.verb is not Verb.PASSES), None)
        return self.board.told(told.before.table, told.action) if told else ""

    def news(self) -> Json:
        """How the last bout ended and what was drawn, until the user has moved again."""
        for before, action, after in reversed(self.made):
            drawn = union(before.talon) & ~union(after.talon)
            if ended := " ".join(self._ending(before, after, drawn)):
                return {"ended": ended, "fresh": codes(each(drawn & after.hands[USER]))}
            if action.seat == USER:
                break
        return {}

    def _ending(self, before: Position, after: Position, drawn: int) -> Iterator[str]:
        table, say = after.table, self.board.say
        gained = [new & ~old for old, new in zip(before.hands, after.hands, strict=True)]
        if before.table.cards and not table.cards and not union(gained) & ~drawn:
            yield say("ended.beaten")
        for how, source in (("took", ~drawn), ("drew", drawn)):
            for seat, cards in enumerate(gained):
                if count := (cards & source).bit_count():
                    name, seen = table.name(seat), list(each(cards & source))
                    whose = f"i-{how}" if seat == USER else how
                    yield say(f"ended.{whose}", name=name, count=count, cards=seen)

    def text(self) -> str:
        """The record so far, with what was written about those of its moves that still stand."""
        record = self.game.record()
        for at, (made, annotated) in enumerate(zip(record.moves, self.annotated, strict=False)):
            if (made.player, made.code) != (annotated.player, annotated.code):
                break
            record.moves[at] = annotated
        return notation.write(record)

    def view(self) -> Json:
        game, board, record = self.game, self.board, self.game.record()
        table, text = game.position.table, self.text()
        asked = not (self.over or self.waiting)
        told = [move for move in record.moves if move.verb is not Verb.PASSES]
        own = [at for at, made in enumerate(self.made) if made.action.seat == USER]
        moved = len(self.made) > self.made_earlier
        return {
            **self.frame(game.position, self.said() if table.cards else ""),
            **self.news(),
            **({"closing": self.closing()} if moved else {}),
            "turns": [board.turn(table, USER, self.options())] if asked else [],
            "log": text if self.over else "\n".join(board.writer.line_of_play(told, "")),
            "undo": own[-1] if own else None,
            "over": self.over,
            "waiting": self.waiting,
            "play": self.stored,
            "text": text,
        }


def deal(setup: Setup, bot: str, seed: int, date: str, lang: str) -> PracticeGame:
    """A new game, with the user in the first seat."""
    record = dealt(blank(setup, lang, date), Random(seed))
    return {"deal": notation.write(record), "moves": [], "bot": bot, "seed": seed}


def resume(text: str, bot: str, seed: int, lang: str, stopped: bool = False) -> PracticeGame:
    """A game that has only its record: one that was imported, or whose text was written in."""
    record, *others = notation.read(text)
    if others or any(move.verb is Verb.GAP for move in record.moves):
        raise Complaint(words("complaint.impossible"))
    game, moves = Game.from_record(record), []
    with suppress(IndexError):
        while True:
            moves.append(game.pop().code)
    return {"deal": text, "moves": moves[::-1], "bot": bot, "seed": seed, "stopped": stopped}


def play(play: PracticeGame, lang: str, move: str | None = None) -> Json:
    """The game after the user's move, or else after the next that he sees a bot make."""
    practice = Practice(play, lang)
    if move and (practice.waiting or practice.over):
        raise Complaint(words("complaint.impossible"))
    if move:
        practice.push(move)
    else:
        practice.let_bots_move()
    return practice.view()
