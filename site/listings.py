"""Rewrites the manual's listings from the product itself: ``python site/listings.py``.

A listing is the part of a page between a line ``<!-- NAME ARGUMENTS -->`` and a line
``<!-- end -->``. It holds what the function of that name returns. Whatever stood there is dropped,
a merge conflict too, and a new listing needs only its first line.
"""

import contextlib
import dataclasses
import enum
import inspect
import json
import re
import shlex
import tomllib
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path

import click
from click.testing import CliRunner

import notation
from notation import Verb, vocabulary
from notation.languages import LANGUAGES, VOCABULARY, spellings
from replayer.checking import check_all
from replayer.cli.program import durak

SITE = Path(__file__).parent
EXAMPLES = SITE / "examples"
# These work in the package's own seats and sights. A program has ``Replay.seen_by``.
_UNLISTED = ("Step.sight_of", "Step.seen_from")


def _fence(kind: str, text: str) -> str:
    return f"```{kind}\n{text.rstrip()}\n```"


def _output(command: str, status: int = 0) -> str:
    arguments = shlex.split(command)[1:]
    with contextlib.chdir(EXAMPLES):
        run = CliRunner().invoke(
            durak,
            arguments,
            env={"LC_ALL": "C.UTF-8", "COLUMNS": "80"},
            catch_exceptions=False,
            prog_name="durak",
        )
    if run.exit_code != status:
        raise click.ClickException(f"“{command}” ended with status {run.exit_code}:\n{run.output}")
    return run.stdout


def run(command: str, status: int = 0) -> str:
    """A command and what it prints in examples/; a last word such as ``:20`` cuts that short."""
    command, _, most = command.partition(" :")
    lines = _output(command, status).splitlines()
    if most and len(lines) > int(most):
        lines[int(most) :] = ["…"]
    return _fence("console", "\n".join([f"$ {command}", *lines]))


def refused(command: str) -> str:
    """As ``run``, for a command that must find an error."""
    return run(command, status=1)


def timed(command: str) -> str:
    """As ``run``, less the milliseconds, which differ from run to run."""
    return re.sub(r"\d+\.\d+(?= ms)", lambda time: "…".rjust(len(time[0])), run(command))


def fields(command: str, status: int = 0) -> str:
    """A command and its first JSON object, a key to a line, with lists of objects cut short."""
    lines = []
    for key, value in json.loads(_output(command, status).splitlines()[0]).items():
        long = isinstance(value, list) and len(value) > 1 and isinstance(value[0], dict)
        text = json.dumps(value[:1] if long else value, ensure_ascii=False)
        lines.append(f'  "{key}": {text[:-1] + ", …]" if long else text}')
    return (
        _fence("sh", command) + "\n\n" + _fence("{.js .wrapped}", "{\n" + ",\n".join(lines) + "\n}")
    )


def faulty_fields(command: str) -> str:
    """As ``fields``, for a command that must find an error."""
    return fields(command, status=1)


def include(path: str) -> str:
    """A file, by its path from site/."""
    file = SITE / path
    kind = {".durak": "durak text", ".py": "python"}.get(file.suffix, "text")
    return _fence(kind, file.read_text(encoding="utf-8"))


@cache
def _faults(file: str) -> dict[str, notation.Diagnostic]:
    faults: dict[str, notation.Diagnostic] = {}
    for game in check_all(notation.read_file(EXAMPLES / file)):
        faults |= {found.code: found for found in game.diagnostics}
    return faults


def fault(code: str) -> str:
    """The diagnostic with this code that examples/faults.durak earns."""
    return _fence("{.text .wrapped}", _faults("faults.durak")[code].show("faults.durak"))


def fault_ru(code: str) -> str:
    """The same in Russian, from examples/oshibki.durak."""
    return _fence("{.text .wrapped}", _faults("oshibki.durak")[code].show("oshibki.durak", "ru"))


def _table(lang: str, rows: list[dict[str, list[str]]]) -> str:
    """Each row has its words in each language; the page's own language comes first."""
    heading = {"en": "| English | Russian |", "ru": "| По-русски | По-английски |"}
    order = sorted(LANGUAGES, key=lambda other: other != lang)
    cells = (
        " | ".join(" ".join(f"`{w}`" for w in dict.fromkeys(row[key])) or "—" for key in order)
        for row in rows
    )
    return "\n".join([heading[lang], "|---|---|", *(f"| {row} |" for row in cells)])


def verbs(lang: str) -> str:
    """A table: each verb, and the first form of every other word that is read as it."""
    also = {Verb.LEADS: ["lays"], Verb.BEATS: ["defends"]}
    rows = [
        {
            other: [
                forms[0]
                for key in (verb, *also.get(verb, ()))
                for forms in vocabulary.verb_forms(key, other)
            ]
            for other in LANGUAGES
        }
        for verb in Verb
        if verb is not Verb.GAP
    ]
    return _table(lang, rows)


def card_words(lang: str) -> str:
    """A table: the dictionary form of each word for a rank or a suit."""

    def words(key: str, other: str) -> list[str]:
        own = VOCABULARY[other]
        nouns = [
            next(form for form in noun.split()[:: len(own["cases"].split())] if form != "-")
            for noun in spellings(own["nouns"][key])
        ]
        stems = spellings(own["adjectives"].get(key, ""))
        return nouns + [stem + own["endings"]["feminine"].split()[0] for stem in stems]

    keys = VOCABULARY["en"]["nouns"]
    return _table(lang, [{other: words(key, other) for other in LANGUAGES} for key in keys])


def other_words(lang: str) -> str:
    """A table of the single words that other_words.toml explains."""
    meanings = tomllib.loads((SITE / "other_words.toml").read_text(encoding="utf-8"))[lang]
    heading = meanings.pop("heading")
    rows = [
        {other: spellings(VOCABULARY[other]["words"].get(key, "")) for other in LANGUAGES}
        for key in meanings
    ]
    lines = zip(_table(lang, rows).splitlines(), [heading, "---", *meanings.values()], strict=True)
    return "\n".join(f"| {meaning} {line}" for line, meaning in lines)


def advice(lang: str) -> str:
    """The table of habits, from the result that ``tests.benchmarks.advice`` last saved."""
    words = tomllib.loads((SITE / "advice.toml").read_text(encoding="utf-8"))[lang]
    saved = json.loads((SITE.parent / "tests/benchmarks/advice.json").read_bytes())
    even = {game: round(100 / seats) for game, seats in saved["seats"].items()}
    rows = [
        [words[bot], *(str(fooled.get(game, "")) for game in even)]
        for bot, fooled in ({"pupil": even} | saved["fooled"]).items()
    ]
    heading, *body = (f"| {' | '.join(row)} |" for row in (words["heading"], *rows))
    return "\n".join([heading, "|---" * len(rows[0]) + "|", *body])


def api(package: str) -> str:
    """Everything in a package's ``__all__``, with its signature and docstring."""
    module = import_module(package)
    names = sorted(module.__all__, key=lambda name: name[0].isupper())
    return "\n\n".join(part for name in names for part in _entry(name, getattr(module, name)))


def _entry(name: str, thing: Callable[..., object]) -> Iterator[str]:
    yield f"### `{name}`"
    if inspect.isfunction(thing):
        yield _fence("{.python .wrapped}", _signature(name, thing))
    yield _prose(thing)
    if inspect.ismodule(thing):
        found = {name: getattr(thing, name) for name in thing.__all__}
        yield "\n".join(_methods(found))
    if inspect.isclass(thing) and (members := list(_members(thing))):
        yield "\n".join(members)


def _members(kind: type) -> Iterator[str]:
    if issubclass(kind, enum.Enum):
        yield ", ".join(f"`{member.name}`" for member in kind)
        return
    if dataclasses.is_dataclass(kind):
        told = _prose(kind)
        names = [f.name for f in dataclasses.fields(kind) if f.repr or f"`{f.name}`" in told]
    else:
        names = [n for n in inspect.get_annotations(kind) if not callable(getattr(kind, n, None))]
    members = {name: member for name, member in vars(kind).items() if not name.startswith("_")}
    names += [
        name for name, member in members.items() if isinstance(member, property | cached_property)
    ]
    if public := [f"`{name}`" for name in names if not name.startswith("_")]:
        yield f"- Attributes: {', '.join(public)}."
    yield from _methods(members)


def _methods(members: dict[str, object]) -> Iterator[str]:
    for name, member in members.items():
        method = getattr(member, "__func__", member)
        if inspect.isfunction(method) and method.__qualname__ not in _UNLISTED:
            yield f"- `{_signature(name, method)}` {' '.join(_prose(method).split())}".rstrip()


def _signature(name: str, function: Callable[..., object]) -> str:
    signature = re.sub(r"\b(self|cls)(, )?", "", str(inspect.signature(function)))
    signature = re.sub(r"(: |-> )'([^']+)'", r"\1\2", signature)  # a type that is defined later
    # Before 3.14 Python spells some unions the long way.
    union = r"Union\[((?:[^][]|\[[^][]*\])*)\]"
    signature = re.sub(union, lambda found: found[1].replace(", ", " | "), signature)
    return name + re.sub(r"\b(?:[a-z_]+\.)+(?=[A-Z])", "", signature)


def _prose(thing: object) -> str:
    return (inspect.getdoc(thing) or "").replace("``", "`")


_FILLERS = (run, refused, timed, fields, faulty_fields, include, fault, fault_ru, api, advice)
FILLERS = {filler.__name__: filler for filler in (*_FILLERS, verbs, card_words, other_words)}
_OPENING = rf"<!-- ({'|'.join(FILLERS)}) (.+) -->$"
_LISTING = re.compile(rf"^{_OPENING}(?:\n(?:(?!<!-- ).*\n)*<!-- end -->$)?", re.MULTILINE)


def _listing(found: re.Match[str]) -> str:
    name, arguments = found.groups()
    return f"<!-- {name} {arguments} -->\n\n{FILLERS[name](arguments)}\n\n<!-- end -->"


@click.command()
@click.argument("pages", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--check", is_flag=True, help="Change nothing, and fail if a listing is stale.")
def main(pages: tuple[Path, ...], check: bool) -> None:
    """Rewrite the listings of PAGES, or of the whole manual."""
    stale = []
    for page in pages or sorted((SITE / "docs").rglob("*.md")):
        text = page.read_text(encoding="utf-8")
        if (fresh := _LISTING.sub(_listing, text)) != text:
            stale.append(page.name)
            if not check:
                page.write_text(fresh, encoding="utf-8", newline="\n")
                click.echo(f"rewrote {page.name}")
    if check and stale:
        raise click.ClickException(f"stale: {', '.join(stale)}. Run: python site/listings.py")


if __name__ == "__main__":
    main()
