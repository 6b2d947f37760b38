"""Prints what programs may rely on in the installed package, as a line of JSON a promise.

Run it with a release installed, from outside any clone, and keep its output beside it under
that release's number, and its commit if two have one number. Sentences and estimates may be
improved, so only their keys are kept.
"""

import inspect
import json
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from click.testing import CliRunner

import notation
import replayer
from replayer.cli import durak

RECORDS = Path(__file__).with_name("records.durak")
ANYTHING = "…"
FREE = {"file", "message", "rule", "help", "title", "page", "index", "chance", "margin", "ties"}


def present(names):
    return dict.fromkeys(sorted(name for name in names if not name.startswith("_")), ANYTHING)


def signature(function):
    """Each parameter's place, None if it has none, and whether it must be given."""
    parameters = inspect.signature(function).parameters.values()
    return {
        parameter.name: {
            "place": None if parameter.kind is parameter.KEYWORD_ONLY else place,
            "required": parameter.default is parameter.empty,
        }
        for place, parameter in enumerate(parameters)
    }


def members(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith(("notation", "replayer"))]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    found = present(names)
    for name in found:
        if inspect.isfunction(method := getattr(kind, name, None)):
            found[name] = {"parameters": signature(method)}
    if kind in (notation.Record, notation.Move):
        found["__init__"] = {"parameters": signature(kind)}
    return found


def python():
    things = {
        f"{package.__name__}.{name}": getattr(package, name)
        for package in (notation, replayer)
        for name in package.__all__
    }
    ending, unfinished, *_ = notation.read_file(RECORDS)
    things |= {
        "a position of an Analysis": type(replayer.analyse(ending).positions[0]),
        "the estimate of an Analysis": type(replayer.analyse(unfinished, playouts=2).estimate),
        "a remark of a Move": type(ending.moves[0].comment[0]),
        "the place of a Move": type(ending.moves[0].place),
    }
    return {
        name: members(thing) if inspect.isclass(thing) else {"parameters": signature(thing)}
        for name, thing in things.items()
        if callable(thing)
    }


def flags(command):
    return {
        flag: {"takes a value": not option.is_flag, **present(getattr(option.type, "choices", ()))}
        for option in command.params
        if isinstance(option, click.Option)
        for flag in option.opts
    }


def commands():
    context = click.Context(durak)
    names = (*durak.list_commands(context), "analyze")
    return {"durak": flags(durak)} | {n: flags(durak.get_command(context, n)) for n in names}


def entry_points():
    points = metadata.distribution("durak-replayer").entry_points
    return {f"{point.group}: {point.name}": callable(point.load()) for point in points}


def unworded(fields):
    if "reasons" in fields:
        fields["reasons"] = present(fields["reasons"])
    if "chances" in fields:  # an estimate may give way to a proof, and a move may be judged anew
        return present(fields)
    if "decisions" in fields:
        fields["decisions"] = fields["decisions"][:1]
    return {key: ANYTHING if key in FREE else value for key, value in fields.items()}


def run(*arguments):
    result = CliRunner().invoke(durak, list(map(str, arguments)), catch_exceptions=False)
    lines = result.stdout.splitlines()
    if "--json" in arguments:
        lines = [json.loads(line, object_hook=unworded) for line in lines]
    return {"status": result.exit_code, "output": lines}


def seeded_deal():
    lines = run("new", "road", "Anna", "Boris", "--play", "--seed", 3, "--lang", "en")["output"]
    return [line for line in lines if line.startswith(("Trump", "Hand", "Talon"))]


def results():
    with TemporaryDirectory() as folder:
        return {
            "games": {game["name"]: game for game in run("games", "--json")["output"]},
            "check": run("check", RECORDS, "--json"),
            "replay": run("replay", RECORDS, "--json"),
            "deal": run("deal", RECORDS, "--json"),
            "analyse": run("analyse", RECORDS, "--json", "--playouts", 2),
            "lesson": run("lesson", RECORDS, "--json", "--game", 1, "-o", folder),
            "fmt": run("fmt", RECORDS),
            "the deal of a seed": seeded_deal(),
        }


PARTS = {part.__name__: part for part in (python, commands, entry_points, results)}

if __name__ == "__main__":
    for title, part in PARTS.items():
        for name, promise in part().items():
            print(json.dumps([title, name, promise], ensure_ascii=False))
