"""A record, through the rules and the ledger, into a ``CheckedGame``.

A *line* is the main line of a record, or a variation. A half-remembered play such as ``J*``
could be any of several cards, and a *reading* of a line names one for each such play. A line
is legal if it has a reading that breaks no rule and that some deal fits.
"""

from .game import CheckedGame, check, check_all, checked
from .stretch import Stretch
from .verdict import Verdict, outcome

__all__ = ["CheckedGame", "Stretch", "Verdict", "check", "check_all", "checked", "outcome"]
