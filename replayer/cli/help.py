"""``--help`` in the language of ``--lang``, or else of the locale.

The English help stands in each command's module, and its Russian in ``help.ru.toml``.
"""

from pathlib import Path

import click

from notation.languages import load

from .common_options import locale_language


class Command(click.Command):
    """A command whose help is translated."""

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.is_eager = False  # it waits for a --lang that comes after it
        return option

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        lang = ctx.ensure_object(dict).get("lang") or locale_language()
        if lang == "en":
            super().format_help(ctx, formatter)
        else:
            _Translation(lang, ctx).write(formatter)


class _Translation:
    """The help of one command in another language, laid out as Click lays out the English."""

    def __init__(self, lang: str, ctx: click.Context) -> None:
        self.sections, self.ctx = load(Path(__file__).parent, f"help.{lang}"), ctx
        self.texts = self.sections["shared"] | self.sections[str(ctx.command.name)]

    def write(self, formatter: click.HelpFormatter) -> None:
        ctx, command = self.ctx, self.ctx.command
        usage = self.placeholders(" ".join(command.collect_usage_pieces(ctx)))
        formatter.write_usage(ctx.command_path, usage, f"{self.texts['usage']}: ")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(self.texts["about"])
        options = [each for each in command.get_params(ctx) if isinstance(each, click.Option)]
        with formatter.section(self.texts["options"]):
            formatter.write_dl([row for option in options if (row := self.row(option))])
        if isinstance(command, click.Group):
            with formatter.section(self.texts["commands"]):
                formatter.write_dl([self.summary(name) for name in command.list_commands(ctx)])

    def summary(self, name: str) -> tuple[str, str]:
        return name, self.sections[name]["about"].split("\n")[0]

    def row(self, option: click.Option) -> tuple[str, str] | None:
        if not (english := option.get_help_record(self.ctx)):
            return None
        text = next((self.texts[flag] for flag in option.opts if flag in self.texts), option.help)
        extra = option.get_help_extra(self.ctx)
        default = f"{self.texts['default']}: {extra['default']}" if "default" in extra else None
        notes = "; ".join(filter(None, (default, extra.get("range"))))
        return self.placeholders(english[0]), f"{text}  [{notes}]" if notes else str(text)

    def placeholders(self, text: str) -> str:
        for english, own in self.sections["placeholders"].items():
            text = text.replace(english, own)
        return text
