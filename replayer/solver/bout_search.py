"""The search of an ending played in bouts, with a move generator of its own for speed.

Every method answers one question: does the attacker get what he wants? That is a win, or with
``tie`` set a win or a tie. ``mine`` is his hand, ``theirs`` the defender's, ``ranks`` all the
cards that may be added, and ``room`` how many more the bout holds.

Two kinds of move are never better than another, and are left out. To beat some open cards and
then take only lets more be added than taking at once. And where cards can be added and not
transferred, to lead several only tells the defender more than leading one of them does.
"""

from functools import lru_cache

from notation.cards import union

from ..deduction.budget import Budget
from ..rules import Position, Settings
from ..rules.bouts import Bouts
from .packed_cards import COVERS, PEERS, TRUMPS, cheapest, packed, subsets
from .two_player_endings import rival

_MOST_KNOWN = 2_000_000


class BoutSearch:
    """The search of simple and podkidnoy, for one ``talon`` and one limit on a bout.

    No position can come again, for a take shrinks the leader's hand.
    """

    def __init__(
        self, settings: Settings, most: int, talon: tuple[int, ...], budget: Budget
    ) -> None:
        self.settings, self.most, self.talon, self.budget = settings, most, talon, budget
        self.ties = settings.rules.ties
        self.known: tuple[dict[bytes, bool], ...] = ({}, {})
        # The search that goes on after a discard, which may lift the limit of a bout.
        self.later = self
        # The search that goes on once the top card of the talon is drawn.
        self.after_draw = self

    def succeeds(self, ending: Position, table: Bouts, tie: bool) -> bool:
        """The answer at any point of a bout, or between two."""
        trump = self.settings.trump.suit or 0
        attacker = rival(table, table.defender)
        ours = ending.hands[attacker], ending.hands[table.defender]
        sets = *ours, union(table.open), union(table.cards), table.ranks()
        mine, theirs, unbeaten, laid, ranks = (packed(cards, trump) for cards in sets)
        if not laid:
            return self.lead(mine, theirs, tie)
        adds = table.rules.throw_in and not table.bar_to_adding(attacker)
        room = max(0, table.room) if adds else 0
        if table.taken:
            return self.taken(mine, theirs | laid, ranks, room, tie)
        if not unbeaten:
            return self.beaten(mine, theirs, laid, ranks, room, tie)
        if unbeaten == laid:
            return self.attack(mine, theirs, laid, room, table.shown, tie)
        return self.defend(mine, theirs, unbeaten, laid, ranks, room, tie)

    def lead(self, mine: int, theirs: int, tie: bool) -> bool:
        shape = (mine | theirs << 4).to_bytes(13, "little")
        if not self.talon:
            # Without the ranks that nobody holds, positions of one shape share an entry.
            shape = shape.replace(b"\0", b"")
        found = self.known[tie].get(shape)
        return self.discover(shape, mine, theirs, tie) if found is None else found

    def discover(self, shape: bytes, mine: int, theirs: int, tie: bool) -> bool:
        return self.learn(shape, tie, self.some_lead(mine, theirs, tie))

    def learn(self, shape: bytes, tie: bool, found: bool) -> bool:
        known = self.known[tie]
        if len(known) > _MOST_KNOWN:
            known.clear()
        known[shape] = found
        # Whoever wins gets at least a tie, and whoever cannot even tie cannot win.
        if found != tie:
            self.known[not tie][shape] = found
        return found

    def some_lead(self, mine: int, theirs: int, tie: bool) -> bool:
        self.budget.spend()
        room = min(self.most, theirs.bit_count())
        if self.settings.rules.throw_in:
            for card in _single_leads(mine):
                if self.defend(mine ^ card, theirs, card, card, PEERS[card], room - 1, tie):
                    return True
            return False
        for cards in _leads(mine):
            if cards.bit_count() <= room and self.defend(
                mine ^ cards, theirs, cards, cards, 0, 0, tie
            ):
                return True
        return False

    def attack(self, mine: int, theirs: int, laid: int, room: int, shown: bool, tie: bool) -> bool:
        """Nothing is beaten yet."""
        return self.defend(mine, theirs, laid, laid, PEERS[laid & -laid], room, tie)

    def defend(
        self, mine: int, theirs: int, unbeaten: int, laid: int, ranks: int, room: int, tie: bool
    ) -> bool:
        card = unbeaten & -unbeaten
        rest = unbeaten ^ card
        for cover in cheapest(theirs & COVERS[card]):
            left, more = theirs ^ cover, ranks | PEERS[cover]
            if not (
                self.defend(mine, left, rest, laid | cover, more, room, tie)
                if rest
                else self.beaten(mine, left, laid | cover, more, room, tie)
            ):
                return False
        return self.taken(mine, theirs | laid, ranks, room, tie)

    def beaten(self, mine: int, theirs: int, laid: int, ranks: int, room: int, tie: bool) -> bool:
        if not (self.talon or (mine and theirs)):
            return not mine and (bool(theirs) or tie or not self.ties)
        if room and mine & ranks:
            for card in cheapest(mine & ranks):
                if self.defend(mine ^ card, theirs, card, laid | card, ranks, room - 1, tie):
                    return True
        search = self.later
        if self.talon:
            search, mine, theirs = search.draw(mine, theirs)
        return bool(theirs) and not search.lead(theirs, mine, not tie)

    def taken(self, mine: int, theirs: int, ranks: int, room: int, tie: bool) -> bool:
        if self.talon:
            draws = (self.draw(mine ^ some, theirs | some) for some in subsets(mine & ranks, room))
            return any(search.lead(mine, theirs, tie) for search, mine, theirs in draws)
        if not mine & ~ranks and mine.bit_count() <= room:
            return True
        for added in subsets(mine & ranks, room):
            if self.lead(mine ^ added, theirs | added, tie):
                return True
        return False

    def draw(self, mine: int, theirs: int) -> tuple["BoutSearch", int, int]:
        """The search that goes on, and the hands, once the attacker and the defender have drawn."""
        search, full = self, self.settings.rules.hand_size
        while search.talon and mine.bit_count() < full:
            search, mine = search.after_draw, mine | search.talon[0]
        while search.talon and theirs.bit_count() < full:
            search, theirs = search.after_draw, theirs | search.talon[0]
        return search, mine, theirs

    def forget_guesses(self) -> None:
        """Drop what a search that was cut short has only assumed."""


class TransferSearch(BoutSearch):
    """The search of perevodnoy, where a transfer and a take can bring a position back.

    A position met again is assumed to be a tie. A forced win found under that assumption is
    certain. Any other answer stays ``pending`` until the whole circle of positions has been
    searched, which Tarjan's method for strongly connected components tells: ``earliest`` is its
    low-link. The pending answers then become certain, unless a forced win turned up among them.
    """

    def __init__(
        self, settings: Settings, most: int, talon: tuple[int, ...], budget: Budget
    ) -> None:
        super().__init__(settings, most, talon, budget)
        self.shows = settings.rules.transfers_by_showing
        self.pending: dict[tuple[bytes, bool], int] = {}
        self.earliest = 0

    def forget_guesses(self) -> None:
        self.pending.clear()

    def discover(self, shape: bytes, mine: int, theirs: int, tie: bool) -> bool:
        pending, before = self.pending, self.earliest
        if (shape, tie) in pending:
            self.earliest = min(before, pending[shape, tie])
            return tie
        self.earliest = pending[shape, tie] = number = len(pending)
        found = self.some_lead(mine, theirs, tie)
        if found == tie and self.earliest < number:
            self.earliest = min(before, self.earliest)
            return tie
        while len(pending) > number:
            (other, its_tie), _ = pending.popitem()
            if found == tie:
                self.learn(other, its_tie, its_tie)
        self.earliest = before
        return self.learn(shape, tie, found)

    def some_lead(self, mine: int, theirs: int, tie: bool) -> bool:
        self.budget.spend()
        most = min(self.most, theirs.bit_count())
        for cards in _leads(mine):
            room = most - cards.bit_count()
            if room >= 0 and self.attack(mine ^ cards, theirs, cards, room, False, tie):
                return True
        return False

    def attack(self, mine: int, theirs: int, laid: int, room: int, shown: bool, tie: bool) -> bool:
        ranks = PEERS[laid & -laid]
        # Covers come before transfers: a discard makes the rest of the search smaller.
        if not self.defend(mine, theirs, laid, laid, ranks, room, tie):
            return False
        if peers := theirs & ranks:
            held, count = mine.bit_count(), laid.bit_count()
            spare = min(self.most, held) - count
            for cards in subsets(peers, held - count):
                back = max(0, spare - cards.bit_count())
                if cards and self.attack(theirs ^ cards, mine, laid | cards, back, shown, not tie):
                    return False
            may_show = self.shows and not shown and peers & TRUMPS and held >= count
            if may_show and self.attack(theirs, mine, laid, max(0, spare), True, not tie):
                return False
        return True


@lru_cache(1 << 13)
def _single_leads(hand: int) -> tuple[int, ...]:
    """The cards of a hand, the likeliest lead first: a plain one, of a rank held in no trump."""
    ranks = union(PEERS[trump] for trump in cheapest(hand & TRUMPS))
    return cheapest(hand & ~ranks) + cheapest(hand & ranks)


@lru_cache(1 << 13)
def _leads(hand: int) -> tuple[int, ...]:
    """Every set of cards of one rank, the likeliest first."""
    ranks = dict.fromkeys(PEERS[card] for card in _single_leads(hand))
    return tuple(cards for rank in ranks for cards in subsets(hand & rank, 4) if cards)
