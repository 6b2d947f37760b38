"""``durak new``"""

import secrets
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import click

from notation import Record, write
from notation.cards import ACE, ANY, CARDS, JACK, KING, TEN
from notation.move_text import in_move
from notation.record import Remark
from notation.writer import SEPARATOR

from ..play.dealing import dealt
from ..play.game import Game, play_out
from ..rules.games import rules_of
from ..wording import words as game_words
from .bot_loading import BUILT_IN
from .common_options import lang_option, output_option
from .help import Command
from .output import fail
from .progress import Progress
from .saving import printing_to
from .table_options import SEED_HELP, deck_option, empty_table, is_bots_archive, rules_option
from .wording import words


def _blank(table: Record, lang: str) -> Record:
    """A valid record with no moves, whose comments say what to fill in."""
    players = table.players
    first, second, third, *_ = map(in_move, players * 2)
    faces = {
        "low": (TEN, 1),
        "pair": (TEN, 3),
        "high": (JACK, 1),
        "other": (KING, 3),
        "drawn": (KING, 0),
    }
    cards = {role: CARDS[face] for role, face in faces.items()}
    example = words(f"new.{table.game}", a=first, b=second, c=third, **cards)
    lines = words("new.help", example=example).say(lang).split("\n")
    rules = rules_of(table.game, table.rules)
    by_dealer = rules.dealer_decides_lead
    notes = {
        "Players": "teams" if rules.teams else "players",
        "Dealer" if by_dealer else "First": "dealer" if by_dealer else "first",
        "Trump": "trump",
        f"Hand {players[0]}": "hand",
    }
    return replace(
        table,
        trump=CARDS[ACE, 2],
        dealer=players[-1] if by_dealer else None,
        first=None if by_dealer else players[0],
        hands={players[0]: (ANY,) * rules.hand_size},
        tag_comments={tag: words(f"new.{note}").say(lang) for tag, note in notes.items()},
        introduction=tuple(map(Remark, lines)),
    )


def _print_games(table: Record, count: int, bot: str, seed: int, lang: str) -> None:
    # The bots have a generator of their own, so that the deals depend on the seed alone.
    shuffler, choices = Random(seed), Random(f"choices {seed}")
    players = [BUILT_IN[bot]] * len(table.players)
    with Progress(lang) as progress:
        for number in range(1, count + 1):
            title = words("new.title", game=game_words(f"game.{table.game}"), n=number, seed=seed)
            texts = {"Title": title.say(lang), "Source": words("new.source").say(lang)}
            played = play_out(Game(dealt(table, shuffler)), players, choices)
            text = write(replace(played.record(), texts=texts), lang)
            click.echo(SEPARATOR + text if number > 1 else text, nl=False)
            if not sys.stdout.isatty():
                progress.tell(words("match.progress", done=number, count=count))


@click.command("new", cls=Command)
@click.argument("game")
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@deck_option
@rules_option
@click.option("--play", is_flag=True, help="Let the built-in players play whole games.")
@click.option("--seed", type=int, metavar="N", help=SEED_HELP)
@click.option("--count", type=click.IntRange(1), metavar="N", help="How many games to play.")
@click.option("--bot", type=click.Choice(list(BUILT_IN)), help="Who plays; by default, sensible.")
@output_option
@lang_option
def command(
    game: str,
    names: tuple[str, ...],
    deck: str,
    rules: str,
    play: bool,
    seed: int | None,
    count: int | None,
    bot: str | None,
    output: Path | None,
    lang: str,
) -> None:
    """Print a blank record to fill in, or whole games with --play.

    GAME is simple, road, podkidnoy or perevodnoy. The players are named clockwise.
    """
    table = empty_table(game, names, deck, rules, lang)
    if not play and (seed is not None or count or bot):
        fail(words("new.needs-play"), lang)
    with printing_to(output, lang, is_own=is_bots_archive):
        if play:
            seed = secrets.randbelow(10**6) if seed is None else seed
            _print_games(table, count or 1, bot or "sensible", seed, lang)
        else:
            click.echo(write(_blank(table, lang), lang), nl=False)
