"""Slips: why a card that was played is greyed out, and how the earlier, wrong tap is put right."""

from dataclasses import replace

import notation
from notation import Card, Move, Record
from notation.cards import ANY, DECKS, each
from notation.writer import SEPARATOR

from ..checking.referee import played_cards
from ..results.steps import codes
from .board import Board, Json
from .mishaps import fouls
from .tapping import first_error, recording_of
from .wording import Complaint, words


def _plays(record: Record, card: Card) -> list[int]:
    """The indexes of the moves that played this card, the latest first."""
    return [at for at, move in enumerate(record.moves) if card in played_cards(move)][::-1]


def why(text: str, card: str, seat: int, lang: str) -> Json:
    """Why a card cannot be played, its fouls, and what an earlier move could have had instead."""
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
    return {"said": said, "fouls": fouls(recording, board, tries), "instead": codes(instead)}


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
