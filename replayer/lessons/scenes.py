"""What there is to draw at a step: the table that all see, and what one view knows of the rest."""

from typing import TypedDict

from notation import Card, Record
from notation.cards import ANY, DECKS, each, union

from ..deduction.sight import Sight
from ..results.steps import Step


class Scene(TypedDict):
    """``middle`` is stacks of cards: a bout's pairs, or the cards at stake above ``buried``."""

    sizes: list[int]
    roles: list[str]
    talon: int
    discard: int
    middle: list[list[Card]]
    buried: list[Card]


def scene(step: Step) -> Scene:
    table, cards = step.state, list(step.table)
    middle = table.stacks(cards)
    return Scene(
        sizes=table.sizes,
        roles=[role(step, seat) for seat in range(len(table.sizes))],
        talon=table.talon,
        discard=table.settings.deck - sum(table.sizes) - table.talon - len(cards),
        middle=middle,
        buried=cards[: len(cards) - sum(map(len, middle))],
    )


def role(step: Step, seat: int) -> str:
    """A player's part at this moment, as a key of the catalogue; empty if he only looks on."""
    table = step.state
    # Of two players, the first one out may yet be held to a tie.
    settled = len(table.sizes) > 2 or table.fool is not None
    if (
        table.out[:1] == (seat,)
        and settled
        and all(step.stretch.opening.sizes)
        and not table.rules.teams
    ):
        return "winner"
    return table.role(seat)


def face_up(record: Record, talon: int) -> Card:
    """The card at the bottom of a talon of this size, or as much as is known of it."""
    written = record.talon[-1] if talon and len(record.talon) == talon else ANY
    return written if written.known else record.trump


def knowledge(step: Step, sight: Sight) -> dict[str, int]:
    """Named sets of cards. ``not2`` are the unplaced cards that seat 2 cannot be holding."""
    held = union(sight.held)
    placed = held | sight.discard | sight.talon | union(card for card in step.table if card.known)
    unplaced = DECKS[step.state.settings.deck] & ~placed
    sets = {"discard": sight.discard, "talon": sight.talon, "deduced": held & ~sight.followed}
    for seat, (hand, candidates) in enumerate(zip(sight.held, sight.candidates, strict=True)):
        sets[f"hand{seat}"] = hand
        sets[f"not{seat}"] = unplaced & ~candidates if candidates else 0
    return sets


def spell(cards: int) -> str:
    """A set of cards as the script reads it."""
    return " ".join(card.code for card in each(cards))
