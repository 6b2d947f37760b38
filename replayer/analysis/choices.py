"""Choices: a moment of a record in all the deals that it may have been part of.

A record that leaves cards open does not say what a player held or knew. Its ending is then followed
in every deal that fits, if they are few, and the rest of it in some deals drawn at random.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations, takewhile
from operator import and_
from random import Random

from notation import Card, Record, Verb
from notation.cards import ANY, CARDS, each, union

from ..checking import Stretch
from ..checking.opening import Opening
from ..checking.walks import Walk, walk_of
from ..deduction.budget import Budget, OutOfBudget
from ..deduction.constraints import Constraints
from ..deduction.ledger import Fact
from ..deduction.sight import Origins
from ..results.dealer import Dealer
from ..rules import Action, Position, Table
from ..solver import LAST_DRAWS, is_ending
from .moments import Moment, Play, moments
from .options import Option

# With more open cards than this in his own hand, too little is known of what a player could do.
MOST_OPEN = 2
# How many moves may be followed, in all the deals that are drawn for a record.
FOLLOWING = 60_000
# How many moves may be followed in all, to go through every deal of an ending.
_MOST_FOLLOWED = 20_000
# So many deals are drawn for a record with open cards, and more if it has very few moves.
_DRAWN, _DRAWN_MOVES = 40, 1000
# An option's verb, and what can be said of its cards in all the deals.
_Name = tuple[Verb, tuple[Card, ...]]


@dataclass(frozen=True, eq=False)
class Choice:
    """One player's choice in a record: the same moment in each of the deals that fit.

    Those are ``every_deal`` that fits, or else a sample. Its options are those of the first moment.
    A card that differs from deal to deal is told as ``A*`` or ``*``.
    """

    stretch: Stretch
    moments: Sequence[Moment]
    every_deal: bool = True

    @property
    def first(self) -> Moment:
        return self.moments[0]

    @property
    def record(self) -> Record:
        return self.stretch.record

    @property
    def table(self) -> Table:
        return self.first.table

    @property
    def seat(self) -> int:
        return self.first.seat

    @property
    def player(self) -> str:
        return self.table.name(self.seat)

    @property
    def played(self) -> Option | None:
        """What he did: nothing or only some covers, if the record stops here."""
        return self.first.played

    @property
    def written(self) -> bool:
        """Whether the record has a move for what he did. A pass often has none."""
        return bool(self.first.plays) and self.first.plays[0].written

    @property
    def earlier(self) -> tuple[Action, ...]:
        """The cards that he threw in before this choice, in the same written move."""
        return self.first.plays[0].earlier if self.first.plays else ()

    @property
    def in_ending(self) -> bool:
        """Whether two players are left, with at most the last draws to come."""
        return is_ending(self.table, LAST_DRAWS)

    @property
    def for_the_solver(self) -> bool:
        """Whether the solver can take it: an ending, with every deal known and no foul in play."""
        return self.in_ending and self.every_deal and not self.first.fouled

    @property
    def worth_judging(self) -> bool:
        """Whether he had more than one option, or has yet to move."""
        return self.first.pending or not self.forced

    def index(self, play: Play | None = None) -> int:
        """The place of a play, by default his first, in the spelt-out main line."""
        play = play or next(iter(self.first.plays), None)
        return self.stretch.offset + play.at if play else self.end

    @property
    def end(self) -> int:
        """The place that a move after the last one of its stretch would have."""
        return self.stretch.offset + len(self.stretch.moves)

    def line(self, play: Play | None = None) -> int | None:
        """The line of the record on which it stands, or the move before it if it is unwritten."""
        play = play or next(iter(self.first.plays), None)
        return play and self.stretch.moves[play.at + play.written - 1].place.line

    @property
    def turn(self) -> int | None:
        """The number of the turn, if the record numbers them."""
        plays = self.first.plays
        told = self.stretch.moves[: plays[0].at + plays[0].written if plays else None]
        return next(filter(None, (move.number for move in reversed(told))), None)

    @cached_property
    def views(self) -> list[Moment]:
        """For each moment its *view*: the first of the moments that look the same to the player."""
        alike: dict[tuple[object, ...], Moment] = {}
        return [alike.setdefault(_as_seen(moment), moment) for moment in self.moments]

    @cached_property
    def _names(self) -> dict[Moment, dict[Card, Card]]:
        """In each view, what can be said of each card of his hand and of the table."""
        views = list(dict.fromkeys(self.views))
        hands = _common_names([view.hand for view in views])
        tables = _common_names([union(view.table.cards) for view in views])
        return {view: hand | table for view, hand, table in zip(views, hands, tables, strict=True)}

    def told_cards(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """Cards of his hand or of the table, as far as the record tells them."""
        return tuple(self._names[self.first][card] for card in cards)

    def told(self, action: Action) -> Action:
        """An action of his, as far as the record tells its cards."""
        cards = tuple(sorted(self.told_cards(action.cards)))
        return action._replace(cards=cards, targets=self.told_cards(action.targets))

    def rest_of(self, option: Option) -> Option:
        """What he has still to do of an option, if the record stops in the middle of a defence."""
        return Option.of(*option.after(self.first.covers, self.table) or option.actions)

    @property
    def too_open(self) -> bool:
        """Whether the record leaves too many cards of his own hand unknown."""
        return sum(not card.known for card in self.told_cards(each(self.first.hand))) > MOST_OPEN

    @property
    def forced(self) -> bool:
        """Whether he had no choice. Whoever may have held nothing to add is not known to pass."""
        alone = (len(view.options) + len(view.given_up(view.covers)) < 2 for view in self._names)
        return any(alone) if self.played and self.played.verb is Verb.PASSES else all(alone)

    def in_each_view(self, wanted: Callable[[Moment], list[Option]]) -> dict[Option, list[Option]]:
        """The options that all views have in common, out of those ``wanted`` in each view.

        Each comes with its counterpart in every moment, where its open cards may be others. An
        option with a wholly unknown card is left out, unless he played it.
        """
        named = {view: self._by_name(wanted(view), view) for view in self._names}
        played = self.played and self._name(self.played, self.first)
        return {
            option: [named[view][name] for view in self.views]
            for name, option in named[self.first].items()
            if all(name in by_name for by_name in named.values())
            and (name == played or ANY not in name[1])
        }

    def _by_name(self, options: list[Option], view: Moment) -> dict[_Name, Option]:
        """Of options that are told alike, the one played stands for all, or else the first."""
        found: dict[_Name, Option] = {}
        for option in options:
            found.setdefault(self._name(option, view), option)
        if view.played in options:
            found[self._name(view.played, view)] = view.played
        return found

    def _name(self, option: Option, view: Moment) -> _Name:
        return option.verb, tuple(sorted(self._names[view][card] for card in option.cards))


def _as_seen(moment: Moment) -> tuple[object, ...]:
    ledger = moment.ledger
    face_up = moment.position.talon[-1:]
    return moment.played, moment.hand, moment.table.key, face_up, ledger.unseen, *ledger.held


def _common_names(versions: list[int]) -> list[dict[Card, Card]]:
    """For each version of a set of cards, what can be said of each of them in all versions."""
    certain = reduce(and_, versions)

    def name(card: Card) -> Card:
        kinds = card, CARDS[card.rank, None], CARDS[None, card.suit]
        told = (kind for kind in kinds if all(cards & ~certain & kind for cards in versions))
        return card if card & certain else next(told, ANY)

    names = {card: name(card) for card in each(union(versions))}
    return [{card: names[card] for card in each(cards)} for cards in versions]


def choices(stretch: Stretch, seed: int, budget: Budget) -> list[Choice]:
    """The choices of a stretch in the order of play. Each move followed is a step of the budget."""
    if stretch.ledger.open_cards:
        # If too many deals fit the last draws, few enough may fit the play after them.
        for talon in (LAST_DRAWS, 0):
            with suppress(OutOfBudget):
                start, ending = _ending(stretch, talon)
                return _sampled(stretch, seed, budget, start) + ending
    return _sampled(stretch, seed, budget, None)


def _sampled(stretch: Stretch, seed: int, budget: Budget, end: int | None) -> list[Choice]:
    """The choices up to the frame ``end``, or all, in whole deals that are drawn evenly."""
    if end == 0:
        return []
    rng, dealer, moves = Random(seed), Dealer(stretch, Budget()), len(stretch.moves) + 4
    count = max(_DRAWN, _DRAWN_MOVES // moves) if stretch.ledger.open_cards else 1
    budget.spend(count * moves)
    deals = []
    for _ in range(count):
        budget.spend(0)
        opening = Opening(dealer.draw(rng))
        found = moments(opening.position(), opening.ledger(public=True), walk_of(opening).frames)
        deals.append(list(takewhile(lambda one: end is None or one.order[0] <= end, found)))
    return _gathered(stretch, deals, every_deal=count == 1)


def _ending(stretch: Stretch, talon: int) -> tuple[int | None, list[Choice]]:
    """The frame at which two are left with so short a talon, and the choices after it."""
    budget, deals, start = Budget(steps=_MOST_FOLLOWED), [], None
    # Lookalikes are not spared here: they differ in rank, and that matters to moves not played.
    for walk in stretch.walks(Budget()):
        frames = walk.frames
        start = next((at for at, one in enumerate(frames) if is_ending(one.table, talon)), None)
        if start is None:
            break
        budget.spend(len(frames))
        for position in _layouts(walk, start, budget):
            budget.spend(len(frames) - start + 4)
            deals.append(moments(position, walk.public[start], frames, start))
    return start, _gathered(stretch, deals, every_deal=True)


def _layouts(walk: Walk, frame: int, budget: Budget) -> Iterator[Position]:
    """All that the hands and the talon can be at this frame."""
    table, ledger = walk.frames[frame].table, walk.frames[frame].ledger
    first = walk.frames[0].ledger
    origins = Origins(Constraints.of(first, walk.facts).possible(Budget()))
    sight = origins.sight(ledger, table.talon, 0)
    # Each hand, then each place in the talon: its size, its known cards, its others, its slots.
    places = list(zip(ledger.sizes, sight.held, sight.candidates, ledger.arrived, strict=True))
    for slot in range(ledger.dealt, ledger.dealt + table.talon):
        places.append((1, ledger.pinned[slot] or 0, origins.within(1 << slot)[1], 1 << slot))

    def filled(done: tuple[int, ...], facts: list[Fact]) -> Iterator[tuple[int, ...]]:
        if len(done) == len(places):
            yield done
            return
        size, known, others, slots = places[len(done)]
        for some in combinations(each(others & ~union(done)), size - known.bit_count()):
            budget.spend()
            more = [*facts, Fact(union(some), slots)] if some else facts
            if not some or Constraints.of(first, more).solve(Budget()) is not None:
                yield from filled((*done, known | union(some)), more)

    seats = len(ledger.sizes)
    for cards in filled((), list(walk.facts)):
        yield Position(table, cards[:seats], tuple(next(each(card)) for card in cards[seats:]))


def _gathered(
    stretch: Stretch, deals: Sequence[Iterable[Moment]], *, every_deal: bool
) -> list[Choice]:
    """The moments of several deals, as choices. A vague card may be another move in some deal."""
    found: dict[tuple[object, ...], list[Moment]] = {}
    for deal in deals:
        for moment in deal:
            verbs = (play.action.verb for play in moment.plays)
            found.setdefault((moment.order, moment.seat, *verbs), []).append(moment)
    return [
        Choice(stretch, same, every_deal and len(same) == len(deals))
        for same in sorted(found.values(), key=lambda same: same[0].order)
        if len(same) == len(deals) or same[0].plays
    ]
