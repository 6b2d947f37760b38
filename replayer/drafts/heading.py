"""A story's heading, found in its prose where no tag gives it.

The prose may allow several games, trumps and seatings. Each gets a cost, and the play decides.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, product

from notation import Card, Record
from notation.cards import ANY, CARDS, blur

from ..rules import GAMES
from .people import People
from .phrases import with_cards
from .seatings import Seating, seatings_of
from .slips import without_slips
from .story import Story
from .terms import PLAYS, kind_at, terms_of
from .wording import pattern

# How many words apart the word for trumps and its suit may stand.
_NEAR = 8
# A guess that costs more than this is not made at all.
_FAR_FETCHED = 5


class Heading:
    """A story's terms and people, and the ``games``, ``trumps`` and ``seatings`` that it allows.

    The ``dealer`` and the card that is ``face_up`` are written only if the play allows them.
    """

    def __init__(self, story: Story) -> None:
        self.lang, tags = story.lang, story.tags
        terms = [term for sentence in terms_of(story) for term in with_cards(sentence)]
        self.terms = without_slips(terms, story.lang)
        # No move but the last fits a result, so that is put back once the moves are found.
        self.tags = replace(tags, fool=None, also_fools=(), fool_key=None, tie=False, epaulettes=0)
        self.tags.diagnostics, self.tags.tags_sound = [], True
        self.tags.lang = tags.lang if tags.game else story.lang
        if "Deck" not in tags.places and tags.deck == 36:
            self.tags.deck = next((n for n in (52, 24) if self.says(f"deck-{n}")), 36)
        self.face_up: Card | None = None
        trumps = self.find_trumps()
        self.trumps = trumps if tags.trump is ANY else {tags.trump: 0.0}
        self.games = {tags.game: 0.0} if tags.game else self.find_games()
        self.people = People(story, self.terms)
        seatings = [Seating(tags.players)] if tags.players else seatings_of(self.people)
        tagged = {*tags.hands, *filter(None, (tags.dealer, tags.first))}
        self.seatings = [seating for seating in seatings if tagged.issubset(seating.players)]
        # The likeliest game and trump.
        self.tags.game = min(self.games, key=self.games.__getitem__, default="")
        self.tags.trump = next(iter(self.trumps), ANY)
        self.dealer = next(self.dealers(), None)

    @property
    def missing(self) -> tuple[str, ...]:
        """The keys of the tags that are needed, and could not be found."""
        found = {"Game": self.games, "Players": self.seatings, "Trump": self.trumps}
        return tuple(key for key, guesses in found.items() if not guesses)

    def guesses(self) -> list[tuple[float, Record]]:
        """Each heading that the story allows, with its cost, the likeliest first."""
        found, teams = [], self.says("teams")
        for game, (players, cost), trump in product(self.games, self.seatings, self.trumps):
            paired = teams and GAMES[game].throw_in and len(players) in (4, 6)
            rules = self.tags.rules or ("teams",) * bool(paired)
            tags = replace(self.tags, game=game, players=players, trump=trump, rules=rules)
            found.append((self.games[game] + cost + self.trumps[trump], tags))
        return sorted(found, key=lambda guess: guess[0])

    def says(self, key: str, start: int = 0, end: int | None = None) -> bool:
        """Whether a word of an entry of ``heading`` stands undenied among these terms."""
        line = " ".join("¬" if t.kind == "not" else t.text for t in self.terms[max(start, 0) : end])
        found = pattern(self.lang, "heading", key).finditer(line)
        return any(not line.endswith("¬ ", 0, word.start()) for word in found)

    def find_games(self) -> dict[str, float]:
        """The games that are named, and those that the verbs show."""
        terms = self.terms
        verbs = Counter(
            term.kind
            for at, term in enumerate(terms)
            if kind_at(terms, at - 1) != "not" and any(t.kind == "card" for t in terms[at : at + 6])
        )
        named = {game: 1.0 * (game == "simple") for game in GAMES if self.says(game)}
        shown = {"podkidnoy": verbs["adds"], "perevodnoy": verbs["transfers"]}
        cost = _FAR_FETCHED if named else 0
        likely = {game: cost + (game == "perevodnoy") for game in shown if shown[game] > 0}
        return {**likely, **named}

    def find_trumps(self) -> dict[Card, float]:
        """The suits that may be trumps. The likeliest one's words are struck out, as no play."""
        terms, found = self.terms, dict[Card, float]()
        named = sorted(self.trump_words())
        for cost, at in named:
            if cost <= min(named[0][0] + 3, _FAR_FETCHED):
                found.setdefault(CARDS[None, blur(terms[at].cards).suit], cost)
        if found:
            at, suit = named[0][1], next(iter(found))
            for near in range(max(at - _NEAR, 0), min(at + _NEAR, len(terms))):
                term = terms[near]
                shown = near == at or not term.ranked or self.is_turned_up(near)
                if term.kind == "card" and term.cards & suit and shown:
                    term.kind = "idle"
                    if term.ranked and self.tags.trump is ANY:
                        self.face_up = blur(term.cards & suit)
        return found

    def trump_words(self) -> Iterator[tuple[float, int]]:
        """The index of each term that may name the trump suit, with the cost of taking it so."""
        terms = self.terms
        played = list(accumulate(term.kind == "card" and term.ranked for term in terms))
        for at, suit in enumerate(terms):
            if suit.kind != "card" or blur(suit.cards).suit is None:
                continue
            late = min(0.3 * played[at], 2.5)
            if suit.trump or self.is_turned_up(at):
                yield late + (1.5 if suit.ranked and not suit.trump else 2.5), at
            for near in range(max(at - _NEAR, 0), min(at + _NEAR, len(terms))):
                if terms[near].kind == "card" and terms[near].trump and not terms[near].ranked:
                    between = terms[min(at, near) + 1 : max(at, near)]
                    cost = late + 0.25 * len(between) + 0.2 * (near > at) + suit.ranked
                    cost += sum(t.kind in (*PLAYS, "name") or t.text in ",.;" for t in between)
                    cost += 3 * any(t.kind in ("not", "card") for t in between)
                    before = terms[max(min(at, near) - 3, 0) : min(at, near)]
                    yield cost + 2 * any(t.kind in ("beats", "leads", "not") for t in before), at

    def is_turned_up(self, at: int) -> bool:
        """Whether the card at this index is said to lie face up under the talon."""
        before = self.terms[max(at - 4, 0) : at]
        start = at - next((n for n, t in enumerate(reversed(before)) if t.ranked), len(before))
        said = self.says("turns-up", start, at) or self.says("lies-under", at + 1, at + 5)
        return said and "with" not in self.terms[at].forms

    def dealers(self) -> Iterator[str]:
        terms, deals = self.terms, pattern(self.lang, "heading", "deals")
        for at, term in enumerate(terms):
            if deals.fullmatch(term.text):
                colon = kind_at(terms, at + 1) == "pause" and terms[at + 1].text in ":—-"
                places = (at + 2,) if colon else (at - 1, at + 1)
                near = (terms[n] for n in places if kind_at(terms, n) == "name")
                yield from (name.who for name in near if name.sentence == term.sentence)
