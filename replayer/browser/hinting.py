"""Hints: what the review would call best for whoever is to move, and why."""

from collections.abc import Mapping

from notation import Verb

from ..analysis.explaining import advised, why_advised
from ..analysis.review import advise
from ..checking import CheckedGame, checked
from ..rules import Action
from .board import Board, Json
from .placing import hand_to_tell
from .practice import Practice, PracticeGame
from .tapping import recording_of
from .wording import Complaint, words

# The solver's steps for a hint or a review: sized for a phone, whose taps wait meanwhile.
SOLVING = 120_000


def in_play(play: PracticeGame, lang: str) -> Json:
    """The hint for the user in a game against the bots."""
    practice = Practice(play, lang)
    return _hint(checked(practice.game.record()), practice.board, practice.options())


def in_recording(text: str, lang: str) -> Json:
    """The hint where a text stops, or else the hand that is ``unknown`` and must be told first."""
    recording = recording_of(text)
    seat = next(iter(recording.choices()), None)
    if seat is not None and not recording.known_hand(seat):
        return {"unknown": hand_to_tell(recording, seat)}
    return _hint(recording.game, Board(recording.record, lang), recording.actions)


def _hint(game: CheckedGame, board: Board, offered: Mapping[str, Action]) -> Json:
    """The advice with its reason, and the key of the move on offer that begins it."""
    if not (judgement := advise(game, solving=SOLVING)):
        raise Complaint(words("complaint.no-advice"))
    choice, (best, *others) = judgement.choice, judgement.still_open()
    first = choice.told((best.after(choice.first.covers, choice.table) or best.actions)[0])
    voice = "hint.own" if choice.seat == board.user else "hint.told"
    why = why_advised(judgement) if others else [words("hint.only")]
    return {
        "key": next((key for key, action in offered.items() if _same(action, first)), None),
        "advice": board.say(voice, name=choice.player, move=advised(judgement, best)),
        "why": " ".join(part.say(board.lang) for part in why),
    }


def _same(offer: Action, advice: Action) -> bool:
    """Whether an offer is the move advised. In a recording, closing the bout stands for a pass."""
    if advice.verb is Verb.PASSES:
        return offer.verb in (Verb.PASSES, Verb.DONE) and offer.seat == advice.seat
    return offer._replace(cards=tuple(sorted(offer.cards))) == advice
