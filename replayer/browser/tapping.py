"""A record written tap by tap. Its text is the only state, and a tap only adds to its end."""

from dataclasses import replace
from functools import lru_cache

import notation
from notation import Record, RecordError, Verb
from notation.cards import CARDS, DECKS, SUITS, each
from notation.writer import Writer

from ..checking import checked
from ..checking.continuations import Continuations
from ..deduction.budget import Budget, OutOfBudget
from ..play.moves import as_move
from ..rules import Action
from .board import Board, Json, key
from .seating import Setup, blank
from .wording import Complaint, words


def begin(setup: Setup, rank: int | None, suit: int, lang: str) -> str:
    """The tags of a game whose first player leads, with this card or suit as trumps."""
    record = blank(setup, lang, CARDS[rank, suit])
    return notation.write(replace(record, first=record.players[0]))


def tap(text: str, lang: str, move: str | None = None) -> Json:
    """The text with the move added, if one is given, and the board as it then stands."""
    try:
        if move:
            text = _ended(_position(text).after(move))
        return {"text": text, **_position(text).to_json(lang)}
    except OutOfBudget:
        raise Complaint(words("complaint.tangled")) from None


def _ended(text: str) -> str:
    try:
        return text + _position(text).closing_line()
    except RecordError as error:
        # The move fits the main line, but rules out every deal that some variation needs.
        line = next(found.line for found in error.diagnostics if found.is_error)
        raise Complaint(words("complaint.contradicts", line=line)) from None


class Position:
    """The end of a text's last record, under each of its readings."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.record = notation.read(text)[-1]
        self.end = Continuations(checked(self.record).last, Budget())
        self.table = self.end.tables[0]
        self.actions = {key(action): action for action in self.end.actions()}

    def after(self, chosen: str) -> str:
        if chosen not in self.actions:
            raise Complaint(words("complaint.impossible"))
        record, action = self.record, self.actions[chosen]
        # Nobody says «бито» of a take. A pass is written instead, and stands for the close.
        if action.verb is Verb.DONE and self.table.taken:
            action = Action(Verb.PASSES, action.seat)
        line = Writer(record, record.lang).move(as_move(action, record.players))
        numbers = [move.number for move in record.moves if move.number is not None]
        if self.table.between_turns and (numbers or not record.moves):
            line = f"{numbers[-1] + 1 if numbers else 1}. {line}"
        elif numbers:
            line = " " * len(f"{numbers[-1]}. ") + line
        ended = self.text if self.text.endswith("\n") else self.text + "\n"
        return ended + ("" if record.moves or ended.endswith("\n\n") else "\n") + line + "\n"

    def closing_line(self) -> str:
        """The ``Fool`` tag, if the game is over."""
        table = self.table
        if not table.over:
            return ""
        fool = table.fool_name
        ending = Record(self.record.game, fool=fool, tie=not fool, lang=self.record.lang)
        return "\n" + notation.write(ending).splitlines()[-1] + "\n"

    def to_json(self, lang: str) -> Json:
        table, board = self.table, Board(self.record, lang)
        count = len(self.record.players)
        choices = {
            seat: [action for action in self.actions.values() if action.seat == seat]
            for seat in ((table.mover + step) % count for step in range(count))
        }
        # Anyone may say that a bout is done, but that alone is no reason to ask him.
        asked = [seat for seat in choices if any(a.verb is not Verb.DONE for a in choices[seat])]
        seats = asked or [seat for seat in choices if choices[seat]][:1]
        deck = DECKS[self.record.deck]
        return {
            "position": board.position(*self.end.tables),
            "said": board.writer.move(self.record.moves[-1]) if self.record.moves else "",
            "rows": [board.spelt(each(deck & suit)) for suit in SUITS],
            "turns": [
                board.turn(table, seat, choices[seat]) | {"held": board.hand(self.end.held(seat))}
                for seat in seats
            ],
        }


# A tap starts from the position that the tap before it ended on.
_position = lru_cache(maxsize=2)(Position)
