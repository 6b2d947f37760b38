"""The help of every command, in each language."""

import re

import click
import pytest
from click.testing import CliRunner

from replayer.cli.program import durak as program

NAMES = program.list_commands(None)


@pytest.mark.parametrize("name", ["", *NAMES])
def test_nothing_of_the_russian_help_is_left_in_english(durak, name):
    """If this fails, write what is missing in replayer/cli/help.ru.toml."""
    command = program.get_command(None, name) or program
    shown = " ".join(durak(*name.split(), "--lang", "ru", "--help").stdout.split())
    options = [
        each for each in command.get_params(click.Context(command)) if each.opts[0][0] == "-"
    ]
    assert shown.startswith("Вызов: durak")
    for english in (command.help, *(option.help for option in options)):
        assert english.splitlines()[0] not in shown
    assert all(flag in shown for option in options for flag in option.opts)
    assert set(re.findall(r"\b[A-Z]{2,}\b", shown)) <= {"CSV", "HTML", "JSON", "PDF", "SVG"}


@pytest.mark.parametrize("line", ["--lang ru new -h", "new --lang ru -h", "new -h --lang ru"])
def test_the_language_may_be_asked_for_anywhere(durak, line):
    run = durak(*line.split())
    assert (run.exit_code, "по умолчанию: 36" in " ".join(run.stdout.split())) == (0, True)


def test_the_help_follows_the_locale_unless_a_language_is_asked_for():
    def shown(*line):
        return CliRunner().invoke(program, line, env={"LC_ALL": "ru_RU.UTF-8"}).output

    assert "Команды:" in shown() and "Параметры:" in shown("fmt", "-h")
    assert "Options:" in shown("fmt", "-h", "--lang", "en")


@pytest.mark.parametrize(("lang", "story"), [("en", "story"), ("ru", "рассказа")])
def test_a_shared_option_says_what_is_different_in_this_command(durak, lang, story):
    def said(name, flag):
        shown = durak(name, "--lang", lang, "--help").stdout
        return next(row for row in shown.split("\n  -") if flag in row.split()[:2])

    assert story in said("draft", "-lang")
    assert "--summary" in said("analyse", "--jobs")
