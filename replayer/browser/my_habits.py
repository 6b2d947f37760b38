"""My habits: what the review finds in each of my games, and all of that summed up."""

from typing import Any, TypedDict

import notation

from ..analysis.judge import EFFORT
from ..analysis.review import review
from ..checking import checked
from ..coaching.habits import Case, Findings
from ..coaching.summary import Habit, Summary
from ..coaching.wording import words as coaching_words
from ..results.seats import seat_of
from .board import Json
from .hinting import SOLVING
from .wording import words

# The solver's steps for a quick look at a game's ending.
_QUICK_SOLVING = 30_000


class Reviewed(TypedDict):
    """A game's name in the library, and its findings as ``findings`` gave them."""

    id: str
    found: dict[str, Any]


def findings(text: str, player: str, lang: str, *, only_ending: bool = False) -> Json:
    """One player's findings in one game. A look at ``only_ending`` is many times quicker."""
    game = checked(notation.read(text)[0])
    seat = seat_of(player, game.record)
    effort, solving = (0, _QUICK_SOLVING) if only_ending else (EFFORT, SOLVING)
    found = Findings.of(review(game, seat=seat, effort=effort, solving=solving).judgements, seat)
    return found._asdict() | {"cases": [case._asdict() for case in found.cases]}


def summary(games: list[Reviewed], player: str, lang: str) -> Json:
    """A player's figures, and each costly habit with its worst cases and its course chapter."""
    summed = Summary[str](player)
    for game in games:
        cases = [Case(**case) for case in game["found"]["cases"]]
        summed.add(game["id"], Findings(**game["found"])._replace(cases=cases))
    return {
        "figures": [*summed.figures(lang).items()],
        "caveats": " ".join(caveat.say(lang) for caveat in summed.caveats()),
        "points": coaching_words("summary.points").say(lang),
        "habits": [_habit(summed, habit, lang) for habit in summed.habits],
    }


def _habit(summed: Summary[str], habit: Habit[str], lang: str) -> Json:
    # A loss too small to be marked makes a poor exercise, since the move played is accepted.
    marked = [(game, case) for game, case in habit.worst if case.mistake]
    return {
        "key": habit.key,
        "name": habit.name.say(lang),
        "often": summed.how_often(habit).say(lang),
        "advice": habit.advice.say(lang),
        "course": words(f"course.{habit.key}").say(lang),
        "moments": [{"id": game, "at": case.at} for game, case in marked or habit.worst],
    }
