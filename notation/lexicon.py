"""Every word that may stand in a line of play: its terminal in the grammar, and its meaning."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from .cards import DECKS, RANK_NAMES, RANKS, SUIT_LETTERS, SUITS
from .languages import LANGUAGES, VOCABULARY, spellings
from .vocabulary import CARDLESS, Verb, fold, keywords, verb_forms

ALL = DECKS[52]
_KINDS = dict(zip((*RANK_NAMES["en"], *SUIT_LETTERS["en"]), (*RANKS, *SUITS), strict=True))
_VERBS = {"lays": Verb.LEADS, "defends": Verb.BEATS} | {verb.value: verb for verb in Verb}
_VERB_TERMINALS = dict.fromkeys(CARDLESS, "ENDS") | {
    Verb.BEATS: "BEATS",
    Verb.TAKES: "TAKES",
    Verb.DRAWS: "DRAWS",
    Verb.HAS: "HOLDS",
    Verb.LACKS: "HOLDS",
}


@dataclass(frozen=True, slots=True)
class CardWord:
    """What one word says of a card: the ``cards`` that it leaves possible, or their ``count``.

    ``singular`` and ``plural`` are the grammatical cases that the word can be in. A number that
    ``stands_alone`` names a rank with no suit beside it, as "the six" does.
    """

    cards: int = ALL
    trump: bool = False
    count: int | None = None
    singular: frozenset[str] = frozenset()
    plural: frozenset[str] = frozenset()
    stands_alone: bool = True

    @property
    def cases(self) -> frozenset[str]:
        return self.singular | self.plural

    def agrees(self, other: "CardWord") -> bool:
        """Whether two words can be in one case. A word with no case agrees with any."""
        return bool(self.cases & other.cases) or not (self.cases and other.cases)


Entry = tuple[str, Any]
_FUNCTION_WORDS: dict[str, Entry] = {
    "small": ("SMALL", None),
    "and": ("SMALL", "and"),
    "nor": ("NOR", "and"),
    "with": ("PREPOSITION", CardWord(singular=frozenset({"ins"}))),
    "from": ("PREPOSITION", CardWord(singular=frozenset({"gen"}))),
    "of": ("OF", CardWord()),
    "same-suit": ("SAME_SUIT", CardWord()),
    "foul": ("FOUL", None),
    "at": ("AT", None),
    "by": ("BY", Verb.HAS),
    "there-is": ("THERE_IS", Verb.HAS),
    "there-is-no": ("THERE_IS", Verb.LACKS),
    "gets": ("GETS", Verb.DRAWS),
    "from-talon": ("FROM_TALON", Verb.DRAWS),
}


def _verbs(table: str) -> dict[str, Entry]:
    return {
        fold(form): (_VERB_TERMINALS.get(verb, "ATTACKS"), verb)
        for lang in LANGUAGES
        for key, verb in _VERBS.items()
        for forms in verb_forms(key, lang, table)
        for form in forms
    }


def _kind(key: str) -> CardWord:
    return CardWord(_KINDS.get(key, ALL), trump=key == "trump")


def _figure(count: int) -> Entry:
    """A number: a ``FIGURE`` if it may also be a rank, or else only a ``COUNT``."""
    if rank := _KINDS.get(str(count)):
        return "FIGURE", CardWord(rank, count=count, stands_alone=False)
    return "COUNT", CardWord(count=count)


def _declensions(words: dict[str, Any]) -> Iterator[tuple[Entry, list[str]]]:
    """Each card word of a language, with its forms: the singular in each case, then the plural."""
    for key, entry in words["nouns"].items():
        terminal = "RANK" if key in RANK_NAMES["en"] else "CARDS" if key == "card" else "SUIT"
        for noun in spellings(entry):
            yield (terminal, _kind(key)), noun.split()
    for key, entry in words["adjectives"].items():
        for stem in spellings(entry):
            for endings in words["endings"].values():
                yield ("ADJECTIVE", _kind(key)), [stem + ending for ending in endings.split()]
    for key, entry in words["numerals"].items():
        for numeral in spellings(entry):
            yield _figure(int(key)), numeral.split()
    for key, entry in words["counts"].items():
        for word in spellings(entry):
            yield ("COUNT", CardWord(count=int(key))), word.split()


def _cases_of(form: str, forms: list[str], cases: list[str]) -> set[str]:
    return {case for case, other in zip(cases, forms, strict=False) if other == form}


def _card_words() -> dict[str, Entry]:
    found = {str(count): _figure(count) for count in range(1, 53)}
    for lang, words in VOCABULARY.items():
        for name, rank in zip(RANK_NAMES[lang], RANKS, strict=True):
            found.setdefault(fold(name), ("FIGURE", CardWord(rank, stands_alone=False)))
        cases = words["cases"].split()
        for (terminal, meaning), forms in _declensions(words):
            for form in dict.fromkeys(form for form in forms if form != "-"):
                # A spelling that is met again adds to what it meant: "six" is a noun and a number.
                _, known = found.get(fold(form), (terminal, meaning))
                singular = known.singular | _cases_of(form, forms, cases)
                plural = known.plural | _cases_of(form, forms[len(cases) :], cases)
                word = replace(known, count=meaning.count, singular=singular, plural=plural)
                found[fold(form)] = terminal, word
    return found


# A player may be called by any word but these. Adding to them would break stored records.
RESERVED = _verbs("verbs")
WORDS: dict[str, Entry] = (
    _card_words()
    | {word: entry for key, entry in _FUNCTION_WORDS.items() for word in keywords(key)}
    | _verbs("more-verbs")
    | RESERVED
)
# The most words in a phrase, and the words that a phrase of several may start with.
LONGEST = max(len(phrase.split()) for phrase in WORDS)
OPENERS = frozenset(phrase.split()[0] for phrase in WORDS if " " in phrase)
# Each verb in the first person, with the word for the player who would say it.
SPEAKER_OF = {
    fold(forms[1]): me
    for lang in LANGUAGES
    for me in spellings(VOCABULARY[lang]["words"].get("me", ""))
    for key in _VERBS
    for forms in verb_forms(key, lang)
    if forms[1:]
}
SUIT_NAMES = {
    word: SUITS.index(meaning.cards)
    for word, (terminal, meaning) in WORDS.items()
    if terminal == "SUIT" and meaning.cases & {"nom", "common"} and not meaning.trump
}
