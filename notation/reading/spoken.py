"""What cards told in words mean. Each word leaves some cards possible; a card is what all leave."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..cards import CARDS, DECKS, RANK_NAMES, SUITS, Card, blur
from ..lexicon import ALL, CardWord
from ..parser import Parsed, Token
from ..record import Record
from ..speech import Spoken
from ..vocabulary import CLAIMS, Verb, fold, keywords
from ..wording import Message, words

# Up to here a number word before a suit counts it: «две пики» is never the deuce.
_FEW = 4
_RANKS = ("RANK", "FIGURE")
_BESIDE_THE_NOUN = ("ADJECTIVE", "ALSO")


@dataclass(slots=True)
class NamedCard:
    """One card as a move or a tag names it.

    ``covers`` is None if nothing says whether it beats or is beaten.
    """

    card: Card
    start: int
    end: int
    covers: bool | None = None
    same_suit: bool = False
    in_words: bool = False


class MisspokenError(Exception):
    """Words, from ``first`` to ``last``, that name no card or may name two different ones."""

    def __init__(
        self,
        key: str,
        first: Parsed | Token | NamedCard,
        last: NamedCard | None = None,
        /,
        **values: object,
    ) -> None:
        self.key, self.values = key, values
        self.start, self.end = first.start, (last or first).end

    def message(self, source: str) -> Message:
        return words(self.key, word=source[self.start : self.end][:60], **self.values)


class Phrase:
    """One card or several alike, told in words: a ``spoken`` of the grammar.

    ``said`` are those of its words that tell of the cards.
    """

    def __init__(self, whole: Parsed, source: str, record: Record, verb: Verb | None) -> None:
        self.whole, self.source, self.record, self.verb = whole, source, record, verb
        self.kinds = [word.type for word in whole.children]
        self.same_suit = self.kinds[-1] == "SAME_SUIT"
        self.said: list[Token] = [
            word for word in whole.children if word.type not in ("PREPOSITION", "OF", "SAME_SUIT")
        ]

    @property
    def article(self) -> str | None:
        """``definite`` or ``indefinite``, if an article stands before it."""
        start = self.said[0].start
        before = re.findall(r"\w+(?= *$)", fold(self.source[max(start - 20, 0) : start]))
        if keywords("article").isdisjoint(before):
            return None
        return "definite" if before[0] in keywords("definite") else "indefinite"

    @property
    def takes_article(self) -> bool:
        """Whether its language has articles, so that it means something to leave one out."""
        return "common" in self.rank_word.cases or bool(self.article)

    @property
    def count(self) -> int | None:
        """The number that it opens with, if that counts its cards."""
        first = self.said[0]
        return first.value.count if first.type != "CARD" and self.is_counted() else None

    @property
    def opens_with_number(self) -> bool:
        return self.said[0].type in ("COUNT", "FIGURE")

    @property
    def rank_word(self) -> CardWord:
        ranks = (word.value for word in reversed(self.said) if word.type in _RANKS)
        return next(ranks, CardWord())

    @property
    def opens_with_rank(self) -> bool:
        return self.said[0].type in _RANKS

    @property
    def is_bare_rank(self) -> bool:
        return len(self.said) == 1 and self.opens_with_rank and not self.same_suit

    @property
    def may_follow_a_rank(self) -> bool:
        """Whether it is only a suit, in the form that "the ace of" would give it."""
        first, *rest = self.said
        suit = first.type == "SUIT" and not (rest or first.value.trump or self.article)
        return suit and bool(first.value.plural & {"gen", "common"})

    @property
    def has_plural_adjective(self) -> bool:
        """Whether an adjective is meant for more cards than its noun: «козырными шестёркой»."""
        adjectives = (word.value for word in self.said if word.type == "ADJECTIVE")
        return bool(self.rank_word.singular) and any(not word.singular for word in adjectives)

    @property
    def may_open_with_a_preposition(self) -> bool:
        """Whether the letter of its rank may be only a small word, as in «ходит в пику»."""
        first, *rest = self.said
        letter = self.source[first.start : first.end]
        if not rest or fold(letter) not in keywords("like-a-rank"):
            return False
        cases = rest[0].value.cases
        return bool(cases - {"gen", "nom"}) and (letter.islower() or not cases & {"gen", "nom"})

    def is_like(self, other: "Phrase") -> bool:
        """Whether two ranks are in one case and number, as those of one list are."""
        one, two = self.rank_word, other.rank_word
        if other.count or other.said[0].type == "CARD":
            return False
        return (
            bool(one.singular & two.singular or (one.plural & two.plural and not two.singular))
            or not one.cases
            or not two.cases
        )

    def named(self, genitive: bool, alone: bool) -> list[NamedCard]:
        """Its cards, given whether a ``genitive`` is due and it is ``alone`` in its move."""
        span = self.whole.start, self.whole.end
        cards = self.cards(genitive, alone)
        return [
            NamedCard(card, *span, self.covers, self.same_suit, in_words=True) for card in cards
        ]

    @property
    def cases(self) -> frozenset[str]:
        """The cases that it can be in, which its first word other than an adjective settles."""
        heads = [word for word in self.whole.children if word.type not in _BESIDE_THE_NOUN]
        meanings: list[CardWord] = [word.value for word in (*heads[:1], self.whole.children[0])]
        return meanings[0].cases or meanings[-1].cases

    @property
    def covers(self) -> bool | None:
        if "ins" in self.cases:
            return True
        return False if self.cases & {"acc", "nom"} == {"acc"} else None

    def fault(self, key: str, **values: object) -> MisspokenError:
        return MisspokenError(key, self.whole, **values)

    def cards(self, genitive: bool, alone: bool) -> list[Card]:
        first, *rest = self.said
        if first.type == "CARD":
            return [first.value]
        count = self.count
        described = rest if count else self.said
        if self.verb is Verb.LACKS and not self.is_denied(count, alone):
            raise self.fault("syntax.scope")
        if self.kinds[-1] == "FIGURE" and not (rest or first.value.stands_alone or self.article):
            raise self.fault("bad-card.no-suit")
        if count and not first.value.cases and self.kinds[-3:] == ["COUNT", "OF", "SUIT"]:
            raise self.fault("bad-card.unreadable")  # the 11 of hearts
        # «а червовую — королём» leaves out its noun, and only a card that is beaten can.
        nouns = [word.value for word in described if word.type not in _BESIDE_THE_NOUN]
        if not nouns and (self.verb is not Verb.BEATS or self.covers is not False):
            raise self.fault("bad-card.unfinished")
        cards = self.one_of_each(described)
        if len(cards) > 1 or cards[0].known:
            if count and count != len(cards):
                self.refuse_bare_count()
                raise self.fault("bad-card.miscounted", cards=cards)
            return cards
        singular = any(noun.singular - (set() if genitive else {"gen"}) for noun in nouns)
        if any(noun.plural for noun in nouns) and not (singular or count or self.verb in CLAIMS):
            raise self.uncounted(cards[0])
        return cards * (count or 1)

    def refuse_bare_count(self) -> None:
        """In «пара, семёрка пик и …» the number is not that of the card after it."""
        number, following = self.said[:2]
        if re.search("[,:–—]| - ", self.source[number.end : following.start]):
            raise MisspokenError("bad-card.bare-count", number)

    def uncounted(self, kind: Card) -> MisspokenError:
        """The fault of a plural with no number. A suit alone may be that of the card beside it."""
        two = Spoken([kind] * 2, self.record.trump.suit)
        if self.kinds == ["SUIT"] and not self.said[0].value.trump:
            one = CARDS[RANK_NAMES["en"].index("9"), kind.suit]
            return self.fault("bad-card.bare-suit", one=one, two=two)
        return self.fault("bad-card.how-many", counted=two)

    @property
    def is_uncounted(self) -> bool:
        """Whether it is a plural with no number: «козыри»."""
        last = self.said[-1]
        return last.type != "CARD" and bool(last.value.plural) and not self.count

    def is_denied(self, count: int | None, alone: bool) -> bool:
        """«нет двух тузов» leaves him one, and in «нет козырей, туз пик» the ace is held."""
        if count not in (None, 1):
            return False
        governed = not self.cases or not self.cases.isdisjoint({"gen", "common"})
        return governed or (alone and bool(self.said[0].value.plural))

    def one_of_each(self, said: Sequence[Token]) -> list[Card]:
        """The card, or one card for each of the suits that are listed."""
        trump = self.record.trump
        trumps = ALL if trump.suit is None else SUITS[trump.suit]
        rank, suits = ALL, [ALL]
        for word in said:
            if word.type == "ALSO":
                suits.append(ALL)
            elif word.type in ("SUIT", "ADJECTIVE"):
                suits[-1] &= trumps if word.value.trump else word.value.cards
            else:
                rank &= word.value.cards
        if not all(suits):
            a_trump = any(word.value and word.value.trump for word in said)
            raise self.fault("bad-card.not-trump" if a_trump else "bad-card.two-suits", trump=trump)
        return [blur(rank & suit) for suit in suits]

    def is_counted(self) -> bool:
        """Whether the first word is how many cards there are, and not their rank."""
        first, *rest = self.said
        if first.type != "FIGURE" or not rest or not first.value.count or "OF" in self.kinds:
            return first.type == "COUNT"
        number, suit = first.value, rest[0].value
        a_cover = suit.singular == {"ins"} and "ins" not in number.cases
        if a_cover and self.verb in (None, Verb.BEATS):
            raise self.fault("syntax.unpaired")  # бьёт 7 козырем
        if [word.type for word in rest] != ["SUIT"] or not number.cards & DECKS[self.record.deck]:
            return True
        # «шесть пик» and «шесть крести» may be a card, but "six spades" and «шестью пиками» not.
        after_a_rank = {"gen"} if number.count <= _FEW else {"gen", "nom"}
        if number.cases and (number.stands_alone or not suit.plural & after_a_rank):
            return True
        if self.verb in CLAIMS and not suit.trump:
            card = blur(number.cards & suit.cards)
            many = Spoken([CARDS[None, card.suit]] * number.count, deck=self.record.deck)
            raise self.fault("ambiguous-card.count", one=card, many=many)
        return self.verb in CLAIMS
