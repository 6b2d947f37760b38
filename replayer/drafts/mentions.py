"""A story reduced to mentions: each card, take and end of a bout, with the words that bear on it.

A card gets the verb and the players of its clause or, where that has none, of the one before.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from notation import Card
from notation.cards import CARDS, DECKS, blur

from .clauses import Clause, clauses_of
from .heading import Heading
from .story import Sentence
from .terms import ATTACKS, PLAYS, Term, kind_at
from .wording import pattern

# Stands for the player of "he" or "she".
SOMEONE = "?"
_EVENTS = ("takes", "fails", "done")


class Cue(NamedTuple):
    """A kind of verb or a player's name, and the place in the story of the clause that has it."""

    value: str = ""
    at: int = -1


NO_CUE = Cue()


@dataclass
class Mention:
    """A ``card``, or a word of the kind ``takes``, ``fails`` or ``done``.

    ``start``, ``end`` and ``clause``, where its clause begins, are places in the story.
    """

    kind: str
    start: int
    end: int
    sentence: Sentence
    clause: int
    verb: Cue = NO_CUE
    subject: Cue = NO_CUE
    target: Cue = NO_CUE
    # The players, from the one named last; and those who are called "I" or "you".
    recent: tuple[Cue, ...] = ()
    narrators: tuple[str, ...] = ()
    # Why it may be commentary: it is ``denied``, ``supposed``, ``hedged before`` in its sentence,
    # ``asked``, an ``aside`` of someone who does not tell the game, or in a ``preamble`` that has
    # named no player yet.
    hedge: str = ""

    # What it could be, whether or not that is a ``trump``, and which halves of it are named.
    cards: int = 0
    trump: bool = False
    ranked: bool = False
    suited: bool = False
    # Played ``with``, led ``off``, an ``object``, or the card that is ``beaten`` or taken.
    form: str = ""
    # What is hinted of a suit that is not named: ``trump``, or the ``same`` as the last card's.
    hint: str = ""
    # The ranks lately said to be held or to come in a group, for a card whose own is not named.
    ranks: int = 0
    # It is one of several of a rank; not the first of those; a spare one of an untold number;
    # or perhaps no card at all.
    several: bool = False
    sibling: bool = False
    spare: bool = False
    faint: bool = False
    # It is said to be shown, as a trump may be for a transfer.
    shown: bool = False

    @cached_property
    def signs(self) -> tuple[str, ...]:
        """What weighs for one way of reading a card against another, but its verb and hedge."""
        named = "card" if self.suited else "rank"
        if not self.ranked:
            named = "trumps" if self.trump and not self.form else "suit"
        own = self.subject.at == self.clause and self.form != "beaten"
        flags = {"faint": self.faint, "spare": self.spare, "own subject": own}
        return (named, *filter(None, [self.form]), *filter(flags.get, flags))

    def among(self, trump: Card) -> int:
        """The cards that it could be with these trumps."""
        return self.cards & CARDS[None, trump.suit] if self.trump else self.cards

    def card(self, trump: Card) -> Card:
        """The card as it is told, which may be half known."""
        cards = self.among(trump) or self.cards
        return CARDS[blur(cards & -cards).rank if self.ranked else None, blur(cards).suit]


def mentions_of(heading: Heading) -> list[Mention]:
    """The mentions of a story, in its order, except that a card precedes its answer."""
    terms, players = heading.terms, heading.seatings[0].players if heading.seatings else ()
    first = next((term.sentence.start for term in terms if term.who in players), 0)
    reader = _Reader(heading)
    for sentence, some in groupby(terms, lambda term: term.sentence):
        reader.read(list(some), before_players=sentence.start < first)
    return reader.mentions


def tells_a_play(mentions: list[Mention]) -> bool:
    """Whether any card is named in full, or is said to be played. "Seven apples" is neither."""
    plays = PLAYS - {"takes"}
    return any(
        card.suited or (card.verb.value in plays and card.verb.at == card.clause and not card.faint)
        for card in mentions
        if card.ranked
    )


class _Reader:
    """Goes through the clauses of each sentence, and keeps the cues that are in force."""

    def __init__(self, heading: Heading) -> None:
        self.people, self.deck = heading.people, DECKS[heading.tags.deck]
        self.mentions: list[Mention] = []
        self.recent = tuple(map(Cue, self.people.names))

    def read(self, terms: list[Term], *, before_players: bool) -> None:
        self.verb = self.subject = self.target = NO_CUE
        self.hedge = ""
        self.form = self.hint = ""
        asks = terms[-1].text == "?" and terms[-2:][0].text not in "?!"
        aside = not self.people.is_teller(terms[0].sentence.speaker)
        # The cards of the last clause that had any.
        told: list[Mention] = []
        outside = self.verb, self.subject, self.hedge
        for clause, following in pairwise([*clauses_of(terms), Clause()]):
            if "(" in clause.marks:
                outside = self.verb, self.subject, self.hedge
            elif ")" in clause.marks:
                self.verb, self.subject, self.hedge = outside
            self.enter(clause)
            self.hedge = (
                "preamble" * before_players or self.hedge or "aside" * aside or "asked" * asks
            )
            if clause.cards:
                cards = self.cards(clause)
                # "I spent a trump, the seven, on his eight": the eight goes first.
                late = cards and all(card.form == "beaten" for card in cards) and not clause.verb
                late = late and not (clause.subject or following.cards) and "," in clause.marks
                place = len(self.mentions) - len(told) * bool(
                    late and told and self.mentions[-1] is told[-1]
                )
                self.mentions[place:place] = told = cards
            elif told and not (following.cards and not following.verb and not following.subject):
                self.look_back(clause, told)
                told = [] if self.hedge or clause.verb in PLAYS else told
            if events := clause.of_kind(*_EVENTS):
                self.mentions.append(self.mention(events[-1], clause))

    def enter(self, clause: Clause) -> None:
        """Take up a clause's cues. One with no verb or subject goes on from the clause before."""
        at, subject = clause.terms[0].start, clause.subject
        opens = max((term.kind for term in clause.opens), default="")
        if clause.verb == "takes" and clause.cards and self.verb.value == "draws":
            for term in clause.of_kind("takes"):
                term.kind = "draws"
        if clause.verb:
            self.verb = Cue(
                {"ruffs": "beats", "yields": "beats", "fails": "takes"}.get(
                    clause.verb, clause.verb
                ),
                at,
            )
        elif subject or opens == "then":
            self.verb = self.verb if self.verb.value == "draws" and opens else NO_CUE
        if subject:
            self.subject, self.target = Cue(subject.who or SOMEONE, at), NO_CUE
        if (target := clause.named("object")) and target.who:
            self.target = Cue(target.who, at)
        goes_on = (
            not (clause.verb or subject) and opens in ("and", "pause") and ":" not in clause.marks
        )
        before = "hedged before" * (goes_on and self.hedge not in ("", "asked", "aside"))
        self.hedge = (
            "supposed" if clause.of_kind("if") else "denied" if clause.of_kind("not") else before
        )
        if clause.verb or subject:
            self.form = ""
        for term in clause.terms:
            if term.who and term.part != "other":
                self.recent = (
                    Cue(term.who, at),
                    *(cue for cue in self.recent if cue.value != term.who),
                )
            if term.kind == "ruffs" or (term.kind == "card" and term.trump and not term.ranked):
                unplayed = self.hedge or clause.verb == "has" or "plural" in term.forms
                self.hint = "" if unplayed else "trump"
            elif term.kind in ("name", "he") and term.part == "subject" and not clause.cards:
                self.hint = ""

    def look_back(self, clause: Clause, told: list[Mention]) -> None:
        """A clause with no card may say who played the last ones: "I had an ace, and led it"."""
        source = clause.named("source")
        plays = clause.verb in PLAYS - {"takes"} and not self.hedge
        for mention in [card for card in told if card.form == "beaten"] or told:
            own = mention.verb.at >= mention.clause
            if plays and (not own or mention.verb.value in ("has", "draws")):
                if clause.verb in ATTACKS or mention.form == "with" or own:
                    mention.verb = Cue(self.verb.value, mention.clause)
                    mention.spare |= mention.sibling and not mention.suited and told[0].suited
                    mention.form = "" if clause.verb in ATTACKS else mention.form
            elif clause.verb == "has" and not own and mention.subject.at < mention.clause:
                mention.verb = Cue("has", mention.clause)
            agent = source or (clause.subject if clause.verb in ATTACKS else None)
            if agent and mention.subject.at < mention.clause:
                mention.subject = Cue(agent.who or SOMEONE, mention.clause)

    def mention(self, term: Term, clause: Clause) -> Mention:
        cues, narrators = (self.verb, self.subject, self.target), tuple(self.people.narrators)
        hedge = (
            self.hedge if self.hedge not in ("denied", "supposed") or clause.hedges(term) else ""
        )
        place = term.start, term.end, term.sentence, clause.terms[0].start
        return Mention(term.kind, *place, *cues, self.recent, narrators, hedge)

    def cards(self, clause: Clause) -> list[Mention]:
        terms, found = clause.terms, []
        places = [at for at, term in enumerate(terms) if term.kind == "card"]
        for at in places:
            if terms[at].cards & self.deck:
                found.append(self.card(clause, at))
        _mark_beaten(found, clause)
        for mention, at in zip(
            found, (n for n in places if terms[n].cards & self.deck), strict=True
        ):
            owner = _owner(terms, at)
            if mention.form == "beaten":
                mention.target = mention.subject if mention.subject.at >= mention.clause else NO_CUE
                mention.subject = NO_CUE
            mine = (
                owner
                and owner.who in self.people.narrators
                and kind_at(terms, terms.index(owner) - 1) != "from"
            )
            if (
                owner
                and mention.subject.at < mention.clause
                and (not mine or mention.form == "beaten" or len(found) == 1)
            ):
                mention.subject = Cue(owner.who or SOMEONE, mention.clause)
        for last, mention in pairwise(found):
            mention.sibling = mention.several and (
                last.start == mention.start or last.end == mention.end
            )
        said = pattern(self.people.lang, "kinds", "each")
        each = any(said.search(term.text) or term.count in (2, 3) for term in terms)
        return [told for mention in _in_order(found) for told in _repeated(mention, each)]

    def card(self, clause: Clause, at: int) -> Mention:
        terms = clause.terms
        term, mention = terms[at], self.mention(terms[at], clause)
        mention.cards, mention.trump = term.cards & self.deck, term.trump
        mention.ranked, mention.suited = term.ranked, term.suited
        mention.several, mention.spare = "several" in term.forms, "spare" in term.forms
        mention.faint = (
            "figure" in term.forms
            and "" in (kind_at(terms, at - 1), kind_at(terms, at + 1))
            and kind_at(terms, at - 1) not in ("article", "with", "off")
        )
        shows = pattern(self.people.lang, "cards", "shows")
        mention.shown = not mention.hedge and any(shows.fullmatch(other.text) for other in terms)
        listed = term.ranked and all(t.kind in ("article", "card") for t in terms[:at])
        mention.form = _form(terms, at) or self.form * (
            listed and (mention.several or not term.forms)
        )
        if mention.verb.value == "has" and "with" not in term.forms and mention.form == "with":
            mention.form = ""  # "left with"
        elif mention.verb.value == "has" and mention.form == "off":  # «шестёрка с девяткой»
            mention.form = ""
        if mention.verb.value == "leads" and term.forms in ({"she"}, {"he"}):  # «пошла дама»
            mention.verb = mention.verb._replace(value="plays")
        self.form = mention.form if mention.form in ("with", "off") else ""
        lately = [other for other in self.mentions[-8:] if other.ranked]
        for other in (other for other in lately if other.several or other.verb.value == "has"):
            mention.ranks |= blur(other.cards & -other.cards).peers
        if term.ranked:
            mention.hint = "same" if clause.of_kind("same") else self.hint
            self.hint = self.hint if mention.several or mention.form == "beaten" else ""
        return mention


def _form(terms: list[Term], at: int) -> str:
    """The form of the card at an index, by its preposition or else by its ending."""
    forms = terms[at].forms
    for before in reversed(terms[max(at - 3, 0) : at]):
        if before.kind in ("with", "off"):
            return before.kind
        if before.kind == "by":
            return "with"
        if before.kind == "on" and not forms & {"with", "she", "he"}:
            return "beaten"
        if before.kind not in ("article", "count") and before.part != "source":
            break
    return next((form for form in ("with", "object") if form in forms), "")


def _owner(terms: list[Term], at: int) -> Term | None:
    """Whose the card at an index is said to be: "Tom's six", "a six from Tom"."""
    after = terms[at + 1 : at + 4]
    for near in (reversed(terms[:at]), after):
        for term in near:
            if term.kind == "card" and term.start != terms[at].start:
                break
            if term.part == "source":
                place = terms.index(term)
                follows = (
                    kind_at(terms, place - 1) in ("from", *ATTACKS)
                    and kind_at(terms, place - 2) == "card"
                )
                if (near is after) == (follows or kind_at(terms, place + 1) is None):
                    return term
    return None


def _mark_beaten(cards: list[Mention], clause: Clause) -> None:
    """Find the cards that a clause tells as beaten or taken, and not as played by its subject."""
    if clause.verb in ("takes", "fails") and not any(card.form == "with" for card in cards):
        for card in cards:
            card.form = "beaten"
    covers = [card for card in cards if card.form == "with"]
    verbs = clause.of_kind("beats", "ruffs")
    if len(cards) == 2 and not (cards[0].form or cards[1].form or cards[0].several):
        if clause.of_kind("yields"):
            cards[0].form = "beaten"
        elif verbs and cards[0].start < verbs[0].start < cards[1].start:
            cards[1].form = "beaten"
    for card in cards:
        if card.form in ("", "object") and not (card.trump and not card.ranked):
            lone = not covers and verbs and card.form == "object"
            if lone or (covers and clause.verb not in ("leads", "transfers", "adds")):
                answered = any(cover.start > card.start for cover in covers)
                card.form = "beaten" if verbs or answered else card.form


def _in_order(cards: list[Mention]) -> list[Mention]:
    """A clause's cards, with each that is beaten put before its cover."""
    if len(cards) > 1 and cards[0].form != "beaten" and cards[-1].form == "beaten":
        pairs = zip(cards[::2], cards[1::2], strict=False)
        if len(cards) % 2 == 0 and all(card.form == "beaten" for card in cards[1::2]):
            return [card for cover, under in pairs for card in (under, cover)]
        return sorted(cards, key=lambda card: card.form != "beaten")
    return cards


def _repeated(mention: Mention, each: bool) -> Iterator[Mention]:
    """The mention and, in "a queen for each", the further queens that there may be."""
    yield mention
    if each and mention.ranked and not (mention.suited or mention.several):
        yield from [replace(mention, spare=True, several=True, sibling=True)] * 2
