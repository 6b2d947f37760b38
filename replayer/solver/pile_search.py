"""The search of a road ending, with a move generator of its own for speed.

No card ever leaves this game, so a search that goes deep first may never come back. This one
grows a graph outwards, nearest wins first, and passes each proven win back along its edges. If
the graph can grow no more and the start is still unproven, there is no forced win.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

from ..deduction.budget import Budget, OutOfBudget
from ..rules import Position, Settings
from ..rules.pile import AT_STAKE
from .packed_cards import COVERS, cheapest, packed
from .two_player_endings import Outcome, rival

# The mover's hand, the other hand, the pile and the talon. The last two have a byte for each card:
# the length of its bit. A zero lies on top of the pile while the mover has beaten and is to lay.
Turn = tuple[int, int, bytes, bytes]
_BYTES = {card: bytes([card.bit_length()]) for card in COVERS}
_CARDS = {card.bit_length(): card for card in COVERS}
# How many turns a proof may keep in memory, at its first attempt and at its last.
_FIRST_SIZE, _LAST_SIZE = 50, 1_000_000


class PileSearch:
    """The search of one game's road endings.

    ``lengths`` has the turns that each proof takes: odd if the mover wins, even if he loses.
    """

    def __init__(self, settings: Settings, budget: Budget) -> None:
        self.trump, self.budget = settings.trump.suit or 0, budget
        self.may_take, self.hand_size = not settings.rules.must_beat, settings.rules.hand_size
        self.lengths: dict[Turn, int] = {}
        # Where the mover is known to have no forced loss, and where no forced win.
        self.unforced: tuple[set[Turn], set[Turn]] = set(), set()

    def turn(self, ending: Position) -> Turn:
        """An ending as the search keeps it."""
        mine, theirs = ending.hands[ending.mover], ending.hands[rival(ending.table, ending.mover)]
        pile, talon = (
            b"".join(_BYTES[packed(card, self.trump)] for card in cards)
            for cards in (ending.table.cards, ending.talon)
        )
        pile += b"" if ending.table.between_turns else b"\0"
        return packed(mine, self.trump), packed(theirs, self.trump), pile, talon

    def outcome(self, start: Turn) -> Outcome:
        """The mover's outcome. The two sides take turns at a proof, with ever more room for it."""
        size = _FIRST_SIZE
        while start not in self.lengths:
            if all(start in unforced for unforced in self.unforced):
                return Outcome.TIE
            if size > _LAST_SIZE:
                raise OutOfBudget
            for wins in (True, False):
                if start not in self.lengths and start not in self.unforced[wins]:
                    _Proof(self, start, wins).grow(size)
            size *= 3
        return Outcome.WIN if self.lengths[start] % 2 else Outcome.LOSS

    def following(self, turn: Turn) -> Iterator[Turn]:
        """Where each whole turn leads, the likeliest first."""
        mine, theirs, before, talon = turn
        for hand, pile in self.plays(mine, theirs, before):
            left = talon
            while left and hand.bit_count() < self.hand_size:
                hand, left = hand | _CARDS[left[0]], left[1:]
            yield theirs, hand, pile, left

    def plays(self, mine: int, theirs: int, pile: bytes) -> Iterator[tuple[int, bytes]]:
        """The mover's hand and the pile after each way to play a turn."""
        top = pile[-1] if pile else 0
        covers = top and mine & COVERS[_CARDS[top]]
        starts = (
            [(mine ^ c, pile + _BYTES[c]) for c in cheapest(covers)] if top else [(mine, pile[:-1])]
        )
        if mine == covers and mine.bit_count() == 1:
            yield starts[0]
        # A card that the other cannot beat comes first.
        for beatable in (False, True):
            for hand, under in starts:
                for card in cheapest(hand):
                    if bool(theirs & COVERS[card]) == beatable:
                        yield hand ^ card, under + _BYTES[card]
        if top and (self.may_take or not covers):
            taken = sum(_CARDS[card] for card in pile[-AT_STAKE:])
            yield mine | taken, pile[:-AT_STAKE]


# A turn, and whether its mover is the side that is to win.
_Goal = tuple[Turn, bool]


class _Proof:
    """An attempt to show that the mover wins, or that he loses.

    The winner's turn waits on all his moves. The loser's waits only on his first unrefuted one.
    """

    def __init__(self, search: PileSearch, start: Turn, wins: bool) -> None:
        self.search, self.start = search, start
        self.waiting: dict[_Goal, list[tuple[_Goal, int]]] = {(start, wins): []}
        self.order = count(1)
        self.queue = [(0, 0, 0, (start, wins))]

    def grow(self, size: int) -> None:
        search, lengths = self.search, self.search.lengths
        while self.queue:
            if self.start in lengths or len(self.waiting) > size:
                return
            search.budget.spend()
            *_, depth, goal = heappop(self.queue)
            if self.advance(goal, depth):
                self.pass_back(goal)
        for turn, wins in self.waiting:
            if turn not in lengths:
                search.unforced[wins].add(turn)

    def advance(self, goal: _Goal, depth: int) -> bool:
        """Prove the goal from what is known, or else have it wait on what it needs."""
        search, lengths = self.search, self.search.lengths
        turn, wins = goal
        if turn in lengths or turn in search.unforced[wins]:
            return False
        if wins:
            moves = []
            for move in search.following(turn):
                length = lengths.get(move) if move[1] else 0
                if length is None:
                    moves.append(move)
                elif not length % 2:
                    lengths[turn] = length + 1
                    return True
            for move in moves:
                self.wait(goal, depth, (move, False))
            return False
        longest = 0
        for move in search.following(turn):
            length = lengths.get(move) if move[1] else 0
            if length is None:
                self.wait(goal, depth, (move, True))
            if length is None or not length % 2:
                return False
            longest = max(longest, length)
        lengths[turn] = longest + 1
        return True

    def wait(self, goal: _Goal, depth: int, needed: _Goal) -> None:
        if needed not in self.waiting:
            self.waiting[needed] = []
            (mine, theirs, *_), wins = needed
            winner, loser = (mine, theirs) if wins else (theirs, mine)
            promise = depth + 2 * winner.bit_count() - loser.bit_count()
            heappush(self.queue, (promise, next(self.order), depth + 1, needed))
        self.waiting[needed].append((goal, depth))

    def pass_back(self, proven: _Goal) -> None:
        news = [proven]
        while news:
            for goal, depth in self.waiting[news.pop()]:
                if self.advance(goal, depth):
                    news.append(goal)
