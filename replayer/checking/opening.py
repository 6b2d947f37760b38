"""A record's tags, checked and laid out as the table and the ledger before the first move."""

from itertools import accumulate, pairwise

from notation import Card, Record, Verb
from notation.cards import ANY, DECKS, blur, union
from notation.vocabulary import CLAIMS

from ..deduction.ledger import Ledger
from ..rules import Position, Settings, Table, lay_table
from ..rules.refusal import BadTag, Refusal
from ..rules.table import seen_talon


class Opening:
    """The cards before the first move, as the tags give them. A fault raises ``BadTag``.

    Each place for a card is a *slot*. They are numbered through the hands, the talon and the
    discard. ``gone`` are the cards known to be in the discard: by its tag, or from before a gap.
    """

    def __init__(self, record: Record, gone: int = 0) -> None:
        self.record, self.gone = record, gone | union(record.discard)
        trump = record.trump.suit or 0
        self.settings = Settings(record.game, record.players, trump, record.rules, record.deck)
        self.rules = self.settings.rules
        self.seats = {name: seat for seat, name in enumerate(record.players)}
        self.hands = [self.hand(name) for name in record.players]
        self.sizes = [len(hand) for hand in self.hands]
        self.talon = self.full_talon()
        self.check_pile()
        self.layout = (*sum(self.hands, ()), *self.talon)
        self.check_duplicates()
        self.discarded = record.deck - len(self.layout) - len(record.pile)
        if self.discarded < (self.gone.bit_count() if record.discard else 0):
            raise BadTag("bad-tag.overfull", tag="Start", deck=record.deck)
        edges = [0, *accumulate([*self.sizes, len(self.talon), self.discarded])]
        spans = [(1 << end) - (1 << start) for start, end in pairwise(edges)]
        *self.hand_slots, self.talon_slots, self.discard_slots = spans
        self.first = self.first_seat()

    def hand(self, name: str) -> tuple[Card, ...]:
        record, size, tag = self.record, self.rules.hand_size, f"Hand {name}"
        hand = record.hands.get(name, ())
        if not record.position:
            if len(hand) > size:
                raise BadTag("bad-tag.long-hand", tag=tag, count=len(hand), most=size)
            return hand + (ANY,) * (size - len(hand))
        if name not in record.hands:
            raise BadTag("missing-tag.hand", tag="Start", name=name)
        if not hand and record.talon:
            raise BadTag("bad-tag.empty-hand", tag=tag, name=name)
        return hand

    def full_talon(self) -> tuple[Card, ...]:
        record = self.record
        size = len(record.talon) if record.position else record.deck - sum(self.sizes)
        if len(record.talon) > size:
            raise BadTag("bad-tag.long-talon", tag="Talon", count=len(record.talon), most=size)
        if not size:
            return ()
        *rest, last = record.talon + (ANY,) * (size - len(record.talon))
        if not last & record.trump:
            raise BadTag("bad-tag.last-card", tag="Talon", card=last, trump=record.trump)
        return (*rest, blur(last & record.trump))

    def check_pile(self) -> None:
        record = self.record
        if record.pile and not (self.rules.pile and record.position):
            raise BadTag("bad-tag.pile", tag="Pile")
        if record.discard and (self.rules.pile or not record.position):
            raise BadTag("bad-tag.discard", tag="Discard")
        if not all(card.known for card in record.pile):
            raise BadTag("bad-card.pile", tag="Pile")

    def tagged(self) -> list[tuple[str, tuple[Card, ...]]]:
        """The cards that each tag gives, in the order of the file."""
        record = self.record
        tags = {f"Hand {name}": hand for name, hand in record.hands.items()}
        face_up = self.talon[-1:] if len(record.talon) < len(self.talon) else ()
        tags |= {"Talon": record.talon if face_up else self.talon, "Trump": face_up}
        tags["Pile"] = record.pile
        return sorted(tags.items(), key=lambda tag: record.place_of(tag[0]).line)

    def check_duplicates(self) -> None:
        known = [
            card for card in (*self.layout, *self.record.pile, *self.record.discard) if card.known
        ]
        if len(set(known)) < len(known):
            seen: dict[Card, str] = {}
            for tag, cards in [*self.tagged(), ("Discard", self.record.discard)]:
                for card in cards:
                    if card.known and card in seen:
                        raise BadTag("duplicate-card.deal", tag=tag, card=card, other=seen[card])
                    seen[card] = tag

    @property
    def left_of_dealer(self) -> int | None:
        """Who leads first by the rule of simple and road, if that rule applies."""
        record = self.record
        if record.dealer is None or record.position or not self.rules.dealer_decides_lead:
            return None
        return (self.seats[record.dealer] + 1) % len(self.seats)

    def first_seat(self) -> int:
        record = self.record
        if record.first is None and self.left_of_dealer is not None:
            return self.left_of_dealer
        lead = next((move for move in record.moves if move.verb not in CLAIMS), None)
        opens = lead and (lead.verb in (None, Verb.LEADS, Verb.PLAYS) or record.pile)
        name = record.first or (lead.player if lead and opens else None)
        if name is not None:
            if any(self.sizes[seat] for seat in self.settings.sides[self.seats[name]]):
                return self.seats[name]
            if record.first:
                raise BadTag("bad-tag.first-is-out", tag="First", name=name)
        return next((seat for seat, size in enumerate(self.sizes) if size), 0)

    @property
    def dealer(self) -> int | None:
        record = self.record
        if record.dealer is not None:
            return self.seats[record.dealer]
        stated = record.first or any(move.player for move in record.moves[:1])
        if not self.rules.dealer_decides_lead or record.position or not stated:
            return None
        return (self.first - 1) % len(self.seats)

    def table(self) -> Table:
        start = self.settings, self.sizes[:], len(self.talon), self.first
        return lay_table(*start, pile=self.record.pile, fresh=not self.record.position)

    def position(self) -> Position:
        """The start of a game whose tags name every card."""
        return Position(self.table(), tuple(map(union, self.hands)), self.talon)

    def ledger(self, *, public: bool = False) -> Ledger:
        """All that the tags tell, or with ``public`` only what everyone at the table saw."""
        record, layout = self.record, self.layout
        cards = DECKS[record.deck] & ~union(record.pile)
        discard = cards & ~union(layout) if all(card.known for card in layout) else self.gone
        if public:
            layout = (ANY,) * sum(self.sizes) + seen_talon(self.talon)
        unknown_discard = (None,) * (self.discarded - discard.bit_count())
        pinned = (*(card if card.known else None for card in layout), *unknown_discard)
        ledger = Ledger(record.players, pinned, cards & ~discard)
        ledger.discard = discard
        for seat, size in enumerate(self.sizes):
            ledger.drew(seat, size)
        if ledger.open_cards or not (self.talon or record.position):
            self.tell(ledger, public)
        return ledger

    def tell(self, ledger: Ledger, public: bool) -> None:
        """Note what the tags say of cards that they do not name exactly."""
        record, top, seen = self.record, sum(self.sizes), seen_talon(self.talon)
        for tag, cards in self.tagged():
            ledger.cause = record.place_of(tag)
            if tag.startswith("Hand") and not public:
                ledger.has(self.seats[tag.partition(" ")[2]], cards)
            elif tag in ("Talon", "Trump"):
                first = len(self.talon) - len(cards) if tag == "Trump" else 0
                for at, card in enumerate(cards, first):
                    ledger.lies_at(top + at, seen[at] if public else card)
        if not self.talon and not record.position and self.dealer is not None:
            ledger.cause = record.place_of("Trump")
            try:
                ledger.has(self.dealer, (record.trump,))
            except Refusal:
                name = record.players[self.dealer]
                raise BadTag("bad-tag.dealer-trump", tag="Trump", name=name) from None
