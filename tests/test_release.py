"""What a release promised still holds: more may be added, and nothing taken away or changed."""

import json
from functools import cache

import pytest

from tests.release.surface import ANYTHING, PARTS
from tests.support import ROOT

PROMISES = [
    pytest.param(part, name, promise, id=f"{path.stem}, {part}, {name}")
    for path in sorted((ROOT / "tests/release").glob("*.jsonl"))
    for part, name, promise in map(json.loads, path.read_text(encoding="utf-8").splitlines())
]


@cache
def today(part):
    return PARTS[part]()


def breaches(promised, found, where=""):
    """Each way in which what is found gives less than was promised."""
    if where.endswith("/parameters"):
        yield from broken_calls(promised, found, where)
    elif isinstance(promised, dict) and isinstance(found, dict):
        for key in promised:
            if key in found:
                yield from breaches(promised[key], found[key], f"{where}/{key}")
            else:
                yield f"{where}/{key} is gone"
    elif isinstance(promised, list) and isinstance(found, list) and len(promised) == len(found):
        for index, pair in enumerate(zip(promised, found, strict=True)):
            yield from breaches(*pair, f"{where}/{index}")
    elif promised not in (ANYTHING, found):
        yield f"{where} was {promised!r}, and is {found!r}"


def broken_calls(promised, found, where):
    for name, parameter in promised.items():
        if name not in found:
            yield f"{where}/{name} is gone"
        elif parameter["place"] not in (None, found[name]["place"]):
            yield f"{where}/{name} has moved"
    for name, parameter in found.items():
        if parameter["required"] and not promised.get(name, {}).get("required"):
            yield f"{where}/{name} must now be given"


@pytest.mark.parametrize(("part", "name", "promise"), PROMISES)
def test_a_promise_is_kept(part, name, promise):
    assert list(breaches({name: promise}, today(part))) == []


def call(**parameters):
    return {"parameters": {n: {"place": p, "required": r} for n, (p, r) in parameters.items()}}


@pytest.mark.parametrize(
    ("promised", "found", "kept"),
    [
        ({"fool": "Anna"}, {"fool": "Anna", "fools": ["Anna"]}, True),
        ({"fool": "Anna"}, {"fool": "Boris"}, False),
        ({"help": ANYTHING}, {}, False),
        ({"steps": [1, 2]}, {"steps": [1]}, False),
        (call(a=(0, True)), call(a=(0, False), b=(1, False)), True),
        (call(a=(0, True)), call(a=(0, True), b=(1, True)), False),
        (call(a=(0, False)), call(b=(0, False), a=(1, False)), False),
    ],
)
def test_additions_pass_and_removals_fail(promised, found, kept):
    assert (not list(breaches(promised, found))) == kept
