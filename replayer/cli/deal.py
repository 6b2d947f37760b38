"""``durak deal``"""

import sys

import click

from ..deals import deal
from .common import Inputs, game_option, json_option, lang_option, print_json


@click.command("deal")
@click.argument("name", metavar="RECORD")
@game_option
@lang_option
@json_option
def command(name: str, game: int | None, lang: str, as_json: bool) -> None:
    """Work out the deal: what is certain and why, what is open and how likely."""
    inputs = Inputs([name], lang, game)
    for source, record, found in inputs.results(deal, as_json=as_json):
        if as_json:
            print_json({"file": source.name, "record": record.number, **found.to_json(lang)})
        else:
            from .deal_report import print_deal

            print_deal(record, found, lang)
    sys.exit(inputs.status)
