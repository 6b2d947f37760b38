"""``durak match``"""

import sys
from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import NoReturn

import click

from notation import Record, write
from notation.diagnostics import printable
from notation.wording import Message
from notation.writer import SEPARATOR

from ..play.game import MOST_MOVES, AnyBot
from ..play.matches import DEFAULT_GAMES, BotError, Match, match
from ..wording import words as game_words
from .bot_loading import BUILT_IN, UsersBot
from .common_options import jobs_option, lang_option
from .help import Command
from .output import fail, print_json, warn
from .process import INVALID
from .progress import Progress
from .saving import replacing
from .table_options import SEED_HELP, deck_option, empty_table, is_bots_archive, rules_option
from .wording import words


def _found(spec: str, lang: str) -> AnyBot:
    if spec in BUILT_IN:
        return BUILT_IN[spec]
    if ":" not in spec:
        fail(words("match.no-bot", bot=spec, bots=list(BUILT_IN)), lang)
    try:
        return UsersBot.named(spec)
    except (Exception, SystemExit) as error:
        fail(words("match.no-load", bot=spec, why=f"{type(error).__name__}: {error}"), lang)


def _seated(specs: tuple[str, ...], lang: str) -> dict[str, AnyBot]:
    """Each bot under the name of its function, numbered if several have the same."""
    names = [spec.rpartition(":")[2] for spec in specs]
    seen, bots = Counter[str](), dict[str, AnyBot]()
    for name, spec in zip(names, specs, strict=True):
        seen[name] += 1
        bots[f"{name}-{seen[name]}" if names.count(name) > 1 else name] = _found(spec, lang)
    return bots


def _report(result: Match, game: Message, lang: str) -> None:
    from .terminal import console, draw, figures, text

    rows = [
        (
            name,
            bot.fool,
            f"{bot.share:.1%} ± {bot.margin * 100:4.1f}",
            f"{bot.score:.1%} ± {bot.score_margin * 100:4.1f}",
            words("match.ms", ms=f"{bot.seconds * 1000:.2f}").say(lang),
        )
        for name, bot in result.bots.items()
    ]
    columns = [words(f"match.{key}").say(lang) for key in ("bot", "fool", "share", "score", "time")]
    title = words("match.heading", game=game, **vars(result))
    notes = [words("match.ties", ties=result.ties)]
    if result.stopped:
        notes.append(words("match.stopped", count=result.stopped, most=MOST_MOVES))
    lines = [text(note.say(lang)) for note in notes]
    draw(console(), text(title.say(lang), "bold"), "", figures(columns, rows), "", *lines)


def _blame(error: BotError, lang: str) -> NoReturn:
    warn(words("match.failed", bot=error.bot), lang)
    parts = error.why, words("match.so-far").say(lang), write(error.record, lang)
    click.echo(printable("\n\n".join(parts)), err=True, nl=False)
    sys.exit(INVALID)


@click.command("match", cls=Command)
@click.argument("game")
@click.argument("specs", metavar="BOT BOT...", nargs=-1, required=True)
@click.option(
    "--games",
    type=click.IntRange(1),
    default=DEFAULT_GAMES,
    metavar="N",
    show_default=True,
    help="How many games, rounded up to whole deals.",
)
@click.option("--seed", type=int, default=0, show_default=True, metavar="N", help=SEED_HELP)
@rules_option
@deck_option
@jobs_option
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Save the games. Anything of yours that the file held is kept as FILE.orig.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@lang_option
def command(
    game: str,
    specs: tuple[str, ...],
    games: int,
    seed: int,
    rules: str,
    deck: str,
    jobs: int,
    output: Path | None,
    as_json: bool,
    lang: str,
) -> None:
    """Play bots against each other, and say how each did.

    GAME is simple, road, podkidnoy or perevodnoy. Each BOT takes a seat: it is random, sensible,
    strong, or a function of your own, as module:function. Each deal is played from every rotation
    of the seats.

    \b
    Example:
      durak match podkidnoy mybot:play sensible --games 500 -j 2
    """
    if str(output) == "-":
        raise click.UsageError("-o needs the name of a file: the result goes to standard output.")
    bots = _seated(specs, lang)
    table = empty_table(game, bots, deck, rules, lang)
    kind, count = game_words(f"game.{table.game}"), ceil(games / len(bots)) * len(bots)
    if output and output.suffix == ".py":
        fail(words("match.is-code", file=str(output)), lang)

    def watch(record: Record) -> None:
        if file:
            title = words("match.title", game=kind, n=record.number, seed=seed).say(lang)
            text = write(replace(record, texts={"Title": title}), lang)
            file.write(SEPARATOR + text if record.number > 1 else text)
        progress.tell(words("match.progress", done=record.number, count=count))

    saving = replacing(output, lang, is_bots_archive) if output else nullcontext()
    try:
        with saving as file, Progress(lang) as progress:
            how = {"seed": seed, "deck": table.deck, "jobs": jobs}
            result = match(table.game, bots, games, rules=table.rules, watch=watch, **how)
    except BotError as error:
        _blame(error, lang)
    if as_json:
        played = {"game": table.game, "rules": table.rules, "deck": table.deck}
        print_json(played | result.to_json())
    else:
        _report(result, kind, lang)
