"""The cards that end a game against the bots: the user's worst moves, each to be tried again."""

from notation import Verb

from ..analysis.explaining import explanation
from ..analysis.judgement import Judgement, percent
from ..analysis.options import Option
from ..analysis.refutations import joined
from ..analysis.review import review
from ..checking import checked
from .board import Board, Json
from .hinting import SOLVING
from .practice import USER, Practice, PracticeGame

_MOST_MOMENTS = 3


def cards(play: PracticeGame, lang: str) -> Json:
    """What to say of the user's play, and the moments that mattered."""
    practice = Practice(play, lang)
    record, say = practice.game.record(), practice.board.say
    found = review(checked(record), seat=USER, solving=SOLVING)
    worst = found.mistakes[:_MOST_MOMENTS]
    if worst:
        summary = [say("review.found", count=len(found.mistakes))]
    elif not (found.unreached or any(one.played for one in found.judgements)):
        summary = [say("review.no-choice")]
    else:
        lost = record.players[USER] in practice.game.fools
        summary = [say("review.unlucky" if lost else "review.clean")]
    if len(found.mistakes) > len(worst):
        summary.append(say("review.worst"))
    if found.unreached:
        summary.append(say("review.unreached", count=found.unreached))
    return {"summary": " ".join(summary), "moments": [_moment(practice, one) for one in worst]}


def _moves_before(practice: Practice, judgement: Judgement) -> int:
    """How many of the stored moves came before a choice."""
    choice = judgement.choice
    index, (verb, seat, *_) = choice.index(), choice.first.plays[0].action
    # The record has no pass that a move follows, so its indexes count the other moves.
    told = [at for at, made in enumerate(practice.made) if made.action.verb is not Verb.PASSES]
    start = told[min(index, len(told)) - 1] + 1 if index else 0
    later = enumerate(practice.made[start:], start)
    return next(at for at, made in later if made.action[:2] == (verb, seat))


def _option(judgement: Judgement, option: Option, board: Board) -> Json:
    table, chance = judgement.choice.table, judgement.chances[option]
    if judgement.exact:
        kind = f"proved-{percent(chance)}"
    else:
        kind = "estimate" if judgement.race else "share"
    return {
        "label": ", ".join(board.label(table, action) for action in joined(option.actions)),
        "chance": chance,
        "figure": board.say(f"review.{kind}", share=judgement.figure(option)),
    }


def _moment(practice: Practice, judgement: Judgement) -> Json:
    board, choice = practice.board, judgement.choice
    assert judgement.played
    said = " ".join(part.say(board.lang) for part in explanation(judgement))
    return {
        **practice.frame(choice.first.position, said),
        "title": board.say("review.moment", turn=choice.turn),
        "played": _option(judgement, judgement.played, board),
        "better": _option(judgement, judgement.instead_of(judgement.played), board),
        "moves": _moves_before(practice, judgement),
    }
