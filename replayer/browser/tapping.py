"""A recording: a record written tap by tap. Its text is the only state; a tap adds to its end."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import notation
from notation import Card, Diagnostic, Move, Record, RecordError, Verb
from notation.cards import CARDS, DECKS, SUITS, each
from notation.writer import Writer

from ..checking import checked
from ..checking.continuations import Continuations
from ..play.moves import as_move
from ..results.steps import codes
from ..rules import GAMES, Action
from .board import Board, Json, key
from .seating import Setup, blank, first_error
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
    recording = recording_of(text)
    if not move:
        return recording.view(lang)
    if not (action := recording.actions.get(move)):
        raise Complaint(words("complaint.impossible"))
    # Nobody says «бито» of a take. A pass is written instead, and stands for the close.
    if action.verb is Verb.DONE and recording.table.taken:
        action = Action(Verb.PASSES, action.seat)
    return settled(recording.after_action(action), lang)


def settled(text: str, lang: str) -> Json:
    """The board for a text that has just grown. If the game is over, its result is added."""
    try:
        recording = recording_of(text)
    except RecordError as error:
        # A move on offer may rule out every deal that a variation, or an unseen card, needs.
        fault = next(found for found in error.diagnostics if found.is_error)
        raise Complaint(words("complaint.unwritten", line=fault.line, fault=fault.text)) from None
    if recording.table.over and not (recording.record.fool or recording.record.tie):
        recording = recording_of(text + recording.result(recording.table.fool_name))
    return recording.view(lang)


class Recording:
    """A text that is being tapped in, with the ``actions`` that may come next, by their keys."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.game = checked(notation.read(text)[-1])
        self.record = self.game.record
        self.end = Continuations(self.game.last)
        self.seats = range(len(self.record.players))
        # After a gap nothing can be played until it is told where the cards are.
        broken_off = self.game.finished or self.game.last.gaps
        self.table = self.game.table if broken_off else self.end.table
        self.actions = {} if broken_off else {key(action): action for action in self.end.actions()}

    def tries(self, seat: int, card: Card) -> Iterator[Action]:
        """What a player could have meant by putting this card down, legal or not."""
        for verb in self.table.verbs(seat):
            if verb is Verb.BEATS:
                yield from (Action(verb, seat, (card,), (under,)) for under in self.table.open)
            elif verb not in (Verb.TAKES, Verb.DONE):
                yield Action(verb, seat, (card,))

    def after(self, move: Move) -> str:
        """The text with this move at its end, whether or not it is legal."""
        record, margin = self.record, ""
        numbers = [told.number for told in record.moves if told.number is not None]
        begins = self.table.between_turns and move.verb not in (Verb.GAP, Verb.RESIGNS, Verb.HAS)
        if begins and (numbers or all(told.verb is Verb.HAS for told in record.moves)):
            move = replace(move, number=numbers[-1] + 1 if numbers else 1)
        elif numbers and move.verb is not Verb.GAP:
            margin = " " * len(f"{numbers[-1]}. ")
        lines = Writer(record, record.lang).line_of_play([move], margin)
        ended = self.text if self.text.endswith("\n") else self.text + "\n"
        parted = ended if record.moves or ended.endswith("\n\n") else ended + "\n"
        return parted + "\n".join(lines) + "\n"

    def after_action(self, action: Action) -> str:
        return self.after(as_move(action, self.record.players))

    def fault(self, action: Action) -> Diagnostic | None:
        """What the checker would say against this action, if anything."""
        return first_error(notation.read(self.after_action(action))[-1])

    def result(self, fool: str | None) -> str:
        """The ``Fool`` tag, to end the text with."""
        ending = Record(self.record.game, fool=fool, tie=not fool, lang=self.record.lang)
        return f"\n{notation.write(ending).splitlines()[-1]}\n"

    def known_hand(self, seat: int) -> int:
        """A player's cards, if every one of them is known."""
        held = self.end.held[seat]
        return held if self.actions and held.bit_count() == self.table.sizes[seat] else 0

    def view(self, lang: str) -> Json:
        table, board = self.table, Board(self.record, lang)
        deck = DECKS[self.record.deck]
        return {
            "text": self.text,
            "position": board.position(table),
            "said": self.said(board),
            "rows": [codes(each(deck & suit)) for suit in SUITS],
            "turns": [
                board.turn(table, seat, choice) | {"held": codes(each(self.end.held[seat]))}
                for seat, choice in self.choices().items()
            ],
            "hands": [
                codes(each(self.known_hand(seat))) for seat in self.seats if self.record.position
            ],
            "next": self.next_game(board) if table.over else None,
        }

    def said(self, board: Board) -> str:
        last = self.record.moves[-1] if self.record.moves else None
        if last and last.verb is Verb.GAP:
            return board.say("board.gap")
        return board.writer.move(last) if last else ""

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


# A tap starts from where the tap before it ended.
recording_of = lru_cache(maxsize=2)(Recording)
