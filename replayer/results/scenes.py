"""What there is to draw of a game, for lessons, diagrams and the notebook alike.

The *backdrop* stays the same through a game, and a *scene* is the table at one moment of it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from notation import Card, Record
from notation.cards import ANY, DECKS, RANK_NAMES, RANKS

from ..rules import Table
from .steps import Step, codes


def backdrop(table: Table, names: Sequence[str], trump: Card, lang: str) -> dict[str, object]:
    """The backdrop as the page's script reads it. A side is known by its first seat."""
    deck = DECKS[table.settings.deck]
    ranks = zip(RANKS, RANK_NAMES["en"], RANK_NAMES[lang], strict=True)
    return {
        "names": names,
        "sides": list(map(min, table.settings.sides)) if table.rules.teams else [],
        "trump": trump.code,
        "pile": table.rules.pile,
        "ranks": [(code, name) for cards, code, name in ranks if cards & deck],
    }


class Scene(NamedTuple):
    """The table as everybody sees it.

    ``middle`` is stacks of cards: a bout's pairs, or in road the cards at stake, which lie on the
    ``buried`` ones. A role is a key of the catalogue, and is empty for one who only looks on.
    """

    sizes: list[int]
    roles: list[str]
    talon: int
    discard: int
    middle: list[list[Card]]
    buried: list[Card]

    @classmethod
    def of(cls, table: Table, cards: Sequence[Card]) -> "Scene":
        """``cards`` are those on the table, or as much as is certain of them."""
        middle = table.stacks(cards)
        return cls(
            sizes=table.sizes,
            roles=[table.role(seat) for seat in range(len(table.sizes))],
            talon=table.talon,
            discard=table.settings.deck - sum(table.sizes) - table.talon - len(cards),
            middle=middle,
            buried=list(cards[: len(cards) - sum(map(len, middle))]),
        )

    @classmethod
    def after(cls, step: Step) -> "Scene":
        """The scene of a replay, which also knows who went out first."""
        roles = [role(step, seat) for seat in range(len(step.state.sizes))]
        return cls.of(step.state, step.table)._replace(roles=roles)

    def to_json(self) -> dict[str, object]:
        middle = [codes(stack) for stack in self.middle]
        return self._asdict() | {"middle": middle, "buried": codes(self.buried)}


def role(step: Step, seat: int) -> str:
    """A player's role at the table, or ``winner`` if he is known to have gone out first."""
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
