"""The verdict on each record of an archive of any length, from one process or several."""

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import chain

from notation.reading.sheets import Sheet

from ..checking import Verdict, check
from ..checking.verdict import in_series
from ..workers import in_order
from .inputs import GameInFile, Inputs, record_on

_BATCH_BYTES = 100_000
_Batch = list[tuple[str, Sheet]]


def verdicts(inputs: Inputs, jobs: int) -> Generator[tuple[GameInFile, Verdict], None, None]:
    """In the order of the input, with only a few batches in memory at a time."""
    batches = _batches(inputs, 0 if jobs == 1 else _BATCH_BYTES)
    with closing(in_order(partial(_check, inputs.lang), batches, jobs)) as answers:
        yield from in_series(chain.from_iterable(answers))


def _check(lang: str, batch: _Batch) -> list[tuple[GameInFile, Verdict]]:
    records = ((file, record_on(sheet)) for file, sheet in batch)
    return [(GameInFile.of(file, record, lang), check(record)) for file, record in records]


def _batches(inputs: Inputs, size: int) -> Iterator[_Batch]:
    batch: _Batch = []
    filled = 0
    for file, sheet in inputs.all_sheets():
        batch.append((file, sheet))
        filled += sheet.size + 200
        if filled > size:
            yield batch
            batch, filled = [], 0
    yield batch
