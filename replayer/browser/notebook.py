"""What the list of games says of each, and the score of an evening."""

from datetime import date

import notation

from ..checking import check, check_all
from ..results.score import Score
from .board import Json
from .editor import file_stem
from .wording import words


def about(text: str, lang: str) -> Json:
    """Who played what, and how it ended."""
    records = notation.read(text)
    first, verdicts = records[0], [check(record) for record in records]
    names = dict(zip(first.players, first.names(lang), strict=False))
    fools = [names[fool] for fool in verdicts[0].fools]
    if not all(verdict.valid for verdict in verdicts):
        state = "faulty"
    elif len(records) > 1:
        state = "several"
    else:
        state = "fool" if fools else "tie" if verdicts[0].finished else "open"
    return {
        "title": first.text("Title", lang) or "",
        "players": [*names.values()],
        "game": first.game,
        "state": state,
        "fools": fools,
        "stem": file_stem(first, lang),
    }


def dates(texts: list[str], lang: str) -> list[str | None]:
    """The day of each text's game, where its ``Date`` is written as the page writes it."""
    return [_day(notation.read(text)[0].text("Date") or "") for text in texts]


def _day(written: str) -> str | None:
    try:
        return date.fromisoformat(written).isoformat()
    except ValueError:
        return None


def score(text: str, lang: str) -> Json:
    """A table of the players, from the one who was the fool least often."""
    counted = Score()
    left_out = sum(not counted.add(game.verdict) for game in check_all(notation.read(text)))
    columns = ("player", "games", "fool", "first-out")
    return {
        "head": [words(f"score.{column}").say(lang) for column in columns],
        "rows": [
            [one.name, one.games, one.fool, one.first_out] for one in counted.players.values()
        ],
        "note": words("score.left-out", count=left_out).say(lang) if left_out else "",
    }
