"""What goes wrong while a game is tapped in: a card that should be there to tap is grey."""

from collections.abc import Iterator
from dataclasses import replace

import notation
from notation import Card, Move, Record, Verb
from notation.cards import ANY, CARDS, DECKS, each
from notation.writer import SEPARATOR

from ..checking.referee import played_cards
from ..play.moves import as_move
from ..rules import Action
from .board import Board, Json
from .tapping import Draft, draft_of, first_error
from .wording import Complaint, words


def _card(spelling: str, lang: str) -> Card:
    return next(card for card in CARDS.values() if card.spell(lang) == spelling)


def _plays(record: Record, card: Card) -> list[int]:
    """The indexes of the moves that played this card, the latest first."""
    return [at for at, move in enumerate(record.moves) if card in played_cards(move)][::-1]


def _tries(draft: Draft, seat: int, card: Card) -> Iterator[Action]:
    """What a player could have meant by putting this card down."""
    for verb in draft.table.verbs(seat):
        if verb is Verb.BEATS:
            yield from (Action(verb, seat, (card,), (under,)) for under in draft.table.open)
        elif verb not in (Verb.TAKES, Verb.DONE):
            yield Action(verb, seat, (card,))


def why(text: str, card: str, seat: int, lang: str) -> Json:
    """Why a card cannot be played, and the cards that its earlier move could have been instead."""
    draft, grey = draft_of(text), _card(card, lang)
    record, board = draft.record, Board(draft.record, lang)
    said = [_where(board, at) for at in _plays(record, grey)[:1]]
    action = next(_tries(draft, seat, grey), None)
    if action and (fault := draft.fault(as_move(action, record.players))):
        message = fault.message(lang)
        said.append(message[0].upper() + message[1:] + ".")
    others = (*each(DECKS[record.deck] & ~grey), ANY)
    instead = [other for other in others if _mended(record, grey, other)]
    return {"said": said, "fouls": [], "instead": board.spelt(instead)}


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
    if not (mended := _mended(record, _card(card, lang), _card(instead, lang))):
        raise Complaint(words("complaint.impossible"))
    return draft_of(SEPARATOR.join(map(notation.write, [*earlier, mended]))).view(lang)
