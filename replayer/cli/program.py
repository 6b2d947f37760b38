"""The ``durak`` program: its list of commands, and the faults that any of them may meet."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import click

from ..workers import WorkerLost
from .common_options import language_option, locale_language
from .help import Command
from .output import fail
from .process import BROKEN_PIPE, INTERRUPTED
from .wording import words

# Each command is the ``command`` of its own module.
_COMMANDS = (
    "games",
    "draft",
    "check",
    "replay",
    "deal",
    "lesson",
    "diagram",
    "fmt",
    "analyse",
    "puzzles",
    "stats",
    "new",
    "match",
)


@contextmanager
def _quiet_end() -> Iterator[None]:
    """End as a shell expects on Ctrl-C or a closed pipe. Click would end both with status 1."""
    try:
        yield
    except KeyboardInterrupt:
        click.echo(err=True)
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        sys.exit(BROKEN_PIPE)


class _Durak(Command, click.Group):
    """The group of commands, which imports each only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = "analyse" if cmd_name == "analyze" else cmd_name
        return import_module(f".{name}", __package__).command if name in _COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _quiet_end():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _quiet_end():
            return super().invoke(ctx)


@click.group(cls=_Durak, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="durak-replayer")
@language_option("Language of the output.")
def durak(lang: str | None) -> None:
    """Check, replay and teach games of Durak.

    A RECORD is a .durak file, a folder of them, - for standard input, or the name of a
    bundled game.

    \b
    Start with:
      durak replay simple
      durak lesson simple --open
      durak new podkidnoy Anna Boris -o evening.durak
    """
    if os.environ.get("NO_COLOR"):
        click.get_current_context().color = False


def run() -> None:
    asked: dict[str, str | None] = {}
    try:
        durak(prog_name="durak", obj=asked)
    except WorkerLost:
        fault = words("process.worker-lost")
    except OSError as error:
        # A fault of a named file is reported where it is opened, and never comes this far.
        stream = error.errno in (errno.EBADF, errno.ENOSPC)
        key = "process.no-output" if stream else "process.failed"
        fault = words(key, why=error.strerror if stream else str(error))
    fail(fault, asked.get("lang") or locale_language())
