"""``durak draft``"""

import sys
from pathlib import Path

import click

from notation import RecordError

from ..drafts.drafter import Draft, Drafter
from ..drafts.story import MAX_FILE_BYTES
from ..drafts.wording import words as draft_words
from .common_options import json_option, language_option, output_option
from .help import Command
from .inputs import Source
from .output import fail, print_document, print_json, say, show, warn
from .process import INVALID
from .progress import Progress
from .saving import printing_to
from .wording import words


@click.command("draft", cls=Command)
@click.argument("name", metavar="[FILE]", default="-")
@output_option
@language_option(
    "Language of the output. Without it the record follows the story, and messages the locale.",
    or_locale=True,
)
@json_option
@click.pass_obj
def command(
    asked: dict[str, str | None], name: str, output: Path | None, lang: str, as_json: bool
) -> None:
    """Turn a game told in your own words into a record.

    FILE is a chat, a dictation, a post or an app's log; without it, standard input is read.
    """

    def tell(share: float) -> None:
        progress.tell(words("draft.progress", percent=round(100 * share)))

    source = Source(name, None if name == "-" else Path(name))
    try:
        with source.open() as stream:
            story = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        fail(words("file.unreadable", file=name, why=error.strerror), lang)
    try:
        with Progress(lang) as progress:
            drafter = Drafter(story, asked.get("lang"))
            found = drafter.draft(tell)
    except RecordError as error:
        show(error.diagnostics, name, lang)
        if as_json:
            faults = [fault.to_json(lang) for fault in error.diagnostics]
            print_json({"file": name, **Draft(None).to_json(lang), "diagnostics": faults})
        sys.exit(INVALID)
    show(drafter.story.notices, name, lang)
    with printing_to(output if found.text else None, lang, read=[source]):
        if as_json:
            print_json({"file": name, **found.to_json(lang)})
        elif found.text:
            print_document(found.text)
    for key in ["cards"] if found.missing and not drafter.mentions else found.missing:
        warn(words("draft.missing", file=name, what=draft_words(f"missing.{key}")), lang)
    for doubt in found.doubts:
        say(words("draft.doubt", line=doubt.line, doubt=doubt.message(lang)), lang, err=True)
    sys.exit(INVALID if found.missing else 0)
