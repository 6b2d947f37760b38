"""The options that several commands take."""

import locale
import os

import click


def asked_language(ctx: click.Context, _: object, lang: str | None) -> str | None:
    """The ``--lang`` given after the command, or before it. It is kept for ``main`` to fail in."""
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
    help="Language of the output; by default, the locale's.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print a JSON line per record.")
game_option = click.option(
    "--game", type=click.IntRange(1), metavar="N", help="Use only the Nth record of a file."
)
jobs_option = click.option(
    "-j", "--jobs", type=click.IntRange(1, 61), default=1, metavar="N", help="Use N processes."
)
records_argument = click.argument("names", metavar="RECORD...", nargs=-1, required=True)
