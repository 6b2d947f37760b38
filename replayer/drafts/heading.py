"""A story's heading, found in its prose where no tag gives it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from notation import Card, Record
from notation.cards import ANY, CARDS, blur

from ..rules import GAMES
from .people import People, Seating
from .phrases import with_cards
from .story import Story
from .terms import PLAYS, kind_at, terms_of
from .wording import pattern

_NEAR = 7


class Heading:
    """The ``tags`` that a story gives but for its players, who may have several ``seatings``.

    The ``face_up`` card and the ``dealer`` of the prose are written only if the play allows them.
    """

    def __init__(self, story: Story) -> None:
        terms = [term for sentence in terms_of(story) for term in with_cards(sentence)]
        self.terms, self.lang = terms, story.lang
        tags, trump = story.tags, self.find_trump()
        self.people = People(story, terms)
        self.seatings: list[Seating] = self.people.seatings
        self.face_up = trump if tags.trump is ANY and trump.known else None
        self.dealer = next(self.dealers(), None)
        self.tags: Record = replace(
            tags,
            game=tags.game or self.find_game(),
            trump=CARDS[None, trump.suit] if tags.trump is ANY else tags.trump,
            lang=tags.lang if tags.game else story.lang,
            diagnostics=[],
            tags_sound=True,
        )
        if (
            GAMES.get(self.tags.game, GAMES["road"]).throw_in
            and not tags.rules
            and self.says("teams")
        ):
            self.tags.rules = ("teams",)

    @property
    def missing(self) -> tuple[str, ...]:
        """The keys of the tags that are needed, and could not be found."""
        found = {"Game": self.tags.game, "Players": self.seatings, "Trump": self.tags.trump != ANY}
        return tuple(key for key, value in found.items() if not value)

    def says(self, key: str, start: int = 0, end: int | None = None) -> int:
        """How often the words of an entry of ``heading`` stand undenied among these terms."""
        terms = self.terms[max(start, 0) : end]
        line = " ".join("¬" if term.kind == "not" else term.text for term in terms)
        found = pattern(self.lang, "heading", key).finditer(line)
        return sum("¬" not in line[: word.start()][-40:].split()[-1:] for word in found)

    def find_game(self) -> str:
        """The game that is named, or else the one that the verbs show."""
        verbs = Counter(
            term.kind
            for at, term in enumerate(self.terms)
            if kind_at(self.terms, at - 1) != "not"
            and "card" in (other.kind for other in self.terms[at + 1 : at + 5])
        )
        if self.says("road"):
            return "road"
        if self.says("perevodnoy") and (verbs["transfers"] or not self.says("podkidnoy")):
            return "perevodnoy"
        if self.says("podkidnoy"):
            return "podkidnoy"
        if self.says("simple") and verbs["adds"] < 3:
            return "simple"
        return "perevodnoy" if verbs["transfers"] > 1 else "podkidnoy" if verbs["adds"] > 1 else ""

    def find_trump(self) -> Card:
        """The trump suit, or the card turned up. Its words are struck out, as they tell no play."""
        terms = self.terms
        for at in self.trump_words():
            card = blur(terms[at].cards)
            for near in range(max(at - _NEAR, 0), min(at + _NEAR, len(terms))):
                term = terms[near]
                if (term.kind == "card" and term.cards & CARDS[None, card.suit]) and (
                    near == at or not term.ranked or self.is_turned_up(near)
                ):
                    term.kind = "idle"
                    card = blur(term.cards & card) if term.suited and term.cards & card else card
            return card
        return ANY

    def trump_words(self) -> Iterator[int]:
        """The terms that may name the trump suit, likeliest first."""
        terms = self.terms
        suits = [at for at, t in enumerate(terms) if t.kind == "card" and t.suited and not t.trump]
        named = set(suits)
        for at, term in enumerate(terms):
            if term.kind == "card" and term.trump and blur(term.cards).suit is not None:
                yield at
            if term.kind == "card" and term.trump and not term.ranked:
                near = [
                    n for n in range(at - _NEAR, at + _NEAR) if n in named and self.joins(at, n)
                ]
                yield from sorted(near, key=lambda n: (terms[n].ranked, abs(n - at - 0.5)))
        yield from (at for at in suits if self.is_turned_up(at))

    def joins(self, trump: int, suit: int) -> bool:
        """Whether the word for trumps and a suit are said of each other, and not of a play."""
        first, last = sorted((trump, suit))
        between = self.terms[max(first - 3 * self.terms[suit].ranked, 0) : last]
        if self.terms[first].sentence != self.terms[last].sentence and last - first > 3:
            return False
        return self.is_turned_up(suit) or not any(t.kind in (*PLAYS, "not") for t in between)

    def is_turned_up(self, at: int) -> bool:
        return bool(self.says("turns-up", at - 4, at)) and kind_at(self.terms, at - 1) != "with"

    def dealers(self) -> Iterator[str]:
        terms, deals = self.terms, pattern(self.lang, "heading", "deals")
        for at, term in enumerate(terms):
            if deals.fullmatch(term.text):
                colon = kind_at(terms, at + 1) == "pause" and terms[at + 1].text in ":—-"
                places = (at + 2,) if colon else (at - 1, at + 1)
                near = (terms[n] for n in places if kind_at(terms, n) == "name")
                yield from (name.who for name in near if name.part == "subject")
