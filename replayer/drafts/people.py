"""Who is who in a story: which words are names, whom they mean, and who sat at the table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

from notation.vocabulary import fold

from .story import Story
from .terms import PLAYS, VERBS, Term, kind_at
from .wording import any_of, pattern, vocabulary

_PRONOUNS = {
    "me": ("me", "subject"),
    "to-me": ("me", "object"),
    "you": ("you", "subject"),
    "to-you": ("you", "object"),
}
_MOST_PLAYERS = 6
_MOST_ORDERS = 4
_LIST_GAP = 5


class Seating(NamedTuple):
    """Players, clockwise, and how unlikely the story's words make them."""

    players: tuple[str, ...]
    cost: float = 0


@dataclass
class Person:
    """Someone whom the story may name. He ``acts`` each time a play follows his name."""

    name: str
    acts: int = 0
    # Whether the name has a capital where no sentence begins.
    proper: bool = False


@cache
def _ending(lang: str, part: str) -> str:
    return any_of(vocabulary(lang)["name-endings"][part])


def _stem(name: str, lang: str) -> str:
    return re.sub(f"(?<=..){_ending(lang, 'dropped')}$", "", fold(name))


@cache
def _forms(name: str, lang: str) -> re.Pattern[str]:
    """Every form of a name, with a group for the part that its ending gives."""
    stem = _stem(name, lang)
    own = "[ая]" if re.search("[ая]$", fold(name)) else "[йь]?"
    parts = "|".join(f"(?P<{p}>{_ending(lang, p)})" for p in ("source", "object", "other"))
    return re.compile(f"{re.escape(stem)}{_ending(lang, 'pet')}?(?:(?P<subject>{own})|{parts})")


def _part(word: str, name: str, lang: str) -> str | None:
    """The part that a word gives the player, if it is a form of his name."""
    if word == fold(name):
        return "subject"
    return found.lastgroup if (found := _forms(name, lang).fullmatch(word)) else None


def _mark_names(terms: Sequence[Term], names: Sequence[str], lang: str) -> None:
    """Make a term of the kind ``name`` of each word that is one of these names, or part of one."""
    spellings = [(word, name) for name in names for word in re.findall(r"\w+", name)]
    shared = Counter(fold(word) for word, _ in spellings)
    spellings = [(word, name) for word, name in spellings if shared[fold(word)] == 1]
    exact = {fold(word): name for word, name in spellings}
    for term in terms:
        if term.kind in _PRONOUNS or term.kind == "card":
            continue
        if term.text in exact:
            term.kind, term.who = "name", exact[term.text]
        elif not term.kind:
            for word, name in spellings:
                if part := _part(term.text, word, lang):
                    term.kind, term.who, term.part = "name", name, part
                    break


def _acts(terms: Sequence[Term], at: int) -> bool:
    """Whether a play is told right after this word."""
    for term in terms[at + 1 : at + 4]:
        if term.sentence != terms[at].sentence or term.kind in ("me", "you", "he", "and", "then"):
            return False
        if term.kind in PLAYS or (term.kind == "card" and term.ranked):
            return True
        if term.text in ",()" or term.kind in VERBS or term.kind == "card":
            return False
    return False


def _likely_names(story: Story, terms: Sequence[Term]) -> list[Person]:
    """The unknown words that behave as names do."""
    lang, common = story.lang, pattern(story.lang, "heading", "common")
    written: dict[str, list[int]] = {}
    for at, term in enumerate(terms):
        word = term.text.removesuffix("'s")
        if not term.kind and word.isalpha() and len(word) > 1:
            written.setdefault(word, []).append(at)

    def capital(at: int) -> bool:
        return story.text[terms[at].start].isupper()

    def opens(at: int) -> bool:
        return not at or terms[at - 1].sentence != terms[at].sentence or terms[at - 1].text in ".!?"

    found: list[Person] = []
    for word, places in written.items():
        proper = any(capital(at) and not opens(at) for at in places)
        if not common.fullmatch(word) or (proper and len(places) > 2 and all(map(capital, places))):
            first = terms[places[0]]
            name = story.text[first.start : first.start + len(word)]
            found.append(Person(name, sum(_acts(terms, at) for at in places), proper))
    capitalised = [p for p in found if all(map(capital, written[fold(p.name)]))]
    if sum(p.proper and p.acts > 0 for p in capitalised):
        found = [p for p in found if p.proper or p in capitalised]
    people: list[Person] = []
    for person in sorted(found, key=lambda p: (-p.acts, len(p.name))):
        word = fold(person.name)
        known = next((p for p in people if _part(word, p.name, lang)), None)
        if known and not (known.acts > 2 and person.acts > 2 and _is_other(word, known, lang)):
            known.acts += person.acts
            known.proper |= person.proper
        elif person.acts or person.proper:
            people.append(person)
    return people


def _is_other(word: str, known: Person, lang: str) -> bool:
    """Whether a word is a name of its own, as «Яна» is beside «Ян»."""
    return word == fold(known.name) + "а"


class People:
    """Marks the names and pronouns among a story's terms, and gives the likely ``seatings``."""

    def __init__(self, story: Story, terms: list[Term]) -> None:
        self.story, self.terms, self.lang = story, terms, story.lang
        self.declines = bool(vocabulary(self.lang)["name-endings"]["object"])
        players = story.tags.players
        found = [Person(name) for name in players] or _likely_names(story, terms)[:20]
        for person in found:
            person.name = person.name if players else person.name[0].upper() + person.name[1:]
        self.people = {person.name: person for person in found}
        _mark_names(terms, list(self.people), self.lang)
        self.tellers = self.find_tellers()
        self.mark_pronouns()
        self.seatings = [Seating(players)] if players else list(self.find_seatings())

    def find_tellers(self) -> set[str]:
        """Those who write in a chat and tell the game, as against those who only answer."""
        cards = Counter(term.sentence.speaker for term in self.terms if term.kind == "card")
        return {speaker for speaker, count in cards.items() if count > cards.total() / 6}

    def mark_pronouns(self) -> None:
        """Give "I" and "you", and verbs in those persons, the player that they mean."""
        own: dict[tuple[str, str], list[int]] = {}
        for at, term in enumerate(self.terms):
            person = _PRONOUNS.get(term.kind, ("",))[0]
            for each in ("me", "you") if term.kind in PLAYS else ():
                person = each if pattern(self.lang, "persons", each).match(term.text) else person
            if person and term.sentence.speaker in self.tellers:
                own.setdefault((person, term.sentence.speaker), []).append(at)
        acts = {
            key: sum(self.terms[at].kind in PLAYS or _acts(self.terms, at) for at in places)
            for key, places in own.items()
        }
        taken: list[str] = []
        for key in sorted(own, key=lambda key: -acts[key]):
            if name := self.name_of(*key, taken):
                taken.append(name)
                self.people.setdefault(name, Person(name)).acts += acts[key]
            for term in (self.terms[at] for at in own[key]):
                term.who = name
                if term.kind in _PRONOUNS and name:
                    term.kind, term.part = "name", _PRONOUNS[term.kind][1]
        self.narrators = taken

    def name_of(self, person: str, speaker: str, taken: list[str]) -> str:
        """Whom "I" or "you" means from this speaker; nobody if all the players are others."""
        players = self.story.tags.players
        if person == "me" and speaker:
            known = (name for name in self.people if fold(name) in fold(speaker).split())
            if name := next(known, "" if players else speaker):
                return name
        if person == "you" and len(self.tellers) == 2:
            return self.name_of("me", min(self.tellers - {speaker}), taken)
        if players:
            named = Counter(term.who for term in self.terms if term.kind == "name")
            name = min(players, key=lambda name: (name in taken, named[name]))
            rare = named[name] <= max(2, max(named.values(), default=0) / 4)
            return name if rare and name not in taken else ""
        return (person == "me" and self.own_name()) or str(vocabulary(self.lang)[person])

    def own_name(self) -> str:
        """What the narrator says that he is called, if he does not speak of that person's play."""
        terms, common = self.terms, pattern(self.lang, "heading", "common")
        line = " ".join(term.text for term in terms[:80])
        for called in pattern(self.lang, "heading", "is-called").finditer(line):
            word = (line[called.end() :].split() or [""])[0]
            term = next((term for term in terms if term.text == word), None)
            if term and term.kind in ("", "name") and word.isalpha() and not common.fullmatch(word):
                if term.who and self.people[term.who].acts > 1:
                    continue
                if term.who or self.story.text[:500].islower():
                    term.kind, term.who = "name", term.who or word.capitalize()
                    return term.who
        return ""

    def lists(self) -> Iterator[list[int]]:
        """Runs of names with no play among them, as indexes of terms."""
        run: list[int] = []
        for at, term in enumerate(self.terms):
            named = term.kind == "name"
            plays = term.kind in PLAYS or term.kind == "card" or (named and _acts(self.terms, at))
            if run and (plays or at - run[-1] > _LIST_GAP):
                yield run + [at] * (
                    named and at - run[-1] <= 2 and kind_at(self.terms, at - 1) == "and"
                )
                run = []
            if named and not plays:
                run.append(at)
        if run:
            yield run

    def told_order(self) -> list[str]:
        """The names of the run that looks most like a list of the players."""
        seating = pattern(self.lang, "heading", "seating")

        def names(run: list[int]) -> list[str]:
            return list(dict.fromkeys(self.terms[at].who for at in reversed(run)))[::-1]

        def merit(run: list[int]) -> float:
            near = " ".join(term.text for term in self.terms[max(run[0] - 8, 0) : run[-1] + 8])
            active = sum(1 if self.people[name].acts else 0.3 for name in names(run))
            return active + bool(seating.search(near))

        return names(max(self.lists(), key=merit, default=[]))

    def find_seatings(self) -> Iterator[Seating]:
        """Each set of players that the story allows, in each order."""
        told, line = self.told_order(), " ".join(term.text for term in self.terms[:150])
        counts = range(2, _MOST_PLAYERS + 1)
        said = [n for n in counts if pattern(self.lang, "heading", str(n)).search(line)]
        merits = {
            name: min(person.acts, 4) + 2 * (name in told) + person.proper - 2.5
            for name, person in self.people.items()
        }
        likely = sorted((name for name in merits if merits[name] > -2), key=lambda n: -merits[n])
        sure = [name for name in likely if merits[name] > 2][:_MOST_PLAYERS]
        unsure = likely[len(sure) :][:4]
        acting = list(dict.fromkeys(term.who for term in self.terms if term.who))
        for size in range(len(unsure) + 1):
            for some in combinations(unsure, size):
                chosen = {*sure, *some}
                if len(chosen) not in counts:
                    continue
                cost = sum(
                    abs(merits[name]) for name in unsure if (name in some) != (merits[name] > 0)
                )
                cost += 4 * (len(said) == 1 and len(chosen) not in said)
                first, *rest = (name for name in dict.fromkeys(told + acting) if name in chosen)
                orders = permutations(rest) if len(chosen) <= _MOST_ORDERS else (rest, rest[::-1])
                for order in orders:
                    players = (first, *order)
                    listed = [name for name in players if name in told]
                    kept = " ".join(name for name in told if name in chosen) in " ".join(listed * 2)
                    yield Seating(players, cost + 2 * (not kept))
