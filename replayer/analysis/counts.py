"""Counts: plain facts about a play-out, which tell why one option does better than another."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import sqrt
from operator import itemgetter
from statistics import fmean, pstdev
from typing import NamedTuple

from notation.cards import ACE, KING
from notation.wording import Message

from ..playouts import Round
from ..playouts.cards_by_worth import TRUMPS, plain, trump
from .options import Option
from .race import Race
from .wording import name, words

_DEALS = 400
# A difference must be so many standard errors wide, since several counts are looked at.
_SURE = 3
# And it must be this much of its scale, or no player would care.
_NOTABLE = 0.04
_TOP_CARDS = plain(KING) | plain(ACE) | trump(KING) | trump(ACE)


class Account(NamedTuple):
    """One play-out as a seat went through it. The first of its ``rounds`` is that of the choice."""

    seat: int
    rivals: set[int]
    rounds: list[Round]
    last_drawn: list[int]
    face_up: int

    @property
    def hand(self) -> int:
        """His cards once the present round is over."""
        return self.rounds[0].hands[self.seat]

    @property
    def last_hand(self) -> int:
        """His cards when the talon runs out."""
        return self.last_drawn[self.seat]

    def takes(self, rounds: list[Round], seats: set[int]) -> bool:
        """Whether the first of these rounds that one of these seats answers is taken."""
        return next((one.taken for one in rounds if one.defender in seats), False)

    def times_taken(self, seats: set[int]) -> int:
        return sum(one.taken for one in self.rounds if one.defender in seats)

    def rivals_trumps(self) -> int:
        return sum((self.last_drawn[seat] & TRUMPS).bit_count() for seat in self.rivals)

    def has_top_trump(self) -> bool:
        return max(hand & TRUMPS for hand in self.last_drawn) == self.last_hand & TRUMPS > 0

    def is_out_first(self) -> bool:
        hands = (one.hands for one in self.rounds)
        playing = [seat for seat, hand in enumerate(self.last_drawn) if hand]
        first = next((some for some in hands if not all(some[seat] for seat in playing)), None)
        return first is not None and not first[self.seat]


class Count(NamedTuple):
    """A number that is read from a play-out, such as how many trumps the player has left.

    ``scale`` is the size of a difference that matters to him, and is negative where less is better.
    A scale of one marks a yes or a no, whose mean is a share of the deals.
    """

    key: str
    scale: float
    read: Callable[[Account], float]

    def weight(self, worse: list[float], better: list[float]) -> float:
        """How much its values speak for the better option; nothing if that is slight or luck."""
        gaps = [b - a for a, b in zip(worse, better, strict=True)]
        weight = (fmean(better) - fmean(worse)) / self.scale
        notable = weight >= _NOTABLE and round(fmean(worse), 1) != round(fmean(better), 1)
        return weight if notable and abs(fmean(gaps)) > _SURE * pstdev(gaps) / sqrt(_DEALS) else 0

    def figure(self, mean: float) -> Message | dict[str, str]:
        """Its mean in words: a share of ten deals, or a number."""
        if abs(self.scale) != 1:
            return {"en": f"{mean:.1f}", "ru": f"{mean:.1f}".replace(".", ",")}
        tenths = round(10 * mean)
        return words({0: "share.none", 10: "share.all"}.get(tenths, "share.some"), count=tenths)


_IN_BOUTS = [
    Count("takes-now", -1, lambda game: game.takes(game.rounds[:1], {game.seat})),
    Count("rival-takes", 1, lambda game: game.takes(game.rounds[:1], game.rivals)),
    Count("takes-next", -1, lambda game: game.takes(game.rounds[1:], {game.seat})),
    Count("cards-left", -5, lambda game: game.hand.bit_count()),
    Count("trumps-left", 3, lambda game: (game.hand & TRUMPS).bit_count()),
]
_IN_ROAD = [
    Count("next-takes", 1, lambda game: game.takes(game.rounds[1:2], game.rivals)),
    Count("takes-next-turn", -1, lambda game: game.takes(game.rounds[1:], {game.seat})),
]
_WITH_TALON = [
    Count("face-up", 1, lambda game: bool(game.last_hand & game.face_up)),
    Count("top-trump", 1, Account.has_top_trump),
    Count("last-trumps", 2, lambda game: (game.last_hand & TRUMPS).bit_count()),
    Count("rivals-trumps", -3, Account.rivals_trumps),
    Count("last-cards", -5, lambda game: game.last_hand.bit_count()),
    Count("last-top-cards", 4, lambda game: (game.last_hand & _TOP_CARDS).bit_count()),
]
_IN_ALL = [
    Count("all-takes", -4, lambda game: game.times_taken({game.seat})),
    Count("all-rivals-takes", 4, lambda game: game.times_taken(game.rivals)),
]
_WITHOUT_TALON = [Count("out-first", 1, Account.is_out_first)]


def counted_reason(
    race: Race, worse: Option, better: Option, this: Message, that: Message
) -> Message | None:
    """The count that speaks most for the better option, if any does beyond its margin.

    ``this`` and ``that`` are the words for the worse option and for the better one.
    """
    choice, table = race.choice, race.choice.table
    counts = _IN_ROAD if table.rules.pile else _IN_BOUTS
    counts = counts + (_WITH_TALON if table.talon else _WITHOUT_TALON) + _IN_ALL
    for option in {worse, better} - race.counted.keys():
        accounts = list(_accounts(race, option))
        race.counted[option] = [[count.read(one) for one in accounts] for count in counts]
    rows = zip(counts, race.counted[worse], race.counted[better], strict=True)
    weighed = ((count.weight(ours, theirs), count, ours, theirs) for count, ours, theirs in rows)
    weight, count, ours, theirs = max(weighed, key=itemgetter(0))
    if not weight:
        return None
    return words(
        f"count.{count.key}",
        name=name(choice.record, choice.player),
        rivals=len(_rivals(race)),
        ours=count.figure(fmean(ours)),
        theirs=count.figure(fmean(theirs)),
        this=this,
        that=that,
    )


def _rivals(race: Race) -> set[int]:
    table, seat = race.choice.table, race.choice.seat
    return {other for other in table.left if not table.same_side(other, seat)}


def _accounts(race: Race, option: Option) -> Iterator[Account]:
    seat, rivals = race.choice.seat, _rivals(race)
    for at, deal in islice(race.deals(), _DEALS):
        game = race.playout(option, at)
        game.rounds, game.last_drawn = [], deal.hands
        game.play(deal, race.players)
        rounds = game.rounds or [Round(seat, False, game.hands)]
        last_drawn = game.last_drawn if deal.talon else deal.hands
        yield Account(seat, rivals, rounds, last_drawn, sum(deal.talon[:1]))
