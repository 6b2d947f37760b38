"""What happens at a real table and is no legal move: a foul, giving up, a gap."""

from collections.abc import Iterable

from notation import Move, Verb
from notation.cards import ANY, DECKS, each
from notation.record import Layout

from ..play.moves import as_move
from ..rules import Action
from .board import Board, Json, key
from .tapping import Draft, draft_of, settled
from .wording import Complaint, words


def fouls(draft: Draft, board: Board, tries: Iterable[Action]) -> list[Json]:
    """Offers of those actions that may stand as fouls."""
    fouled = (action._replace(foul=True) for action in tries)
    return [board.offer(draft.table, key(a), a) for a in fouled if not draft.fault(a)]


def happened(text: str, lang: str) -> Json:
    """What may be told besides a move. A pile cannot be picked up again after a gap by numbers."""
    draft = draft_of(text)
    table, board = draft.table, Board(draft.record, lang)
    playing = [{"key": seat, "label": table.name(seat)} for seat in table.left]
    take = Action(Verb.TAKES, table.mover)
    told_on = not draft.game.last.gaps
    return {
        "fouls": fouls(draft, board, [take] if told_on and key(take) not in draft.actions else []),
        "resigning": playing if told_on else [],
        "results": [*playing, {"key": None, "label": board.say("board.nobody")}],
        "talon": None if table.rules.pile else table.talon,
    }


def foul(text: str, choice: str, lang: str) -> Json:
    """The text with a move that broke a rule and stood, given by its key."""
    draft = draft_of(text)
    cards = list(each(DECKS[draft.record.deck]))
    tries = [action for seat in draft.seats for card in cards for action in draft.tries(seat, card)]
    for action in (*tries, Action(Verb.TAKES, draft.table.mover)):
        if key(action) == choice:
            return settled(
                draft.after(as_move(action._replace(foul=True), draft.record.players)), lang
            )
    raise Complaint(words("complaint.impossible"))


def resign(text: str, choice: int, lang: str) -> Json:
    """The text with the player in this seat giving up."""
    draft = draft_of(text)
    return settled(draft.after(Move(Verb.RESIGNS, draft.table.name(choice))), lang)


def result(text: str, choice: int | None, lang: str) -> Json:
    """The text with the rest of the play left out, and this seat, or nobody, the fool."""
    draft = draft_of(text)
    text = draft.text if draft.game.last.gaps else draft.after(Move(Verb.GAP))
    return settled(text + draft.result(None if choice is None else draft.table.name(choice)), lang)


def gap(text: str, sizes: list[int], talon: int, first: int, lang: str) -> Json:
    """The text with a gap, and then so many unseen cards in each hand and in the talon."""
    draft = draft_of(text)
    record = draft.record
    hands = {name: (ANY,) * size for name, size in zip(record.players, sizes, strict=True)}
    left = (ANY,) * (talon - 1) + (record.trump,) if talon else ()
    position = Layout(hands, left, first=record.players[first])
    return settled(draft.after(Move(Verb.GAP, position=position)), lang)
