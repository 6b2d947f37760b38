"""Printing messages, faults, JSON and whole documents."""

import re
import sys
from collections.abc import Iterable, Mapping
from typing import NoReturn

import click

from notation import Diagnostic
from notation.diagnostics import printable
from notation.wording import Message

from .process import UNUSABLE

_COLOURS = {"error": "red", "warning": "yellow", "notice": "cyan"}


def say(message: Message, lang: str, *, err: bool = False) -> None:
    click.echo(printable(message.say(lang)), err=err)


def warn(message: Message, lang: str) -> None:
    click.echo(printable(f"durak: {message.say(lang)}"), err=True)


def fail(message: Message, lang: str) -> NoReturn:
    warn(message, lang)
    sys.exit(UNUSABLE)


def show(diagnostics: Iterable[Diagnostic], file: str, lang: str, *, err: bool = True) -> None:
    for found in diagnostics:
        heading, *rest = found.show(file, lang).split("\n")
        tint = _COLOURS[found.severity]
        rest = [click.style(s, tint) if re.fullmatch(r" +\| +\^+", s) else s for s in rest]
        lines = [click.style(heading, tint, bold=True), *rest, ""]
        click.echo("\n".join(lines), err=err)


def print_document(text: str) -> None:
    """Print a record or a page exactly, except for what would give orders to a terminal."""
    sys.stdout.write(printable(text) if sys.stdout.isatty() else text)
    sys.stdout.flush()


def print_json(fields: Mapping[str, object]) -> None:
    import json

    line = json.dumps(fields, ensure_ascii=False)
    escaped = re.sub("[\x7f-\x9f\u2028\u2029\ud800-\udfff]", lambda m: json.dumps(m[0])[1:-1], line)
    click.echo(escaped)
