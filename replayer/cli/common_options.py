"""The options that several commands take."""

import locale
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click


def locale_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "ru" if name.lower().startswith("ru") else "en"


def language_option(description: str, *, or_locale: bool = False) -> Callable[[Any], Any]:
    """``--lang``, given after the command or before it. Help and faults are told in it too."""

    def remember(ctx: click.Context, _: object, lang: str | None) -> str | None:
        asked = ctx.ensure_object(dict)
        asked["lang"] = lang = lang or asked.get("lang")
        return lang or (locale_language() if or_locale else None)

    choices = click.Choice(["en", "ru"])
    return click.option("--lang", type=choices, callback=remember, is_eager=True, help=description)


def processes_option(description: str) -> Callable[[Any], Any]:
    count = click.IntRange(1, 61)
    return click.option("-j", "--jobs", type=count, default=1, metavar="N", help=description)


lang_option = language_option("Language of the output; by default, the locale's.", or_locale=True)
json_option = click.option("--json", "as_json", is_flag=True, help="Print a JSON line per record.")
game_option = click.option(
    "--game", type=click.IntRange(1), metavar="N", help="Use only the Nth record of a file."
)
jobs_option = processes_option("Use N processes.")
output_option = click.option(
    "-o",
    "--output",
    callback=lambda _, __, name: None if name in (None, "-") else Path(name),
    metavar="FILE",
    help="Write to this file. Anything of yours that it held is kept as FILE.orig.",
)
records_argument = click.argument("names", metavar="RECORD...", nargs=-1, required=True)
