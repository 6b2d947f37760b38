"""A record rewritten from the short form into the long one, and back."""

from dataclasses import replace

from notation import Diagnostic, Move, Record, RecordError, Verb
from notation.vocabulary import CLAIMS

from ..checking import CheckedGame, Stretch, checked
from ..checking.lines import Line, spelt_out
from ..checking.referee import Referee, played_cards
from ..rules import Rules
from ..rules.refusal import Refusal


def long_form(game: Record | CheckedGame) -> Record:
    """The record with every run of the short form spelt out, and every player named."""
    game = checked(game)
    return replace(game.record, moves=game.joined(map(_main_line_in_full, game.stretches)))


def short_form(game: Record | CheckedGame) -> Record:
    """The record with leads, additions and covers joined into runs wherever nothing is lost."""
    game = checked(game)
    lines = (
        _shortened(s.record.moves, _main_line_in_full(s), s.table.rules) for s in game.stretches
    )
    return replace(game.record, moves=game.joined(lines))


def _main_line_in_full(stretch: Stretch) -> list[Move]:
    """The main line with every move's verb and player, as the table shows them.

    Raises ``RecordError`` at a half-remembered card that could lead or be added.
    """
    return _in_full(stretch.outset().referee, stretch.line)


def _in_full(referee: Referee, line: Line) -> list[Move]:
    moves = []
    for index, move in enumerate(line.moves):
        lines = line.variations.get(index, ())
        variations = tuple(_in_full(referee.fork(), variation) for variation in lines)
        try:
            verb = move.verb or referee.lead_or_addition(move, played_cards(move))
        except Refusal as refusal:
            raise RecordError((Diagnostic(move.place, refusal.message),)) from None
        referee = referee.fork(logged=True)
        referee.step(move)
        assert referee.log
        action = next((frame.action for frame in referee.log.frames if frame.move), None)
        named = action and verb is not Verb.DONE
        player = referee.table.name(action.seat) if action and named else move.player
        moves.append(replace(move, verb=verb, player=player, follows=False, variations=variations))
    return moves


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
