"""How the players of a play-out choose: by rules of thumb, each one kept because it won matches.

Every method returns the cards to play, or none to decline. A policy looks only at what its player
could know. On a whim it leads at random: that breaks circles of takes, and keeps a play-out
from counting on an opponent who never surprises.
"""

from functools import lru_cache

from notation.cards import JACK, KING

from ..rules import Rules
from ..rules.matching import bits
from .cards_by_worth import (
    COVERS,
    PEERS,
    PLAIN,
    RANK,
    TRUMPS,
    cheapest,
    paired,
    plain,
    ranks_of,
    trump,
)

# With at most so many cards in the talon, the next draws are the last.
_LAST_DRAWS = 4
_JACKS, _TRUMP_KING = plain(JACK), trump(KING)


class PlayoutState:
    """The cards of a play-out at one moment, and whose turn it is: all that a policy looks at.

    ``seen`` are the cards that everyone has seen. ``two_left`` is set once the talon is gone and
    only two players hold cards, so that each can tell the other's. In road the ``defender`` is the
    player who will face the card that is laid.
    """

    def __init__(self, rules: Rules, seats: int) -> None:
        self.rules, self.seats = rules, seats
        self.hands: list[int] = []
        self.talon: list[int] = []
        self.attacker = self.defender = 0
        self.seen = self.whim = 0
        self.two_left = False


def _at_random(cards: int, whim: int) -> int:
    for _ in range(whim % cards.bit_count()):
        cards &= cards - 1
    return cards & -cards


def _unbeatable(cards: int, theirs: int) -> int:
    """Those of the cards that this hand has no cover for."""
    found = 0
    while cards:
        card = cards & -cards
        cards ^= card
        if not theirs & COVERS[card]:
            found |= card
    return found


def _cheapest_covers(hand: int, unbeaten: int) -> int:
    """A cover for each card, or none. Going from the cheapest finds them whenever there are."""
    left = hand
    while unbeaten:
        card = unbeaten & -unbeaten
        unbeaten ^= card
        if not (covers := left & COVERS[card]):
            return 0
        left ^= covers & -covers
    return hand ^ left


class Policy:
    """The thrifty player: he always parts with his cheapest cards, and remembers nothing."""

    # Of the 256 whims, so many make him lead at random.
    fancies = 24

    def lead(self, game: PlayoutState, hand: int) -> int:
        cards = hand & PLAIN or hand
        if game.whim < self.fancies:
            card = _at_random(cards, game.whim)
        else:
            card = self.choose_lead(game, hand)
        if game.rules.throw_in and not game.rules.transfers:
            return card  # the rest of its rank can follow, once he has seen the answer
        if hand & ~PEERS[card]:
            hand = cards
        return cheapest(hand & PEERS[card] | card, game.hands[game.defender].bit_count())

    def choose_lead(self, game: PlayoutState, hand: int) -> int:
        """The cheapest card, or one of a pair that is at most about two ranks dearer."""
        card, pairs = hand & -hand, paired(hand & PLAIN)
        pair = pairs & -pairs
        return pair if 0 < pair < card << 8 else card

    def cover(self, game: PlayoutState, hand: int, unbeaten: int, laid: int) -> int:
        return _cheapest_covers(hand, unbeaten)

    def add(self, game: PlayoutState, hand: int, fit: int, taken: bool) -> int:
        card = fit & -fit
        return 0 if game.talon and card > _JACKS else card

    def transfer(self, game: PlayoutState, hand: int, laid: int, most: int) -> int:
        """Plain cards always; a trump if the attack cannot be beaten, or nothing else is left."""
        peers = hand & PEERS[laid & -laid]
        if peers == hand and not game.talon:
            return cheapest(peers, most)
        if peers & PLAIN:
            return cheapest(peers & PLAIN, most)
        return 0 if _cheapest_covers(hand, laid) else peers

    def shows(self, game: PlayoutState, hand: int) -> bool:
        return True

    def beat(self, game: PlayoutState, hand: int, covers: int) -> int:
        return covers & -covers

    def lay(self, game: PlayoutState, hand: int) -> int:
        if game.whim < self.fancies:
            return _at_random(hand & PLAIN or hand, game.whim)
        return self.choose_lay(game, hand)

    def choose_lay(self, game: PlayoutState, hand: int) -> int:
        return hand & -hand


class Counting(Policy):
    """The player who presses every attack, and reckons a bout through once he knows both hands."""

    fancies = 8

    def choose_lead(self, game: PlayoutState, hand: int) -> int:
        if game.two_left:
            return _endgame_lead(hand, game.hands[game.defender])
        if game.seats == 2 and game.rules.throw_in and len(game.talon) <= _LAST_DRAWS:
            # The more he sheds now, the more of the talon's last cards are his.
            cards = bits(hand & PLAIN or hand)
            return max(cards, key=lambda card: 8 * (hand & PEERS[card]).bit_count() - RANK[card])
        return Policy.choose_lead(self, game, hand)

    def cover(self, game: PlayoutState, hand: int, unbeaten: int, laid: int) -> int:
        covers = _cheapest_covers(hand, unbeaten)
        if not covers:
            return 0
        if game.rules.throw_in:
            if game.two_left:
                return _endgame_covers(hand, game.hands[game.attacker], unbeaten, laid, covers)
        elif covers & TRUMPS and game.talon:
            # With nothing to be added, a take early on is cheaper than a high trump.
            dearest = 1 << covers.bit_length() - 1
            return covers if RANK[dearest] + len(game.talon) // 4 <= KING else 0
        return covers

    def add(self, game: PlayoutState, hand: int, fit: int, taken: bool) -> int:
        card = fit & -fit
        if card & PLAIN:
            return card
        if taken:
            return card if fit == hand and not game.talon else 0
        return card if len(game.talon) < _LAST_DRAWS else 0

    def choose_lay(self, game: PlayoutState, hand: int) -> int:
        """If he knows most of the next hand: what makes it take, or else spend a trump."""
        theirs = game.hands[game.defender]
        known = theirs if game.two_left else theirs & game.seen
        if (theirs ^ known).bit_count() <= 3:
            cards = hand & PLAIN
            hand = _unbeatable(cards, known) or _unbeatable(cards, known & PLAIN) or hand
        return hand & -hand


class Careful(Counting):
    """He counts too, but while the talon is long he keeps his best cards, as people do.

    That wins a little less often, and gives a high trump the worth that it has at a real table.
    """

    def cover(self, game: PlayoutState, hand: int, unbeaten: int, laid: int) -> int:
        covers = Counting.cover(self, game, hand, unbeaten, laid)
        if covers >= _TRUMP_KING and game.talon and game.rules.throw_in:
            return covers if laid.bit_count() > 5 else 0
        return covers

    def add(self, game: PlayoutState, hand: int, fit: int, taken: bool) -> int:
        player = Policy if len(game.talon) > _LAST_DRAWS else Counting
        return player.add(self, game, hand, fit, taken)


@lru_cache(1 << 14)  # near the end of the talon, a trial meets the same hands again and again
def _endgame_lead(hand: int, theirs: int) -> int:
    sure = _unbeatable(hand, theirs)
    rest = hand ^ sure
    if sure and not rest & ~PEERS.get(rest & -rest, 0):
        return sure & -sure  # these keep the lead, and then the rest goes at once
    best, most, cards = hand & -hand, -99, hand & PLAIN
    while cards:
        card = cards & -cards
        cards ^= card
        if (merit := _bout_merit(card, hand, theirs)) > most:
            best, most = card, merit
    return best


def _bout_merit(lead: int, hand: int, theirs: int) -> int:
    """How well a bout goes for the attacker if each side always plays its cheapest card."""
    left, card, ranks, merit = hand ^ lead, lead, PEERS[lead], -RANK[lead]
    while covers := theirs & COVERS[card]:
        cover = covers & -covers
        theirs ^= cover
        ranks |= PEERS[cover]
        if not (theirs and (fit := left & ranks)):
            merit += (0 if left else 100) - (0 if theirs else 50)
            break
        card = fit & -fit
        left ^= card
    else:
        merit += 15
        left &= ~(ranks & PLAIN)
    shed = hand ^ left
    return merit + 6 * shed.bit_count() - 8 * (shed & TRUMPS).bit_count()


def _endgame_covers(hand: int, theirs: int, unbeaten: int, laid: int, cheapest_ones: int) -> int:
    """Covers that let nothing new be added, if he has them; none if he must take in the end."""
    covers = _cheapest_covers(hand & ~ranks_of(theirs), unbeaten) or cheapest_ones
    left, coming = hand ^ covers, theirs & ranks_of(laid | covers)
    if left and coming & PLAIN and coming != theirs:
        added = cheapest(coming & PLAIN, left.bit_count())
        return covers if _cheapest_covers(left, added) else 0
    return covers


THRIFTY, COUNTING, CAREFUL = Policy(), Counting(), Careful()
