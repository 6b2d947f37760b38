"""House rules that do not fit the game, which the reader cannot know."""

from dataclasses import replace

from notation import Diagnostic, Record
from notation.mistakes.hints import likely_rule
from notation.tokens.text_lines import tag_line

from ..rules import GAMES, Settings
from ..rules.games import house_rules_of
from ..rules.refusal import BadTag
from ..wording import words
from .explanations import explain_tags


def without_remarked_rules(record: Record, found: list[Diagnostic]) -> Record:
    """The record, with «Домашние правила» that cannot apply kept as free text.

    That key is also an ordinary phrase, so it earns only a warning, added to ``found``.
    """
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


def with_own_rules(found: Diagnostic, game: str) -> Diagnostic:
    """The reader's refusal of a house rule, offering only the rules that this game has."""
    if found.text.key != "bad-tag.house-rule" or game not in GAMES:
        return found
    return replace(found, hint=likely_rule(str(found.text.values["word"]), house_rules_of(game)))
