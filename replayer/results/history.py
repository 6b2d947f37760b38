"""What is known of the cards at each frame of a line: to the record, a player or an onlooker."""

from collections.abc import Iterable
from functools import reduce
from itertools import islice
from operator import and_

from notation import Card, Verb
from notation.cards import ANY, blur, union

from ..checking import Stretch
from ..checking.lines import Line
from ..checking.lookalikes import Lookalikes
from ..checking.referee import Frame
from ..checking.walks import Outset, Walk
from ..deduction.budget import Budget, OutOfBudget
from ..deduction.constraints import Constraints, Domains
from ..deduction.ledger import Fact
from ..deduction.sight import Origins, Sight
from ..rules import Action
from .half_known import half_known, with_half_known

ONLOOKER = -1
# The most readings of one line that are walked, and the most moves in all of them together.
MOST_READINGS, MOST_MOVES = 2000, 40_000


def _walks(line: Line, outsets: list[Outset], budget: Budget, lookalikes: Lookalikes) -> list[Walk]:
    """A walk for each reading. They are counted first, since a walk costs far more than that."""
    readings = (
        (outset, reading.fills)
        for outset in outsets
        for reading in outset.readings(line, budget, lookalikes)
    )
    most = min(MOST_READINGS, MOST_MOVES // len(line.moves))
    found = list(islice(readings, most + 1))
    if not 0 < len(found) <= most:
        raise OutOfBudget
    return [Walk(outset, line, fills) for outset, fills in found]


def _sights(walk: Walk, possible: Domains) -> list[Sight]:
    """Each frame with all that the whole record tells."""
    origins = Origins(possible)
    return [origins.sight(frame.ledger, frame.table.talon, _drawn(frame)) for frame in walk.frames]


def _sights_of(walk: Walk, seat: int, truth: list[Sight]) -> list[Sight]:
    """Each frame as one player knew it. Of his own cards he knows as much as ``truth`` does."""
    sights, last, origins = [], None, Origins({})
    for frame, ledger, known in zip(walk.frames, walk.public, truth, strict=True):
        own = 0 if seat == ONLOOKER else known.held[seat]
        mine = Fact(own & ledger.unseen & ~ledger.loose, ledger.arrived[seat] if own else 0)
        if (learnt := (len(ledger.facts), mine)) != last:
            last = learnt
            origins = Origins(Constraints.of(ledger, [*ledger.facts, mine]).possible(Budget()))
        sight = origins.sight(ledger, frame.table.talon, _drawn(frame))
        drew = frame.action is not None and frame.action.seat == seat
        drawn = known.drawn if drew else sight.drawn
        candidates = list(sight.candidates)
        if seat != ONLOOKER and known.candidates[seat]:
            # Only their rank or suit: which cards they cannot be would tell of the other hands.
            candidates[seat] &= blur(known.candidates[seat])
        followed = sight.followed | own
        sights.append(sight._replace(candidates=tuple(candidates), followed=followed, drawn=drawn))
    return sights


def _drawn(frame: Frame) -> int:
    return len(frame.action.cards) if frame.action and frame.action.verb is Verb.DRAWS else 0


def _with_discard(sight: Sight, gone: int) -> Sight:
    candidates = tuple(cards & ~gone or cards for cards in sight.candidates)
    return sight._replace(discard=sight.discard | gone, candidates=candidates)


class History:
    """One line frame by frame, with what all its readings agree on about the cards.

    ``variations`` pairs the history of each with the frame that it starts from. ``before`` is the
    history and frame that this one goes on from, in a variation or after a gap. If the readings are
    too many, half-remembered cards stay as written and ``exact`` is False.
    """

    def __init__(
        self,
        stretch: Stretch,
        line: Line,
        outsets: list[Outset],
        budget: Budget,
        before: "tuple[History, int] | None" = None,
    ) -> None:
        self.before = before
        self.stretch, self.line, self.moves, self.exact = stretch, line, line.moves, True
        self.lookalikes = Lookalikes() if line.path else stretch.lookalikes.outside_duels()
        try:
            if line.path or stretch.suspects:
                self.walks = _walks(line, outsets, budget, self.lookalikes)
            else:
                self.walks = [Walk(outsets[0], line, {})]
            problems = (
                (walk, Constraints.of(walk.frames[0].ledger, walk.facts)) for walk in self.walks
            )
            truth = self.agree([_sights(walk, left.possible(budget)) for walk, left in problems])
        except OutOfBudget:
            walk = outsets[0].as_written(line, ANY if line.path else stretch.suspects)
            self.walks, self.lookalikes, self.exact = [walk], Lookalikes(), False
            truth = _sights(
                walk, Constraints.of(walk.frames[0].ledger, walk.facts).roughly_possible()
            )
        self.frames, self.asides = self.walks[0].frames, self.walks[0].asides
        self.seen: dict[int | None, list[Sight]] = {None: self.remembered(truth, None)}
        self.variations: list[tuple[int, History]] = []
        for at, frame in self.walks[0].forks.items():
            for other in line.variations[at]:
                if other.path in stretch.fitting:
                    forks = [walk.outset_of(at, other) for walk in self.walks]
                    history = History(stretch, other, forks, budget, (self, frame))
                    self.variations.append((frame, history))

    @classmethod
    def of(cls, stretches: Iterable[Stretch]) -> list["History"]:
        """The main line of each stretch of a game, as far as it is legal."""
        histories: list[History] = []
        for stretch in stretches:
            before = (histories[-1], -1) if histories else None
            histories.append(cls(stretch, stretch.line, [stretch.outset()], Budget(), before))
        return histories

    def sights(self, seat: int | None = None) -> list[Sight]:
        """Each frame as the record knows it, or as a seat or the ``ONLOOKER`` did."""
        if seat is not None and seat not in self.seen:
            sights = self.agree([_sights_of(walk, seat, self.seen[None]) for walk in self.walks])
            self.seen[seat] = self.remembered(sights, seat)
        return self.seen[seat]

    def remembered(self, sights: list[Sight], seat: int | None) -> list[Sight]:
        """The sights with what no ledger keeps: earlier discards, and the half-known cards."""
        earlier = self.before[0].sights(seat)[self.before[1]] if self.before else None
        if earlier and (forgotten := earlier.discard & ~sights[0].discard):
            in_play = union(union(sight.held) | sight.talon for sight in sights)
            gone = forgotten & ~in_play & ~union(self.frames[0].table.cards)
            sights = [_with_discard(sight, gone) for sight in sights]
        if earlier and self.line.path:
            hands = [earlier.shown(at, size) for at, size in enumerate(self.frames[0].table.sizes)]
        else:
            tagged = enumerate(self.stretch.opening.hands)
            hands = [hand if seat in (None, at) else () for at, hand in tagged]
        if not (self.line.path or self.stretch.suspects or any(map(half_known, hands))):
            return sights
        actions = map(self.action, range(len(self.frames)))
        tables = [frame.table for frame in self.frames]
        return list(with_half_known(hands, sights, actions, tables))

    def action(self, index: int) -> Action | None:
        """The action of a frame, with what all readings agree on of its cards."""
        versions = [action for walk in self.walks if (action := walk.frames[index].action)]
        if not versions:
            return None
        cards = self.cards([action.cards for action in versions])
        targets = self.cards([action.targets for action in versions])
        return versions[0]._replace(cards=cards, targets=targets)

    def lying(self, index: int) -> tuple[Card, ...]:
        """What all readings agree on of the cards on the table at a frame."""
        return self.cards([walk.frames[index].table.cards for walk in self.walks])

    def agree(self, walks: list[list[Sight]]) -> list[Sight]:
        """One sight for each frame, given the sights of each walk."""
        if len(walks) == 1 and not self.lookalikes.groups:
            return walks[0]
        return [self.common(sights) for sights in zip(*walks, strict=False)]

    def common(self, sights: tuple[Sight, ...]) -> Sight:
        """What holds in all these sights of one frame, whichever lookalikes are swapped."""

        def always(sets: tuple[int, ...]) -> int:
            return self.lookalikes.all_of(reduce(and_, sets))

        held, candidates, *others, _ = zip(*sights, strict=True)
        hands = list(zip(*held, strict=True))
        certain = tuple(map(always, hands))
        maybe = tuple(
            self.lookalikes.any_of(union(hand) | union(open_cards)) & ~known
            for hand, open_cards, known in zip(
                hands, zip(*candidates, strict=True), certain, strict=True
            )
        )
        followed, discard, talon, drawn = map(always, others)
        return Sight(certain, maybe, followed, discard, talon, drawn)

    def cards(self, versions: list[tuple[Card, ...]]) -> tuple[Card, ...]:
        """One row of cards from its version in each reading, blurred where those differ."""
        alike = len(versions) == 1 or len({union(version) for version in versions}) == 1
        if alike and not self.lookalikes.groups:
            return versions[0]
        return tuple(
            blur(self.lookalikes.any_of(union(same))) for same in zip(*versions, strict=False)
        )
