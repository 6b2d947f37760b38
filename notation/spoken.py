"""Cards told in words: which words belong to one card, what they mean, and which is the cover.

Each word leaves some cards possible, so a card is what all of its words leave.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest

from .cards import ANY, CARDS, DECKS, SUITS, Card, blur
from .lexicon import ALL, CardWord
from .parser import Node, Token
from .record import Record
from .speech import Spoken
from .vocabulary import CLAIMS, Verb
from .wording import Message, words

CARD_WORDS = frozenset({"RANK", "SUIT", "ADJECTIVE", "CARDS", "FIGURE", "COUNT", "OF", "SAME_SUIT"})
_NUMBERS = ("COUNT", "FIGURE")
_NOUNS = ("RANK", "SUIT", "CARDS")
# Up to here a number word before a suit counts it: «две пики» is never the deuce.
_FEW = 4


class MisspokenError(Exception):
    """Words that name no card, or may name two different ones."""

    def __init__(self, key: str, start: int, end: int, **values: object) -> None:
        self.key, self.start, self.end, self.values = key, start, end, values

    def message(self, source: str) -> Message:
        return words(self.key, word=source[self.start : self.end][:60], **self.values)


@dataclass(slots=True)
class Told:
    """One card of a move. ``covers`` is None if nothing says whether it beats or is beaten."""

    card: Card
    start: int
    end: int
    covers: bool | None = None
    same_suit: bool = False
    in_words: bool = False

    def take_suit(self, suit: int) -> None:
        """Settle "of the same suit", unless the card's other words say otherwise."""
        if card := self.card & SUITS[suit]:
            self.card, self.same_suit = blur(card), False


def joint(
    said: Sequence[Token], parting: Sequence[Token], word: Token, following: Token, lacking: bool
) -> str | None:
    """What stands between the words ``said`` and the next: ``_AND``, ``ALSO``, or nothing."""
    last = said[-1]
    if last.type in ("COUNT", "OF") or word.type in ("OF", "SAME_SUIT"):
        return None
    rank, several = _rank_before(said)
    listed = several and all(pause.type == "PAUSE" for pause in parting)
    agrees = last.value.agrees(word.value)
    match last.type, word.type:
        case (("RANK" | "ADJECTIVE"), "ADJECTIVE") if rank and _qualifies(word, following):
            return "_AND"
        case "RANK", "ADJECTIVE":
            together = listed or (agrees and not parting)
        case "ADJECTIVE", "ADJECTIVE":
            return "ALSO" if parting else None
        case "RANK", "SUIT":
            together = (agrees or word.value.cases != {"ins"}) and (
                not parting or (listed and not lacking)
            )
        case "SUIT", "SUIT" if several and not lacking and last.value.plural and word.value.plural:
            return "ALSO"
        case "SUIT", _:
            together = agrees and not (parting or last.value.plural)
        case _:
            together = not parting
    return None if together else "_AND"


def _rank_before(said: Sequence[Token]) -> tuple[Token | None, bool]:
    """The rank whose suits are being told, and whether it may stand for several cards."""
    at = len(said) - 1
    while said[at].type in ("SUIT", "ADJECTIVE", "ALSO", "OF"):
        at -= 1
    if said[at].type != "RANK":
        return None, False
    return said[at], bool(said[at].value.plural) or said[at - 1].type in _NUMBERS


def _qualifies(adjective: Token, following: Token) -> bool:
    kinds = (*_NOUNS, "FIGURE", "ADJECTIVE")
    return following.type in kinds and adjective.value.agrees(following.value)


def told_cards(parts: Sequence[Token | Node], record: Record, verb: Verb | None) -> list[Told]:
    """Every card that the signs and words of a move or a tag name."""
    told: list[Told] = []
    genitive = verb is Verb.LACKS
    for part in parts:
        if isinstance(part, Token):
            told.append(Told(part.value, part.start, part.end))
        elif part.type == "pair":
            for sign, beats in zip(part.children, (False, True), strict=True):
                told.append(Told(sign.value, sign.start, sign.end, beats))
        else:
            said = [word for word in part.children if word.type not in ("OF", "SAME_SUIT")]
            cases = _cases(said)
            if said[0].type == "PREPOSITION":
                genitive |= "gen" in said.pop(0).value.cases
            covers = (
                True if "ins" in cases else False if cases & {"acc", "nom"} == {"acc"} else None
            )
            same_suit = part.children[-1].type == "SAME_SUIT"
            for card in _cards(said, part, record, verb, genitive):
                told.append(Told(card, part.start, part.end, covers, same_suit, in_words=True))
    return told


def _cases(said: Sequence[Token]) -> frozenset[str]:
    """The cases that a card's words can be in, which its first noun or number settles."""
    head: CardWord = next(word for word in said if word.type not in ("ADJECTIVE", "ALSO")).value
    first: CardWord = said[0].value
    return head.cases or first.cases


def _cards(
    said: list[Token], whole: Node, record: Record, verb: Verb | None, genitive: bool
) -> list[Card]:
    if said[0].type == "CARD":
        return [said[0].value]
    span = whole.start, whole.end
    count = said.pop(0).value.count if _counts(said, whole, record, verb) else None
    if len(said) == 1 and not (count or said[0].value.stands_alone or said[0].end < whole.end):
        raise MisspokenError("bad-card.no-suit", *span)
    trumps = ALL if record.trump.suit is None else SUITS[record.trump.suit]
    rank, suits = ALL, [ALL]
    for word in said:
        if word.type == "ALSO":
            suits.append(ALL)
        elif word.type in ("SUIT", "ADJECTIVE"):
            suits[-1] &= trumps if word.value.trump else word.value.cards
        else:
            rank &= word.value.cards
    if not all(suits):
        trump = any(word.type != "ALSO" and word.value.trump for word in said)
        key = "bad-card.not-trump" if trump else "bad-card.two-suits"
        raise MisspokenError(key, *span, trump=record.trump)
    cards = [blur(rank & suit) for suit in suits]
    if count and count != len(cards) and (len(cards) > 1 or cards[0].known):
        raise MisspokenError("bad-card.miscounted", *span, count=count, cards=cards)
    if len(cards) > 1 or cards[0].known:
        return cards
    noun = next((word.value for word in said if word.type == "RANK"), said[-1].value)
    several = noun.plural and not noun.singular - (set() if genitive else {"gen"})
    if several and not count and verb not in CLAIMS:
        raise MisspokenError("bad-card.how-many", *span, two=Spoken(cards * 2))
    return cards * (count or 1)


def _counts(said: Sequence[Token], whole: Node, record: Record, verb: Verb | None) -> bool:
    """Whether the first word is how many cards there are, and not their rank."""
    if said[0].type != "FIGURE" or len(said) == 1:
        return said[0].type == "COUNT"
    number, suit = said[0].value, said[1].value
    if not number.count or any(word.type == "OF" for word in whole.children):
        return False
    if len(said) > 2 or said[1].type != "SUIT" or not number.cards & DECKS[record.deck]:
        return True
    if number.cases:
        # «шесть пик» and «шесть крести» may be a card, but "six spades" and «шестью пиками» not.
        as_a_rank = {"gen"} if number.count <= _FEW else {"gen", "nom"}
        if number.stands_alone or not suit.plural & as_a_rank:
            return True
    if verb in CLAIMS and not suit.trump:
        card = blur(number.cards & suit.cards)
        many = Spoken([CARDS[None, card.suit]] * number.count, deck=record.deck)
        raise MisspokenError(
            "ambiguous-card.count", whole.start, whole.end, one=Spoken([card]), many=many
        )
    return verb in CLAIMS


def paired(told: list[Told]) -> list[tuple[Told, Told | None]]:
    """The cards of a defence, each with its cover; or alone, if it is a cover itself."""
    if all(one.covers is None for one in told):
        if vague := next((one for one in told if one.in_words and not one.card.known), None):
            cards = [vague.card]
            raise MisspokenError("ambiguous-card.cover", vague.start, vague.end, card=Spoken(cards))
        return [(one, None) for one in told]
    _tell_covers_apart(told)
    runs = [list(run) for _, run in groupby(told, lambda one: one.covers)]
    if len(runs) == 1 and told[0].covers:
        return [(one, None) for one in told]
    pairs: list[tuple[Told, Told | None]] = []
    for first, second in zip_longest(runs[::2], runs[1::2]):
        unseen = [replace(one, card=ANY, covers=True, same_suit=False) for one in first]
        beaten, covers = (second, first) if told[0].covers else (first, second or unseen)
        if len(beaten or ()) != len(covers):
            raise MisspokenError("syntax.unpaired", first[0].start, (second or first)[-1].end)
        pairs += zip(beaten, covers, strict=True)
    return pairs


def _tell_covers_apart(told: list[Told]) -> None:
    """A card whose form does not say is beaten if a cover is still to come for it."""
    marked = [one.covers for one in told]
    for at, one in enumerate(told):
        if one.covers is None:
            after_a_cover = True in marked[:at]
            one.covers = after_a_cover and marked[at + 1 : at + 2] != [True]
