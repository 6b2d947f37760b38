"""The verdict on each record of an archive of any length, from one process or several."""

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import NamedTuple

from notation.reader import read_sheet
from notation.reading.sheets import Sheet

from ..checking import Verdict, check
from ..workers import in_order
from .inputs import Inputs

_BATCH_BYTES = 100_000
_Batch = list[tuple[str, Sheet]]


class Judged(NamedTuple):
    file: str
    title: str | None
    verdict: Verdict


def verdicts(inputs: Inputs, jobs: int) -> Generator[Judged, None, None]:
    """In the order of the input, with only a few batches in memory at a time."""
    batches = _batches(inputs, 0 if jobs == 1 else _BATCH_BYTES)
    previous = None
    with closing(in_order(partial(_judge, inputs.lang), batches, jobs)) as answers:
        for file, title, verdict in chain.from_iterable(answers):
            previous = verdict.after(previous)
            yield Judged(file, title, previous)


def _judge(lang: str, batch: _Batch) -> list[Judged]:
    records = ((file, read_sheet(sheet)) for file, sheet in batch)
    return [Judged(file, record.text("Title", lang), check(record)) for file, record in records]


def _batches(inputs: Inputs, size: int) -> Iterator[_Batch]:
    batch: _Batch = []
    filled = 0
    for source in inputs.sources():
        for sheet in inputs.sheets(source):
            batch.append((source.name, sheet))
            filled += sheet.size + 200
            if filled > size:
                yield batch
                batch, filled = [], 0
    yield batch
