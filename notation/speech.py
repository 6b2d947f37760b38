"""Cards as a player says them, in any grammatical case."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from gettext import c2py
from itertools import groupby

from .cards import ANY, RANK_NAMES, SUIT_LETTERS, Card, lowest_number
from .languages import VOCABULARY, spellings


@cache
def plural_form(count: int, lang: str) -> int:
    """Which of a language's forms of a noun goes with this number."""
    return int(c2py(VOCABULARY[lang]["plural"])(count))


@dataclass(frozen=True)
class Spoken:
    """Cards to be said in words. Those of the ``trump`` suit are called trumps."""

    cards: Sequence[Card]
    trump: int | None = None
    deck: int = 36

    def say(self, lang: str, case: str = "nom") -> str:
        """«семёркой пик и двумя козырями», "the sevens of hearts and clubs"."""
        speaker = _Speaker(lang, case, self)
        runs = groupby(self.cards, lambda card: (card.known, card.peers if card.known else card))
        phrases = [speaker.run(list(run)) for _, run in runs]
        # Without "and", two half-known cards could be heard as one: a trump, a nine.
        return speaker.listed(phrases, commas=all(card.known for card in self.cards))

    def as_kinds(self, lang: str, case: str = "gen") -> str:
        """With the half-known ones in the plural: «бубен и козырей», "diamonds or trumps"."""
        speaker = _Speaker(lang, case, self)
        phrases = []
        for last, card in zip((ANY, *self.cards), self.cards, strict=False):
            kind = speaker.kind(card)
            if card.known:
                phrases.append(speaker.exact([card]))
            elif last.known and kind in tuple(SUIT_LETTERS["en"]):
                # "The ace of spades or hearts" would be heard as two aces.
                phrases.append(speaker.cards_of(kind))
            else:
                phrases.append(speaker.noun(kind, plural=True))
        return f" {speaker.speech['none-of']} ".join(phrases)


class _Speaker:
    """Says cards in one language and case. A kind is a noun's key there: ``J``, ``h``, ``card``."""

    def __init__(self, lang: str, case: str, spoken: Spoken) -> None:
        self.lang, self.words, self.spoken = lang, VOCABULARY[lang], spoken
        self.speech = self.words["speech"]
        self.cases: list[str] = self.words["cases"].split()
        self.case = case if case in self.cases else self.cases[0]

    def listed(self, phrases: Sequence[str], commas: bool = False) -> str:
        conjunction = f" {self.words['words']['and']} "
        most = [", ".join(phrases[:-1])] if commas and len(phrases) > 1 else phrases[:-1]
        return conjunction.join([*most, *phrases[-1:]])

    def form(self, forms: str, case: str | None = None, plural: bool = False) -> str:
        return forms.split()[self.cases.index(case or self.case) + plural * len(self.cases)]

    def noun(self, kind: str, case: str | None = None, plural: bool = False) -> str:
        return self.form(spellings(self.words["nouns"][kind])[0], case, plural)

    def adjective(self, kind: str, noun: str, case: str | None = None, plural: bool = False) -> str:
        endings = self.words["endings"]["masculine" if self.is_masculine(noun) else "feminine"]
        return spellings(self.words["adjectives"][kind])[0] + self.form(endings, case, plural)

    def is_masculine(self, kind: str) -> bool:
        return kind in self.speech["masculine"].split()

    def suit(self, card: Card) -> str:
        assert card.suit is not None
        return "trump" if card.suit == self.spoken.trump else SUIT_LETTERS["en"][card.suit]

    def kind(self, card: Card) -> str:
        if card.rank is not None:
            return RANK_NAMES["en"][card.rank]
        return "card" if card.suit is None else self.suit(card)

    def run(self, cards: list[Card]) -> str:
        """Known cards of one rank, or one half-known card several times over."""
        if cards[0].known:
            return self.exact(cards)
        kind = self.kind(cards[0])
        if len(cards) > 1:
            return self.counted(kind, len(cards))
        noun = self.noun(kind)
        # In «дама и король пик» the queen too may be heard as a spade.
        beside_a_suit = cards[0].suit is None and any(card.known for card in self.spoken.cards)
        if self.speech["some-card"] and (kind == "card" or beside_a_suit):
            some = spellings(self.words["counts"]["1"])[self.is_masculine(kind)]
            return f"{self.form(some)} {noun}"
        template = "one-vowel" if noun[0] in self.speech["vowels"] else "one"
        return str(self.speech[template].format(noun=noun))

    def exact(self, cards: list[Card]) -> str:
        rank, suits = self.kind(cards[0]), [self.suit(card) for card in cards]
        noun = self.noun(rank, plural=len(cards) > 1)
        if suits == ["trump"] and self.words["adjectives"]:
            return f"{self.adjective('trump', rank)} {noun}"
        if len(cards) > 1:
            suits = [SUIT_LETTERS["en"][card.suit or 0] for card in cards]
        named = [self.noun(suit, self.speech["suit-case"], plural=True) for suit in suits]
        return str(self.speech["card"].format(rank=noun, suit=self.listed(named, commas=True)))

    def cards_of(self, suit: str, case: str | None = None) -> str:
        """«пиковых карт», "spade cards"."""
        declined = suit in self.words["adjectives"]
        kind = self.adjective(suit, "card", case, plural=True) if declined else self.noun(suit)
        return f"{kind} {self.noun('card', case, plural=True)}"

    def counted(self, kind: str, count: int) -> str:
        case, plural = self.form_after(count)
        noun = self.noun(kind, case, plural)
        # «шесть пик» would be heard as the six of spades.
        like_a_card = case == "gen" and plural and count >= lowest_number(self.spoken.deck)
        if like_a_card and kind in self.words["adjectives"]:
            noun = self.cards_of(kind, case)
        genders = spellings(self.words["numerals"].get(str(count), ""))
        number = self.form(genders[0 if self.is_masculine(kind) else -1]) if genders else count
        return f"{number} {noun}"

    def form_after(self, count: int) -> tuple[str, bool]:
        """The case of a noun after a number, and whether it is plural: «два туза», «пять тузов»."""
        if not (forms := self.speech["counted"].get(self.case)):
            return self.case, True
        case, *plural = forms[plural_form(count, self.lang)].split()
        return case, bool(plural)
