"""Loose moves: those told in words that only the table can make plain.

«кинул» is a lead or an addition, «отбилась» beats all that lies open, and cards straight after the
defender's name are his answer. To *settle* a line is to replace them with plain moves, and
everything after this module sees only those.
"""

from collections.abc import Iterator
from dataclasses import replace

from notation import Card, Diagnostic, Move, Verb
from notation.cards import ANY, SUITS, blur

from ..rules import Action, Table
from ..rules.refusal import Ambiguous, Refusal
from ..wording import words
from .lines import spelt_out
from .referee import Referee, played_cards

PLAYS, BEATS = Verb.PLAYS, Verb.BEATS


class Unclear(Refusal):
    """What is told of a move does not fit the table, or fits it in two ways."""


def settled(start: Referee, moves: list[Move], found: list[Diagnostic]) -> list[Move]:
    """A line in plain moves. It ends at one that is illegal, or before one noted in ``found``."""
    if not any(map(_may_be_loose, moves)):
        return moves
    referee, plain = start.fork(), list[Move]()
    for index, move in enumerate(moves):
        if move.variations:
            lines = (settled(referee, line, found) for line in move.variations)
            move = replace(move, variations=tuple(filter(None, lines)))
        count = len(plain)
        try:
            _follow(referee, move, plain, found)
        except (Unclear, Ambiguous) as refusal:
            # If only a reading can say who moves next, nothing more can be settled.
            if isinstance(refusal, Ambiguous) and not any(map(_is_loose, moves[index:])):
                return [*plain[:count], *moves[index:]]
            found.append(Diagnostic(move.place, refusal.message))
            return plain[:count]
        except Refusal:
            break
    return plain


def _may_be_loose(move: Move) -> bool:
    """Whether it is loose, has a loose variation, or could be an answer told by a name alone."""
    named_cards = move.verb is None and move.player and not move.covers
    if named_cards or move.subject or _is_loose(move):
        return True
    return bool(move.variations) and any(any(map(_may_be_loose, v)) for v in move.variations)


def _is_loose(move: Move) -> bool:
    """Whether it is told in a way that only the table can make plain."""
    if move.at or move.same_suit or (move.foul and not move.verb):
        return True
    return move.verb is (PLAYS if move.cards else BEATS)


def _follow(referee: Referee, told: Move, plain: list[Move], found: list[Diagnostic]) -> None:
    """Add the plain moves that a told one stands for, and play them."""
    table, move = referee.table, replace(told, at=None) if told.at else told
    if _sums_up_defence(move, plain, table):
        plain[-1] = replace(plain[-1], comment=plain[-1].comment + move.comment)
        return
    if move.verb is PLAYS:
        verb = referee.lead_or_addition(move, move.cards) if table.rules.throw_in else Verb.LEADS
        move = replace(move, verb=verb)
    elif move.verb is BEATS and not move.cards:
        move = replace(move, cards=(ANY,) * max(len(table.open), 1))
    elif move.same_suit:
        move = _with_suits(move, table)
    if move.verb is None and _is_answer(move, referee):
        moves = _answer(move, table)
    elif move.verb is None and move.foul:
        moves = _with_foul_placed(move, referee.fork())
    else:
        moves = [move]
    plain += moves
    found += _another_subject(move, referee)
    for part in spelt_out(moves, table.rules):
        referee.step(part)
    attacked = table.mover if table.defender is None else table.defender
    if told.at and told.at != table.name(attacked):
        raise Unclear("out-of-turn.attacked", name=told.at, due=table.name(attacked))


def _sums_up_defence(move: Move, plain: list[Move], table: Table) -> bool:
    """Whether a bare «отбился» only says again that the covers just told have beaten all."""
    noted = move.mark or move.foul or move.before or move.variations or move.number is not None
    if move.verb is not BEATS or move.cards or noted or not plain or table.taken:
        return False
    last = plain[-1]
    if table.open or not (last.verb is BEATS or (last.covers and last.covers[-1])):
        return False
    # In simple the bout has closed by itself, and its defender is now to lead.
    defender = table.name(table.actor(BEATS if table.cards else Verb.LEADS))
    return move.player in (None, defender, last.player if last.verb else None)


def _another_subject(move: Move, referee: Referee) -> Iterator[Diagnostic]:
    """Warn if a move with no name falls to another player than its sentence was speaking of."""
    if move.subject and move.verb:
        if move.verb is Verb.LEADS:
            referee.close_bout()
        due = referee.table.name(referee.table.actor(move.verb))
        if due != move.subject:
            text = words("two-meanings.subject", name=move.subject, due=due)
            yield Diagnostic(move.place, text, "warning")


def _is_answer(run: Move, referee: Referee) -> bool:
    table = referee.table
    new_bout = run.number is not None and not table.rules.pile
    if run.covers or new_bout or not table.to_beat:
        return False
    return run.player == table.name(table.actor(BEATS))


def _answer(run: Move, table: Table) -> list[Move]:
    if table.rules.pile:
        cover, *laid = spelt_out([run], table.rules)
        laid = [replace(move, foul=False) for move in laid]
        return [replace(cover, verb=BEATS, foul=run.foul), *laid]
    seat, verbs = table.actor(BEATS), (BEATS, Verb.TRANSFERS)
    legal = [verb for verb in verbs if not table.refusal(Action(verb, seat, run.cards))]
    if len(legal) > 1:
        raise Unclear("ambiguous-move.answer", name=run.player, cards=run.cards)
    return [replace(run, verb=legal[0] if legal else BEATS, follows=False)]


def _with_suits(move: Move, table: Table) -> Move:
    """Each cover "of the same suit" named, and paired with the one card that it can mean."""
    cards, covers = list(move.cards), list(move.covers or (None,) * len(move.cards))
    for at in move.same_suit:
        under, cover = (cards[at] if covers[at] else ANY), played_cards(move)[at]
        beaten = [card for n, card in enumerate(cards) if covers[n] and n != at and card.known]
        meant = [card for card in table.open if card & under and card not in beaten]
        lower = [card for card in meant if _in_suit(cover, card) & table.settings.covers[card]]
        meant = lower or meant
        if len(meant) > 1 or any(card.suit is None for card in meant):
            raise Unclear("ambiguous-move.same-suit", cover=cover, open=meant)
        if meant:
            cards[at], covers[at] = meant[0], blur(_in_suit(cover, meant[0]) or cover)
    paired = tuple(covers) if any(covers) else ()
    return replace(move, cards=tuple(cards), covers=paired, same_suit=())


def _in_suit(cover: Card, card: Card) -> int:
    return cover if card.suit is None else cover & SUITS[card.suit]


def _with_foul_placed(run: Move, referee: Referee) -> list[Move]:
    """A run's parts, with the foul on those that need it, or else on the last."""
    parts = spelt_out([replace(run, foul=False)], referee.table.rules)
    for at, part in enumerate(parts):
        try:
            referee.fork().step(part)
        except Refusal:
            part = replace(part, foul=True)
        verb = part.verb or referee.lead_or_addition(part, part.cards)
        part = parts[at] = replace(part, verb=verb)
        try:
            referee.step(part)
        except Refusal:
            break
    if not any(part.foul for part in parts):
        parts[-1] = replace(parts[-1], foul=True)
    return parts
