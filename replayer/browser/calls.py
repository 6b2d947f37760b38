"""The calls that the page makes to Python. Their arguments and answers are JSON."""

import json
from importlib import import_module
from typing import Any

from notation import RecordError

from ..deduction.budget import OutOfBudget
from ..rules.refusal import Ambiguous
from .wording import Complaint, words

# Each module is imported on its first call, so that the page starts with only what it needs.
_CALLS = {
    "check": "editor.diagnose",
    "viewer": "editor.viewer",
    "format": "editor.formatted",
    "lesson": "editor.lesson",
    "require": "editor.require",
    "analyse": "editor.analysis",
    "decode": "editor.decoded",
    "example": "editor.example",
    "begin": "tapping.begin",
    "tap": "tapping.tap",
    "why": "mishaps.why",
    "mend": "mishaps.mend",
    "happened": "mishaps.happened",
    "foul": "mishaps.foul",
    "resign": "mishaps.resign",
    "result": "mishaps.result",
    "gap": "mishaps.gap",
    "position": "placing.position",
    "hand": "placing.hand",
    "advice": "hinting.in_recording",
    "read-story": "told_game.read",
    "story-tags": "told_game.tags",
    "story-table": "told_game.table",
    "story-choice": "told_game.choice",
    "deal": "practice.deal",
    "resume": "practice.resume",
    "play": "practice.play",
    "hint": "hinting.in_play",
    "review": "review_cards.cards",
    "findings": "my_habits.findings",
    "summary": "my_habits.summary",
    "moment": "exercises.moment",
    "puzzle": "exercises.puzzle",
    "attempt": "exercises.attempt",
    "released": "released.game",
    "about": "library.about",
    "score": "library.score",
    "place": "versions.place",
}


def answer(name: str, arguments: str) -> str:
    """``{"result": …}``, or ``{"complaint": …}`` in the language that the arguments name."""
    given: dict[str, Any] = json.loads(arguments)
    module, function = _CALLS[name].split(".")
    call = getattr(import_module(f".{module}", __package__), function)
    try:
        return json.dumps({"result": call(**given)})
    except Complaint as complaint:
        message = complaint.message
    except (OutOfBudget, Ambiguous):
        message = words("complaint.tangled")
    except RecordError as error:
        fault = next(found for found in error.diagnostics if found.is_error)
        key = "complaint.faulty" if fault.line else "complaint.refused"
        message = words(key, line=fault.line, fault=fault.text)
    return json.dumps({"complaint": message.say(given["lang"])})
