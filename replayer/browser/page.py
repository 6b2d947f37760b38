"""The page's markup. It is made when the site is built, so that it speaks before Python loads."""

from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, StrictUndefined

import notation
from notation.cards import DECKS, RANK_NAMES, SYMBOLS

from ..bundled import games
from ..coaching.puzzles import DIFFICULTIES
from ..lessons.page import table_words
from ..rules import GAMES, HOUSE_RULES
from ..rules.games import rules_of
from ..wording import words as shared_words
from .practice import BOTS
from .wording import words


def _counts(rule: str) -> list[int]:
    """The numbers of players that a house rule suits."""
    return rules_of(HOUSE_RULES[rule].games[0], (rule,)).player_counts(max(DECKS))


def markup(lang: str, *, assets: str, python: Mapping[str, str], keeper: str) -> str:
    """The page's body. Addresses are relative to the page, but Python's to ``assets``."""
    texts = words.texts(lang)
    script = {key[7:]: text for key, text in texts.items() if key.startswith("script.")}
    settings = {
        "lang": lang,
        "python": python,
        "keeper": keeper,
        "words": script,
        "table": table_words(lang),
        "names": texts["form.names"].split(),
        "games": {game: texts[f"game.{game}"] for game in GAMES},
        "seats": {game: {deck: GAMES[game].most_players(deck) for deck in DECKS} for game in GAMES},
    }
    source = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(source).render(
        t=texts,
        assets=assets,
        settings=settings,
        examples={
            name: next(notation.read_file(path)).text("Title", lang) or name
            for name, path in games().items()
        },
        games=GAMES,
        decks=DECKS,
        rules={name: (rule.games, _counts(name)) for name, rule in HOUSE_RULES.items()},
        rule_names={name: shared_words(f"house.{name}").say(lang) for name in HOUSE_RULES},
        bots=BOTS,
        difficulties=DIFFICULTIES,
        ranks=RANK_NAMES[lang],
        suits=SYMBOLS,
    )
