"""Names: which words of a story are somebody's name, and the forms that a name may take."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from unicodedata import normalize

from notation.vocabulary import fold

from .story import Story
from .terms import PLAYS, VERBS, Term, kind_at
from .wording import any_of, is_one_of, vocabulary

_NAME = re.compile(r"[^\W\d]\w{1,30}")
_MOST_NAMES = 20


def acts(terms: Sequence[Term], at: int) -> bool:
    """Whether a play is told right after the term at this index, or right before a "from"."""
    if kind_at(terms, at - 1) == "from" and kind_at(terms, at - 2) == "card":
        return True
    for term in terms[at + 1 : at + 6]:
        if term.sentence != terms[at].sentence or term.kind in ("me", "you", "he", "and", "then"):
            return False
        if term.kind in PLAYS or term.ranked:
            return True
        if term.text in ",()" or term.kind in VERBS or term.part == "subject":
            return False
    return False


def is_proper(story: Story, term: Term) -> bool:
    """Whether a word has a capital, though it does not begin its sentence."""
    return story.text[term.start : term.end].istitle() and term.start > term.sentence.start


def likely_names(story: Story, terms: list[Term]) -> list[str]:
    """The unknown words that behave as names do, each in its plainest form."""
    plays = dict(_name_words(story, terms))
    busiest = sorted(plays, key=lambda word: -plays[word])[: 3 * _MOST_NAMES]

    def is_declined(word: str) -> bool:
        is_oblique = is_one_of(fold(word), story.lang, "name-endings", "oblique")
        return is_oblique or fold(word).removesuffix("а") in {*map(fold, plays)} - {fold(word)}

    names: dict[str, int] = {}
    for word in sorted(busiest, key=is_declined):
        known = next((name for name in names if _is_same(word, name, story.lang)), None)
        # «Яна» may be a form of «Ян», or play beside him.
        if known and not (fold(word) == fold(known) + "а" and min(names[known], plays[word]) > 2):
            names[known] += plays[word]
        else:
            names[_plain_form(word, story.lang)] = plays[word]
    return sorted(names, key=lambda name: -names[name])[:_MOST_NAMES]


def _name_words(story: Story, terms: list[Term]) -> Iterator[tuple[str, int]]:
    """Each word that may be a name, as it is first spelt, and how often it acts."""
    places: dict[str, list[int]] = {}
    for at, term in enumerate(terms):
        word = term.text.removesuffix("'s")
        if not term.kind and _NAME.fullmatch(word) and not _belongs_to_a_name(story, terms, at):
            places.setdefault(word, []).append(at)
    has_capitals = any(
        is_proper(story, terms[at]) and acts(terms, at) for some in places.values() for at in some
    ) or all(story.text[sentence.start].isupper() for sentence in story.sentences[:5])
    for word, some in places.items():
        plays = sum(acts(terms, at) for at in some)
        proper = any(is_proper(story, terms[at]) for at in some)
        capital = all(story.text[terms[at].start].isupper() for at in some)
        if is_one_of(word, story.lang, "people", "kin"):
            likely = bool(plays) or capital or len(some) > 1
        elif is_one_of(word, story.lang, "people", "common"):
            likely = proper and capital and len(some) > 2
        else:
            listed = _is_joined_to_me(terms, some[0])
            stands_out = bool(plays) or proper or listed or len(some) > 1
            likely = stands_out and (proper or capital or not has_capitals)
        if likely:
            first = terms[some[0]]
            yield re.sub("['’]s$", "", normalize("NFC", story.text[first.start : first.end])), plays


def _is_joined_to_me(terms: list[Term], at: int) -> bool:
    """Whether a word stands as in "Masha and I" or «я и серёга»."""
    pairs = ((kind_at(terms, at + step), kind_at(terms, at + 2 * step)) for step in (1, -1))
    return any(pair in (("and", "me"), ("and", "to-me")) for pair in pairs)


def _belongs_to_a_name(story: Story, terms: list[Term], at: int) -> bool:
    """Whether a word only goes with a name: "aunt" before it, or a patronymic after it."""

    def is_name(place: int) -> bool:
        return (
            kind_at(terms, place) == ""
            and terms[place].sentence == terms[at].sentence
            and story.text[terms[place].start].isupper()
            and not is_one_of(terms[place].text, story.lang, "people", "common")
        )

    if is_one_of(terms[at].text, story.lang, "people", "patronymic"):
        return is_name(at - 1)
    is_kin = is_one_of(terms[at].text, story.lang, "people", "kin")
    return is_kin and is_name(at + 1) and terms[at + 1].text[-1] not in "еую"


def part_of(word: str, name: str, lang: str) -> str | None:
    """The part in a clause that a word gives a player, if it is a form of his name."""
    if word == fold(name):
        return "subject"
    found = _forms(fold(name), lang).fullmatch(word)
    return found.lastgroup if found else None


@lru_cache(maxsize=256)
def _forms(name: str, lang: str) -> re.Pattern[str]:
    """Every form of a name, with a group for the part that its ending gives."""
    endings = {key: any_of(entry) for key, entry in vocabulary(lang)["name-endings"].items()}
    stem = re.sub(f"(?<=..){endings['subject']}$", "", name)
    own = endings["subject"] if name.endswith(tuple("ая")) else f"{re.escape(name[len(stem) :])}|"
    parts = "|".join(f"(?P<{part}>{endings[part]})" for part in ("source", "object", "other"))
    return re.compile(f"{re.escape(stem)}{endings['pet']}?(?:(?P<subject>{own})|{parts})")


def _is_same(word: str, name: str, lang: str) -> bool:
    """Whether a word is a form of a name, or the name is a pet form of the word."""
    return bool(part_of(fold(word), name, lang)) or part_of(fold(name), word, lang) == "subject"


def are_alike(name: str, other: str, lang: str) -> bool:
    """Whether one person may go by both: "Soph" and "Sophie", «Лёша» and «Алексей»."""
    both = fold(name), fold(other)
    short_forms = vocabulary(lang)["people"]["short-forms"].split()
    related = (
        all(word.startswith(tuple(forms.split("/"))) for word in both) for forms in short_forms
    )
    return both[0][:3] == both[1][:3] or any(related)


def may_mean(pronoun: str, name: str, lang: str) -> bool:
    """Whether "he" or "she" may mean this person, for all that his name shows."""
    is_man = is_one_of(fold(name), lang, "people", "men")
    if is_one_of(pronoun, lang, "people", "she"):
        return not is_man
    return is_man or not is_one_of(fold(name), lang, "people", "women")


def _plain_form(word: str, lang: str) -> str:
    """A name as the heading writes it, though the story may have only «с Надей»."""
    for ending, plain in vocabulary(lang)["plain-names"].items():
        if re.search(f"{ending}$", word):
            word = re.sub(f"{ending}$", plain, word)
            break
    return word.capitalize() if word.isalpha() and (word.isupper() or word.islower()) else word
