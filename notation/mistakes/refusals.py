"""Why the grammar refused a text, in its writer's terms. Nothing here runs on a sound record."""

import re
from collections.abc import Sequence
from typing import Any

from ..diagnostics import Diagnostic
from ..names import Seats, unquote
from ..parser import BREAKS, Token
from ..record import MAX_TAG, VERSION
from ..tokens.text_lines import TagLine, TextLine, read_key
from ..tokens.values import TRUMP_OF, game_named
from ..vocabulary import CARD_TAGS, GAME_NAMES, GAME_OF, RULE_NAMES, fold, keywords
from ..wording import Message, words
from .hints import (
    LONGEST,
    about_epaulettes,
    closest,
    did_you_mean,
    likely_rule,
    no_such_player,
    suggestion,
)
from .refused_moves import UNFINISHED, Blame, RefusedSentence, turned_round

# The tokens that may stand between a number or a bracket and its move.
_ASIDES = ("LINE", "STOP", "COMMENT", "FOOL", "NAME", "NOBODY", "EPAULETTES", "_END")


class Mistakes:
    """Explains the ``MISTAKE`` tokens of one record."""

    def __init__(self, tokens: Sequence[Any], seats: Seats) -> None:
        self.tokens, self.seats = tokens, seats

    def line_of(self, mistake: Token) -> TextLine | TagLine:
        """The line that was refused, be it only for how it ends."""
        at = mistake.value - (self.tokens[mistake.value].type == "LINE")
        lines = (self.tokens[n] for n in range(at, -1, -1))
        return next(line for line in lines if isinstance(line, TextLine | TagLine))

    def in_play(self, mistake: Token) -> Diagnostic:
        """The fault in a refused move."""
        line, at, tokens = self.line_of(mistake), mistake.value, self.tokens
        if isinstance(line, TagLine):
            key = line.key.typed
            why = "late-discard" if read_key(key).tag == "Discard" else "after-move"
            message = words(f"bad-tag.{why}", key=key)
            return Diagnostic(line.place(), message, hint=about_epaulettes(key))
        start = next(n for n in range(at, 0, -1) if tokens[n - 1].type in BREAKS)
        end = next(n for n in range(at, len(tokens)) if tokens[n].type in BREAKS)
        if start == end:
            return self._misplaced(at)
        sentence = RefusedSentence(line.source, self.seats, tokens[start:at], tokens[at:end])
        return sentence.blame().in_line(line)

    def _misplaced(self, at: int) -> Diagnostic:
        """The fault of a number or a bracket that has no move where it needs one."""
        tokens = self.tokens
        last = next((n for n in range(at - 1, -1, -1) if tokens[n].type not in _ASIDES), at)
        match tokens[last].type, tokens[at].type:
            case "NUMBER", _:
                why, at = "empty-turn", last
            case _, "OPEN":
                why = "variation-first"
            case "OPEN", _:
                why, at = "empty-variation", last
            case _:
                why = "not-open"
        line = self.line_of(Token("MISTAKE", at))
        return Diagnostic(line.place(tokens[at].start, tokens[at].end), words(f"syntax.{why}"))

    def in_tag(self, mistake: Token) -> list[Diagnostic]:
        """The faults of a refused tag."""
        tag, at, tokens = self.line_of(mistake), mistake.value, self.tokens
        assert isinstance(tag, TagLine)
        end = next(n for n in range(at, len(tokens)) if tokens[n].type == "_END")
        rules = [rule for rule in tokens[at:end] if rule.type == "VALUE"]
        refused = rules if tag.key.tag == "Rules" and rules else [tokens[at]]
        last = None if tokens[at - 1] is tag else tokens[at - 1]
        return [self._blame(tag, last, token).in_line(tag) for token in refused]

    def _blame(self, tag: TagLine, last: Token | None, found: Token) -> Blame:
        """The fault in what was ``found``, after the ``last`` of a tag's value that was read."""
        kind, key, text = str(tag.key.tag), tag.key.typed, tag.source[found.start : found.end]
        span = found.start, found.end
        if found.type == "TEXT":
            why = "bad-tag.untranslatable" if tag.key.lang else "limit.tag"
            return Blame(0, 0, words(why, key=key, most=MAX_TAG))
        if found.type == "EPAULETTES":
            return Blame(0, 0, words("bad-tag.epaulettes"))
        if found.type == "MISSPELT":
            return Blame(*span, found.value)
        if last and last.type in UNFINISHED:
            word = tag.source[last.start : last.end]
            return Blame(last.start, last.end, words("bad-card.unfinished", word=word))
        if kind in CARD_TAGS and text and (fault := turned_round(tag.source, found.start)):
            return fault
        if kind == "Trump" and text and (last or text.isalpha() or text in TRUMP_OF):
            meant = None if last or text in TRUMP_OF else closest(text, TRUMP_OF)
            return Blame(*span, words("bad-tag.trump"), did_you_mean(meant))
        if kind in CARD_TAGS and text:
            return Blame(*span, words("bad-card.unreadable", word=text[:LONGEST]))
        if found.type != "VALUE" or (last and kind not in ("Rules", "Fool")):
            why = "bad-tag.alone" if kind == "Players" else "bad-tag.one-value"
            return Blame(0, 0, words(why, key=key))
        return Blame(*span, *self._value(kind, text))

    def _value(self, kind: str, text: str) -> tuple[Message, Message | None]:
        match kind:
            case "Notation" if re.fullmatch(r"[1-9][0-9]{0,8}", text):
                return words("bad-tag.newer", version=text, own=VERSION), None
            case "Game":
                hint = suggestion(game_named(text), list(GAME_OF), list(GAME_NAMES.values()))
                return words("bad-tag.game", word=text), hint
            case "Rules" if game := GAME_OF.get(game_named(text)):
                return words("bad-tag.game-as-rule", word=text, game=GAME_NAMES[game]), None
            case "Rules":
                return words("bad-tag.house-rule", word=text), likely_rule(text, RULE_NAMES)
            case "Fool" if not text.strip("?*-–— ") or fold(text) in keywords("gap"):
                return words("unknown-player.name", name=text), words("hint.no-fool")
            case "Dealer" | "First" | "Fool":
                name = unquote(text)
                message, hint = no_such_player(name, self.seats, self.seats.find(name, "gen"))
                return message, about_epaulettes(name) or hint
        return words(f"bad-tag.{kind.lower()}"), None
