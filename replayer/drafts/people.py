"""Who is who in a story: which words are names or pronouns, whom they mean, and in what part."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from notation.vocabulary import fold

from .story import Story
from .terms import PLAYS, VERBS, Term, kind_at
from .wording import any_of, pattern, vocabulary

# The person and the part of each kind of pronoun.
_PRONOUNS = {
    "me": ("me", "subject"),
    "to-me": ("me", "object"),
    "my": ("me", "source"),
    "you": ("you", "subject"),
    "to-you": ("you", "object"),
    "your": ("you", "source"),
    "he": ("", "subject"),
    "to-him": ("", "object"),
    "his": ("", "source"),
}
_AFTER_PREPOSITION = {
    "from": "source",
    "by": "subject",
    "near": "holder",
    "at": "object",
    "on": "object",
}
_MOST_NAMES = 20
_NAME = re.compile(r"[^\W\d]\w+")


@dataclass
class Person:
    """Someone whom the story may name. He ``acts`` each time a play is told right after his name.

    The name is ``proper`` if it has a capital where no sentence begins.
    """

    name: str
    acts: int = 0
    proper: bool = False


def acts(terms: Sequence[Term], at: int) -> bool:
    """Whether a play is told right after the term at this index, or right before a "from"."""
    if kind_at(terms, at - 1) == "from" and kind_at(terms, at - 2) == "card":
        return True
    if kind_at(terms, at - 1) in ("his", "article") and kind_at(terms, at - 2) in PLAYS:
        return False
    for term in terms[at + 1 : at + 5]:
        if term.sentence != terms[at].sentence or term.kind in ("me", "you", "he", "and", "then"):
            return False
        if term.kind in PLAYS or (term.kind == "card" and term.ranked):
            return True
        if term.text in ",()" or term.kind in VERBS or (term.who and term.part == "subject"):
            return False
    return False


class People:
    """Marks a story's names and pronouns: each gets the kind ``name`` or ``he``, and a part.

    ``tellers`` are those who write in a chat and tell the game, as against those who only answer.
    ``narrators`` are the players who are called "I" or "you".
    """

    def __init__(self, story: Story, terms: list[Term]) -> None:
        self.story, self.terms, self.lang = story, terms, story.lang
        found = [Person(name) for name in story.tags.players] or self.likely_names()
        self.names = {person.name: person for person in found}
        cards = Counter(
            term.sentence.speaker for term in terms if term.kind == "card" and term.ranked
        )
        self.tellers = {speaker for speaker, count in cards.items() if count > cards.total() / 6}
        self.narrators: list[str] = []
        self.mark_names()
        self.mark_pronouns()
        self.mark_parts()
        if not story.tags.players:
            self.find_opponent()

    def is_teller(self, speaker: str) -> bool:
        """Whether this writer in a chat tells the game, or at least played in it."""
        names = (
            name for name, person in self.names.items() if person.acts or self.story.tags.players
        )
        return speaker in self.tellers or fold(speaker) in map(fold, names)

    def likely_names(self) -> list[Person]:
        """The unknown words that behave as names do, each under its plainest form."""
        terms, text = self.terms, self.story.text
        common, kin, patronymic = (
            pattern(self.lang, "heading", key) for key in ("common", "kin", "patronymic")
        )
        places: dict[str, list[int]] = {}
        for at, term in enumerate(terms):
            last = terms[at - 1]
            titled = not last.kind and text[last.start].isupper() and last.sentence == term.sentence
            if titled and patronymic.fullmatch(term.text) and not common.fullmatch(last.text):
                term.kind = "idle"
            if kin.fullmatch(term.text) and _is_title(terms, at, text):
                term.kind = "idle"
            if (
                not term.kind
                and len(word := term.text.removesuffix("'s")) > 1
                and _NAME.fullmatch(word)
            ):
                places.setdefault(word, []).append(at)
        found, capitalised = [], []
        for word, some in places.items():
            capitals = [at for at in some if text[terms[at].start].isupper()]
            proper = any(
                at and terms[at - 1].sentence == terms[at].sentence
                for at in capitals
                if not text[terms[at].end - 1].isupper()
            )
            always = len(capitals) == len(some)
            if (
                kin.fullmatch(word)
                or not common.fullmatch(word)
                or (proper and always and len(some) > 2)
            ):
                name = text[terms[some[0]].start :][: len(word)]
                found.append(Person(name, sum(acts(terms, at) for at in some), proper))
                capitalised += found[-1:] * (proper or always or bool(kin.fullmatch(word)))
        sentences = self.story.sentences
        cased = (
            sum(text[sentence.start].isupper() for sentence in sentences) > 0.8 * len(sentences) > 4
        )
        if cased or any(person.proper and person.acts for person in capitalised):
            found = [person for person in found if person in capitalised or person.acts > 2]
        found = [
            person
            for person in found
            if person.acts
            or person.proper
            or len(places[fold(person.name)]) > 1
            or (kin.fullmatch(fold(person.name)) and _form_count(person, places, self.lang) > 1)
        ]
        oblique = pattern(self.lang, "name-endings", "oblique")
        people: list[Person] = []
        found = sorted(found, key=lambda person: -person.acts)[: 3 * _MOST_NAMES]
        for person in sorted(found, key=lambda p: (bool(oblique.match(fold(p.name))), -p.acts)):
            word = fold(person.name)
            known = next((p for p in people if _is_same(word, p.name, self.lang)), None)
            if known and not _part(word, known.name, self.lang):
                known.name = _plain_form(person.name, self.lang)
            # «Яна» may be a form of «Ян», or play beside him.
            if known and not (word == fold(known.name) + "а" and min(known.acts, person.acts) > 2):
                known.acts += person.acts
                known.proper |= person.proper
            else:
                person.name = _plain_form(person.name, self.lang)
                people.append(person)
        return sorted(people, key=lambda person: -person.acts - person.proper)[:_MOST_NAMES]

    def mark_names(self) -> None:
        """A name of several words is known by any of them that no other name has."""
        spellings = [(word, name) for name in self.names for word in re.findall(r"\w+", name)]
        shared = Counter(fold(word) for word, _ in spellings)
        spellings = [(word, name) for word, name in spellings if shared[fold(word)] == 1]
        exact = {fold(word): name for word, name in spellings}
        for term in self.terms:
            capital = self.story.text[term.start].isupper() and term.end - term.start == len(
                term.text
            )
            if (
                term.text in exact
                and term.kind not in _PRONOUNS
                and (capital or term.kind != "card")
            ):
                term.kind, term.who = "name", exact[term.text]
            for word, name in () if term.kind else spellings:
                if part := _part(term.text, word, self.lang):
                    term.kind, term.who, term.part = "name", name, part
                    break

    def mark_pronouns(self) -> None:
        """Give "I" and "you", and verbs in those persons, the player that they mean."""
        terms = self.terms
        places: dict[tuple[str, str], list[int]] = {}
        for at, term in enumerate(terms):
            person = _PRONOUNS.get(term.kind, ("",))[0]
            for each in ("me", "you") if term.kind in PLAYS else ():
                person = each if pattern(self.lang, "persons", each).match(term.text) else person
            if person and self.is_teller(term.sentence.speaker):
                places.setdefault((person, term.sentence.speaker), []).append(at)
        plays = {
            key: sum(terms[at].kind in PLAYS or acts(terms, at) for at in some)
            for key, some in places.items()
        }
        for key in sorted(places, key=lambda key: -plays[key]):
            if name := self.name_of(*key):
                self.narrators += [name] * (
                    key[1] in self.tellers and (key[0] == "me" or plays[key] > 1)
                )
                self.names.setdefault(name, Person(name)).acts += plays[key]
                for at in places[key]:
                    terms[at].who = name
        for at, term in enumerate(terms):
            if term.kind == "his" and (
                kind_at(terms, at + 1) != "card" or "with" in terms[at + 1].forms
            ):
                term.kind = "article"
            elif term.kind in _PRONOUNS:
                person, term.part = _PRONOUNS[term.kind]
                term.kind = "name" if term.who else "" if person else "he"
            elif not term.kind and pattern(self.lang, "persons", "anyone").fullmatch(term.text):
                term.kind = "does"

    def mark_parts(self) -> None:
        """A preposition outweighs an ending. With no endings, a name after a verb is its object."""
        declines = bool(vocabulary(self.lang)["name-endings"]["object"])
        for at, term in enumerate(self.terms):
            if term.kind not in ("name", "he") or (term.part == "source" and not declines):
                continue
            before = (
                kind_at(self.terms, at - 1) if self.terms[at - 1].sentence == term.sentence else ""
            )
            owns = term.part == "source" and kind_at(self.terms, at + 1) in ("card", "")
            if before in _AFTER_PREPOSITION and not owns:
                term.part = _AFTER_PREPOSITION[before]
            elif before in ("with", "off") and not owns:
                term.part = "other"
            elif not declines and term.kind == "name":
                follows = before in (*VERBS, "does") and not acts(self.terms, at)
                gets = before in PLAYS and any(
                    t.who or t.kind == "he" for t in self.terms[max(at - 5, 0) : at]
                )
                term.part = "object" if follows or gets else "subject"

    def find_opponent(self) -> None:
        """In a game of two, the other player may be only "he" or "she" once the play begins."""
        terms = self.terms
        plays = sum(term.kind == "he" and acts(terms, at) for at, term in enumerate(terms))
        words = vocabulary(self.lang)
        others = [
            p for name, p in self.names.items() if name not in (*self.narrators, words["you"])
        ]
        if plays > 1 and len(self.narrators) == 1 and not any(other.acts > 1 for other in others):
            counts = Counter(term.who for term in terms)
            first = [term for term in terms[:8] if term.sentence == terms[0].sentence]
            greeted = [term.who for term in first if len(first) < 6]
            unnamed = Person(words["opponent"])
            named = (
                person
                for person in others
                if person.acts or person.proper or counts[person.name] > 1
            )
            opponent = max(
                named,
                key=lambda p: p.acts + p.proper + counts[p.name] - 1.5 * (p.name in greeted),
                default=unnamed,
            )
            self.names.setdefault(opponent.name, opponent).acts += plays

    def name_of(self, person: str, speaker: str) -> str:
        """Whom "I" or "you" means from this speaker; nobody if all the players are others."""
        players = self.story.tags.players
        if person == "me" and speaker:
            known = (name for name in self.names if fold(name) in fold(speaker).split())
            if name := next(known, "" if players else speaker[:1].upper() + speaker[1:]):
                return name
        if person == "you" and len(self.tellers) == 2:
            return self.name_of("me", min(self.tellers - {speaker}))
        if not players:
            return (person == "me" and self.own_name()) or str(vocabulary(self.lang)[person])
        terms, named = self.terms, Counter[str]()
        for at, term in enumerate(terms):
            named[term.who] += (term.kind == "name") * (1 + 3 * acts(terms, at))
        name = min(players, key=lambda name: (name in self.narrators, named[name]))
        rare = named[name] <= max(5, max(named.values()) / 4)
        return name if rare and name not in self.narrators else ""

    def own_name(self) -> str:
        """What the narrator says that he is called, if he does not tell of that person's play."""
        terms = self.terms[:80]
        line = " ".join(term.text for term in terms)
        for called in pattern(self.lang, "heading", "is-called").finditer(line):
            word = line[called.end() :].split()[:1]
            term = next((term for term in terms if [term.text] == word), None)
            if term and term.kind == "name" and self.names[term.who].acts < 2:
                return term.who
            unknown = term and not term.kind and term.text.isalpha() and self.story.text.islower()
            if (
                term
                and unknown
                and not pattern(self.lang, "heading", "common").fullmatch(term.text)
            ):
                term.kind, term.who = "name", term.text.capitalize()
                return term.who
        return ""


def _is_title(terms: Sequence[Term], at: int, text: str) -> bool:
    """Whether a name comes right after this word, as after "aunt" in "aunt Vera"."""
    after = terms[at + 1 : at + 2]
    return any(
        not t.kind
        and t.sentence == terms[at].sentence
        and text[t.start].isupper()
        and t.text[-1] not in "еую"
        for t in after
    )


@lru_cache(maxsize=256)
def _forms(name: str, lang: str) -> re.Pattern[str]:
    """Every form of a name, with a group for the part that its ending gives."""
    endings = {key: any_of(entry) for key, entry in vocabulary(lang)["name-endings"].items()}
    stem = re.sub(f"(?<=..)(?:{endings['vowel']}|{endings['soft']})$", "", fold(name))
    own = (
        endings["vowel"] if re.search(f"{endings['vowel']}$", fold(name)) else endings["soft"] + "?"
    )
    parts = "|".join(f"(?P<{part}>{endings[part]})" for part in ("source", "object", "other"))
    return re.compile(f"{re.escape(stem)}{endings['pet']}?(?:(?P<subject>{own})|{parts})")


def _part(word: str, name: str, lang: str) -> str | None:
    """The part that a word gives the player, if it is a form of his name."""
    if word == fold(name):
        return "subject"
    if found := _forms(name, lang).fullmatch(word):
        return found.lastgroup
    if word[: len(name) - 2] != fold(name)[:-2] or len(name) < 5:
        return None
    declined = f"{fold(name)[-2:]}>{word[len(name) - 2 :]}"
    parts = vocabulary(lang)["adjective-names"]
    return next((p for p in parts if pattern(lang, "adjective-names", p).match(declined)), None)


def _form_count(person: Person, words: Iterable[str], lang: str) -> int:
    """How many of these words are forms of a person's name."""
    return sum(bool(_part(word, person.name, lang)) for word in words)


def _is_same(word: str, name: str, lang: str) -> bool:
    """Whether a word is a form of a name, or the name is a pet form of the word."""
    return bool(_part(word, name, lang)) or _part(fold(name), word, lang) == "subject"


def _plain_form(word: str, lang: str) -> str:
    """A name as the heading writes it, though the story may have only «с Надей»."""
    for ending, plain in vocabulary(lang)["plain-names"].items():
        if re.search(f"{ending}$", word):
            word = re.sub(f"{ending}$", plain, word)
            break
    return word.capitalize() if word.isalpha() and (word.isupper() or word.islower()) else word
