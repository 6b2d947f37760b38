"""The review of a game against the bots: the user's worst moves, each to be tried again."""

from notation import Verb

from ..analysis.analysis import Analysis, analyse
from ..analysis.decisions import Appraisal, Decision
from ..analysis.judgement import percent
from .board import Json
from .practice import USER, Play, Practice

# Sized for a phone, whose taps wait meanwhile.
_EFFORT, _SECONDS = 400, 10
_MOST_MOMENTS = 3


def review(play: Play, lang: str) -> Json:
    """What to say of the user's play, and the moments that mattered."""
    practice = Practice(play, lang)
    record, say = practice.game.record(), practice.board.say
    user = record.players[USER]
    found = analyse(record, player=user, effort=_EFFORT, seconds=_SECONDS, playouts=0)
    worst = found.moments[:_MOST_MOMENTS]
    if worst:
        summary = [say("review.found", count=len(found.moments))]
    elif not (found.decisions or found.positions or found.unreached):
        summary = [say("review.no-choice")]
    else:
        summary = [say("review.unlucky" if user in practice.game.fools else "review.clean")]
    if len(found.moments) > len(worst):
        summary.append(say("review.worst"))
    if found.unreached:
        summary.append(say("review.unreached", count=found.unreached))
    moments = [_moment(practice, found, choice) for choice in worst]
    return {"summary": " ".join(summary), "moments": moments}


def _stored_code(code: str | None) -> str:
    return (code or "").replace(Verb.DONE, Verb.PASSES)


def _moves_before(practice: Practice, choice: Decision | Appraisal) -> int:
    """How many stored moves came before a choice. The record leaves out the passes among them."""
    told = 0
    for at, (code, made) in enumerate(zip(practice.stored["moves"], practice.made, strict=True)):
        if (told, made.action.seat, code) == (choice.index, USER, _stored_code(choice.played)):
            return at
        told += made.action.verb is not Verb.PASSES
    raise LookupError(choice)


def _moment(practice: Practice, found: Analysis, choice: Decision | Appraisal) -> Json:
    count, board = _moves_before(practice, choice), practice.board
    then = Practice({**practice.stored, "moves": practice.stored["moves"][:count]}, board.lang)
    position = then.game.position

    def option(code: str | None) -> Json:
        label = board.label(position.table, then.options()[_stored_code(code)])
        chance = choice.chances[code or ""]
        kind = "review.estimate" if not choice.exact else f"review.proved-{percent(chance)}"
        figure = board.say(kind, share=percent(chance))
        return {"label": label, "chance": chance, "figure": figure}

    return {
        **then.frame(position, found.explain(choice, board.lang)),
        "title": board.say("review.moment", turn=choice.turn),
        "played": option(choice.played),
        "better": option(choice.better),
        "moves": count,
    }
