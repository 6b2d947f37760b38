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

    ``singular`` and ``plural`` are the grammatical cases that the word can be in.
    A number that ``stands_alone`` names a rank with no suit beside it, as "the six" does.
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
        return bool(self.cases & other.cases) or not (self.cases and other.cases)


Entry = tuple[str, Any]
_SMALL: dict[str, Entry] = {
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
    if rank := _KINDS.get(str(count)):
        return "FIGURE", CardWord(rank, count=count, stands_alone=False)
    return "COUNT", CardWord(count=count)


def _declensions(words: dict[str, Any]) -> Iterator[tuple[Entry, list[str]]]:
    """Each card word of a language, with its forms: the singular in each case, then the plural."""
    for key, entry in words["nouns"].items():
        terminal = "RANK" if key in RANK_NAMES["en"] else "CARDS" if key == "card" else "SUIT"
        yield from (((terminal, _kind(key)), noun.split()) for noun in spellings(entry))
    for key, entry in words["adjectives"].items():
        for stem in spellings(entry):
            for endings in words["endings"].values():
                yield ("ADJECTIVE", _kind(key)), [stem + ending for ending in endings.split()]
    for key, entry in words["numerals"].items():
        yield from ((_figure(int(key)), numeral.split()) for numeral in spellings(entry))
    for key, entry in words["counts"].items():
        yield from (
            (("COUNT", CardWord(count=int(key))), word.split()) for word in spellings(entry)
        )


def _card_words() -> dict[str, Entry]:
    found = {str(count): _figure(count) for count in range(1, 53)}
    for lang, words in VOCABULARY.items():
        for name, rank in zip(RANK_NAMES[lang], RANKS, strict=True):
            found.setdefault(fold(name), ("FIGURE", CardWord(rank, stands_alone=False)))
        cases = words["cases"].split()
        for (terminal, meaning), forms in _declensions(words):
            for form in dict.fromkeys(forms).keys() - {"-"}:
                _, known = found.get(fold(form), (terminal, meaning))
                singular = {case for case, one in zip(cases, forms, strict=False) if one == form}
                plurals = zip(cases, forms[len(cases) :], strict=False)
                plural = {case for case, many in plurals if many == form}
                found[fold(form)] = (
                    terminal,
                    replace(
                        known,
                        count=meaning.count,
                        singular=known.singular | singular,
                        plural=known.plural | plural,
                    ),
                )
    return found


# A player may be called by any word but these, which were verbs before the others were words.
RESERVED = _verbs("verbs")
WORDS: dict[str, Entry] = (
    _card_words()
    | {word: entry for key, entry in _SMALL.items() for word in keywords(key)}
    | _verbs("more-verbs")
    | RESERVED
)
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
