"""What ``new`` and ``match`` share: the options that set up a table, and the files they save."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from notation import Record, read, read_file
from notation.diagnostics import printable
from notation.languages import LANGUAGES
from notation.names import quoted
from notation.tokens.decoding import clean

from ..checking import check
from .process import UNUSABLE
from .wording import words

SEED_HELP = "The same seed gives the same games, within one version of durak."

deck_option = click.option(
    "--deck",
    type=click.Choice(["24", "36", "52"]),
    default="36",
    show_default=True,
    help="How many cards the deck has.",
)
rules_option = click.option(
    "--rules", default="", metavar="RULE,...", help="House rules, such as teams or no-limit."
)


def empty_table(game: str, names: Iterable[str], deck: str, rules: str, lang: str) -> Record:
    """The arguments as a record with no moves, so that they are judged just as tags are."""
    players = ", ".join(map(quoted, names))
    tags = {"Game": game, "Players": players, "Deck": deck, "Rules": rules, "Trump": "♦"}
    (record,) = read("\n".join(f"{key}: {printable(clean(value))}" for key, value in tags.items()))
    for fault in check(record).diagnostics:
        lines = f"durak: {fault.message(lang)}", fault.rule(lang), fault.help(lang)
        click.echo(printable("\n".join(filter(None, lines))), err=True)
        sys.exit(UNUSABLE)
    return record


def is_bots_archive(path: Path) -> bool:
    """Whether a file holds only games as ``match`` and ``new --play`` save them.

    Each then has the title that they give, and nobody has added a note, mark, variation or tag.
    """
    forms = (words.texts(lang)[key] for lang in LANGUAGES for key in ("match.title", "new.title"))
    title = re.compile("|".join(form.format(game=".+", n=r"\d+", seed=r"-?\d+") for form in forms))
    return not re.search(rb"//|[?!(]", path.read_bytes()) and all(
        record.readable
        and title.fullmatch(record.texts.get("Title", ""))
        and record.texts.keys() <= {"Title", "Source"}
        and not record.series
        for record in read_file(path)
    )
