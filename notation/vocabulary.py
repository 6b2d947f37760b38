"""The keywords of the notation, gathered from the language files."""

import re
from enum import StrEnum
from functools import cache

from .languages import LANGUAGES, VOCABULARY, spellings


class Verb(StrEnum):
    """What a move does. The value is the English verb."""

    LEADS = "leads"
    BEATS = "beats"
    TAKES = "takes"
    ADDS = "adds"
    TRANSFERS = "transfers"
    SHOWS = "shows"
    PASSES = "passes"
    DONE = "done"
    DRAWS = "draws"
    HAS = "has"
    LACKS = "lacks"
    IS_OUT = "is out"
    PLAYS = "plays"
    RESIGNS = "resigns"
    GAP = "gap"


CLAIMS = frozenset({Verb.HAS, Verb.LACKS, Verb.IS_OUT})
PLAYS = frozenset({Verb.LEADS, Verb.BEATS, Verb.ADDS, Verb.TRANSFERS, Verb.SHOWS, Verb.PLAYS})
CARDLESS = frozenset({Verb.PASSES, Verb.DONE, Verb.IS_OUT, Verb.RESIGNS})
NEED_A_NAME = CLAIMS | {Verb.DRAWS, Verb.RESIGNS}
PRAISE, BLAME = ("!", "!!"), ("?", "??")
FREE_TAGS = frozenset({"Title", "Date", "Source", "Author"})
CARD_TAGS = ("Trump", "Hand", "Talon", "Pile", "Discard")
LAYOUT_TAGS = ("Hand", "Talon", "Pile", "Discard", "First")
# The keywords for one epaulette and for two.
EPAULETTES = ("epaulette", "epaulettes")
QUOTES = (('"', '"'), ("«", "»"), ("“", "”"), ("„", "“"), ("„", "”"), ("‘", "’"))


def fold(text: str) -> str:
    """The form in which keywords and names are compared."""
    text = text.casefold().replace("ё", "е")
    return text if text.isalpha() else " ".join(text.split())


def rule_key(name: str) -> str:
    """The form in which house rules' names are compared: «2х2» is «2 на 2», and «пять» is 5."""
    spaced = re.findall(r"\d+|[^\W\d]+", fold(name).replace("×", " x "))
    return " ".join(_IN_A_RULE.get(word, word) for word in spaced if _IN_A_RULE.get(word) != "")


def keyword(key: str, lang: str) -> str:
    """How a language writes one of its single words, such as ``position`` or ``foul``."""
    return spellings(VOCABULARY[lang]["words"][key])[0]


@cache
def keywords(key: str) -> frozenset[str]:
    """All the spellings of such a word, folded, in every language that has it."""
    entries = (words["words"].get(key, "") for words in VOCABULARY.values())
    return frozenset(fold(spelling) for entry in entries for spelling in spellings(entry))


@cache
def game_words(lang: str) -> frozenset[str]:
    """The words of a ``Game`` tag in one language, folded: its key, and the names of the games."""
    entries = (VOCABULARY[lang]["tags"]["Game"], *VOCABULARY[lang]["games"].values())
    return frozenset(fold(spelling) for entry in entries for spelling in spellings(entry))


@cache
def verb_forms(key: str, lang: str, *tables: str) -> list[list[str]]:
    """Each word for a verb, as its third person, its first person, and its other forms."""
    entries = (VOCABULARY[lang][table].get(key, "") for table in tables or ("verbs", "more-verbs"))
    return [
        [form.replace("+", " ") for form in spelling.split()]
        for entry in entries
        for spelling in spellings(entry)
    ]


def verb_key(verb: Verb | None, game: str) -> str:
    """What a verb is called in this game, as the key of its words: in road, a lead is ``lays``."""
    return "lays" if verb is Verb.LEADS and game == "road" else str(verb)


def verb_word(verb: Verb, lang: str, game: str = "", name: str | None = None) -> str:
    """The verb as it is written in this game after this name."""
    if verb is Verb.GAP:
        return keyword("gap", lang)
    return conjugated(verb_key(verb, game), lang, name)


def spelt_verb(verb: Verb) -> dict[str, str]:
    """The verb in each language, for a message."""
    return {lang: verb_word(verb, lang) for lang in LANGUAGES}


def conjugated(key: str, lang: str, name: str | None) -> str:
    """The first word for a verb, in the person that this name asks for."""
    forms = verb_forms(key, lang)[0]
    return forms[1] if name and is_me(name, lang) and len(forms) > 1 else forms[0]


def is_me(name: str, lang: str) -> bool:
    """Whether a player's name is the word for the speaker."""
    return name.lower() in spellings(VOCABULARY[lang]["words"].get("me", ""))


def _written(table: str) -> dict[str, dict[str, str]]:
    return {
        key: {lang: spellings(VOCABULARY[lang][table][key])[0] for lang in LANGUAGES}
        for key in VOCABULARY["en"][table]
    }


def _meanings(table: str) -> dict[str, str]:
    return {
        fold(spelling): key
        for words in VOCABULARY.values()
        for key, entry in words[table].items()
        for spelling in spellings(entry)
    }


_IN_A_RULE = {
    fold(spelling): meant
    for words in VOCABULARY.values()
    for meant, entry in words["rule-words"].items()
    for spelling in spellings(entry)
}
# How each thing is written in each language, and what each spelling means.
GAME_NAMES, GAME_OF = _written("games"), _meanings("games")
RULE_NAMES = _written("rules")
RULE_OF = {rule_key(name): rule for name, rule in _meanings("rules").items()}
TAGS, LOOSE_TAG_OF = _written("tags"), _meanings("loose-tags")
TAG_OF = {key: tag for key, tag in _meanings("tags").items() if key not in LOOSE_TAG_OF}
