"""A story reduced to mentions: each card, take and end of a bout, with the words that bear on it.

No sentence is parsed. A card gets the latest verb, player and sign of commentary, or those that
follow it if it has none of its own.
"""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from notation import Card
from notation.cards import CARDS, DECKS, blur

from .heading import Heading
from .story import Sentence
from .terms import ATTACKS, PLAYS, VERBS, Term, kind_at

# Stands for the player of "he" or "she".
SOMEONE = "?"
_BREAKS = ("pause", "then", "and")
_EVENTS = ("takes", "fails", "done")
# How many words a "not" or an "if" may stand before the verb that it governs.
_REACH = {"not": 2, "if": 4}


class Cue(NamedTuple):
    """A kind of verb or a player's name, and where in the story it stands."""

    value: str = ""
    at: int = -1


NO_CUE = Cue()


@dataclass(slots=True)
class Mention:
    """A ``card``, or a word of the kind ``takes``, ``fails`` or ``done``.

    Its ``form`` is ``with`` for a card played with, ``off`` for one led off from, ``on`` for one
    that another is laid on, or ``object``. ``clause`` is where the words about it begin.
    """

    kind: str
    start: int
    end: int
    sentence: Sentence
    clause: int
    cards: int = 0
    ranked: bool = False
    suited: bool = False
    form: str = ""
    verb: Cue = NO_CUE
    subject: Cue = NO_CUE
    target: Cue = NO_CUE
    # The players named so far, latest first, less the narrator after "he" or "she".
    recent: tuple[str, ...] = ()
    # It is denied, supposed or wished for.
    hedged: bool = False
    # It is told as the card that is beaten, so that its verb and subject are the cover's.
    beaten: bool = False
    # A word for trumps stands near it.
    trumping: bool = False
    # It may well be no card: a bare figure, or one more of "the jacks".
    faint: bool = False
    spare: bool = False
    several: bool = False
    # It may be told before the card that it answers.
    answers_next: bool = False

    @property
    def card(self) -> Card:
        """The card as it is told, which may be half known."""
        return blur(self.cards)


def mentions_of(heading: Heading) -> list[Mention]:
    """The mentions of a story, from where a player is first named."""
    terms = heading.terms
    first = next((term.sentence.start for term in terms if term.who), 0)
    reader = _Reader(heading)
    for sentence, some in groupby(terms, lambda term: term.sentence):
        if sentence.start >= first or heading.tags.players:
            reader.read(list(some))
    return reader.mentions


def told_fool(heading: Heading) -> str | None:
    """Whom the story last calls the loser."""
    terms = heading.terms
    for at in reversed(range(len(terms))):
        if terms[at].kind == "loses":
            near = [t for t in terms[max(at - 4, 0) : at + 5] if t.sentence == terms[at].sentence]
            names = [term for term in near if term.kind == "name" and term.part == "subject"]
            if names and not any(term.kind in _REACH for term in near):
                return min(names, key=lambda name: abs(name.start - terms[at].start)).who
    return None


class _Reader:
    """Goes through the terms of each sentence, and keeps the cues that are in force."""

    def __init__(self, heading: Heading) -> None:
        self.people = heading.people
        self.trump, self.deck = heading.tags.trump, DECKS[heading.tags.deck]
        self.trumps = CARDS[None, self.trump.suit]
        self.mentions: list[Mention] = []
        self.recent: tuple[str, ...] = ()

    def read(self, terms: list[Term]) -> None:
        self.terms, self.clause = terms, terms[0].sentence.start
        self.verb = self.subject = self.target = self.owner = Cue()
        # The index of the "not" or "if" in force, and of the last card or break.
        self.hedge: int | None = None
        self.card_at = self.break_at = self.verb_at = -1
        self.last: Mention | None = None
        # Where the words of the last card's own began.
        self.own_from = 0
        for at, term in enumerate(terms):
            if term.kind == "card":
                self.card(at)
            elif term.kind in ("name", "he", "to-him"):
                self.person(at)
            elif term.kind in VERBS:
                self.action(at)
            elif term.kind in _REACH:
                self.hedge = at
                if self.trails(at) and self.last and self.card_at > self.break_at:
                    self.last.hedged |= self.last.verb.at < self.own_from or term.kind == "if"
            elif term.kind == "forced":
                self.hedge, self.verb = None, Cue("plays", term.start)
            elif term.kind in _BREAKS:
                self.break_at = at
                if term.kind == "then" or term.text in ";)":
                    self.hedge = None
                if term.kind == "then" and self.verb.value in ("has", "takes", "done", "fails"):
                    self.verb = Cue()

    def trails(self, at: int) -> bool:
        """Whether no card follows this term in its clause."""
        for term in self.terms[at + 1 : at + 8]:
            if term.kind == "card":
                return False
            if term.kind in _BREAKS:
                return term.text != ":" and term.text not in "—–-"
        return True

    def person(self, at: int) -> None:
        term, before = self.terms[at], kind_at(self.terms, at - 1)
        cue, part = Cue(term.who or SOMEONE, term.start), self.part(at)
        last = self.last if at - self.card_at <= 4 else None
        if term.who:
            self.recent = (term.who, *(name for name in self.recent if name != term.who))
        if part == "object" and term.who:
            if last and before in ("at", "on") and (at - self.card_at == 2 or self.trails(at)):
                last.target = cue
            else:
                self.target = cue
        elif part == "source":
            if last and last.subject.at < self.own_from and not self.is_possessive(at):
                last.subject = cue
            else:
                self.owner = cue
        elif part == "holder":
            self.subject, self.verb = cue, Cue("has", term.start)
        elif part == "subject":
            if last and last.subject.at < self.own_from and self.trails(at):
                verbs = {t.kind for t in self.terms[self.card_at : at + 3]}
                if verbs & ATTACKS and not verbs & {"takes", "beats"}:
                    last.subject = cue
            self.begin(at, cue)

    def is_possessive(self, at: int) -> bool:
        return kind_at(self.terms, at + 1) == "card" and kind_at(self.terms, at - 1) != "from"

    def part(self, at: int) -> str:
        """What a name or a pronoun is to the play: subject, object, source, holder or other."""
        term, before = self.terms[at], kind_at(self.terms, at - 1)
        if before in ("from", "near"):
            return "source" if before == "from" else "holder"
        if term.kind == "to-him" or before in ("at", "on"):
            return "object"
        if before in ("with", "off"):
            return "other"
        if not self.people.declines and term.part != "source" and term.kind == "name":
            return "object" if before in PLAYS and self.subject.value else "subject"
        return term.part

    def begin(self, at: int, subject: Cue) -> None:
        """A new subject, which ends what was said of the one before."""
        since = self.terms[max(self.card_at, self.break_at)].start if at else -1
        opened = max(self.card_at, self.break_at) >= 0
        if ((opened and self.verb.at < since) or self.subject.at > (since if opened else -1)) and (
            self.verb.value != "draws" or self.break_at < self.card_at
        ):
            self.verb = Cue()
        if self.hedge is not None and at - self.hedge > 2:
            self.hedge = None
        if self.last and self.target.at < self.last.start:
            self.target = Cue()
        self.subject = subject

    def action(self, at: int) -> None:
        term, last = self.terms[at], self.last
        if self.hedge is not None:
            far = at - self.hedge > _REACH[self.terms[self.hedge].kind]
            if far or max(self.card_at, self.break_at) > self.hedge:
                self.hedge = None
        if term.who:
            self.subject = Cue(term.who, term.start)
            self.recent = (term.who, *(name for name in self.recent if name != term.who))
        cue, self.verb_at = Cue(term.kind, term.start), at
        if term.kind in _EVENTS:
            self.mentions.append(self.mention(term))
        elif (
            last and last.verb.at < self.own_from and self.trails(at) and at - self.card_at <= 4
        ) and (self.card_at > self.break_at or term.kind in ATTACKS):
            last.verb = cue
        says_less = term.kind == "plays" and self.verb.value in PLAYS - {"takes"}
        if not (says_less and self.verb.at > self.since()):
            self.verb = cue

    def since(self) -> int:
        """Where the last card or break stands in the story."""
        at = max(self.card_at, self.break_at)
        return self.terms[at].start if at >= 0 else -1

    def mention(self, term: Term) -> Mention:
        recent = self.recent
        if self.subject.value == SOMEONE:
            recent = tuple(name for name in recent if name not in self.people.narrators)
        return Mention(
            term.kind,
            term.start,
            term.end,
            term.sentence,
            self.clause_start(term),
            verb=self.verb,
            subject=self.subject,
            target=self.target,
            recent=recent,
            hedged=self.hedge is not None or term.sentence.speaker not in self.people.tellers,
        )

    def clause_start(self, term: Term) -> int:
        """Where the text may be cut before this term: at its subject or verb, if it has its own."""
        after = self.mentions[-1].end if self.mentions else 0
        cues = (self.subject, self.verb, self.target)
        return min([term.start, *(cue.at for cue in cues if cue.at >= after)])

    def card(self, at: int) -> None:
        term, last = self.terms[at], self.last
        cards = term.cards & self.deck & (self.trumps if term.trump else self.deck)
        if not cards:
            return
        mention = self.mention(term)
        mention.cards, mention.ranked, mention.suited = cards, term.ranked, term.suited
        mention.form = self.form(at)
        mention.spare, mention.several = "spare" in term.forms, "several" in term.forms
        determined = kind_at(self.terms, at - 1) in ("article", "with", "my", "your", "off", *PLAYS)
        mention.faint = "figure" in term.forms and not determined
        if self.owner.value:
            mention.subject, self.owner = self.owner, Cue()
        if mention.verb.value == "ruffs":
            mention.verb = mention.verb._replace(value="beats")
        if term.ranked and not term.suited:
            mention.trumping = self.is_trumping(at)
        near = last is not None and at - self.card_at <= 6
        if mention.form == "on" and mention.verb.value in ("beats", "plays", ""):
            mention.beaten = True
        if last and near and self.break_at < self.card_at and last.verb.value in ("beats", ""):
            if mention.form == "with" and last.form not in ("with", "off"):
                last.beaten = last.subject == mention.subject or last.subject.at < self.own_from
            elif last.form == "with" and mention.form == "object" and last.verb.value:
                mention.beaten = last.verb == mention.verb
        if self.mentions and mention.ranked and self.break_at < max(self.card_at, self.verb_at):
            early = self.mentions[-1]
            covers = early.verb.value in ("beats", "plays") and (
                mention.beaten or early.form == "with"
            )
            early.answers_next = early.sentence == term.sentence and (
                covers or early.kind == "takes"
            )
        if not (last and last.start == mention.start):
            self.own_from = last.end if last else 0
        self.mentions.append(mention)
        if (term.ranked and any(t.kind == "each" or t.count == 2 for t in self.around(at))) and (
            not term.suited and not mention.several
        ):
            self.mentions += [replace(mention, spare=True)] * 2
        self.last, self.card_at = mention, at

    def around(self, at: int) -> list[Term]:
        return self.terms[max(at - 5, self.card_at + 1) : at + 4]

    def form(self, at: int) -> str:
        term = self.terms[at]
        for before in reversed(self.terms[max(at - 3, self.card_at + 1) : at]):
            if before.kind in ("with", "off", "on"):
                if before.kind == "on" and "with" in term.forms:
                    break
                return before.kind
            if before.kind not in ("article", "my", "your", "count", ""):
                break
        if self.last and self.last.start == term.start:
            return self.last.form
        return next((form for form in ("with", "object") if form in term.forms), "")

    def is_trumping(self, at: int) -> bool:
        """Whether "ruffs" or "a trump" is said of the card at this index."""
        before = self.terms[max(at - 6, 0) : at][::-1]
        for near in (before, self.terms[at + 1 : at + 4]):
            for term in near:
                if term.kind == "ruffs" and near is before:
                    return True
                if term.kind == "card" and term.trump and not term.ranked:
                    return self.verb.value != "has" or near is before
                if (term.kind == "card" and term.ranked) or term.kind in ("not", "name", "he"):
                    break
        return False
