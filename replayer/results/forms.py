"""A record rewritten from the short form into the long one, and back."""

from dataclasses import replace

from notation import Move, Record, Verb
from notation.vocabulary import CLAIMS

from ..checking import CheckedGame, checked
from ..checking.in_full import in_full
from ..checking.short_form import spelt_out
from ..rules import Rules


def long_form(game: Record | CheckedGame) -> Record:
    """The record with every run of the short form spelt out, and every player named."""
    game = checked(game)
    return replace(game.record, moves=game.joined(map(in_full, game.stretches)))


def short_form(game: Record | CheckedGame) -> Record:
    """The record with leads, additions and covers joined into runs wherever nothing is lost."""
    game = checked(game)
    lines = (_shortened(s.record.moves, in_full(s), s.table.rules) for s in game.stretches)
    return replace(game.record, moves=game.joined(lines))


def _shortened(written: list[Move], long: list[Move], rules: Rules) -> list[Move]:
    """``long`` is the same line in the long form, which says who attacks."""
    moves: list[Move] = []
    parts, attacker = iter(long), None
    for move in written:
        own = [next(parts) for _ in spelt_out([move], rules)]
        lines = zip(move.variations, own[0].variations, strict=True)
        move = replace(move, variations=tuple(_shortened(*line, rules) for line in lines))
        plain_take = move.verb is Verb.TAKES and not move.cards and not move.foul
        if moves and (run := _extended(moves[-1], move, rules, own[0].player == attacker)):
            moves[-1] = run
        elif plain_take and moves and moves[-1].verb is None:
            moves.append(replace(move, player=None))
        elif move.verb is Verb.LEADS and not move.foul and _opens_run(move, rules):
            # The first lead keeps its name, since that may be what says who starts.
            player = None if any(last.verb not in CLAIMS for last in moves) else move.player
            moves.append(replace(move, verb=None, player=player))
        else:
            moves.append(move)
        attacks = (part for part in own if part.verb in (Verb.LEADS, Verb.TRANSFERS, Verb.SHOWS))
        attacker = next((part.player for part in attacks), attacker)
    return moves


def _opens_run(lead: Move, rules: Rules) -> bool:
    """In the throw-in games a run leads only after a number, and with only its first card."""
    return not rules.throw_in or (lead.number is not None and len(lead.cards) == 1)


def _extended(run: Move, move: Move, rules: Rules, by_attacker: bool) -> Move | None:
    """The run with this move joined on, if it would read back as the same moves in order."""
    noted = run.comment or run.mark or run.variations or move.mark or move.before or move.variations
    if run.verb or noted or move.foul or move.number is not None:
        return None
    cards, covers = run.cards, run.covers or (None,) * len(run.cards)
    if move.verb is Verb.ADDS and by_attacker and len(move.cards) == 1:
        cards, covers = (*cards, *move.cards), (*covers, None)
    elif move.verb is Verb.BEATS and move.covers and all(move.covers):
        laid = dict(zip(move.cards, move.covers, strict=True))
        open_cards = cards if rules.closes_unasked else cards[-1:]
        if not all(card.known and card in open_cards for card in laid):
            return None
        covers = tuple(laid.get(card, cover) for card, cover in zip(cards, covers, strict=True))
    else:
        return None
    return replace(run, cards=cards, covers=covers if any(covers) else (), comment=move.comment)
