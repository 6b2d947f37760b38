"""A record rewritten from the short form into the long one, and back."""

from dataclasses import replace

from notation import Card, Diagnostic, Move, Record, RecordError, Verb

from .refusal import Refusal
from .walk.explaining import message
from .walk.short_form import spelt_out
from .walk.survey import Survey
from .walk.walker import Walker, played_cards


def long_form(record: Record) -> Record:
    """The record with every run of the short form spelt out, and every player named."""
    survey = Survey(record).require_valid()
    return replace(record, moves=_spelt(survey.start.fork(), record.moves, record.game))


def _spelt(walker: Walker, written: list[Move], game: str) -> list[Move]:
    moves = []
    for move in spelt_out(written, game):
        variations = tuple(_spelt(walker.fork(), line, game) for line in move.variations)
        try:
            verb = move.verb or walker.lead_or_addition(move, played_cards(move))
        except Refusal as refusal:  # a half-remembered card that could lead or be added
            raise RecordError((Diagnostic(move.place, message(refusal)),)) from None
        walker = walker.fork(logged=True)
        walker.step(move)
        assert walker.log
        action = next((frame.action for frame in walker.log.frames if frame.move is move), None)
        named = action and verb is not Verb.DONE
        player = walker.table.name(action.seat) if action and named else move.player
        moves.append(replace(move, verb=verb, player=player, follows=False, variations=variations))
    return moves


def short_form(record: Record) -> Record:
    """The record with each plain lead or addition and its covers written as a run."""
    survey = Survey(long := long_form(record))
    return replace(long, moves=_shortened(survey.start.fork(), long.moves, record.game))


def _shortened(walker: Walker, written: list[Move], game: str) -> list[Move]:
    moves: list[Move] = []
    for move in written:
        last = moves[-1] if moves else None
        bare = not (move.mark or move.before or move.variations or move.number is not None)
        joins = last and last.verb is None and bare and not (last.comment or last.mark)
        joins = joins and last and not last.variations
        variations = tuple(_shortened(walker.fork(), line, game) for line in move.variations)
        attacker = walker.table.name(walker.table.actor(Verb.ADDS))
        walker.step(move)
        pairs = _pairs(last, move) if last and joins else None
        if last and pairs:
            moves[-1] = replace(last, covers=pairs, comment=move.comment)
        elif last and joins and move.verb is Verb.TAKES and not move.cards:
            moves.append(replace(move, player=None))
        elif last and joins and move.verb is Verb.ADDS and move.player == attacker:
            covers = (*(last.covers or [None] * len(last.cards)), *[None] * len(move.cards))
            cards = last.cards + move.cards
            covers = covers if any(covers) else ()
            moves[-1] = replace(last, cards=cards, covers=covers, comment=move.comment)
        elif move.verb is Verb.LEADS and (game in ("simple", "road") or move.number is not None):
            # The first lead keeps its name, since that may be what says who starts.
            player = None if moves else move.player
            moves.append(replace(move, verb=None, player=player, variations=variations))
        else:
            moves.append(replace(move, variations=variations))
    return moves


def _pairs(run: Move, move: Move) -> tuple[Card | None, ...] | None:
    """A run's covers with those of this move, if they all lie on cards of the run."""
    if move.verb is not Verb.BEATS or not move.covers or None in move.covers:
        return None
    laid = dict(zip(move.cards, move.covers, strict=True))
    if not all(card.known and card in run.cards for card in laid):
        return None
    old = run.covers or (None,) * len(run.cards)
    return tuple(laid.get(card, cover) for card, cover in zip(run.cards, old, strict=True))
