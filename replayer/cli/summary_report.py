"""``durak analyse --summary``: each player's figures and habits over all the games."""

from collections.abc import Iterable
from functools import partial

from notation.names import name_key

from ..analysis.review import review
from ..checking import CheckedGame
from ..coaching.habits import Findings
from ..coaching.summary import Habit, Summary
from ..coaching.wording import place, words
from .batch import each_game
from .inputs import GameInFile, Inputs
from .output import print_json


def summarise(
    inputs: Inputs, player: str | None, jobs: int, *, seed: int, effort: int, seconds: float | None
) -> list[Summary[GameInFile]]:
    """A summary for each player, in the order in which they first sat down."""
    summaries: dict[str, Summary[GameInFile]] = {}
    work = partial(_findings, seed=seed, effort=effort, seconds=seconds)
    games = each_game(inputs, work, jobs, player, lambda n: words("summary.progress", count=n))
    for found_in, record, found in games:
        for seat, findings in found.items():
            key = name_key(player or record.players[seat])
            summary = summaries.setdefault(key, Summary(record.names(inputs.lang)[seat]))
            summary.add(found_in, findings)
    return list(summaries.values())


def _findings(
    game: CheckedGame, seat: int | None, *, seed: int, effort: int, seconds: float | None
) -> dict[int, Findings]:
    judgements = review(game, seed=seed, effort=effort, seat=seat, seconds=seconds).judgements
    seats = range(len(game.record.players)) if seat is None else [seat]
    return {seat: Findings.of(judgements, seat) for seat in seats}


def print_summaries(summaries: list[Summary[GameInFile]], inputs: Inputs) -> None:
    from .terminal import ScreenLine, console, draw, figures, text, write

    screen, lang = console(), inputs.lang
    headings = [words("summary.player").say(lang), *summaries[0].figures(lang)]
    draw(screen, figures(headings, ([s.player, *s.figures(lang).values()] for s in summaries)))
    lines = [ScreenLine(text("")), ScreenLine(text(words("summary.points").say(lang), "dim"))]
    for summary in summaries:
        heading = words("summary.heading", name=summary.player).say(lang)
        lines += [ScreenLine(text("")), ScreenLine(text(heading, "bold"))]
        lines += [ScreenLine(text(caveat.say(lang))) for caveat in summary.caveats()]
        for number, habit in enumerate(summary.habits, 1):
            found_in, case = habit.worst[0]
            where = place(inputs.name_of(found_in), case.turn, case.line)
            worst = words("summary.worst", where=where, case=case.told)
            name = text(habit.name.say(lang), "bold")
            lines += [ScreenLine(text("")), ScreenLine(name, label=text(f"{number}. "))]
            said = summary.how_often(habit), worst, habit.advice
            lines += [ScreenLine(text(sentence.say(lang)), indent=3) for sentence in said]
    write(screen, lines)


def print_summaries_as_json(summaries: Iterable[Summary[GameInFile]], lang: str) -> None:
    print_json({"players": {summary.player: _summary(summary, lang) for summary in summaries}})


def _summary(summary: Summary[GameInFile], lang: str) -> dict[str, object]:
    return {
        "games": summary.games,
        "choices": summary.choices,
        "mistakes": summary.mistakes,
        "share_without_mistake": _rounded(summary.sound_share),
        "mean_loss": _rounded(summary.mean_loss),
        "wins_thrown_away": summary.wins_thrown,
        "too_few": summary.too_few,
        "habits": [_habit(habit, lang) for habit in summary.habits],
    }


def _habit(habit: Habit[GameInFile], lang: str) -> dict[str, object]:
    found_in, case = habit.worst[0]
    where = found_in.to_json() | {"turn": case.turn, "line": case.line}
    return {
        "habit": habit.key,
        "name": habit.name.say(lang),
        "count": habit.count,
        "games": habit.games,
        "mistakes": habit.mistakes,
        "loss": _rounded(habit.loss),
        "worst": where
        | {"played": case.played, "better": case.better, "loss": _rounded(case.loss)},
        "advice": habit.advice.say(lang),
    }


def _rounded(figure: float | None) -> float | None:
    return figure and round(figure, 4)
