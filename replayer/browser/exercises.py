"""Exercises: a moment of one of my games to try again, or a puzzle to play out.

The judge grades each move before it is made, and a mistake is refused with its reason. The judge
also plays for the opponent.
"""

from dataclasses import replace
from functools import lru_cache
from random import Random

import notation
from notation import Record, Verb
from notation.cards import each
from notation.wording import Message

from ..analysis.analysis import game_before
from ..analysis.choices import choices
from ..analysis.explaining import explanation, reason, refutation, verdict
from ..analysis.judgement import Judgement
from ..analysis.options import Option
from ..analysis.review import advise
from ..checking import checked
from ..coaching.habits import moment_of
from ..coaching.puzzles import new_puzzles
from ..deduction.budget import Budget
from ..results.seats import seat_of
from ..results.steps import codes
from ..rules import Action
from .board import Json
from .hinting import SOLVING
from .practice import USER, Practice, PracticeGame, resume
from .wording import Complaint, words


class Exercise(Practice):
    """A stored game in which the user's moves are graded."""

    def judgement(self) -> Judgement | None:
        return _advice(notation.write(self.game.record()))

    def bots_move(self) -> str:
        options, judgement = self.options(), self.judgement()
        if not judgement:
            return super().bots_move()
        best = judgement.still_open()[0]
        return next(code for code, move in options.items() if _option(judgement, move) == best)

    def open_hands(self) -> list[list[str]]:
        """Every hand, where the user could work them all out; otherwise none."""
        table, hands, talon, _ = self.game.position
        known = len(talon) <= 1 and len(table.left) <= 2
        return [codes(each(hand)) for hand in hands] if known else []


def moment(text: str, player: str, at: list[int], lang: str) -> PracticeGame:
    """A game up to one of a player's choices, with him in the user's seat."""
    game = checked(notation.read(text)[0])
    seat = seat_of(player, game.record)
    faced = (one for stretch in game.stretches for one in choices(stretch, 0, Budget()))
    choice = next(one for one in faced if one.seat == seat and moment_of(one) == at)
    before = game_before(choice, choice.first.plays[0])
    return resume(notation.write(_seen_from(before, seat)), "sensible", 0, lang)


def puzzle(game: str, difficulty: str, solved: list[str], seed: int, lang: str) -> Json:
    """A new puzzle that is not among those ``solved``: its ``key`` there, and its ``play``."""
    players = words("form.user").say(lang), words("training.opponent").say(lang)
    endless = new_puzzles(game, players, difficulty, Random(seed))
    found = next(one for one in endless if one.key not in solved)
    start = replace(found.record, moves=[], fool=None, lang=lang)
    return {"key": found.key, "play": resume(notation.write(start), "sensible", 0, lang)}


def attempt(play: PracticeGame, to_the_end: bool, lang: str, move: str | None = None) -> Json:
    """The exercise after the user's move, or else after the opponent's next.

    A move that is refused comes back as ``wrong``. Unless the game is to be played ``to_the_end``,
    one sound choice finishes it. Then ``right`` or ``wrong`` says how it went.
    """
    exercise, verdicts = Exercise(play, lang), {}
    if move:
        verdicts = _try(exercise, move, to_the_end=to_the_end)
    else:
        exercise.let_bots_move()
    if to_the_end and exercise.over:
        fools, user = exercise.game.fools, exercise.board.record.players[USER]
        won = fools and user not in fools
        verdicts = (
            {"right": [words("training.won")]} if won else {"wrong": [words("training.lost")]}
        )
    view = exercise.view() | {"hands": exercise.open_hands()}
    if "right" in verdicts:
        view |= {"turns": [], "waiting": False, "over": True}
    return view | {key: " ".join(s.say(lang) for s in said) for key, said in verdicts.items()}


def _try(exercise: Exercise, move: str, *, to_the_end: bool) -> dict[str, list[Message]]:
    if move not in exercise.options() or exercise.waiting:
        raise Complaint(words("complaint.impossible"))
    action, judgement = exercise.options()[move], exercise.judgement()
    if not judgement:
        exercise.push(move)
        return {} if to_the_end else {"right": [words("training.unjudged")]}
    if not (option := _option(judgement, action)):
        return {"wrong": [words("training.doomed")]}
    if judgement.worse(option):
        return {"wrong": _against(judgement, option)}
    exercise.push(move)
    more_to_cover = len(option.actions) > len(judgement.choice.first.covers) + 1
    if to_the_end or more_to_cover:
        return {}
    return {"right": [words("training.good"), *explanation(judgement, option)]}


def _option(judgement: Judgement, move: Action) -> Option | None:
    """The best option that goes on with this move. None for a cover that leads only to a take."""
    choice = judgement.choice
    laid = (*choice.first.covers, move)
    if move.verb is not Verb.BEATS:
        return Option.of(*laid)
    return next((o for o in judgement.options if o.after(laid, choice.table) is not None), None)


def _against(judgement: Judgement, option: Option) -> list[Message]:
    """Why an option is a mistake, without giving away the better one."""
    if judgement.deals:
        return [verdict(judgement, option), *refutation(judgement, option)]
    return [words("training.worse"), *filter(None, [reason(judgement, option)])]


@lru_cache(maxsize=1)
def _advice(text: str) -> Judgement | None:
    """The judgement of the next choice. It is cached, as the user may try several moves."""
    return advise(checked(notation.read(text)[0]), solving=SOLVING)


def _seen_from(record: Record, seat: int) -> Record:
    """The same game, with the players named from this seat on."""
    return replace(
        record,
        players=record.players[seat:] + record.players[:seat],
        translated_players={},
        first=record.first or next((move.player for move in record.moves), record.players[seat]),
    )
