"""Lessons: a replayed game as a page that can be stepped through, questioned and printed.

``rendering`` makes a ``Lesson`` of a replay, and writes it twice: as ``data`` for the script in
``page/``, and as an illustrated text by ``printing``. A lesson is made of these parts:

- ``tree`` lays the steps out, and ``views`` says what each player may be shown of them.
- ``narration`` puts a step in words, and ``notes`` sorts the comments on it.
- ``questions`` offers a step as a question, whose answers are ``picks``. The ``grader`` or a
  ``puzzle`` finds the ``worth`` of each, and has it played out in ``imagined`` steps.
  ``wrong_answers`` serves the questions that ask for a fact.
- ``figures`` and ``graph`` show an analysis.
"""

from .page import script, stylesheet
from .rendering import page, render, viewer

__all__ = ["page", "render", "script", "stylesheet", "viewer"]
