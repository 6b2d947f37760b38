"""Mishaps: what happens at a real table and is no legal move, as a foul, giving up or a gap."""

from collections.abc import Iterable

from notation import Move, Verb
from notation.cards import ANY, DECKS, each
from notation.record import Layout

from ..play.moves import as_move
from ..rules import Action
from .board import Board, Json, key
from .tapping import Recording, recording_of, settled
from .wording import Complaint, words


def fouls(recording: Recording, board: Board, tries: Iterable[Action]) -> list[Json]:
    """Offers of those actions that may stand as fouls."""
    fouled = (action._replace(foul=True) for action in tries)
    return [board.offer(recording.table, key(a), a) for a in fouled if not recording.fault(a)]


def happened(text: str, lang: str) -> Json:
    """What may be told besides a move. A pile cannot be picked up again after a gap by numbers."""
    recording = recording_of(text)
    table, board = recording.table, Board(recording.record, lang)
    playing = [{"key": seat, "label": table.name(seat)} for seat in table.left]
    take = Action(Verb.TAKES, table.mover)
    told_on = not recording.game.last.gaps
    return {
        "fouls": fouls(
            recording, board, [take] if told_on and key(take) not in recording.actions else []
        ),
        "resigning": playing if told_on else [],
        "results": [*playing, {"key": None, "label": board.say("board.nobody")}],
        "talon": None if table.rules.pile else table.talon,
    }


def foul(text: str, choice: str, lang: str) -> Json:
    """The text with a move that broke a rule and stood, given by its key."""
    recording = recording_of(text)
    cards = list(each(DECKS[recording.record.deck]))
    tries = [
        action
        for seat in recording.seats
        for card in cards
        for action in recording.tries(seat, card)
    ]
    for action in (*tries, Action(Verb.TAKES, recording.table.mover)):
        if key(action) == choice:
            return settled(
                recording.after(as_move(action._replace(foul=True), recording.record.players)), lang
            )
    raise Complaint(words("complaint.impossible"))


def resign(text: str, choice: int, lang: str) -> Json:
    """The text with the player in this seat giving up."""
    recording = recording_of(text)
    return settled(recording.after(Move(Verb.RESIGNS, recording.table.name(choice))), lang)


def result(text: str, choice: int | None, lang: str) -> Json:
    """The text with the rest of the play left out, and this seat, or nobody, the fool."""
    recording = recording_of(text)
    text = recording.text if recording.game.last.gaps else recording.after(Move(Verb.GAP))
    return settled(
        text + recording.result(None if choice is None else recording.table.name(choice)), lang
    )


def gap(text: str, sizes: list[int], talon: int, first: int, lang: str) -> Json:
    """The text with a gap, and then so many unseen cards in each hand and in the talon."""
    recording = recording_of(text)
    record = recording.record
    hands = {name: (ANY,) * size for name, size in zip(record.players, sizes, strict=True)}
    left = (ANY,) * (talon - 1) + (record.trump,) if talon else ()
    position = Layout(hands, left, first=record.players[first])
    return settled(recording.after(Move(Verb.GAP, position=position)), lang)
