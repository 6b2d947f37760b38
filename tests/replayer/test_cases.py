"""Records that state their own result: ``Expect`` tags, and ``// <-`` at the first error."""

import re

import pytest

import notation
import replayer
from tests.support import ROOT


def cases():
    for path in sorted((ROOT / "tests" / "records").glob("*.durak")):
        lines = path.read_text(encoding="utf-8").split("\n")
        previous = None
        for record in notation.read_file(path):
            yield pytest.param(
                record,
                previous,
                lines,
                id=f"{path.stem}: {record.texts['Title']}"
                if "Title" in record.texts
                else path.stem,
            )
            previous = record


@pytest.mark.parametrize(("record", "previous", "lines"), list(cases()))
def test_case(record, previous, lines):
    verdict = replayer.check(record).after(previous and replayer.check(previous))
    shown = "\n".join(found.show("case") for found in verdict.diagnostics)
    state = "error" if not verdict.valid else "finished" if verdict.finished else "unfinished"
    if record.texts or state != "error":
        assert state == record.texts["Expect"], shown
    assert record.texts.get("Expect-says", "") in shown
    if "Expect-fools" in record.texts:
        assert ", ".join(verdict.fools) == record.texts["Expect-fools"]
    start = min(place.line for place in record.places.values())
    end = next((n for n in range(start, len(lines)) if lines[n] == "---"), len(lines))
    for number in range(start, end + 1):
        if mark := re.search(r"// <- ?([\w-]*)$", lines[number - 1]):
            first = next(found for found in verdict.diagnostics if found.severity == "error")
            assert (first.line, first.code) == (number, mark[1] or first.code), shown
    for found in verdict.diagnostics:
        assert re.search("[а-я]", found.message("ru"))
        assert "{" not in found.show("case", "ru").split("\n")[-1] or "{" in found.place.source
    if "Expect-deals" in record.texts:
        assert replayer.deal(record).deals == int(record.texts["Expect-deals"])
