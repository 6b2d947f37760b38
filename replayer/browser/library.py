"""My games, the page's library: what its list says of each game, and the score of an evening."""

from contextlib import suppress
from datetime import datetime

import notation

from ..checking import check, check_all
from ..results.score import Score
from .board import Json
from .editor import file_stem
from .versions import Listed, same_game, table_of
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
        "position": first.position,
        "day": _day(first.text("Date") or ""),
        "table": table_of(first),
    }


def _day(written: str) -> str | None:
    """The day that a ``Date`` tag begins with, if it is written in figures."""
    for layout in ("%Y-%m-%d", "%Y.%m.%d", "%d.%m.%Y", "%d.%m.%y"):
        with suppress(ValueError):
            return datetime.strptime(written.partition(" ")[0], layout).date().isoformat()
    return None


def score(games: list[Listed], lang: str) -> Json:
    """Two score tables: of the games at a real ``table``, and of those against the ``computer``.

    A game counts once, by its first finished version. Games against the computer are looked at
    first, since a copy of one may not be marked as such. A position is not counted.
    """
    scores = {False: Score(), True: Score()}
    counted: list[Listed] = []
    left_out: list[Listed] = []
    for game in sorted(games, key=lambda game: not game["computer"]):
        if not any(same_game(game, other) for other in counted):
            checked = check_all(notation.read(game["text"]))
            dealt = (one.verdict for one in checked if not one.record.position)
            if added := [scores[game["computer"]].add(verdict) for verdict in dealt]:
                (counted if any(added) else left_out).append(game)
    unfinished = [game for game in left_out if not any(same_game(game, one) for one in counted)]
    return {
        kind: _table(scores[computer], sum(g["computer"] == computer for g in unfinished), lang)
        for kind, computer in (("table", False), ("computer", True))
    }


def _table(counted: Score, left_out: int, lang: str) -> Json:
    """The players, from the one who was the fool least often."""
    columns = ("player", "games", "fool", "first-out")
    return {
        "head": [words(f"score.{column}").say(lang) for column in columns],
        "rows": [
            [one.name, one.games, one.fool, one.first_out] for one in counted.players.values()
        ],
        "note": words("score.left-out", count=left_out).say(lang) if left_out else "",
    }
