"""Fouls: moves that the record says broke a rule and stood. This finds which rule each broke."""

from collections.abc import Iterator
from itertools import chain, pairwise

from notation import Verb
from notation.cards import ANY, each
from notation.wording import Message

from ..deduction.constraints import Constraints
from ..deduction.sight import Origins
from ..rules import Action
from ..wording import words
from .lines import Line, Path
from .lookahead import filled_in
from .referee import Frame
from .walks import Outset, Walk


def has_fouls(line: Line) -> bool:
    within = chain(*line.variations.values())
    return any(move.foul for move in line.moves) or any(map(has_fouls, within))


def fouls(
    outset: Outset, line: Line, fitting: set[Path], suspects: int = ANY
) -> Iterator[tuple[Path, Message | None]]:
    """What was wrong with each foul of a legal line; None if the move is legal in every deal."""
    walk = outset.as_written(line, suspects)
    made = [(before, now) for before, now in pairwise(walk.frames) if now.move and now.move.foul]
    wrong = {now.at: _wrong(now, before, walk) for before, now in made}
    for at, move in enumerate(line.moves):
        if move.foul:
            yield (*line.path, at), wrong.get(at)
    for at in walk.forks:
        for variation in line.variations[at]:
            if variation.path in fitting:
                yield from fouls(walk.outset_of(at, variation), variation, fitting)


def _wrong(frame: Frame, before: Frame, walk: Walk) -> Message | None:
    assert frame.action
    table, (verb, seat, cards, targets, _) = before.table, frame.action
    possible = Constraints.of(walk.frames[0].ledger, walk.facts).roughly_possible()
    sight = Origins(possible).sight(before.ledger, table.talon, 0)
    held, maybe = sight.held[seat], sight.held[seat] | sight.candidates[seat]
    action = Action(verb, seat, () if verb is Verb.TAKES else cards, targets)
    if refusal := table.refusal(action, held):
        return refusal.message
    versions = [action] + [
        action._replace(cards=filled_in(cards, at, card))
        for at, vague in enumerate(action.cards)
        for card in each(vague & maybe)
        if card not in cards
    ]
    unseen = verb is not Verb.LEADS and not all(card.known for card in table.cards)
    if unseen or any(table.refusal(version, maybe) for version in versions):
        key = "must-beat.said" if verb is Verb.TAKES else "foul.unseen"
        return words(key, name=table.name(seat), top=table.open)
    return None
