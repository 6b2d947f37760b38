"""The options that several commands take."""

import locale
import os
from pathlib import Path

import click


def asked_language(ctx: click.Context, _: object, lang: str | None) -> str | None:
    """The ``--lang`` given after the command, or before it. Help and faults are told in it too."""
    asked = ctx.ensure_object(dict)
    asked["lang"] = lang = lang or asked.get("lang")
    return lang


def locale_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "ru" if name.lower().startswith("ru") else "en"


lang_option = click.option(
    "--lang",
    type=click.Choice(["en", "ru"]),
    callback=lambda *given: asked_language(*given) or locale_language(),
    is_eager=True,
    help="Language of the output; by default, the locale's.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print a JSON line per record.")
game_option = click.option(
    "--game", type=click.IntRange(1), metavar="N", help="Use only the Nth record of a file."
)
jobs_option = click.option(
    "-j", "--jobs", type=click.IntRange(1, 61), default=1, metavar="N", help="Use N processes."
)
output_option = click.option(
    "-o",
    "--output",
    callback=lambda _, __, name: None if name in (None, "-") else Path(name),
    metavar="FILE",
    help="Write to this file. Anything of yours that it held is kept as FILE.orig.",
)
records_argument = click.argument("names", metavar="RECORD...", nargs=-1, required=True)
