"""The wording of lessons."""

from pathlib import Path

from notation.wording import Catalogue, Message

words = Catalogue(Path(__file__).parent)


def sentence(phrase: Message, lang: str) -> str:
    """A diagnostic's phrase as a sentence. If it opens with a name, that stays as typed."""
    text = phrase.say(lang)
    own_word = phrase.catalogue.texts(lang)[phrase.key][0] != "{"
    return f"{text[0].upper() if own_word else text[0]}{text[1:]}."
