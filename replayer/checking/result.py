"""The ``Fool`` tag, held against how the moves end."""

from collections.abc import Iterator

from notation import Diagnostic, Record

from ..rules import Table
from ..wording import words


def check_result(record: Record, table: Table) -> Iterator[Diagnostic]:
    fools = table.fools
    agrees = table.over and set(record.fools) <= set(fools) and record.tie == (not fools)
    if (record.fool or record.tie) and not agrees:
        why = "unfinished" if not table.over else "fool" if fools else "tie"
        text = words(f"wrong-result.{why}", fool=table.fool_name, due=table.name(table.mover))
        yield Diagnostic(record.place_of("Fool"), text)
