"""``durak stats``"""

import csv
import re
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from notation.diagnostics import printable

from ..results.score import PlayerScore, Score
from .archives import verdicts
from .common_options import jobs_option, lang_option, output_option, records_argument
from .help import Command
from .inputs import GameInFile, Inputs, is_guess
from .output import fail, print_json
from .process import UNUSABLE
from .progress import Progress
from .saving import printing_to
from .wording import words

_COLUMNS = ("player", "games", "fool", "share", "first_out", "ties")
# What a spreadsheet would take for a formula, a number or a date.
_NOT_TEXT = re.compile(r"\s*[-=+@\d＝＋－＠]")
# A file that holds only what --json or --csv printed.
_OUR_SCORE = re.compile(
    r'\{"games": \d+, "players": .*\}\n'
    r'|\ufeff("[^"]+"[,;]){5,6}"[^"]+"\n(".*"([,;](\d+|"\d+%")){5,6}\n)*'
)
# The records that are not counted, by the reason.
LeftOut = dict[str, list[GameInFile]]


def _count(inputs: Inputs, jobs: int) -> tuple[Score, LeftOut]:
    score = Score()
    left_out: LeftOut = {"invalid": [], "unfinished": []}
    with Progress(inputs.lang) as progress, closing(verdicts(inputs, jobs)) as judged:
        for count, (found_in, verdict) in enumerate(judged, 1):
            if guesses := list(filter(is_guess, verdict.diagnostics)):
                progress.clear()
                inputs.report(found_in, guesses)
            if not score.add(verdict):
                why = "unfinished" if verdict.valid else "invalid"
                left_out[why].append(found_in)
            progress.tell(words("check.progress", count=count))
    return score, left_out


def _columns(score: Score) -> tuple[str, ...]:
    """Epaulettes have a column only where some were given."""
    given = any(tally.epaulettes for tally in score.players.values())
    return (*_COLUMNS, "epaulettes") if given else _COLUMNS


def _row(tally: PlayerScore, columns: Sequence[str]) -> list[object]:
    # A whole percentage has no decimal mark, which spreadsheets read differently by country.
    cells = tally.to_json() | {"player": tally.name, "share": f"{tally.share:.0%}"}
    return [cells[column] for column in columns]


def _headings(columns: Sequence[str], lang: str) -> list[str]:
    return [words(f"stats.{column}").say(lang) for column in columns]


def _print_tables(score: Score, lang: str) -> None:
    from .terminal import console, draw, figures, text

    screen, columns = console(), _columns(score)
    for part in (score, *score.series.values()):
        title = words("stats.series" if part.name else "stats.heading", **vars(part))
        screen.line(1 if part.name else 0)
        draw(screen, text(title.say(lang), "bold"))
        if part.games:
            rows = (_row(tally, columns) for tally in part.players.values())
            draw(screen, figures(_headings(columns, lang), rows))


def _print_csv(score: Score, lang: str) -> None:
    """Excel needs the byte order mark to read UTF-8, and in Russian it needs semicolons."""
    sys.stdout.write("\ufeff")
    separator = words("stats.separator").say(lang)
    sheet = csv.writer(sys.stdout, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    columns = _columns(score)
    sheet.writerow(_headings(columns, lang))
    for name, tally in score.players.items():
        quote = "'" if _NOT_TEXT.match(name) else ""
        sheet.writerow([quote + printable(name), *_row(tally, columns[1:])])
    sys.stdout.flush()


def _name(left_out: LeftOut, lang: str, *, err: bool) -> None:
    for why, records in left_out.items():
        if records:
            click.echo("\n" + words(f"stats.{why}", count=len(records)).say(lang), err=err)
        for found_in in records:
            click.echo("  " + found_in.label(lang), err=err)


def _print_json(score: Score, left_out: LeftOut) -> None:
    series = {name: part.to_json() for name, part in score.series.items()}
    named = {why: [each.to_json() for each in records] for why, records in left_out.items()}
    print_json(score.to_json() | {"series": series} | named)


def _is_our_score(path: Path) -> bool:
    return bool(_OUR_SCORE.fullmatch(path.read_text("utf-8", errors="replace")))


@click.command("stats", cls=Command)
@records_argument
@click.option("--json", "as_json", is_flag=True, help="Print the score as one JSON object.")
@click.option(
    "--csv", "as_csv", is_flag=True, help="Print a row for each player, for a spreadsheet."
)
@output_option
@jobs_option
@lang_option
def command(
    names: tuple[str, ...], as_json: bool, as_csv: bool, output: Path | None, jobs: int, lang: str
) -> None:
    """Keep the score: who was the fool, and how often.

    Counts all the finished games, and then each Series on its own. With -o, a name that ends in
    .csv or .json chooses that format.
    """
    if as_json and as_csv:
        fail(words("stats.one-format"), lang)
    if output and not (as_json or as_csv):
        as_json, as_csv = (output.suffix.lower() == suffix for suffix in (".json", ".csv"))
    inputs = Inputs(names, lang)
    score, left_out = _count(inputs, jobs)
    if left_out["invalid"]:
        inputs.invalid()
    if output and inputs.status == UNUSABLE:
        fail(words("file.not-written", file=str(output)), lang)
    with printing_to(output, lang, read=inputs.opened, is_own=_is_our_score):
        if as_json:
            _print_json(score, left_out)
        else:
            (_print_csv if as_csv else _print_tables)(score, lang)
            _name(left_out, lang, err=as_csv)
    sys.exit(inputs.status)
