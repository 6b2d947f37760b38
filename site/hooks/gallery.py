"""The hook that makes a page for each bundled record, and the list of them all."""

import re
from html import escape

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files
from mkdocs.utils import get_relative_url

import notation
import replayer
from notation import vocabulary
from notation.languages import LANGUAGES
from replayer.coaching.puzzles import difficulty_of
from replayer.wording import words

SECTION = "Games and puzzles"
LISTS = {"<!-- games -->": False, "<!-- puzzles -->": True}
STARS = {"easy": "★", "medium": "★★", "hard": "★★★"}


def _names(*, puzzles: bool) -> list[str]:
    return [name for name in replayer.games() if name.startswith("puzzles/") == puzzles]


def _record(name: str) -> notation.Record:
    return notation.read(replayer.games()[name].read_bytes())[0]


def _plain(text: str) -> str:
    """Markdown that shows this text as it is."""
    return re.sub(r"[\\`*_{}\[\]|#]", lambda sign: f"&#{ord(sign[0])};", escape(text, quote=False))


def _title(name: str, lang: str) -> str:
    return _plain(_record(name).text("Title", lang) or name)


def _page(name: str, lang: str) -> str:
    game = _record(name).game
    chapter = get_relative_url(f"learn/{game}.md", f"games/{name}.md")
    parts = [
        f"# {_title(name, lang)}",
        f"[{words(f'game.{game}').say(lang)}]({chapter})",
        f"![](durak:{name})",
        f"<small>{_plain(_record(name).text('Source', lang) or '')}</small>",
    ]
    # A puzzle's file name would give its idea away.
    if name in _names(puzzles=False):
        parts.append(f"```sh\ndurak replay {name}\n```")
    return "\n\n".join(parts)


def _file(name: str, lang: str, config: MkDocsConfig) -> File:
    file = File.generated(config, f"games/{name}.md", content=_page(name, lang))
    if lang != LANGUAGES[0]:
        file.dest_uri = f"{lang}/{file.dest_uri}"
    vars(file).update(locale=lang, locale_alternate_of=lang)
    return file


def on_config(config: MkDocsConfig) -> None:
    section = next(entry for entry in config["nav"] if SECTION in entry)
    games, puzzles = ([f"games/{name}.md" for name in _names(puzzles=p)] for p in (False, True))
    section[SECTION] = [section[SECTION][0], *games, {"Puzzles": puzzles}]


# After static-i18n, which drops every page that is not in docs/, and with the attributes
# that it would have given.
@event_priority(-200)
def on_files(files: Files, config: MkDocsConfig) -> None:
    for name in replayer.games():
        alternates = {lang: _file(name, lang, config) for lang in LANGUAGES}
        file = alternates[config.theme["language"]]
        vars(file).update(alternates=alternates)
        files.append(file)


def on_page_markdown(markdown: str, config: MkDocsConfig, **_: object) -> str:
    lang = config.theme["language"]
    for marker, puzzles in LISTS.items():
        if marker in markdown:
            rows = (_row(name, lang, puzzle=puzzles) for name in _names(puzzles=puzzles))
            markdown = markdown.replace(marker, "\n".join(rows))
    return markdown


def _row(name: str, lang: str, *, puzzle: bool) -> str:
    record = _record(name)
    detail = STARS.get(difficulty_of(record) or "", "") if puzzle else len(record.players)
    game = vocabulary.GAME_NAMES[str(record.game)][lang]
    return f"| [{_title(name, lang)}]({name}.md) | {game} | {detail} |"
