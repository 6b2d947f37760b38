"""A story's heading, found in its prose where no tag gives it.

The prose may allow several games, trumps and seatings. Each gets a cost, and the play decides.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from notation import Card, Record
from notation.cards import ANY

from ..rules import GAMES
from .people import People
from .phrases import with_cards
from .seatings import Seating, seatings_of
from .slips import without_slips
from .story import Story
from .terms import Term, kind_at, says, terms_of
from .trumps import strike_out, trump_words
from .wording import is_one_of

# The cost of a game that only the verbs show, when another is named.
_UNNAMED = 5


class Heading:
    """A story's terms and people, and the ``games``, ``trumps`` and ``seatings`` that it allows.

    The ``dealer`` and the card that is ``face_up`` are written only if the play allows them.
    """

    def __init__(self, story: Story) -> None:
        self.lang, tags = story.lang, story.tags
        # Each step marks the terms for the next: cards, then the trump's words, then people.
        terms = [term for sentence in terms_of(story) for term in with_cards(sentence)]
        self.terms = terms = without_slips(terms, self.lang)
        if tags.game:
            self.named_games, self.games = [tags.game], {tags.game: 0.0}
        else:
            self.named_games = [game for game in GAMES if says(terms, self.lang, game)]
            self.games = _games(terms, self.named_games)

        words = trump_words(terms, self.lang)
        face_up = strike_out(terms, words, self.lang) if words else None
        self.trumps: dict[Card, float] = {word.suit: word.cost for word in reversed(words)}
        self.face_up = face_up if tags.trump is ANY else None
        if tags.trump is not ANY:
            self.trumps = {tags.trump: 0}

        self.people = People(story, terms)
        seatings = [Seating(tags.players)] if tags.players else seatings_of(self.people)
        tagged = {*tags.hands, *filter(None, (tags.dealer, tags.first))}
        self.seatings = [seating for seating in seatings if tagged.issubset(seating.players)]
        seated = self.seatings[0].players if self.seatings else ()
        self.dealer = next((name for name in _dealers(terms, self.lang) if name in seated), None)
        self.tags = self.likeliest(tags)

    def likeliest(self, tags: Record) -> Record:
        """The tags above the story, filled in with the likeliest game, deck and trump."""
        deck = tags.deck
        if "Deck" not in tags.places and deck == 36:
            deck = next((n for n in (52, 24) if says(self.terms, self.lang, f"deck-{n}")), deck)
        return replace(
            tags,
            lang=tags.lang if tags.game else self.lang,
            game=min(self.games, key=self.games.__getitem__, default=""),
            deck=deck,
            trump=min(self.trumps, key=self.trumps.__getitem__, default=ANY),
            diagnostics=[],
            tags_sound=True,
            # No move but the last fits a result, so that is put back once the moves are found.
            fool=None,
            also_fools=(),
            fool_key=None,
            tie=False,
            epaulettes=0,
        )

    @property
    def missing(self) -> tuple[str, ...]:
        """The keys of the tags that are needed, and could not be found."""
        found = {"Game": self.games, "Players": self.seatings, "Trump": self.trumps}
        return tuple(key for key, guesses in found.items() if not guesses)

    def guesses(self) -> list[tuple[float, Record]]:
        """Each heading that the story allows, with its cost, the likeliest first."""
        found, teams = [], says(self.terms, self.lang, "teams")
        for game, (players, cost), trump in product(self.games, self.seatings, self.trumps):
            paired = teams and GAMES[game].throw_in and len(players) in (4, 6)
            rules = self.tags.rules or (("teams",) if paired else ())
            tags = replace(self.tags, game=game, players=players, trump=trump, rules=rules)
            found.append((self.games[game] + cost + self.trumps[trump], tags))
        return sorted(found, key=lambda guess: guess[0])


def _games(terms: list[Term], named_games: list[str]) -> dict[str, float]:
    """The games that are named, and those that the verbs show, with their costs."""
    # "Simple" is also an everyday word.
    named = {game: 1.0 if game == "simple" else 0 for game in named_games}
    verbs = Counter(
        term.kind
        for at, term in enumerate(terms)
        if kind_at(terms, at - 1) != "not" and any(t.kind == "card" for t in terms[at : at + 6])
    )
    cost = _UNNAMED if named else 0
    shown = {"adds": ("podkidnoy", cost), "transfers": ("perevodnoy", cost + 1.0)}
    return dict(game for verb, game in shown.items() if verbs[verb]) | named


def _dealers(terms: list[Term], lang: str) -> Iterator[str]:
    """Those who are named right by a word for dealing: "Tom dealt", "Dealer: Tom"."""
    for at, term in enumerate(terms):
        if is_one_of(term.text, lang, "heading", "deals"):
            labels = kind_at(terms, at + 1) == "pause" and terms[at + 1].text in ":—-"
            for place in (at + 2,) if labels else (at - 1, at + 1):
                if kind_at(terms, place) == "name" and terms[place].sentence == term.sentence:
                    yield terms[place].who
