"""``durak check``"""

import signal
import sys
from collections import Counter, deque
from collections.abc import Iterator

import click

from notation.diagnostics import printable
from notation.reader import read_sheet
from notation.sheets import Sheet

from ..checking import Verdict, check, outcome
from .inputs import Inputs
from .options import game_option, json_option, lang_option, records_argument
from .output import print_json, show
from .progress import Progress
from .wording import words

_BATCH_BYTES = 100_000
Batch = list[tuple[str, Sheet]]


def _check(batch: Batch) -> list[tuple[str, Verdict]]:
    return [(file, check(read_sheet(sheet))) for file, sheet in batch]


def _batches(inputs: Inputs, size: int) -> Iterator[Batch]:
    batch: Batch = []
    filled = 0
    for source in inputs.sources():
        for sheet in inputs.sheets(source):
            batch.append((source.name, sheet))
            filled += sheet.size + 200
            if filled > size:
                yield batch
                batch, filled = [], 0
    yield batch


def _verdicts(inputs: Inputs, jobs: int) -> Iterator[tuple[str, Verdict]]:
    """Verdicts in the order of the input, with only a few batches in memory at a time."""
    if jobs == 1:
        for batch in _batches(inputs, 0):
            yield from _check(batch)
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    deaf = signal.SIGINT, signal.SIG_IGN
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=deaf)
    waiting: deque[Future[list[tuple[str, Verdict]]]] = deque()
    try:
        for batch in _batches(inputs, _BATCH_BYTES):
            waiting.append(pool.submit(_check, batch))
            if len(waiting) > 2 * jobs:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


@click.command("check")
@records_argument
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "-j", "--jobs", type=click.IntRange(1, 61), default=1, metavar="N", help="Use N processes."
)
@game_option
@lang_option
@json_option
def command(
    names: tuple[str, ...], strict: bool, jobs: int, game: int | None, lang: str, as_json: bool
) -> None:
    """Check every move of every record against the rules."""
    inputs, tally = Inputs(names, lang, game), Counter[str]()
    file, verdict = "", None
    with Progress() as progress:
        for file, found in _verdicts(inputs, jobs):
            verdict = found.after(verdict)
            warnings = sum(each.severity == "warning" for each in verdict.diagnostics)
            tally.update(count=1, valid=verdict.valid, invalid=not verdict.valid, warnings=warnings)
            if not verdict.valid or (strict and warnings):
                inputs.invalid()
            if verdict.diagnostics or (as_json and sys.stdout.isatty()):
                progress.clear()
            if as_json:
                print_json({"file": file, **verdict.to_json(lang)})
            else:
                show(verdict.diagnostics, file, lang, err=False)
            if progress.ready():
                progress.show(words("check.progress", **tally).say(lang))
    if verdict and tally["count"] == 1 and verdict.valid and not as_json:
        result = outcome(verdict.finished, verdict.fools)
        click.echo(printable(words("check.one", file=file, result=result).say(lang)))
    elif tally["count"] > as_json:
        counts = {key: int(count) for key, count in tally.items()}
        click.echo(words("check.summary", **counts).say(lang), err=as_json)
    sys.exit(inputs.status)
