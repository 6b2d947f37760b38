"""Mishaps at a real table: a foul, giving up, moves that were missed, or a wrong tap."""

from collections.abc import Iterable
from dataclasses import replace

import notation
from notation import Card, Move, Record, Verb
from notation.cards import ANY, DECKS, each
from notation.record import Layout
from notation.writer import SEPARATOR

from ..checking.referee import played_cards
from ..results.steps import codes
from ..rules import Action
from .board import Board, Json, key
from .seating import first_error
from .tapping import Recording, recording_of, settled
from .wording import Complaint, words


def _fouls(recording: Recording, board: Board, tries: Iterable[Action]) -> list[Json]:
    """Offers of those actions that may stand as fouls."""
    fouled = (action._replace(foul=True) for action in tries)
    return [board.offer(recording.table, key(a), a) for a in fouled if not recording.fault(a)]


def happened(text: str, lang: str) -> Json:
    """What may be told besides a move. Road has no ``talon`` here: its pile must be typed in."""
    recording = recording_of(text)
    table, board = recording.table, Board(recording.record, lang)
    playing = [{"key": seat, "label": table.name(seat)} for seat in table.left]
    take = Action(Verb.TAKES, table.mover)
    told_on = not recording.game.last.gaps
    foul_takes = [take] if told_on and key(take) not in recording.actions else []
    return {
        "fouls": _fouls(recording, board, foul_takes),
        "resigning": playing if told_on else [],
        "results": [*playing, {"key": None, "label": board.say("board.nobody")}],
        "talon": None if table.rules.pile else table.talon,
    }


def foul(text: str, choice: str, lang: str) -> Json:
    """The text with a move that broke a rule and stood, given by its key."""
    recording = recording_of(text)
    tries = [Action(Verb.TAKES, recording.table.mover)]
    for seat in recording.seats:
        for card in each(DECKS[recording.record.deck]):
            tries += recording.tries(seat, card)
    for action in tries:
        if key(action) == choice:
            return settled(recording.after_action(action._replace(foul=True)), lang)
    raise Complaint(words("complaint.impossible"))


def resign(text: str, choice: int, lang: str) -> Json:
    """The text with the player in this seat giving up."""
    recording = recording_of(text)
    return settled(recording.after(Move(Verb.RESIGNS, recording.table.name(choice))), lang)


def result(text: str, choice: int | None, lang: str) -> Json:
    """The text with the rest of the play left out, and this seat, or nobody, the fool."""
    recording = recording_of(text)
    text = recording.text if recording.game.last.gaps else recording.after(Move(Verb.GAP))
    fool = None if choice is None else recording.table.name(choice)
    return settled(text + recording.result(fool), lang)


def gap(text: str, sizes: list[int], talon: int, first: int, lang: str) -> Json:
    """The text with a gap, and then so many unseen cards in each hand and in the talon."""
    recording = recording_of(text)
    record = recording.record
    hands = {name: (ANY,) * size for name, size in zip(record.players, sizes, strict=True)}
    left = (ANY,) * (talon - 1) + (record.trump,) if talon else ()
    position = Layout(hands, left, first=record.players[first])
    return settled(recording.after(Move(Verb.GAP, position=position)), lang)


def _plays(record: Record, card: Card) -> list[int]:
    """The indexes of the moves that played this card, the latest first."""
    return [at for at, move in enumerate(record.moves) if card in played_cards(move)][::-1]


def why(text: str, card: str, seat: int, lang: str) -> Json:
    """Why a card is grey, the fouls it could be, and what an earlier tap could have meant."""
    recording, grey = recording_of(text), Card.parse(card)
    record, board = recording.record, Board(recording.record, lang)
    said = [_where(board, at) for at in _plays(record, grey)[:1]]
    tries = list(recording.tries(seat, grey))
    if tries and (fault := recording.fault(tries[0])):
        message = fault.message(lang)
        said.append(message[0].upper() + message[1:] + ".")
    # Each try is a whole check, so those that would spend a card twice are left out.
    spent = recording.end.spent if grey & recording.end.spent else grey
    others = (*each(DECKS[record.deck] & ~spent), ANY)
    instead = [other for other in others if _mended(record, grey, other)]
    return {"said": said, "fouls": _fouls(recording, board, tries), "instead": codes(instead)}


def _where(board: Board, at: int) -> str:
    *_, move = moves = board.record.moves[: at + 1]
    turn = max((one.number or 0 for one in moves), default=0)
    told, line = board.writer.move(move), move.place.line
    return board.say("grey.turn" if turn else "grey.line", move=told, turn=turn, line=line)


def _mended(record: Record, wrong: Card, right: Card) -> Record | None:
    """The record with one card in the place of another, from as late a move on as will do."""

    def swapped(move: Move) -> Move:
        cards = tuple(right if card == wrong else card for card in move.cards)
        covers = tuple(right if card == wrong else card for card in move.covers)
        return replace(move, cards=cards, covers=covers)

    for at in _plays(record, wrong):
        mended = replace(record, moves=[*record.moves[:at], *map(swapped, record.moves[at:])])
        if not first_error(mended):
            return mended
    return None


def mend(text: str, card: str, instead: str, lang: str) -> Json:
    """The text with an earlier move put right, and all the moves since as they were."""
    *earlier, record = notation.read(text)
    if not (mended := _mended(record, Card.parse(card), Card.parse(instead))):
        raise Complaint(words("complaint.impossible"))
    return recording_of(SEPARATOR.join(map(notation.write, [*earlier, mended]))).view(lang)
