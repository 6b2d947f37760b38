"""Whose words a comment holds: the author's, or those that a review wrote into the record.

The author sees every hand. A review's note on a move rests only on what its player knew.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from notation.record import NOTE, Remark, paragraphs

from ..results.steps import Step
from .tree import Node


class Notes(NamedTuple):
    """The paragraphs of a comment in one language, by who wrote them."""

    author: list[str]
    review: list[str]


def notes(remarks: Sequence[Remark], lang: str) -> Notes:
    reviewed = {note["text"].strip() for note in _review_notes(remarks)}
    texts = paragraphs(remarks, lang)
    return Notes([t for t in texts if t not in reviewed], [t for t in texts if t in reviewed])


def asks_a_fact(node: Node) -> bool:
    """Whether the author's question has one answer. If he marks a move, it asks for a good one."""
    asked = node.step.question
    marked = (_is_marked_by_author(line.step) for line in node.alternatives)
    return bool(asked) and not _review_notes(asked) and not any(marked)


def _is_marked_by_author(step: Step) -> bool:
    reviewed = (sign for note in _review_notes(step.comment) for sign in note["signs"].split())
    return bool(step.mark) and step.mark not in reviewed


def _review_notes(remarks: Sequence[Remark]) -> list[re.Match[str]]:
    return list(NOTE.finditer(" ".join(remark.text for remark in remarks)))
