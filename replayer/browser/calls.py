"""The one door for the worker: a call's name and arguments in, its answer out, all as JSON."""

import json
from collections.abc import Callable
from typing import Any

from notation import RecordError

from ..deduction.budget import OutOfBudget
from ..rules.refusal import Ambiguous
from . import editor, mishaps, notebook, practice, released, review, slips, tapping
from .wording import Complaint, words

_CALLS: dict[str, Callable[..., object]] = {
    "check": editor.diagnose,
    "viewer": editor.viewer,
    "format": editor.formatted,
    "lesson": editor.lesson,
    "require": editor.require,
    "analyse": editor.analysis,
    "decode": editor.decoded,
    "example": editor.example,
    "begin": tapping.begin,
    "tap": tapping.tap,
    "why": slips.why,
    "mend": slips.mend,
    "happened": mishaps.happened,
    "foul": mishaps.foul,
    "resign": mishaps.resign,
    "result": mishaps.result,
    "gap": mishaps.gap,
    "deal": practice.deal,
    "play": practice.play,
    "hint": practice.hint,
    "review": review.review,
    "released": released.game,
    "about": notebook.about,
    "dates": notebook.dates,
    "score": notebook.score,
}


def answer(name: str, arguments: str) -> str:
    """``{"result": …}``, or ``{"complaint": …}`` in the language that the arguments name."""
    given: dict[str, Any] = json.loads(arguments)
    try:
        return json.dumps({"result": _CALLS[name](**given)})
    except Complaint as complaint:
        message = complaint.message
    except (OutOfBudget, Ambiguous):
        message = words("complaint.tangled")
    except RecordError as error:
        fault = next(found for found in error.diagnostics if found.is_error)
        message = words("complaint.faulty", line=fault.line, fault=fault.text)
    return json.dumps({"complaint": message.say(given["lang"])})
