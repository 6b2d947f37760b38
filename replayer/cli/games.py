"""``durak games``"""

import click

from notation import read_file

from ..bundled import games
from .common_options import json_option, lang_option
from .help import Command
from .output import print_json
from .wording import words


@click.command("games", cls=Command)
@lang_option
@json_option
def command(lang: str, as_json: bool) -> None:
    """List the bundled games and puzzles."""
    bundled = games()
    width = max(map(len, bundled))
    for name, path in bundled.items():
        (record,) = read_file(path)
        title = record.text("Title", lang)
        if as_json:
            about = {"name": name, "game": record.game, "title": title, "players": record.players}
            print_json(about)
        else:
            click.echo(f"{name:{width}}  {title}")
    if not as_json:
        click.echo("\n" + words("games.hint").say(lang))
