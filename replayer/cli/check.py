"""``durak check``"""

import sys
from collections import Counter
from contextlib import closing

import click

from ..checking import outcome
from .archives import verdicts
from .common_options import game_option, jobs_option, json_option, lang_option, records_argument
from .help import Command
from .inputs import Inputs
from .output import print_json, say
from .progress import Progress
from .wording import words


@click.command("check", cls=Command)
@records_argument
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@jobs_option
@game_option
@lang_option
@json_option
def command(
    names: tuple[str, ...], strict: bool, jobs: int, game: int | None, lang: str, as_json: bool
) -> None:
    """Check every move of every record against the rules."""
    inputs = Inputs(names, lang, game)
    tally = Counter(count=0, valid=0, invalid=0, warnings=0)
    verdict = None
    with Progress(lang) as progress, closing(verdicts(inputs, jobs)) as judged:
        for found_in, verdict in judged:
            warnings = sum(each.severity == "warning" for each in verdict.diagnostics)
            tally.update(count=1, valid=verdict.valid, invalid=not verdict.valid, warnings=warnings)
            if not verdict.valid or (strict and warnings):
                inputs.invalid()
            if verdict.diagnostics or (as_json and sys.stdout.isatty()):
                progress.clear()
            if as_json:
                print_json({"file": found_in.file, **verdict.to_json(lang)})
            elif verdict.diagnostics:
                inputs.report(found_in, verdict.diagnostics, err=False)
            progress.tell(words("check.progress", count=tally["count"]))
    if verdict and tally["count"] == 1 and verdict.valid and not as_json:
        result = outcome(verdict.finished, verdict.fools)
        say(words("check.one", file=found_in.file, moves=verdict.moves, result=result), lang)
    elif tally["count"] > (1 if as_json else 0):
        say(words("check.summary", **tally), lang, err=as_json)
    sys.exit(inputs.status)
