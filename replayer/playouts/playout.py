"""What the play-outs of all four games share: hands, seats, the talon and the score."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from notation import Card, Verb
from notation.cards import union

from ..rules import Action, Table
from .cards_by_worth import packed
from .packed_deal import PackedDeal
from .policy import PlayoutState, Policy

FOOL, TIE, SAFE = 0.0, 0.5, 1.0


class Round(NamedTuple):
    """A bout, or a turn of road: who had to answer, whether he took, and the hands it left."""

    defender: int
    taken: bool
    hands: list[int]


class _FirstMove:
    """A witness of what a move does to the hands, whatever the deal."""

    def __init__(self, table: Table) -> None:
        self.trump = table.settings.trump
        self.moved = [0] * len(table.sizes)
        self.drawers: list[int] = []

    def played(self, seat: int, cards: tuple[Card, ...]) -> None:
        self.moved[seat] ^= packed(union(cards), self.trump)

    took = played

    def drew(self, seat: int, count: int) -> None:
        self.drawers.append(seat)

    def showed(self, seat: int, card: Card) -> None: ...
    def could_not_beat(self, seat: int, card: Card, covers: int) -> None: ...
    def discarded(self, cards: tuple[Card, ...]) -> None: ...


class Playout(PlayoutState):
    """A table, after the moves given, that is played out on one deal after another.

    If ``rounds`` is a list, each play-out fills it anew, from the round of those moves on.
    ``last_drawn`` are the hands as they were when the talon ran out.
    """

    def __init__(self, table: Table, moves: Sequence[Action], seen: int) -> None:
        super().__init__(table.rules, len(table.sizes))
        self.table, self.first_move = table.copy(), _FirstMove(table)
        for move in moves:
            if move.verb not in (Verb.PASSES, Verb.DONE):
                self.table.carry_out(move, self.first_move)
        # The moves, if they end a round by themselves.
        self.closing = moves if self.table.between_turns else ()
        self.seen_at_first = packed(seen | union(self.table.cards), table.settings.trump)
        self.teams = table.rules.teams
        self.policies: Sequence[Policy] = ()
        self.rounds: list[Round] | None = None
        self.last_drawn: list[int] = []

    def play(self, deal: PackedDeal, policies: Sequence[Policy]) -> list[float]:
        """Each seat's score: ``FOOL``, ``SAFE``, or ``TIE`` for those who were in to the last."""
        first = self.first_move
        self.hands = [hand ^ moved for hand, moved in zip(deal.hands, first.moved, strict=True)]
        self.talon, self.seen, self.policies = deal.talon[:], self.seen_at_first, policies
        if self.rounds is not None:
            self.rounds = [
                Round(move.seat, move.verb is Verb.TAKES, self.hands[:])
                for move in self.closing[-1:]
            ]
        self.draw(first.drawers)
        self.two_left = not self.talon and len(self.holders()) <= 2
        return self.finish(deal.whims)

    @abstractmethod
    def finish(self, whims: bytes) -> list[float]:
        """Play to the end, and score the game."""

    def player(self, seat: int) -> int:
        """Who plays when the turn comes to a seat: if its owner is out, the next who may."""
        seat %= self.seats
        if self.hands[seat] or self.talon:
            return seat
        for _ in self.hands:
            seat = (seat + 1 + self.teams) % self.seats
            if self.hands[seat]:
                break
        return seat

    def draw(self, seats: Sequence[int]) -> None:
        hands, talon = self.hands, self.talon
        for seat in seats:
            short = self.rules.hand_size - hands[seat].bit_count()
            while short > 0 and talon:
                hands[seat] |= talon.pop()
                short -= 1
        if not talon:
            self.last_drawn = hands[:]

    def decided(self) -> bool:
        """With the talon gone: whether no two players or sides are left. Sets ``two_left``."""
        hands = self.hands
        left = self.seats - hands.count(0)
        self.two_left = left == 2
        return not (any(hands[::2]) and any(hands[1::2])) if self.teams else left < 2

    def holders(self) -> list[int]:
        return [seat for seat, hand in enumerate(self.hands) if hand]

    def scores(self, losers: Sequence[int], score: float) -> list[float]:
        """The seats' scores if these players and their partners get this one."""
        found = [SAFE] * self.seats
        for loser in losers:
            for seat in range(loser % 2, self.seats, 2) if self.teams else (loser,):
                found[seat] = score
        return found
