"""Drafts: from a game as somebody told it to its record. This is the one place that guesses.

The cards that a story names and the rules of the game nearly settle the play by themselves.
So no sentence is parsed. The modules, in the order in which a story goes through them:

1. Words. ``story`` cuts the text into sentences, ``terms`` into words of known kinds.
   ``phrases`` joins the words of each card, and ``slips`` drops a card that is taken back.
2. The heading. ``player_names``, ``people``, ``roll`` and ``seatings`` find who may play,
   ``trumps`` the trump, and ``heading`` puts the guesses together.
3. Mentions. Each card and take becomes one of the ``mentions``, with the ``clues`` of its
   ``context``. ``weights`` and ``costs`` say how well each way of reading it fits them.
4. The search. ``offers`` proposes readings at a table, and ``search`` keeps the cheapest
   ``paths`` that the rules allow.
5. The draft. The best path gives the ``plays`` and its rivals the ``doubts``. ``writing``,
   ``endings`` and ``passages`` make a record of them. ``drafter`` runs it all.
"""

from .doubts import Doubt
from .drafter import Draft, draft

__all__ = ["Doubt", "Draft", "draft"]
