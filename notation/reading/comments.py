"""Lines of comment, gathered until it is known what they are about."""

import re
from typing import Literal

from ..languages import LANGUAGES
from ..record import Move, Record, Remark
from ..tokens.text_lines import comment_text

Owner = Move | Literal["introduction", "conclusion"]
_LANGUAGE = re.compile(rf"({'|'.join(LANGUAGES)}):\s*", re.IGNORECASE)


class Comments:
    """The comment being read: its ``remarks`` so far, and the ``owner`` that they are about."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.owner: Owner = "introduction"
        self.remarks: list[Remark] = []
        # The language named last, for comments and for questions apart.
        self.languages: dict[bool, str] = {}

    def remark(self, typed: str) -> Remark:
        """A line of a comment or a question, as it was typed."""
        asks = typed.startswith("//?")
        text = typed[3:].strip() if asks else comment_text(typed)
        if prefix := _LANGUAGE.match(text):
            self.languages[asks], text = prefix[1].lower(), text[prefix.end() :]
        return Remark(text, self.languages.get(asks), asks)

    def close(self) -> None:
        """Hand the remarks to their owner."""
        remarks, self.remarks, self.languages = tuple(self.remarks), [], {}
        if isinstance(self.owner, Move):
            self.owner.comment = _joined(self.owner.comment, remarks)
        elif self.owner == "introduction":
            self.record.introduction = _joined(self.record.introduction, remarks)
        else:
            self.record.conclusion = _joined(self.record.conclusion, remarks)

    def conclude(self) -> None:
        """What is said from here on is about the whole game."""
        self.close()
        self.owner = "conclusion"


def _joined(old: tuple[Remark, ...], new: tuple[Remark, ...]) -> tuple[Remark, ...]:
    """Lines with no language go first: after a prefix they could not be written back."""
    return tuple(sorted(old + new, key=lambda remark: (remark.asks, remark.lang is not None)))
