"""The ways in which a mention may be read at a table, each with its cost.

They are only proposed here. Whether one is legal is for the rules and the ledger to say.
"""

from collections.abc import Iterator
from typing import NamedTuple

from notation import Card, Verb
from notation.cards import ANY, blur, each

from ..rules import Action, Table
from . import costs
from .costs import REFERENCE, REMARK, TABLE
from .mentions import Mention
from .paths import Path, Sense, Stage

LEADS, ADDS, TRANSFERS, BEATS = Verb.LEADS, Verb.ADDS, Verb.TRANSFERS, Verb.BEATS


class Offer(NamedTuple):
    """A way to go on from a path. ``base`` is set if its action takes the place of the last."""

    cost: float
    path: Path
    action: Action | None = None
    refers: Card | None = None
    base: Stage | None = None


def offers(path: Path, mention: Mention) -> Iterator[Offer]:
    """The ways to read a mention. Cards that are told together are likely to go together."""
    first = path.last.action if path.last else None
    for offer in (_of_card if mention.kind == "card" else _of_event)(path, mention):
        if not mention.sibling or (mention.spare and not offer.action):
            yield offer
        elif not first and not offer.action:
            yield offer._replace(cost=offer.cost * 0.25)
        elif first and offer.action and (offer.base or first[:2] == offer.action[:2]):
            yield offer
        else:
            yield offer._replace(cost=offer.cost + TABLE["parted"])


def _of_card(path: Path, mention: Mention) -> Iterator[Offer]:
    table, ledger = path.stage.table, path.stage.ledger
    cards, ways = mention.among(table.settings.trump), costs.of_card(mention, path.spent)
    new = bool(cards & ledger.unseen) and ways[REMARK] > 0
    yield Offer(ways[REMARK] + TABLE["unseen"] * new, path)
    last = _last_move(path)
    # A take is often told with its cards, which in some games have left the table by then.
    took = last.before.table if last and last.action and last.action.verb is Verb.TAKES else table
    for card in dict.fromkeys([*_in_sight(table), *_in_sight(took)]):
        if card & cards and card.known:
            cost = ways[REFERENCE] + TABLE["answered"] * (card not in table.open)
            yield Offer(cost, path, refers=card)
    yield from _covers(path, mention, cards)
    yield from _attacks(path, mention, cards)
    yield from _one_more(path, mention, cards)


def _in_sight(table: Table) -> Iterator[Card]:
    return (card for stack in table.stacks(table.cards) for card in stack)


def _of_event(path: Path, mention: Mention) -> Iterator[Offer]:
    """A word for a take or a close. It costs nothing to say again what has just happened."""
    table, last = path.stage.table, _last_move(path)
    move, remark = costs.of_event(mention)
    taken = bool(last and last.action and last.action.verb is Verb.TAKES)
    if mention.kind == "done":
        yield Offer(remark * (not table.between_turns and not table.taken), path)
        if table.answered and not table.over:
            yield Offer(move, path, Action(Verb.DONE, table.mover))
    else:
        yield Offer(remark * (0.3 if taken or table.taken else 1), path)
        if table.open and not table.taken:
            cost = move + _of_players(path, mention, table.mover, table.mover)
            yield Offer(cost, path, Action(Verb.TAKES, table.mover))


def supplied(table: Table) -> Iterator[Action]:
    """The moves that may be put in though nobody told them: a take, or cards with no name."""
    if table.open and not table.taken:
        yield Action(Verb.TAKES, table.mover)
        yield Action(BEATS, table.mover, (ANY,) * len(table.open), table.open)
    elif table.rules.pile and not table.between_turns:
        yield Action(LEADS, table.mover, (ANY,))


def _last_move(path: Path) -> Sense | None:
    """The last sense that made a move, unless many remarks have come since."""
    last = path.last
    for _ in range(12):
        if not last or last.action:
            return last
        last = last.earlier
    return None


def _of_players(path: Path, mention: Mention, seat: int, defender: int) -> float:
    name = path.stage.table.name
    return costs.of_players(mention, name(seat), name(defender), path.spent)


def expected_suit(mention: Mention, table: Table, under: Card | None = None) -> int | None:
    """The suit that a card is taken to have when none is named, if there is any such."""
    if mention.hint == "trump":
        return table.settings.trump.suit
    if under:
        return under.suit
    return table.cards[-1].suit if mention.hint == "same" and table.cards else None


def _of_suit(mention: Mention, table: Table, card: Card, under: Card | None = None) -> float:
    if mention.suited:
        return 0
    if (suit := expected_suit(mention, table, under)) is not None:
        return TABLE["other suit"] * (card.suit != suit)
    return TABLE["trump led"] * bool(card & table.settings.trump)


def _covers(path: Path, mention: Mention, cards: int) -> Iterator[Offer]:
    table = path.stage.table
    if not table.open or table.taken:
        return
    seat = table.mover
    cost = costs.of_card(mention, path.spent)[BEATS] + _of_players(path, mention, seat, seat)
    cards &= path.stage.ledger.could_hold(seat)
    for place, under in enumerate(table.open):
        # With nothing else to go by, cards are covered in the order in which they lie.
        aim = TABLE["other target"] * (under != path.focus) if path.focus else 0.01 * place
        covers = cards & table.settings.covers[under]
        named = covers & (ANY if mention.ranked else mention.ranks)
        for cover in each(named) if named or not covers else [blur(covers)]:
            guess = _of_suit(mention, table, cover, under)
            yield Offer(cost + aim + guess, path, Action(BEATS, seat, (cover,), (under,)))


def _attacks(path: Path, mention: Mention, cards: int) -> Iterator[Offer]:
    """The mention as a lead, a transfer, or a card thrown in by each player."""
    table, closed = path.stage.table, path.stage.closed.table
    ranks = ANY if mention.ranked else mention.ranks
    ways: list[tuple[Verb, int, int, int]] = []
    if not closed.open and not closed.over:
        facing = closed.after(closed.mover) if closed.defender is None else closed.defender
        ways.append((LEADS, closed.mover, facing, ranks))
    if (defender := table.defender) is not None and table.cards:
        led = table.pairs[-1][0].peers
        if table.rules.transfers and table.open == table.cards:
            following = table.stand_in(table.after(defender))
            ways.append((TRANSFERS, defender, following, led))
            if mention.shown and table.rules.transfers_by_showing:
                ways[-1] = Verb.SHOWS, defender, following, led
        if addable := table.addable & (ranks | led):
            ways += [(ADDS, seat, defender, addable) for seat in table.left if seat != defender]
    for verb, seat, facing, allowed in ways:
        cost = 0 if verb is Verb.SHOWS else costs.of_card(mention, path.spent)[verb]
        cost += _of_players(path, mention, seat, facing)
        if verb is ADDS:
            names = table.name(seat), table.name(facing)
            cost += costs.of_adder(mention, *names, path.spent, path.attacker)
            cost += TABLE["early"] * (not table.answered and not mention.several)
        for card in each(cards & allowed & path.stage.before(verb).ledger.could_hold(seat)):
            yield Offer(cost + _of_suit(mention, table, card), path, Action(verb, seat, (card,)))


def _one_more(path: Path, mention: Mention, cards: int) -> Iterator[Offer]:
    """The mention as one more card of the lead or the transfer that was just made."""
    table, last = path.stage.table, _last_move(path)
    if not (last and last.action) or last.action.verb not in (LEADS, TRANSFERS) or table.rules.pile:
        return
    (verb, seat, played, *_), base = last.action, last.before
    # The verb of the first card is this one's too.
    cost = costs.of_card(mention, -1)[verb] * (1 if mention.ranked else 0.5)
    cost += _of_players(path, mention, seat, table.mover)
    cost += TABLE["second verb"] * (mention.verb.at > path.spent)
    cost += TABLE["second sentence"] * (mention.sentence.start > path.spent)
    for card in each(cards & played[0].peers & path.stage.ledger.could_hold(seat)):
        action = Action(verb, seat, (*played, card))
        yield Offer(cost + _of_suit(mention, table, card), path, action, base=base)
