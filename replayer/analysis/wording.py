"""What the analysis says, in each language."""

from pathlib import Path

from notation import Move, Record, Verb
from notation.languages import LANGUAGES
from notation.vocabulary import is_me
from notation.wording import Catalogue
from notation.writer import Writer

words = Catalogue(Path(__file__).parent)


def name(record: Record, player: str) -> dict[str, str]:
    """A player's name in each language. «Я» is in quotes, to be spoken of like any other."""
    names = {lang: record.names(lang)[record.players.index(player)] for lang in LANGUAGES}
    return {lang: f"«{one}»" if is_me(one, lang) else one for lang, one in names.items()}


def spoken(record: Record, move: Move) -> dict[str, str]:
    """A move as it stands in a sentence, where a record's word for a pass would read badly."""
    if move.verb in (Verb.PASSES, Verb.DONE):
        return {lang: words("label.passes").say(lang) for lang in LANGUAGES}
    return written(record, move)


def written(record: Record, move: Move) -> dict[str, str]:
    """A move with neither name nor mark, as each language writes it."""
    bare = Move(move.verb, None, move.cards, move.covers)
    return {lang: Writer(record, lang).move(bare) for lang in LANGUAGES}
