"""What is legal and what follows from it.

A ``Table`` is what everyone sees, and a ``Position`` is a table with every card known.
"""

from notation import Card

from .bouts import Bouts
from .games import GAMES, HOUSE_RULES, Rules
from .pile import Pile
from .position import Position
from .settings import Settings
from .table import Action, Table, Witness

__all__ = [
    "GAMES",
    "HOUSE_RULES",
    "Action",
    "Position",
    "Rules",
    "Settings",
    "Table",
    "Witness",
    "lay_table",
]


def lay_table(
    settings: Settings,
    sizes: list[int],
    talon: int,
    first: int,
    *,
    pile: tuple[Card, ...] = (),
    fresh: bool = True,
) -> Table:
    """The table before a lead by the seat ``first``. It is ``fresh`` if that is the first lead."""
    if settings.rules.pile:
        return Pile(settings, sizes, talon, first, pile)
    return Bouts(settings, sizes, talon, first, fresh=fresh)
