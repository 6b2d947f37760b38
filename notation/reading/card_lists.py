"""The cards of one move or tag, read as a list: neighbours may share a suit, or be one card.

Where the words have one natural meaning, that is read. Where they have two, each item stays a
card of its own, and the list has a *doubt*, which becomes a warning.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..cards import ANY, SUITS, blur
from ..mistakes.refused_moves import Blame
from ..parser import Parsed, Token
from ..record import Record
from ..speech import Spoken
from ..vocabulary import Verb, fold, keywords
from ..wording import words
from .spoken import MisspokenError, NamedCard, Phrase

_DASH = re.compile(" [-–—] ")


@dataclass(slots=True)
class _Item:
    """One sign, pair or phrase of a list, with the ``joint`` and the text that come before it."""

    named: list[NamedCard]
    phrase: Phrase | None
    joint: str | None
    before: str

    @property
    def first(self) -> NamedCard:
        return self.named[0]

    @property
    def article(self) -> str | None:
        return self.phrase.article if self.phrase else None

    @property
    def is_added(self) -> bool:
        """Whether a word such as "and" or «ещё» says that it is a further card."""
        return not keywords("article").issuperset(re.findall(r"\w+", fold(self.before)))


class CardList:
    """The cards that are ``named`` by some signs and words, with any ``doubts`` about them.

    Raises ``MisspokenError`` if the words name no cards.
    """

    def __init__(
        self, parts: Sequence[Token | Parsed], source: str, record: Record, verb: Verb | None
    ) -> None:
        self.source, self.record, self.verb = source, record, verb
        self.doubts: list[Blame] = []
        self.items = self.read_items(parts)
        self.join_descriptions()
        self.share_suits()
        self.drop_counted()
        self.named = [one for item in self.items for one in item.named]

    def read_items(self, parts: Sequence[Token | Parsed]) -> list[_Item]:
        items: list[_Item] = []
        genitive, joint = self.verb is Verb.LACKS, None
        for part in parts:
            if part.type in ("AND", "NAMELY"):
                joint = part.type
                continue
            phrase = None
            if isinstance(part, Parsed) and part.type == "spoken":
                phrase = Phrase(part, self.source, self.record, self.verb)
                # In «с дамы и семёрки» the one preposition governs both.
                genitive |= part.children[0].type == "PREPOSITION" and "gen" in phrase.cases
            named = phrase.named(genitive, len(parts) == 1) if phrase else _in_signs(part)
            before = self.source[items[-1].named[-1].end : part.start] if items else ""
            items.append(_Item(named, phrase, joint, before))
            joint = None
            if phrase and phrase.may_open_with_a_preposition:
                self.doubt("preposition", items[-1], items[-1], card=named[0].card)
        return items

    def doubt(self, why: str, first: _Item, last: _Item, **values: object) -> None:
        start, end = first.first.start, last.named[-1].end
        text = words(f"two-meanings.{why}", word=self.source[start:end][:60], **values)
        self.doubts.append(Blame(start, end, text))

    def on_one_side(self, at: int) -> bool:
        """Whether an item and the next are both covers, or neither is. False past the ends."""
        if not 0 <= at < len(self.items) - 1:
            return False
        one, other = (item.first.covers for item in self.items[at : at + 2])
        if self.verb not in (None, Verb.BEATS):
            return {one, other} != {True, False}
        if other is None and one is not None:
            # A card whose form does not say is the beaten one if its own cover comes next.
            beaten = any(item.first.covers for item in self.items[at + 2 : at + 3])
            return one is not beaten or (not one and self.items[at + 1].is_added)
        return bool(one) == bool(other)

    def join_descriptions(self) -> None:
        """Make one card of a description and its name: «козырь 8б», "one trump, the ace"."""
        for at in reversed(range(len(self.items) - 1)):
            one, other = self.items[at : at + 2]
            both = blur(one.first.card & other.first.card)
            single = len(one.named) == len(other.named) == 1 and (one.phrase or other.phrase)
            fits = one.first.card & other.first.card and not (other.joint or other.is_added)
            if not (single and fits and self.on_one_side(at)):
                continue
            listed = self.on_one_side(at - 1) or self.on_one_side(at + 1)
            known, comma = other.first.card.known, "," in other.before
            names_it = one.phrase and (known or _is_singled_out(one.phrase, other))
            sign_adjoins = known and not other.phrase and not comma
            set_off = one.phrase and _DASH.search(other.before)
            if set_off or (names_it and (sign_adjoins or (comma and not listed))):
                one.first.card, one.first.end = both, other.first.end
                one.phrase = None
                del self.items[at + 1]
            elif names_it or not (listed or one.first.card == other.first.card):
                self.doubt("one-card", one, other, card=both)

    def share_suits(self) -> None:
        """Give a suit that is said once to the ranks beside it: "the queen and king of spades"."""
        for at, item in enumerate(self.items):
            one_known_card = len(item.named) == 1 and item.first.card.known
            if one_known_card and item.phrase and not item.phrase.is_bare_rank:
                self.share_suit(at, -1 if item.phrase.opens_with_rank else 1)
                self.doubt_what_follows(at)
                self.doubt_suit_before(at)

    def share_suit(self, at: int, step: int) -> None:
        """Go from an item with a suit through the bare ranks on the side away from that suit."""
        suited = self.items[at]
        assert suited.phrase
        assert suited.first.card.suit is not None
        while self.on_one_side(min(at, at + step)):
            later, bare = self.items[max(at, at + step)], self.items[at + step]
            if not (
                bare.phrase and bare.phrase.is_bare_rank and bare.phrase.is_like(suited.phrase)
            ):
                return
            card = blur(bare.first.card & SUITS[suited.first.card.suit])
            if card == suited.first.card or (later.article and bare.article == "indefinite"):
                return
            if not (
                suited.phrase.has_plural_adjective
                or (bare.phrase.takes_article and not later.article)
            ):
                ends = (suited, bare)[::step]
                self.doubt("suit", *ends, card=card, any=bare.first.card)
                return
            bare.first.card, at = card, at + step

    def doubt_what_follows(self, at: int) -> None:
        """After "no ace of spades", "or hearts" may be only the ace, and "or king" only a spade."""
        if not self.on_one_side(at) or not (phrase := self.items[at + 1].phrase):
            return
        one, other = self.items[at : at + 2]
        assert one.phrase
        card, kind = one.first.card, other.first.card
        if not one.phrase.opens_with_rank or card.suit is None or card & kind:
            return
        if phrase.may_follow_a_rank:
            self.doubt("rank", one, other, card=blur(card.peers & kind), any=kind)
        elif self.verb is Verb.LACKS and phrase.is_bare_rank and phrase.is_like(one.phrase):
            self.doubt("suit", one, other, card=blur(kind & SUITS[card.suit]), any=kind)

    def doubt_suit_before(self, at: int) -> None:
        """In "no spade or heart queen", the spade too may be only the queen."""
        if not self.on_one_side(at - 1):
            return
        one, other = self.items[at - 1 : at + 1]
        kind = one.first.card
        if not (one.phrase and other.phrase and other.phrase.takes_article) or other.article:
            return
        suits = one.phrase.kinds[-1] == other.phrase.kinds[0] == "SUIT"
        if suits and kind.rank is None and other.is_added:
            self.doubt("rank", one, other, card=blur(kind & other.first.card.peers), any=kind)

    def drop_counted(self) -> None:
        """Drop the item whose cards are counted and then named: «два козыря: дама и туз»."""
        counted = None
        for at, (item, following) in enumerate(pairwise(self.items)):
            first = item.first.card
            only_counted = first is ANY or (len(item.named) > 1 and not first.known)
            if item.first.in_words and following.joint == "NAMELY":
                counted = at
                break
            if item.phrase and only_counted and not following.joint:
                counted = at
        if counted is not None and self.name_counted(counted):
            del self.items[counted]

    def name_counted(self, at: int) -> bool:
        """Whether the cards after an item are the very ones that it counts."""
        counted, *rest = self.items[at:]
        kind, named = counted.first, [one for item in rest for one in item.named]
        fit = all(one.card & kind.card for one in named)
        if rest[0].joint == "NAMELY":
            plural = counted.phrase and counted.phrase.is_uncounted and not kind.card.known
            if plural and fit and len(named) > len(counted.named):
                several = Spoken([kind.card] * len(named), self.record.trump.suit)
                raise MisspokenError("bad-card.how-many", kind, counted=several)
            if not fit or len(named) != len(counted.named):
                cards = [one.card for one in named]
                raise MisspokenError("bad-card.miscounted", kind, named[-1], cards=cards)
            for one in named:
                one.card = blur(one.card & kind.card)
                if one.covers is None:  # a sign has no case of its own
                    one.covers = kind.covers
            return True
        if fit and not (named[0].covers and not kind.covers):
            if len(named) == len(counted.named):
                raise MisspokenError("ambiguous-card.twice", kind, named[-1])
            if len(named) < len(counted.named):
                self.doubt("among", counted, rest[-1])
        return False


def _is_singled_out(kind: Phrase, item: _Item) -> bool:
    """Whether a card is told as the one that was meant: "one trump, an ace", "a trump, the ace"."""
    return kind.count == 1 or (item.article == "definite" and kind.article != "definite")


def _in_signs(part: Token | Parsed) -> list[NamedCard]:
    if isinstance(part, Token):
        return [NamedCard(part.value, part.start, part.end)]
    signs = zip(part.children, (False, True), strict=True)
    return [NamedCard(sign.value, sign.start, sign.end, covers) for sign, covers in signs]
