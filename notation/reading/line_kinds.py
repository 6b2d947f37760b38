"""Whether a line that could be either is a tag, prose or play."""

import re

from ..mistakes.hints import closest
from ..names import UNSEATED, Seats
from ..parser import VERBS
from ..tokens.lexer import names_card, play_tokens, reads_as_play
from ..tokens.text_lines import COMMENT_SIGN, TagLine, TextLine, forgotten_colon, gap_in, tag_line

_NUMBERED = re.compile(r"\s*[0-9]+[.)]")
# So many characters of a line are enough to tell what it is.
_GLANCE = 300


def _kinds(text: str, seats: Seats) -> list[str]:
    return [token.type for token in play_tokens(text[:_GLANCE], seats)]


def _has_cards(text: str, seats: Seats) -> bool:
    return any(map(names_card, play_tokens(text[:_GLANCE], seats)))


def is_only_cards(text: str) -> bool:
    """Whether a text names cards, and has no name or verb."""
    kinds = _kinds(text, UNSEATED)
    return _has_cards(text, UNSEATED) and {"NAME", "_SLASH", *VERBS}.isdisjoint(kinds)


def is_move(tag: TagLine, seats: Seats, playing: bool) -> bool:
    """Whether the colon after an unknown or loose key is only punctuation in a move."""
    key = _kinds(tag.key.typed, seats) if seats.names else []
    value = _kinds(tag.value, seats)
    a_player = key == ["NAME"] or closest(tag.key.typed, seats.names) is not None
    if tag.key.loose and not a_player:  # У Маши два козыря: дама и туз
        return "NAME" in key and _has_cards(tag.key.typed, seats)
    if playing:
        return a_player or not {"NAME", "CARD", *VERBS}.isdisjoint(key)
    if not VERBS.isdisjoint(key):  # Саша зашёл: 7п
        return "CARD" in key or ("NAME" in key and _has_cards(tag.source, seats))
    if a_player and not VERBS.isdisjoint(value[:1]) and _has_cards(tag.value, seats):
        return True  # Anna: leads 7♥
    # "Anna: 7♥ 8♥" may be meant as her hand, and "Anna: plays well" is a remark.
    acts = not {"_SLASH", *VERBS}.isdisjoint(value) and reads_as_play(tag.value, seats)
    return acts and (a_player or "CARD" in key)


def opens_play(line: TextLine, seats: Seats) -> bool:
    """Whether the moves begin at this line, be it a faulty one."""
    text = line.source
    if _NUMBERED.match(text) or _has_cards(text, seats):
        return True
    return not {"GAP", *VERBS}.isdisjoint(_kinds(text, seats))


def key_without_colon(line: TextLine, seats: Seats) -> str | None:
    """The key that a line starts with, unless that is a player's name or the line a move."""
    key = forgotten_colon(line.source)
    if not key or closest(line.source.split(maxsplit=1)[0], seats.names):
        return None
    return key if "," in line.source or VERBS.isdisjoint(_kinds(line.source, seats)) else None


def may_introduce(line: TextLine | TagLine, seats: Seats) -> bool:
    """Whether a line after one game's moves could stand above the next game's tags."""
    if isinstance(line, TagLine):
        return line.key.tag is None
    kinds = _kinds(line.source, seats)
    return line.is_comment or ("WORD" in kinds and {"NAME", "CARD", *VERBS}.isdisjoint(kinds))


def breaks_line(before: str, after: str, seats: Seats, playing: bool) -> bool:
    """Whether a soft line break starts a line. Before anything that is no line, it is a space."""
    tag = tag_line(0, after)
    if TextLine(0, after).is_comment or gap_in(after) or (tag and (tag.key.tag or not playing)):
        return True
    open_ended = not (tag_line(0, before) or COMMENT_SIGN.search(before))
    one_line = open_ended and reads_as_play(f"{before} {after}", seats)
    return reads_as_play(after, seats) and not one_line
