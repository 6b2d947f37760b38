"""How the players of a play-out choose: by rules of thumb, each one kept because it won matches.

Every method returns the cards to play, or none to decline. A policy looks only at what its player
could know. On a whim it leads at random: that breaks circles of takes, and keeps a trial from
counting on an opponent who never surprises.
"""

from notation.cards import JACK, KING

from ..rules.matching import bits
from .bouts import BoutPlayout
from .cards import COVERS, PEERS, PLAIN, RANK, TRUMPS, cheapest, paired, plain, ranks_of
from .pile import PilePlayout

# Of the 256 whims, so many make a player lead at random.
_FANCIES = 48
_JACKS = plain(JACK)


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


class Policy:
    """The thrifty player: he always parts with his cheapest cards, and remembers nothing."""

    def lead(self, game: BoutPlayout, hand: int) -> int:
        cards = hand & PLAIN or hand
        card = (
            _at_random(cards, game.whim) if game.whim < _FANCIES else self.choose_lead(game, hand)
        )
        if game.rules.throw_in and not game.rules.transfers:
            return card  # the rest of its rank can follow, once he has seen the answer
        if hand & ~PEERS[card]:
            hand = cards
        return cheapest(hand & PEERS[card] | card, game.hands[game.defender].bit_count())

    def choose_lead(self, game: BoutPlayout, hand: int) -> int:
        """The cheapest card, or one of a pair that is at most about two ranks dearer."""
        card, pairs = hand & -hand, paired(hand & PLAIN)
        pair = pairs & -pairs
        return pair if 0 < pair < card << 8 else card

    def cover(self, game: BoutPlayout, hand: int, unbeaten: int, laid: int) -> int:
        """A cover for each of the cards. Going from the cheapest finds them whenever there are."""
        left = hand
        while unbeaten:
            card = unbeaten & -unbeaten
            unbeaten ^= card
            if not (covers := left & COVERS[card]):
                return 0
            left ^= covers & -covers
        return hand ^ left

    def add(self, game: BoutPlayout, hand: int, fit: int, taken: bool) -> int:
        card = fit & -fit
        return 0 if game.talon and card > _JACKS else card

    def transfer(self, game: BoutPlayout, hand: int, laid: int, most: int) -> int:
        """Plain cards always; a trump if the attack cannot be beaten, or nothing else is left."""
        peers = hand & PEERS[laid & -laid]
        if peers == hand and not game.talon:
            return cheapest(peers, most)
        if peers & PLAIN:
            return cheapest(peers & PLAIN, most)
        return 0 if self.cover(game, hand, laid, laid) else peers

    def shows(self, game: BoutPlayout, hand: int) -> bool:
        return True

    def beat(self, game: PilePlayout, hand: int, covers: int) -> int:
        return covers & -covers

    def lay(self, game: PilePlayout, hand: int) -> int:
        if game.whim < _FANCIES:
            return _at_random(hand & PLAIN or hand, game.whim)
        return self.choose_lay(game, hand)

    def choose_lay(self, game: PilePlayout, hand: int) -> int:
        return hand & -hand


class Counting(Policy):
    """The player who counts: he saves high trumps early on, and uses what he knows of a hand."""

    def choose_lead(self, game: BoutPlayout, hand: int) -> int:
        if not game.two_left:
            return Policy.choose_lead(self, game, hand)
        sure = _unbeatable(hand, game.hands[game.defender])
        rest = hand ^ sure
        if sure and not (rest and rest & ~PEERS[rest & -rest]):
            return sure & -sure  # these keep the lead, and then the rest goes at once
        best, most = hand & -hand, 0
        for card in bits(hand & PLAIN):
            merit = 9 * (hand & PEERS[card]).bit_count() + (22 if card & sure else 12) - RANK[card]
            if merit > most:
                best, most = card, merit
        return best

    def cover(self, game: BoutPlayout, hand: int, unbeaten: int, laid: int) -> int:
        if game.two_left and game.rules.throw_in:
            quiet = hand & ~ranks_of(game.hands[game.attacker])
            if covers := Policy.cover(self, game, quiet, unbeaten, laid):
                return covers
        covers = Policy.cover(self, game, hand, unbeaten, laid)
        if covers & TRUMPS and game.talon and laid == unbeaten:
            dearest = RANK[1 << covers.bit_length() - 1]
            if dearest + len(game.talon) // 4 > KING:
                return 0
        return covers

    def add(self, game: BoutPlayout, hand: int, fit: int, taken: bool) -> int:
        card = fit & -fit
        if card & TRUMPS and (game.talon or (taken and fit != hand)):
            return 0
        return card

    def choose_lay(self, game: PilePlayout, hand: int) -> int:
        """If he knows the next hand but for a card: what makes it take, or else spend a trump."""
        theirs = game.hands[game.following]
        known = theirs if game.two_left else theirs & game.seen
        if (theirs ^ known).bit_count() <= 1:
            cards = hand & PLAIN
            hand = _unbeatable(cards, known) or _unbeatable(cards, known & PLAIN) or hand
        return hand & -hand


THRIFTY, COUNTING = Policy(), Counting()
