"""Drafts: from a game as somebody told it to its record. This is the one place that guesses.

The cards that a story names and the rules of the game nearly settle the play by themselves.
So the story is reduced to *mentions*, and a search finds the legal game that fits them best.
"""

from .doubts import Doubt
from .drafter import Draft, draft

__all__ = ["Doubt", "Draft", "draft"]
