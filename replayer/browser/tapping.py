"""A record written tap by tap. Its text is the only state, and a tap only adds to its end."""

from dataclasses import replace
from functools import lru_cache

import notation
from notation import Diagnostic, Move, Record, RecordError, Verb
from notation.cards import CARDS, DECKS, SUITS, each
from notation.writer import Writer

from ..checking import check, checked
from ..checking.continuations import Continuations
from ..play.moves import as_move
from ..rules import GAMES, Action
from .board import Board, Json, key
from .seating import Setup, blank
from .wording import Complaint, words


def begin(
    setup: Setup,
    rank: int | None,
    suit: int,
    first: int,
    date: str,
    lang: str,
    dealer: int | None = None,
) -> str:
    """The tags of a game with this card or suit as trumps. ``first`` and ``dealer`` are seats."""
    record = blank(setup, lang, date, CARDS[rank, suit])
    players = record.players
    if dealer is not None and GAMES[record.game].dealer_decides_lead:
        dealer = first - 1
    dealt_by = None if dealer is None else players[dealer]
    return notation.write(replace(record, first=players[first], dealer=dealt_by))


def tap(text: str, lang: str, move: str | None = None) -> Json:
    """The text with the move added, if one is given, and the board as it then stands."""
    if move:
        draft = draft_of(text)
        if move not in draft.moves:
            raise Complaint(words("complaint.impossible"))
        text = extended(draft, draft.moves[move])
    return draft_of(text).view(lang)


def extended(draft: "Draft", move: Move) -> str:
    """The text with one more move, and with the result if that ends the game."""
    text = draft.after(move)
    try:
        return text + draft_of(text).closing_line()
    except RecordError as error:
        # It may rule out every deal that a variation, or a card that was not seen, needs.
        fault = next(found for found in error.diagnostics if found.is_error)
        raise Complaint(words("complaint.unwritten", line=fault.line, fault=fault.text)) from None


class Draft:
    """The end of a text's last record, and the actions that may be tapped there, by their keys."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.game = checked(notation.read(text)[-1])
        self.record = self.game.record
        self.end = Continuations(self.game.last)
        self.table, self.seats = self.end.table, range(len(self.record.players))
        self.actions = {key(action): action for action in self.end.actions()}
        self.moves = {name: self.as_written(action) for name, action in self.actions.items()}

    def as_written(self, action: Action) -> Move:
        # Nobody says «бито» of a take. A pass is written instead, and stands for the close.
        if action.verb is Verb.DONE and self.table.taken:
            action = Action(Verb.PASSES, action.seat)
        return as_move(action, self.record.players)

    def after(self, move: Move) -> str:
        """The text with this move at its end, whether or not it is legal."""
        record = self.record
        line = Writer(record, record.lang).move(move)
        numbers = [move.number for move in record.moves if move.number is not None]
        if self.table.between_turns and (numbers or not record.moves):
            line = f"{numbers[-1] + 1 if numbers else 1}. {line}"
        elif numbers:
            line = " " * len(f"{numbers[-1]}. ") + line
        ended = self.text if self.text.endswith("\n") else self.text + "\n"
        return ended + ("" if record.moves or ended.endswith("\n\n") else "\n") + line + "\n"

    def fault(self, move: Move) -> Diagnostic | None:
        """What the checker would say against this move, if anything."""
        return first_error(notation.read(self.after(move))[-1])

    def closing_line(self) -> str:
        """The ``Fool`` tag, if the game is over."""
        table = self.table
        if not table.over:
            return ""
        fool = table.fool_name
        ending = Record(self.record.game, fool=fool, tie=not fool, lang=self.record.lang)
        return "\n" + notation.write(ending).splitlines()[-1] + "\n"

    def view(self, lang: str) -> Json:
        table, board = self.table, Board(self.record, lang)
        deck = DECKS[self.record.deck]
        return {
            "text": self.text,
            "position": board.position(table),
            "said": board.writer.move(self.record.moves[-1]) if self.record.moves else "",
            "rows": [board.spelt(each(deck & suit)) for suit in SUITS],
            "turns": [
                board.turn(table, seat, choice) | {"held": board.hand(self.end.held[seat])}
                for seat, choice in self.choices().items()
            ],
            "next": self.next_game(board) if table.over else None,
        }

    def choices(self) -> dict[int, dict[str, Action]]:
        """Who may move, from the mover on, and how."""
        mover = self.table.mover
        choices = {
            seat: {name: action for name, action in self.actions.items() if action.seat == seat}
            for seat in (*self.seats[mover:], *self.seats[:mover])
        }
        # Anyone may say that a bout is done, but that alone is no reason to ask him.
        asked = [s for s in choices if any(a.verb is not Verb.DONE for a in choices[s].values())]
        return {seat: choices[seat] for seat in asked or [s for s in choices if choices[s]][:1]}

    def next_game(self, board: Board) -> Json:
        """The form for the evening's next game. The fool deals; after a tie the deal moves on."""
        record, players = self.record, self.record.players
        last = players.index(record.dealer or players[-1])
        dealer = (last + 1) % len(players) if self.table.fool is None else self.table.fool
        fields = {
            "game": [record.game],
            "deck": [str(record.deck)],
            "count": [str(len(players))],
            "rule": record.rules,
            "player": players,
            "first": [str((dealer + 1) % len(players))],
        }
        said = board.say("board.deals", name=players[dealer])
        return {"fields": fields, "dealer": dealer, "said": said}


def first_error(record: Record) -> Diagnostic | None:
    return next((found for found in check(record).diagnostics if found.is_error), None)


# A tap starts from where the tap before it ended.
draft_of = lru_cache(maxsize=2)(Draft)
