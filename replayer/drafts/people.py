"""Who is who in a story: whom each name and pronoun means, and what part he has in its clause.

The part is ``subject``, ``object`` ("at Tom"), ``source`` ("Tom's", "from Tom"), ``holder``
(«у Пети») or ``other``.
"""

import re
from collections import Counter
from functools import cached_property

from notation.vocabulary import fold

from .player_names import acts, are_alike, likely_names, part_of
from .roll import Roll, roll_of
from .story import Story
from .terms import PLAYS, VERBS, Term, kind_at
from .wording import is_one_of, pattern, vocabulary

# The person and the part of each kind of pronoun.
_PRONOUNS = {
    "me": ("me", "subject"),
    "to-me": ("me", "object"),
    "my": ("me", "source"),
    "you": ("you", "subject"),
    "to-you": ("you", "object"),
    "your": ("you", "source"),
    "he": ("he", "subject"),
    "to-him": ("he", "object"),
    "his": ("he", "source"),
}
# No game has more words than this in the names of its players.
_MOST_WORDS = 60
_AFTER_PREPOSITION = {
    "from": "source",
    "by": "subject",
    "near": "holder",
    "at": "object",
    "on": "object",
    "with": "other",
    "off": "other",
}


class People:
    """The people of a story. Each word for one of them gets the kind ``name`` or ``he``.

    ``narrators`` are those who are called "I" or "you". In a chat, ``tellers`` are the writers
    who tell the game, as against those who only answer.
    """

    def __init__(self, story: Story, terms: list[Term]) -> None:
        self.story, self.terms, self.lang = story, terms, story.lang
        self.names = list(story.tags.players or likely_names(story, terms))
        self.narrators: list[str] = []
        cards = Counter(term.sentence.speaker for term in terms if term.ranked)
        self.tellers = {speaker for speaker, count in cards.items() if count > cards.total() / 6}
        self.mark_names()
        self.tellers |= {speaker for speaker in cards if self.player_called(speaker)}
        self.mark_pronouns()
        self.mark_parts()
        if not story.tags.players:
            self.join_nicknames()
            self.add_opponent()

    @cached_property
    def roll(self) -> Roll:
        """The story's list of players, once nicknames are joined."""
        return roll_of(self.terms, self.lang)

    def plays_of(self, name: str) -> int:
        """How many plays are told right after a word for this person, or by his verbs."""
        places = (at for at, term in enumerate(self.terms) if term.who == name)
        return sum(self.terms[at].kind in PLAYS or acts(self.terms, at) for at in places)

    def player_called(self, speaker: str) -> str:
        """The player who is this writer in a chat, if one is."""
        known = (name for name in self.names if fold(name) in fold(speaker).split())
        return next((name for name in known if self.story.tags.players or self.plays_of(name)), "")

    def mark_names(self) -> None:
        """A name of several words is known by any of them that no other name has."""
        words = [(fold(word), name) for name in self.names for word in re.findall(r"\w+", name)]
        uses = Counter(word for word, _ in words)
        names = {word: name for word, name in words[:_MOST_WORDS] if uses[word] == 1}
        for term in self.terms:
            # A player may be called «Туз» or "Will".
            capital = self.story.text[term.start].isupper()
            if term.text in names and term.kind not in _PRONOUNS and (capital or not term.ranked):
                term.kind, term.who, term.part = "name", names[term.text], "subject"
            for word, name in names.items():
                if not term.kind and (part := part_of(term.text, word, self.lang)):
                    term.kind, term.who, term.part = "name", name, part

    def mark_pronouns(self) -> None:
        """Give "I" and "you", and verbs in those persons, the player whom they mean."""
        uses: dict[tuple[str, str], list[Term]] = {}
        for term in self.terms:
            person = self.person_of(term)
            if person == "he":
                term.kind, term.part = "he", _PRONOUNS[term.kind][1]
            elif person and term.sentence.speaker in self.tellers:
                uses.setdefault((person, term.sentence.speaker), []).append(term)
        for (person, speaker), some in sorted(uses.items(), key=lambda use: -len(use[1])):
            if not (name := self.name_of(person, speaker)):
                continue
            for term in some:
                term.who, term.part = name, _PRONOUNS.get(term.kind, ("", "subject"))[1]
                term.kind = term.kind if term.kind in PLAYS else "name"
            if name not in self.names:
                self.names.append(name)
            if person == "me" or self.plays_of(name) > 1:
                self.narrators.append(name)

    def person_of(self, term: Term) -> str:
        """Whether a pronoun or a verb is in the person ``me``, ``you`` or ``he``."""
        if term.kind in _PRONOUNS:
            return _PRONOUNS[term.kind][0]
        persons = ("me", "you") if term.kind in PLAYS else ()
        return next((p for p in persons if is_one_of(term.text, self.lang, "persons", p)), "")

    def name_of(self, person: str, speaker: str) -> str:
        """Whom "I" or "you" means from this speaker; nobody if all the players are others."""
        tagged = self.story.tags.players
        if person == "you" and len(self.tellers) == 2:
            return self.name_of("me", min(self.tellers - {speaker}))
        if person == "me" and speaker and (name := self.player_called(speaker)):
            return name
        if tagged:
            # He is the player who is all but never named.
            name = min(tagged, key=lambda name: (name in self.narrators, self.plays_of(name)))
            rare = self.plays_of(name) <= max(1, max(map(self.plays_of, tagged)) / 4)
            return name if rare and name not in self.narrators else ""
        own = (speaker[:1].upper() + speaker[1:] or self.own_name()) if person == "me" else ""
        return own or str(vocabulary(self.lang)[person])

    def own_name(self) -> str:
        """What the narrator says that he is called, if he does not tell of that person's play."""
        terms = self.terms[:80]
        line = " ".join(term.text for term in terms)
        for called in pattern(self.lang, "people", "is-called").finditer(line):
            word = next(iter(line[called.end() :].split()), "")
            for term in (term for term in terms if term.text == word):
                if term.kind == "name" and self.plays_of(term.who) < 2:
                    return term.who
                is_common = is_one_of(word, self.lang, "people", "common")
                if self.story.text.islower() and word.isalpha() and not (term.kind or is_common):
                    term.kind, term.who, term.part = "name", word.capitalize(), "subject"
                    return term.who
        return ""

    def mark_parts(self) -> None:
        """A preposition outweighs an ending. With no endings, a name after a verb is its object."""
        terms, declines = self.terms, bool(vocabulary(self.lang)["name-endings"]["object"])
        for at, term in enumerate(terms):
            if term.kind not in ("name", "he") or not at or terms[at - 1].sentence != term.sentence:
                continue
            before = terms[at - 1].kind
            if term.part == "source" and (not declines or kind_at(terms, at + 1) in ("card", "")):
                continue  # "with Tom's six"
            if before in _AFTER_PREPOSITION:
                term.part = _AFTER_PREPOSITION[before]
            elif not declines and before in (*VERBS, "defeats") and term.kind == "name":
                term.part = "object"

    def join_nicknames(self) -> None:
        """A name that is not in the list of players, but is like one that is, means that player."""
        listed = roll_of(self.terms, self.lang).names
        for name in [name for name in self.names if name not in (*listed, *self.narrators)]:
            alike = [other for other in listed if are_alike(name, other, self.lang)]
            if len(alike) == 1:
                self.names.remove(name)
                for term in self.terms:
                    term.who = alike[0] if term.who == name else term.who

    def add_opponent(self) -> None:
        """In a game of two, the other player may never be more than "he" or "she"."""
        plays = sum(
            term.kind == "he" and acts(self.terms, at) for at, term in enumerate(self.terms)
        )
        if plays > 1 and self.narrators:
            self.names.append(vocabulary(self.lang)["opponent"])
