"""Offers: the ways in which a mention may be read at a table, each with its cost.

They are only proposed here. Whether one is legal is for the rules and the ledger to say.
"""

from collections.abc import Iterator
from typing import NamedTuple

from notation import Card, Verb
from notation.cards import ANY, blur, each

from ..rules import Action, Table
from . import costs
from .clues import IN_A_GROUP
from .costs import Way
from .mentions import Mention
from .paths import Path, Stage


class Offer(NamedTuple):
    """A way to go on from a path: with an ``action``, or with a card that it ``refers`` to.

    An action that joins the last one is made in its place, from that one's ``base``.
    """

    path: Path
    way: Way
    cost: float = 0
    action: Action | None = None
    refers: Card | None = None
    base: Stage | None = None


def offers(path: Path, mention: Mention) -> Iterator[Offer]:
    """The ways to read the next mention."""
    if path.way is Way.EARLY:
        found = list(_attacks(path, mention)) if mention.is_card else []
    else:
        delay = costs.DELAY * bool(path.stage.table.to_beat)
        found = [Offer(path, Way.REMARK, delay), Offer(path, Way.EARLY), *answers(path, mention)]
        if mention.is_card:
            found += [*_references(path, mention), *_attacks(path, mention), *_joins(path, mention)]
    of_ways = costs.of_ways(mention, path.way)
    return (offer._replace(cost=offer.cost + of_ways[offer.way]) for offer in found)


def answers(path: Path, mention: Mention) -> Iterator[Offer]:
    """The mention as the defender's take, or as his cover of each card that is open."""
    table = path.stage.table
    if not table.to_beat:
        return
    seat = table.mover
    cost = costs.of_player(mention, "defender", table.name(seat))
    if not mention.is_card:
        yield Offer(path, Way.TAKES, cost, Action(Verb.TAKES, seat))
        return
    cards = mention.among(table.settings.trump) & path.stage.ledger.could_hold(seat)
    for place, under in enumerate(table.open):
        # With nothing else to go by, cards are covered in the order in which they lie.
        aim = costs.OTHER_TARGET * (under != path.focus) if path.focus else 0.01 * place
        for cover, guess in _covers(mention, table, cards, under):
            action = Action(Verb.BEATS, seat, (cover,), (under,))
            yield Offer(path, Way.BEATS, cost + aim + guess, action)


def _covers(mention: Mention, table: Table, cards: int, under: Card) -> list[tuple[Card, float]]:
    """Those of these cards that beat one, each with its cost. If none does, it is misnamed."""
    covers = cards & table.settings.covers[under]
    if not covers:
        return [(ANY, costs.MISNAMED)] if mention.term.ranked else []
    found = list(each(covers & _ranks(mention))) or [blur(covers)]
    return [(cover, of_suit(mention, table, cover, under)) for cover in found]


def supplied(stage: Stage) -> Iterator[tuple[float, list[Action]]]:
    """What may be put in though nobody told it, with its cost: a take, or cards with no name."""
    table, closed = stage.table, stage.closed.table
    if table.to_beat:
        yield costs.SUPPLIED, [Action(Verb.TAKES, table.mover)]
        covers = Action(Verb.BEATS, table.mover, (ANY,) * len(table.open), table.open)
        yield costs.SUPPLIED * len(table.open), [covers]
    elif table.rules.pile and not table.between_turns:
        yield costs.SUPPLIED, [Action(Verb.LEADS, table.mover, (ANY,))]
    elif table.cards and not (table.rules.pile or closed.over):
        lead = Action(Verb.LEADS, closed.mover, (ANY,))
        yield (
            costs.SUPPLIED_BOUT,
            [lead, Action(Verb.BEATS, closed.after(lead.seat), (ANY,), (ANY,))],
        )


def _references(path: Path, mention: Mention) -> Iterator[Offer]:
    """The mention as a card on the table, or as one that the last move took from there."""
    table, last = path.stage.table, path.last_move
    touched: tuple[Card, ...] = ()
    if last and last.action:
        took = last.action.verb is Verb.TAKES
        touched = last.before.table.in_sight if took else last.action.cards + last.action.targets
    for card in dict.fromkeys(table.in_sight + touched):
        if card.known and card & mention.among(table.settings.trump):
            if card in table.to_beat:
                yield Offer(path, Way.POINTS, refers=card)
            yield Offer(path, Way.RECALLS, costs.OLD_CARD * (card not in touched), refers=card)


def _attacks(path: Path, mention: Mention) -> Iterator[Offer]:
    """The mention as a lead, a transfer, or a card thrown in by each player."""
    table, closed = path.stage.table, path.stage.closed.table
    if not closed.open and not closed.over:
        yield from _attack(path, mention, Verb.LEADS, closed.mover, _ranks(mention))
    if table.defender is None or not table.cards:
        return
    led = table.pairs[-1][0].peers
    if table.rules.transfers and table.open == table.cards:
        shows = mention.shown and table.rules.transfers_by_showing
        yield from _attack(path, mention, Verb.SHOWS if shows else Verb.TRANSFERS, table.mover, led)
    for seat in table.left:
        if seat != table.defender:
            yield from _attack(
                path, mention, Verb.ADDS, seat, table.addable & (_ranks(mention) | led)
            )


def _attack(path: Path, mention: Mention, verb: Verb, seat: int, ranks: int) -> Iterator[Offer]:
    stage = path.stage.before(verb)
    table, way = stage.table, Way.TRANSFERS if verb is Verb.SHOWS else Way(verb)
    cards = mention.among(table.settings.trump) & ranks & stage.ledger.could_hold(seat)
    if not cards:
        return
    cost = costs.of_player(mention, "attacker", table.name(seat))
    if verb is Verb.SHOWS:
        cost -= costs.NOT_SHOWN
    if verb is Verb.ADDS:
        cost += costs.HASTY * is_hasty(mention, table)
        cost += costs.OTHER_ADDER * (seat != path.attacker)
    for card in each(cards):
        guess = of_suit(mention, path.stage.table, card)
        guess += costs.OTHER_RANK * (not card & _ranks(mention))
        yield Offer(path, way, cost + guess, Action(verb, seat, (card,)))


def is_hasty(mention: Mention, table: Table) -> bool:
    """Whether a card that is thrown in here comes by itself, before the last one is answered."""
    return not (table.answered or table.taken or mention.link == IN_A_GROUP)


def _joins(path: Path, mention: Mention) -> Iterator[Offer]:
    """The mention as one more card of the lead or the transfer that was just made."""
    table, last = path.stage.table, path.last_move
    if not (last and last.action) or table.rules.pile:
        return
    verb, seat, played, *_ = last.action
    if verb in (Verb.LEADS, Verb.TRANSFERS):
        cost = costs.of_player(mention, "attacker", table.name(seat))
        cards = mention.among(table.settings.trump) & played[0].peers
        for card in each(cards & path.stage.ledger.could_hold(seat)):
            action, guess = Action(verb, seat, (*played, card)), of_suit(mention, table, card)
            yield Offer(path, Way.JOINS, cost + guess, action, base=last.before)


def _ranks(mention: Mention) -> int:
    return ANY if mention.term.ranked else mention.ranks


def of_suit(mention: Mention, table: Table, card: Card, under: Card | None = None) -> float:
    """The cost of giving a card its suit, where the story does not name that."""
    trump = table.settings.trump
    if mention.term.suited or (under and under.suit == trump.suit):
        return 0
    if mention.same_suit and table.cards:
        return costs.OTHER_SUIT * (card.suit != (under or table.cards[-1]).suit)
    return costs.of_trump(mention, is_trump=card.suit == trump.suit)
