"""What cards told in words mean. Each word leaves some cards possible; a card is what all leave."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ..cards import ANY, CARDS, DECKS, SUITS, Card, blur
from ..lexicon import ALL, CardWord
from ..parser import Node, Token
from ..record import Record
from ..speech import Spoken
from ..vocabulary import CLAIMS, Verb
from ..wording import Message, words

# Up to here a number word before a suit counts it: «две пики» is never the deuce.
_FEW = 4
_BESIDE_THE_NOUN = ("ADJECTIVE", "ALSO")


@dataclass(slots=True)
class Told:
    """One card of a move. ``covers`` is None if nothing says whether it beats or is beaten."""

    card: Card
    start: int
    end: int
    covers: bool | None = None
    same_suit: bool = False
    in_words: bool = False


class MisspokenError(Exception):
    """Words, from ``first`` to ``last``, that name no card or may name two different ones."""

    def __init__(
        self, key: str, first: Node | Told, last: Told | None = None, /, **values: object
    ) -> None:
        self.key, self.values = key, values
        self.start, self.end = first.start, (last or first).end

    def message(self, source: str) -> Message:
        return words(self.key, word=source[self.start : self.end][:60], **self.values)


def told_cards(parts: Sequence[Token | Node], record: Record, verb: Verb | None) -> list[Told]:
    """Every card that the signs and words of a move or a tag name."""
    told: list[Told] = []
    genitive = verb is Verb.LACKS
    # The last cards that were only counted, and where naming them one by one would begin.
    counted: list[Told] = []
    named_from, namely = 0, False
    for part, following in zip_longest(parts, parts[1:]):
        if part.type in ("CARD", "pair"):
            told += _in_signs(part)
        elif isinstance(part, Node):
            phrase = _Phrase(part, record, verb)
            # In «с дамы и семёрки» the one preposition governs both.
            genitive |= part.children[0].type == "PREPOSITION" and "gen" in phrase.cases
            cards = [
                Told(card, part.start, part.end, phrase.covers, phrase.same_suit, in_words=True)
                for card in phrase.cards(genitive, alone=len(parts) == 1)
            ]
            told += cards
            joint = following.type if following else "AND"
            first = cards[0].card
            only_counted = first is ANY or (len(cards) > 1 and not first.known)
            if not namely and (joint == "NAMELY" or (only_counted and joint != "AND")):
                counted, named_from, namely = cards, len(told), joint == "NAMELY"
    return _told_once(told, counted, named_from, namely) if counted else told


def _in_signs(part: Token | Node) -> list[Told]:
    if isinstance(part, Token):
        return [Told(part.value, part.start, part.end)]
    signs = zip(part.children, (False, True), strict=True)
    return [Told(sign.value, sign.start, sign.end, covers) for sign, covers in signs]


def _told_once(told: list[Told], counted: list[Told], at: int, namely: bool) -> list[Told]:
    """In «два козыря: дама и туз» both halves tell of the same cards. With a comma they may."""
    kind, named = counted[0], told[at:]
    fits = len(named) == len(counted) and all(one.card & kind.card for one in named)
    if namely and fits:
        for one in named:
            one.card = blur(one.card & kind.card)
            if one.covers is None:  # a sign has no case of its own
                one.covers = kind.covers
        return told[: at - len(counted)] + named
    if namely:
        cards = [one.card for one in named]
        raise MisspokenError("bad-card.miscounted", kind, named[-1], cards=cards)
    if fits and not (named[0].covers and not kind.covers):
        raise MisspokenError("ambiguous-card.twice", kind, named[-1])
    return told


class _Phrase:
    """One ``spoken`` of the grammar. ``said`` are those of its words that tell of the cards."""

    def __init__(self, whole: Node, record: Record, verb: Verb | None) -> None:
        self.whole, self.record, self.verb = whole, record, verb
        self.kinds = [word.type for word in whole.children]
        self.same_suit = self.kinds[-1] == "SAME_SUIT"
        self.said: list[Token] = [
            word for word in whole.children if word.type not in ("PREPOSITION", "OF", "SAME_SUIT")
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
        """Its cards, given whether a ``genitive`` is due and it is ``alone`` in its move."""
        first, *rest = self.said
        if first.type == "CARD":
            return [first.value]
        count = first.value.count if self.is_counted() else None
        described = rest if count else self.said
        if self.verb is Verb.LACKS and not self.is_denied(count, alone):
            raise self.fault("syntax.scope")
        if self.kinds[-1] == "FIGURE" and not (rest or first.value.stands_alone):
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
                raise self.fault("bad-card.miscounted", cards=cards)
            return cards
        singular = any(noun.singular - (set() if genitive else {"gen"}) for noun in nouns)
        if any(noun.plural for noun in nouns) and not (singular or count or self.verb in CLAIMS):
            raise self.fault("bad-card.how-many", two=Spoken(cards * 2, self.record.trump.suit))
        return cards * (count or 1)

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
