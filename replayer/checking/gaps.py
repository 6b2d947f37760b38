"""Gaps: where a record's play is cut, and what must hold from one side of a gap to the other."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from notation import Diagnostic, Move, Record, Verb
from notation.cards import each, union

from ..wording import words
from .opening import Opening
from .stretch import Stretch


class _Part(NamedTuple):
    """Moves that are told without a gap, and the gaps that follow them."""

    moves: list[Move]
    gaps: list[Move]


def cut_at_gaps(record: Record, found: list[Diagnostic]) -> list[_Part]:
    """The main line in parts. Each but the first starts from the position of the gap before it."""
    if Verb.GAP not in [move.verb for move in record.moves]:
        return [_Part(record.moves, [])]
    parts = [_Part([], [])]
    for move in record.moves:
        if move.verb is Verb.GAP:
            parts[-1].gaps.append(move)
            if move.position:
                parts.append(_Part([], []))
        elif parts[-1].gaps:
            found.append(Diagnostic(move.place, words("syntax.after-gap")))
            break
        else:
            parts[-1].moves.append(move)
    return parts


def resumed(record: Record, before: Stretch) -> Record:
    """The record as it would be if it began at the position that follows this stretch."""
    gap, table = before.gaps[-1], before.table
    assert gap.position
    places = {tag: record.place_of(tag) for tag in ("Game", "Trump")}
    return replace(
        record,
        position=True,
        dealer=None,
        first=gap.position.first,
        hands={table.name(seat): () for seat in table.out} | gap.position.hands,
        talon=gap.position.talon,
        pile=gap.position.pile,
        discard=gap.position.discard,
        tag_comments={},
        places=places | gap.position.places | {"Start": gap.place},
    )


def faults_across(before: Stretch, opening: Opening) -> Iterator[Diagnostic]:
    """Why the game cannot have come from the end of a stretch to this position."""
    record, table = opening.record, before.table

    def fault(tag: str, why: str, **values: object) -> Diagnostic:
        return Diagnostic(record.place_of(tag, "Start"), words(f"impossible-gap.{why}", **values))

    for tag, cards in opening.tagged():
        for card in each(union(card for card in cards if card.known) & before.discard):
            yield fault("Talon" if tag == "Trump" else tag, "discarded", card=card)
    if len(opening.talon) > table.talon:
        yield fault("Talon", "talon", count=len(opening.talon), was=table.talon)
    for seat in table.out:
        if opening.sizes[seat]:
            yield fault(f"Hand {table.name(seat)}", "out", name=table.name(seat))
    in_play = sum(table.sizes) + table.talon + len(table.cards)
    if (count := record.deck - opening.discarded) > in_play:
        yield fault("Start", "count", count=count, was=in_play)
    if table.over:
        yield fault("Start", "over")
