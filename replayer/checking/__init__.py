"""Checking a record: is every move legal, and does some deal of the cards fit them all?

Start at ``checked_game``. For a record whose played cards are all named, the check is one pass: the
``opening`` lays out the tags, and the ``referee`` makes each move on the table.

The terms, each with the module that defines it:

- A *line* is the main line of a record, or a variation (``lines``).
- A *stretch* is a deal or a position, and the moves that follow without a gap (``stretch``).
- A *vague* or *half-remembered* card, such as ``J*``, could be any of several.
- A *reading* of a line names one card for each vague one that is played (``readings``). A line
  is legal if it has a reading that breaks no rule and that some deal fits.
- A *walk* follows one reading, and keeps the state after each action as a *frame* (``walks``).

``lookahead`` and ``lookalikes`` only make the search for readings faster.
"""

from .checked_game import CheckedGame, check, check_all, checked
from .stretch import Stretch
from .verdict import Verdict, outcome

__all__ = ["CheckedGame", "Stretch", "Verdict", "check", "check_all", "checked", "outcome"]
