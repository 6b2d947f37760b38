"""Plays made into a record that is sure to be valid."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from notation import Move, Record, Verb
from notation.cards import ANY

from ..checking import CheckedGame
from ..checking.opening import Opening
from ..checking.referee import Referee
from ..play.moves import as_move
from ..rules import Action
from ..rules.refusal import Refusal
from .heading import Heading
from .mentions import Mention
from .plays import ToldPlay


def record_of(tags: Record, plays: list[ToldPlay]) -> Record:
    return replace(tags, moves=[as_move(play.action, tags.players) for play in plays])


def is_valid(record: Record) -> bool:
    return CheckedGame.of(record).valid


def valid_count(tags: Record, plays: list[ToldPlay]) -> int:
    """How many of the plays some deal fits. The search does not ask that."""
    if is_valid(record_of(tags, plays)):
        return len(plays)
    counts = range(1, len(plays))
    return bisect_left(counts, True, key=lambda n: not is_valid(record_of(tags, plays[:n])))


def with_draws(tags: Record, plays: list[ToldPlay], mentions: list[Mention]) -> list[ToldPlay]:
    """The plays, and among them each draw that is told and fits."""
    used = {at for play in plays for at in (play.first, play.last)}
    for draw in _told_draws(tags, mentions, used):
        place = sum(play.first < draw.first for play in plays)
        if place and (unnamed := _due(tags, plays[:place], draw) - len(draw.action.cards)) >= 0:
            action = draw.action._replace(cards=draw.action.cards + (ANY,) * unnamed)
            more = [*plays[:place], draw._replace(action=action), *plays[place:]]
            plays = more if is_valid(record_of(tags, more)) else plays
    return plays


def _told_draws(tags: Record, mentions: list[Mention], used: set[int]) -> Iterator[ToldPlay]:
    players = tags.players

    def drawer(at: int) -> tuple[object, str] | None:
        mention = mentions[at]
        if mention.verb != "draws" or not mention.term.ranked or mention.hedged or at in used:
            return None
        if "spare" in mention.clues:
            return None
        return mention.sentence, mention.subject or mention.last_named

    for who, run in groupby(range(len(mentions)), drawer):
        if who and who[1] in players:
            told = list(run)
            cards = tuple(mentions[at].card(tags.trump) for at in told)
            yield ToldPlay(Action(Verb.DRAWS, players.index(who[1]), cards), told[0], told[-1])


def _due(tags: Record, plays: list[ToldPlay], draw: ToldPlay) -> int:
    """How many cards a player may be said to draw after these plays."""
    referee, seat = Referee(Opening(tags)), draw.action.seat
    try:
        for move in record_of(tags, plays).moves:
            referee.step(move)
        if seat not in referee.unnamed:
            referee.close_bout()
    except Refusal:
        return 0
    return referee.unnamed[seat][1] if seat in referee.unnamed else 0


def completed(record: Record, heading: Heading) -> Record:
    """The record with its dealer and its face-up card, as far as the play allows."""
    if not record.dealer and is_valid(dealt := replace(record, dealer=heading.dealer)):
        record = dealt
    face_up = heading.face_up
    if face_up and face_up & record.trump and is_valid(turned := replace(record, trump=face_up)):
        record = turned
    return record


def number(moves: list[Move], *, pile: bool) -> None:
    """Number each bout or, in a game with a pile, each turn."""
    played = [move for move in moves if move.verb not in (Verb.DRAWS, Verb.GAP, Verb.RESIGNS)]
    count = 0
    for last, move in zip([None, *played], played, strict=False):
        if (not last or last.player != move.player) if pile else move.verb is Verb.LEADS:
            count += 1
            move.number = count
