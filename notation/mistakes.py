"""Why the grammar refused a text, in its writer's terms. Nothing here runs on a sound record."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .diagnostics import Diagnostic
from .hints import LONGEST, closest, no_such_player, suggestion, unknown_player
from .languages import LANGUAGES, VOCABULARY
from .lexicon import WORDS
from .lines import Line, TagLine
from .names import Seats, quoted, unquote
from .parser import BREAKS, VERBS, Token
from .record import VERSION
from .spoken import CARD_WORDS, MisspokenError
from .values import LONGEST_VALUE, TRUMP_OF, game_named
from .vocabulary import GAME_OF, GAMES, HOUSE_RULES, Verb, fold, keywords, verb_word
from .wording import Message, words

_CARD_LIKE = re.compile(r"\d\w{0,2}$|\d{1,2}\w?-|[jqkaвдкт]\w?$|.*[♠-♧*]")
_VERB_WORDS = [word for word, (terminal, _) in WORDS.items() if terminal in VERBS]
_UNFINISHED = ("ADJECTIVE", "COUNT", "OF", "ALSO", "PREPOSITION")
_SIGNS = {
    "/\\": "slash",
    "!?": "loose-mark",
    "\"«»“”„‘’'": "quote",
    ".…": "dots",
    "[]{}": "brace",
    "-–—→>=+": "joint",
}

# Where the fault starts and ends in its line, what it is, and the help.
Blame = tuple[int, int, Message, Message | None]


def spelt_verb(verb: Verb) -> dict[str, str]:
    return {lang: verb_word(verb, lang) for lang in LANGUAGES}


class Mistakes:
    """Explains the ``MISTAKE`` tokens of one record."""

    def __init__(self, tokens: Sequence[Any], seats: Seats) -> None:
        self.tokens, self.seats = tokens, seats

    def line_of(self, mistake: Token) -> Line | TagLine:
        """The line that was refused, be it only for how it ends."""
        at = mistake.value - (self.tokens[mistake.value].type == "LINE")
        lines = (self.tokens[n] for n in range(at, -1, -1))
        return next(line for line in lines if isinstance(line, Line | TagLine))

    def in_tag(self, mistake: Token) -> list[Diagnostic]:
        """The faults of a refused tag."""
        tag, at = self.line_of(mistake), mistake.value
        assert isinstance(tag, TagLine)
        found, last = self.tokens[at], self.tokens[at - 1]
        end = next(n for n in range(at, len(self.tokens)) if self.tokens[n].type == "_END")
        rules = [rule for rule in self.tokens[at:end] if rule.type == "VALUE"]
        refused = rules if tag.key.tag == "Rules" and rules else [found]
        return [
            Diagnostic(tag.place(start, end), message, hint=hint)
            for start, end, message, hint in (self._tag(tag, last, token) for token in refused)
        ]

    def _tag(self, tag: TagLine, last: Any, found: Token) -> Blame:
        kind, key, text = tag.key.tag, tag.key.typed, tag.source[found.start : found.end]
        if found.type == "TEXT":
            why = "bad-tag.untranslatable" if tag.key.lang else "limit.tag"
            return 0, 0, words(why, key=key, most=LONGEST_VALUE), None
        span = found.start, found.end
        if found.type == "MISSPELT":
            return *span, found.value, None
        if kind == "Trump" and last is not tag and last.type not in _UNFINISHED:
            return *span, words("bad-tag.trump"), None
        if kind == "Players":
            return 0, 0, words("bad-tag.alone"), None
        if kind == "Trump" and text.isalpha() and last is tag:
            meant = closest(text, TRUMP_OF)
            return *span, words("bad-tag.trump"), words("hint.meant", word=meant) if meant else None
        if (
            kind in ("Hand", "Talon", "Pile", "Trump")
            and last is not tag
            and last.type in _UNFINISHED
        ):
            return _unfinished(last, tag.source)
        if kind in ("Hand", "Talon", "Pile", "Trump") and found.type not in ("VALUE", "_END"):
            return *span, words("bad-card.unreadable", word=text[:LONGEST]), None
        if found.type != "VALUE" or (last is not tag and kind not in ("Rules", "Fool")):
            return 0, 0, words("bad-tag.one-value", key=key), None
        return *span, *self._value(str(kind), text)

    def _value(self, kind: str, text: str) -> tuple[Message, Message | None]:
        match kind:
            case "Notation" if re.fullmatch(r"[1-9][0-9]{0,8}", text):
                return words("bad-tag.newer", version=text, own=VERSION), None
            case "Game":
                hint = suggestion(game_named(text), list(GAME_OF), list(GAMES.values()))
                return words("bad-tag.game", word=text), hint
            case "Rules":
                listed = list(HOUSE_RULES.values())
                names = [name for rule in listed for name in rule.values()]
                return words("bad-tag.house-rule", word=text), suggestion(text, names, listed)
            case "Fool" if not text.strip("?*-–— ") or fold(text) in keywords("gap"):
                return words("unknown-player.name", name=text), words("hint.no-fool")
            case "Dealer" | "First" | "Fool":
                name = unquote(text)
                return no_such_player(name, self.seats, self.seats.find(name, "gen"))
        return words(f"bad-tag.{kind.lower()}"), None

    def in_words(self, error: MisspokenError, line: Line) -> Diagnostic:
        """The fault in words that the grammar took for cards."""
        message, word = error.message(line.source), line.source[error.start : error.end]
        if (
            word.isdigit()
            and line.source.lstrip().startswith(f"{word} ")
            and line.source[: error.start].strip() == ""
        ):
            message = words("syntax.number", word=word)
        return Diagnostic(line.place(error.start, error.end), message)

    def in_play(self, mistake: Token) -> Diagnostic:
        """The fault in a refused move."""
        line, at, tokens = self.line_of(mistake), mistake.value, self.tokens
        if isinstance(line, TagLine):
            return Diagnostic(line.place(), words("bad-tag.after-move", key=line.key.typed))
        start = next(n for n in range(at, 0, -1) if tokens[n - 1].type in BREAKS)
        end = next(n for n in range(at, len(tokens)) if tokens[n].type in BREAKS)
        if start == end:
            return self._misplaced(at)
        sentence = _Sentence(line.source, self.seats, tokens[start:at], tokens[at:end])
        left, right, message, hint = sentence.blame()
        return Diagnostic(line.place(left, right), message, hint=hint)

    def _misplaced(self, at: int) -> Diagnostic:
        """The fault of a number or a bracket that has no move where it needs one."""
        tokens, idle = self.tokens, ("LINE", "STOP", "COMMENT", "_END", "NAME", "NOBODY", "FOOL")
        last = next((n for n in range(at - 1, -1, -1) if tokens[n].type not in idle), at)
        if tokens[last].type == "NUMBER":
            why, at = "empty-turn", last
        elif tokens[at].type == "OPEN":
            why = "variation-first"
        elif tokens[last].type == "OPEN":
            why, at = "empty-variation", last
        else:
            why = "not-open" if tokens[at].type == "CLOSE" else "unexpected"
        line, sign = self.line_of(Token("MISTAKE", at)), tokens[at]
        word = line.source[sign.start : sign.end]
        return Diagnostic(line.place(sign.start, sign.end), words(f"syntax.{why}", word=word))


def _unfinished(last: Token, source: str) -> Blame:
    word = source[last.start : last.end]
    return last.start, last.end, words("bad-card.unfinished", word=word), None


@dataclass
class _Sentence:
    """The tokens of a sentence that were ``read``, and the ``rest`` from the refused one on."""

    source: str
    seats: Seats
    read: Sequence[Token]
    rest: Sequence[Token]

    def text(self, first: Token, last: Token | None = None) -> str:
        return self.source[first.start : (last or first).end][:LONGEST]

    def on(self, token: Token, key: str, **values: object) -> Blame:
        return token.start, token.end, words(key, word=self.text(token), **values), None

    def blame(self) -> Blame:
        nothing = Token("")
        last, (found, following, *_) = [nothing, *self.read][-1], [*self.rest, nothing, nothing]
        verb = next((t.value for t in reversed(self.read) if isinstance(t.value, Verb)), None)
        if blame := self.name_in_need_of_quotes() or self.habit():
            return blame
        match last.type, found.type:
            case _, "MISSPELT":
                return found.start, found.end, found.value, None
            case _, "AMBIGUOUS":
                return (
                    found.start,
                    found.end,
                    *no_such_player(self.text(found), self.seats, found.value),
                )
            case _, "QUOTED":
                return (
                    found.start,
                    found.end,
                    *unknown_player(unquote(found.value), self.seats.names),
                )
            case "CARD", "_SLASH" if verb and following.type == "CARD":
                return self.on(found, "syntax.pair", verb=spelt_verb(verb))
            case "_SLASH", _:
                return self.on(last, "syntax.slash")
            case _, "STRAY" | "PAUSE" | "_SLASH" | "MARK":
                kinds = (kind for signs, kind in _SIGNS.items() if found.value[0] in signs)
                return self.on(found, f"syntax.{next(kinds, 'unexpected')}")
            case "AT" | "BY", "WORD":
                return found.start, found.end, *unknown_player(self.text(found), self.seats.names)
            case "AT" | "BY", _:
                return self.on(last, "syntax.joint")
            case _, "AT" if following.type != "NAME" and following.type != "WORD":
                return self.on(found, "syntax.joint")
            case _, "AT":
                return self.on(found, "syntax.aim")
            case _, "NOR":
                return self.on(found, "syntax.doubt")
            case _, "FOUL":
                return self.on(found, "syntax.loose-foul")
            case _, "SAME_SUIT":
                return self.on(found, "syntax.same-suit")
            case _, "WORD" | "SMALL":
                return self.stray_words(cards_due=last.type in (*VERBS, *_UNFINISHED))
            case "COUNT", "NAME" if len(self.read) == 1 and self.text(last).isdigit():
                return self.on(last, "syntax.number")
            case kind, _ if kind in _UNFINISHED:
                return _unfinished(last, self.source)
            case "ATTACKS" | "HOLDS" | "DRAWS", "NAME" if len(self.read) == 1:
                return last.start, found.end, words("syntax.verb-first"), None
            case _, "" | "NAME" | "ATTACKS" | "BEATS" | "TAKES" | "ENDS" if self.cards_are_due():
                return self.on(last, "syntax.needs-cards", verb=spelt_verb(verb or Verb.HAS))
            case "NAME", _:
                return self.on(last, "syntax.no-verb", name=last.value)
        return self.on(found if found.type else last, "syntax.unexpected")

    def cards_are_due(self) -> bool:
        kinds = [token.type for token in self.read[-3:]]
        aimed = kinds[-2:] in (["AT", "NAME"], ["BY", "NAME"])
        return aimed or (
            kinds[-1:] != ["NAME"] and any(isinstance(t.value, Verb) for t in self.read[-1:])
        )

    def name_in_need_of_quotes(self) -> Blame | None:
        """A name that holds signs, as ``Big Al (host)`` does, falls apart in a move."""
        at = [*self.rest, *self.read[-1:]][0].start
        for name in self.seats.names:
            for found in re.finditer(re.escape(name), self.source, re.IGNORECASE):
                bare = not self.source[: found.start()].endswith(tuple('"«“„‘'))
                if bare and found.start() <= at < found.end() and re.search(r"[^\w '’-]", name):
                    hint = words("hint.quote", name=quoted(name))
                    return *found.span(), words("syntax.name-with-signs", name=name), hint
        return None

    def habit(self) -> Blame | None:
        """The fault, if this is how people speak of a game, and not its notation."""
        for token in [*self.rest[:1], *self.read[-1:]]:
            for vocabulary in VOCABULARY.values():
                for key, habit in vocabulary["habits"].items():
                    if found := re.compile(rf"(?i)(?:{habit})\b").match(self.source, token.start):
                        return (
                            *found.span(),
                            words(f"syntax.{key}", word=found[0], **found.groupdict()),
                            None,
                        )
        return None

    def stray_words(self, cards_due: bool) -> Blame:
        """Explain words that are neither in the vocabulary nor among the names."""
        first, names = self.rest[0], self.seats.names
        word = self.text(first)
        size = next(
            (n for n, token in enumerate(self.rest) if token.type != "WORD"), len(self.rest)
        )
        last, following = self.rest[max(size, 1) - 1], [*self.rest, Token("")][size].type
        if _CARD_LIKE.match(fold(word)) and not closest(word, names):
            return self.on(first, "bad-card.unreadable")
        named = bool(self.read) and self.read[-1].type == "NAME"
        like_a_name = closest(self.text(first, last), names) or closest(word, names)
        acts = following in (*VERBS, "GETS")
        if not named and (like_a_name or (acts and (word[0].isupper() or not self.read))):
            name = self.text(first, last if acts or size > 2 else first)
            return first.start, first.start + len(name), *unknown_player(name, names)
        # A verb is offered only for a slip of a letter or two: a near one may mean the opposite.
        alike = [verb for verb in _VERB_WORDS if verb[0] == fold(word)[0]]
        verb = None if cards_due else closest(word, alike, cutoff=0.8)
        if (named and not acts) or (verb and not self.read):
            hint = words("hint.meant", word=verb) if verb else None
            return first.start, first.end, words("syntax.verb", word=word), hint
        card_words = [known for known, (kind, _) in WORDS.items() if kind in CARD_WORDS]
        if meant := closest(word, card_words, cutoff=0.8):
            return (
                first.start,
                first.end,
                words("bad-card.unreadable", word=word),
                words("hint.meant", word=meant),
            )
        if sum(token.type == "WORD" for token in self.rest) > 3 and not self.read:
            return first.start, self.rest[-1].end, words("syntax.prose"), None
        if not self.read and word[0].isupper() and following == "CARD":
            return first.start, last.end, *unknown_player(self.text(first, last), names)
        return first.start, last.end, words("syntax.aside", text=self.text(first, last)), None
