"""«Домашние правила» is also an ordinary phrase: rules under it that cannot apply are a remark."""

from dataclasses import replace

from notation import Diagnostic, Record
from notation.tokens.lines import tag_line

from ..rules import Settings
from ..rules.refusal import BadTag
from ..wording import words
from .explanations import explain_tags


def without_remarked_rules(record: Record, found: list[Diagnostic]) -> Record:
    """The record with such rules kept as free text, and a warning of it added to ``found``."""
    try:
        Settings(record.game, record.players, 0, record.rules, record.deck)
    except BadTag as refusal:
        place = record.place_of(refusal.tag)
        line = tag_line(place.line, place.source)
        if refusal.tag == "Rules" and line and line.key.loose:
            why = explain_tags(record, refusal).text
            text = words("bad-tag.remark", key=line.key.typed, why=why)
            found.append(Diagnostic(place, text, "warning"))
            return replace(record, rules=(), texts=record.texts | {line.key.typed: line.value})
    return record
