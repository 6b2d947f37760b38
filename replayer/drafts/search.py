"""A beam search for the way of reading a story's mentions that costs least and breaks no rule.

A card that is mentioned is a legal play, a reference to a card on the table, or a remark. Where
its suit is not named each is tried, so the rules and the ledger see only exact cards.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from notation import Card, Verb
from notation.cards import ANY, blur, each

from ..deduction.ledger import Ledger
from ..rules import Action, Table
from ..rules.refusal import Refusal
from . import costs
from .mentions import Mention

LEADS, ADDS, TRANSFERS, BEATS = Verb.LEADS, Verb.ADDS, Verb.TRANSFERS, Verb.BEATS
TAKES, DONE = Verb.TAKES, Verb.DONE

# How many paths are kept, and how much more than the best one they may cost.
_WIDTH, _SLACK = 40, 9.0
# Of those, how many may differ only in cards that have left the table.
_LOOKALIKES = 4
# A path that costs no more than this above the best is its rival.
CLOSE = 1.0


@dataclass
class Moment:
    """A table, and what is known of the cards. It never changes: a move gives a new one."""

    table: Table
    ledger: Ledger

    def after(self, action: Action) -> "Moment":
        """Raises ``Refusal`` if the move is illegal. A lead closes the bout before it."""
        start = self.closed if action.verb is LEADS else self
        start.table.judge(action)
        moment = Moment(start.table.copy(), start.ledger.copy())
        moment.table.carry_out(action, moment.ledger)
        return moment

    @cached_property
    def closed(self) -> "Moment":
        """The same, but with the bout closed if it only waits for that."""
        table = self.table
        return self.after(Action(DONE, table.mover)) if table.answered and not table.over else self

    @cached_property
    def key(self) -> tuple[object, ...]:
        table = self.table
        return table.settings.players, table.key, tuple(table.sizes), table.talon


class Choice(NamedTuple):
    """How the mention with the index ``at`` was read, and the choices before it.

    With no ``action`` it was passed over, or spoke of the card that it ``refers`` to. An action
    that is ``supplied`` was told by no mention, and comes before this one.
    """

    earlier: "Choice | None"
    at: int
    before: Moment
    cost: float
    action: Action | None = None
    refers: Card | None = None
    supplied: bool = False


class Path(NamedTuple):
    """One way of reading the mentions so far."""

    cost: float
    moment: Moment
    last: Choice | None = None
    # The place in the story up to which names and verbs have served for a play.
    spent: int = -1
    # The open card that was last spoken of, and the index of a mention that waits for its card.
    focus: int = 0
    waiting: int | None = None
    rivals: tuple[Choice | None, ...] = ()
    # The index of the first mention that was not read, if the story was given up.
    stopped: int | None = None

    @property
    def choices(self) -> list[Choice]:
        return choices_to(self.last)


def choices_to(last: Choice | None) -> list[Choice]:
    found = []
    while last:
        found.append(last)
        last = last.earlier
    return found[::-1]


class _Option(NamedTuple):
    """A way to go on from a path, weighed but not yet tried on the table."""

    cost: float
    path: Path
    action: Action | None = None
    refers: Card | None = None
    waits: bool = False
    # Set if the action takes the place of the last one, which was made at that moment.
    base: Moment | None = None


def search(
    mentions: Sequence[Mention],
    starts: list[Path],
    first: int,
    progress: Callable[[float], object] | None,
) -> list[Path]:
    """The paths through the mentions from the index ``first`` on, best first."""
    beam, stopped = starts, None
    for at in range(first, len(mentions)):
        if progress:
            progress((at - first) / (len(mentions) - first))
        mention = mentions[at]
        best = min((path for path in beam if path.waiting is None), key=_cost)
        if not stopped or best.cost + costs.STOP < stopped.cost:
            stopped = best._replace(cost=best.cost + costs.STOP, stopped=at)
        passed = min(costs.of_remark(mention, -1), costs.STOPPED)
        stopped = stopped._replace(cost=stopped.cost + passed)
        if not mention.hedged:
            beam = beam + [supplied for path in beam[:8] for supplied in _supplied(path, at)]
        options = [option for path in beam for option in _options(path, mention)]
        beam = _best(sorted(options, key=_cost), mentions, at, max(_WIDTH, len(starts)))
    paths = [path for path in beam if path.waiting is None] + [stopped] * bool(stopped)
    return sorted(filter(None, paths), key=_cost)


def _cost(way: Path | _Option) -> float:
    return way.cost


def _best(options: list[_Option], mentions: Sequence[Mention], at: int, width: int) -> list[Path]:
    """The cheapest options that are legal. Of those that come to the same, one is kept."""
    beam: list[Path] = []
    seen: set[object] = set()
    first_like: dict[object, int] = {}
    alike = Counter[object]()
    for option in options:
        full = len(beam) >= width or (beam and option.cost > beam[0].cost + _SLACK)
        if full and any(path.waiting is None for path in beam):
            break
        try:
            path = _followed(option, mentions, at)
        except Refusal:
            continue
        like, ledger = (path.moment.key, path.focus, path.waiting), path.moment.ledger
        exact = like, ledger.unseen, tuple(ledger.held)
        if exact not in seen and alike[like] < _LOOKALIKES:
            seen.add(exact)
            alike[like] += 1
            first_like.setdefault(like, len(beam))
            beam.append(path)
        elif path.cost - (kept := beam[first_like[like]]).cost <= CLOSE:
            beam[first_like[like]] = kept._replace(rivals=(*kept.rivals[-20:], path.last))
    return beam


def _followed(option: _Option, mentions: Sequence[Mention], at: int) -> Path:
    """The path that an option makes. Raises ``Refusal`` if it is illegal."""
    cost, path, action, refers, waits, base = option
    mention, moment = mentions[at], base or path.moment
    if waits:
        return path._replace(cost=cost, waiting=at)
    last = Choice(path.last, at, moment, cost - path.cost, action, refers)
    if not action:
        focus = refers if refers in moment.table.open else path.focus
        return path._replace(cost=cost, last=last, focus=focus or 0)
    spent = path.spent if mention.beaten or action.verb is DONE else mention.start
    after = Path(cost, moment.after(action), last, spent, rivals=path.rivals)
    if path.waiting is None:
        return after
    early = mentions[path.waiting]
    for answer in sorted(_answers(after._replace(spent=path.spent), early), key=_cost):
        try:
            return _followed(answer, mentions, path.waiting)._replace(spent=mention.start)
        except Refusal:
            continue
    raise Refusal("out-of-turn.no-bout")


def _options(path: Path, mention: Mention) -> Iterator[_Option]:
    table, spent = path.moment.table, path.spent
    if path.waiting is not None:
        if mention.kind == "card" and mention.form != "with":
            yield from _attacks(path, mention)
        return
    remark = costs.of_remark(mention, spent)
    yield _Option(path.cost + remark, path)
    if mention.kind == "done":
        if table.answered and not table.taken and not table.over:
            yield _Option(path.cost + 3 * mention.hedged, path, Action(DONE, table.mover))
        elif table.between_turns or table.taken:
            yield _Option(path.cost, path)
        return
    yield from _answers(path, mention)
    if mention.kind == "card":
        yield from _attacks(path, mention)
        lying = table.cards[-3:] if table.rules.pile else table.cards
        for card in lying:
            if card & mention.cards and card.known:
                cost = costs.of_reference(mention, spent) + 0.2 * (card not in table.open)
                yield _Option(path.cost + cost, path, refers=card)
    if not table.open and mention.answers_next:
        yield _Option(path.cost + costs.OUT_OF_ORDER, path, waits=True)


def _answers(path: Path, mention: Mention) -> Iterator[_Option]:
    """The mention as a take, or as a cover."""
    table, spent = path.moment.table, path.spent
    if not table.open or table.taken:
        return
    seat = table.mover
    name = table.name(seat)
    cost = path.cost + costs.of_players(mention, name, name, spent, free=False)
    if mention.kind != "card":
        yield _Option(
            cost + 3.5 * (mention.hedged and mention.kind == "takes"), path, Action(TAKES, seat)
        )
        return
    cost += costs.of_play(mention, BEATS, spent)
    held = mention.cards & path.moment.ledger.could_hold(seat)
    for place, card in enumerate(table.open):
        aimed = costs.OTHER_TARGET * (card != path.focus) if path.focus else 0.05 * place
        covers = held & table.settings.covers[card]
        for cover in each(covers) if mention.ranked else [blur(covers)] * bool(covers):
            odd = cover.suit != (table.settings.trump.suit if mention.trumping else card.suit)
            guess = costs.UNSPOKEN_TRUMP * (odd and not mention.suited)
            yield _Option(cost + aimed + guess, path, Action(BEATS, seat, (cover,), (card,)))


def _attacks(path: Path, mention: Mention) -> Iterator[_Option]:
    """The mention as a lead, a card thrown in, or a transfer."""
    moment, spent = path.moment, path.spent
    table = moment.table
    ways: list[tuple[Verb, int, int | None, int]] = []
    if not moment.closed.table.open and not moment.closed.table.over and mention.ranked:
        start = moment.closed.table
        ways.append((LEADS, start.mover, start.defender, ANY))
    if table.defender is not None and table.cards:
        rank = table.pairs[-1][0].peers
        untouched = len(table.open) == len(table.cards) and not table.taken
        if untouched and table.rules.transfers:
            ways.append(
                (TRANSFERS, table.defender, table.stand_in(table.after(table.defender)), rank)
            )
        ranks = table.addable if mention.ranked else table.addable & rank
        for seat in table.left if ranks else ():
            if seat != table.defender:
                ways.append((ADDS, seat, table.defender, ranks))
    for verb, seat, defender, allowed in ways:
        names = table.name(seat), table.name(table.after(seat) if defender is None else defender)
        cost = path.cost + costs.of_play(mention, verb, spent)
        cost += costs.of_players(mention, *names, spent, free=verb is ADDS)
        ledger = (moment.closed if verb is LEADS else moment).ledger
        for card in each(mention.cards & allowed & ledger.could_hold(seat)):
            trump = bool(card & table.settings.trump)
            guess = 0 if mention.suited else 0.3 * (trump != mention.trumping)
            yield _Option(cost + guess, path, Action(verb, seat, (card,)))
    yield from _one_more(path, mention)


def _one_more(path: Path, mention: Mention) -> Iterator[_Option]:
    """The mention as one more card of the lead or the transfer that was just made."""
    last = path.last
    while last and not last.action:
        last = last.earlier
    if not last or not last.action or last.action.verb not in (LEADS, TRANSFERS):
        return
    table, (verb, seat, cards, *_) = path.moment.table, last.action
    if table.rules.pile or last.supplied:
        return
    names = table.name(seat), table.name(table.mover)
    cost = path.cost + costs.of_play(
        mention, verb, -1 if mention.verb.at < path.spent else path.spent
    )
    cost += costs.of_players(mention, *names, path.spent, free=False) - 0.05
    cost += 1.0 * (mention.verb.at > path.spent) - 0.8 * (not mention.ranked and verb is LEADS)
    for card in each(mention.cards & cards[0].peers & path.moment.ledger.could_hold(seat)):
        if (
            mention.suited
            or not mention.several
            or card > cards[-1]
            or cards[-1] & table.settings.trump
        ):
            guess = 0 if mention.suited else 0.3 * bool(card & table.settings.trump)
            yield _Option(cost + guess, path, Action(verb, seat, (*cards, card)), base=last.before)


def _supplied(path: Path, at: int) -> Iterator[Path]:
    """The path with a move that nobody told: a take, or covers that are not named."""
    table = path.moment.table
    if path.waiting is not None or table.taken or table.over:
        return
    seat, open_cards = table.mover, table.open
    actions = [Action(TAKES, seat), Action(BEATS, seat, (ANY,) * len(open_cards), open_cards)]
    if not open_cards:
        actions = (
            [Action(LEADS, seat, (ANY,))] if not table.between_turns and table.rules.pile else []
        )
    for action in actions:
        cost = costs.SUPPLIED + max(len(action.cards) - 1, 0)
        try:
            moment = path.moment.after(action)
        except Refusal:
            continue
        last = Choice(path.last, at, path.moment, cost, action, supplied=True)
        yield path._replace(cost=path.cost + cost, moment=moment, last=last, focus=0)
