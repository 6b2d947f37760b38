"""``durak deal``"""

import sys

import click

from ..results.deals import deal
from .common_options import game_option, json_option, lang_option, records_argument
from .help import Command
from .inputs import Inputs
from .output import print_json


@click.command("deal", cls=Command)
@records_argument
@game_option
@lang_option
@json_option
def command(names: tuple[str, ...], game: int | None, lang: str, as_json: bool) -> None:
    """Work out the hidden cards of the deal.

    Shows what is certain and why, and what is open and how likely.
    """
    inputs = Inputs(names, lang, game)
    for n, (source, record, found) in enumerate(inputs.results(deal, as_json=as_json)):
        if as_json:
            print_json({"file": source.name, "record": record.number, **found.to_json(lang)})
        else:
            from .deal_report import print_deal

            if n:
                click.echo()
            print_deal(record, found, lang)
    sys.exit(inputs.status)
