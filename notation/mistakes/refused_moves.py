"""What a writer probably meant by a sentence of play that the grammar refused."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from ..diagnostics import Diagnostic, Severity
from ..languages import VOCABULARY
from ..lexicon import WORDS
from ..names import CASES, Seats, needs_quotes, quoted, unquote
from ..parser import VERBS, Token, pattern
from ..tokens.lexer import names_card
from ..tokens.phrasing import CARD_WORDS
from ..tokens.text_lines import TagLine, TextLine
from ..vocabulary import TAG_OF, Verb, fold, spelt_verb
from ..wording import Message, words
from .hints import (
    LONGEST,
    closest,
    did_you_mean,
    no_such_player,
    one_slip_apart,
    unknown_player,
)

UNFINISHED = ("COUNT", "OF", "ALSO", "PREPOSITION")

_NOTHING = Token("")
_CARD_LIKE = re.compile(r"\d\w{0,2}$|\d{1,2}\w?-|[JQKAВДКТ]\w?$|[jqk]\w?$|.*[♠-♧❤*]")
_SUIT_FIRST = re.compile(r"([♠-♧❤]|[^\W\d](?=\w))\ufe0f? ?(10|\w)(?!\w)")
_VERB_WORDS = [
    word
    for word, (terminal, verb) in WORDS.items()
    if terminal in VERBS and verb is not Verb.RESIGNS
]
_CARD_WORDS = [word for word, (terminal, _) in WORDS.items() if terminal in CARD_WORDS]
_HABITS = [habit for language in VOCABULARY.values() for habit in language["habits"].items()]
# The message under "syntax" for a stray sign, and for a terminal that is out of its place.
_SIGNS = {
    "/\\": "slash",
    "!?": "loose-mark",
    "\"«»“”„‘’'": "quote",
    ".…": "dots",
    "[]{}": "brace",
    "-–—→>=+": "joint",
    "\x1b": "escape",
}
_OUT_OF_PLACE = {
    "AT": "aim",
    "NOR": "scope",
    "THERE_IS": "scope",
    "FOUL": "loose-foul",
    "SAME_SUIT": "same-suit",
}


class Blame(NamedTuple):
    """A fault in a line: where it starts and ends, what it is, and the help."""

    start: int
    end: int
    message: Message
    hint: Message | None = None

    def in_line(self, line: TextLine | TagLine, severity: Severity = "error") -> Diagnostic:
        return Diagnostic(line.place(self.start, self.end), self.message, severity, self.hint)


def turned_round(source: str, start: int) -> Blame | None:
    """The fault, if a card whose suit comes first starts here."""
    found = _SUIT_FIRST.match(source, start)
    if not found or not pattern("CARD").fullmatch(sign := found[2] + found[1]):
        return None
    return Blame(*found.span(), words("bad-card.unreadable", word=found[0]), did_you_mean(sign))


@dataclass
class RefusedSentence:
    """A sentence that was refused: the tokens that were ``read``, and the ``rest``."""

    source: str
    seats: Seats
    read: Sequence[Token]
    rest: Sequence[Token]

    def text(self, first: Token, last: Token | None = None) -> str:
        return self.source[first.start : (last or first).end][:LONGEST]

    def on(self, token: Token, key: str, meant: str | None = None, **values: object) -> Blame:
        message = words(key, word=self.text(token), **values)
        return Blame(token.start, token.end, message, did_you_mean(meant))

    def stranger(self, first: Token, last: Token | None = None) -> Blame:
        fault = unknown_player(unquote(self.text(first, last)), self.seats.names)
        return Blame(first.start, (last or first).end, *fault)

    def blame(self) -> Blame:
        return self.name_in_need_of_quotes() or self.habit() or self.refused_token()

    def name_in_need_of_quotes(self) -> Blame | None:
        """The fault, if it lies in a name such as ``Big Al (host)`` or ``Drew``."""
        near = [token.start for token in (*self.read[-1:], *self.rest[:1])]
        for name in filter(needs_quotes, self.seats.names):
            bare = re.compile(f'(?<!["«“„‘]){re.escape(name)}')
            for found in bare.finditer(self.source):
                if any(found.start() <= at < found.end() for at in near):
                    hint = words("hint.quote", name=quoted(name))
                    return Blame(*found.span(), words("syntax.name-with-signs", name=name), hint)
        return None

    def habit(self) -> Blame | None:
        """The fault, if this is how people speak of a game, and not its notation."""
        for token in [*self.rest[:1], *self.read[-1:]]:
            for key, habit in _HABITS:
                if found := re.compile(rf"(?i)(?:{habit})\b").match(self.source, token.start):
                    message = words(f"syntax.{key}", word=found[0], **found.groupdict())
                    return Blame(*found.span(), message)
        return None

    def refused_token(self) -> Blame:
        *_, before, last = _NOTHING, _NOTHING, *self.read
        found, following, *_ = *self.rest, _NOTHING, _NOTHING
        verb = next((t.value for t in reversed(self.read) if isinstance(t.value, Verb)), None)
        match last.type, found.type:
            case _, "MISSPELT":
                return Blame(found.start, found.end, found.value)
            case _, "AMBIGUOUS":
                fault = no_such_player(self.text(found), self.seats, found.value)
                return Blame(found.start, found.end, *fault)
            case (_, "QUOTED") | ("AT" | "BY", "WORD"):
                return self.stranger(found)
            case "CARD", "_SLASH" if verb and following.type == "CARD":
                return self.on(found, "syntax.pair", verb=spelt_verb(verb))
            case "_SLASH", _:
                return self.on(last, "syntax.slash")
            case _, "STRAY" | "PAUSE" | "_SLASH" | "MARK":
                kinds = (kind for signs, kind in _SIGNS.items() if found.value[0] in signs)
                return self.on(found, f"syntax.{next(kinds, 'unexpected')}")
            case "AT" | "BY", _:
                return self.on(last, "syntax.joint")
            case _, "AT" if following.type not in ("NAME", "WORD"):
                return self.on(found, "syntax.joint")
            case _, kind if kind in _OUT_OF_PLACE:
                return self.on(found, f"syntax.{_OUT_OF_PLACE[kind]}")
            case _, "SMALL" if verb is Verb.LACKS:
                return self.on(found, "syntax.scope")
            case _, "WORD" | "SMALL":
                return self.unknown_words(after_name=last.type == "NAME" and before.type != "AT")
            case "COUNT", "NAME" if len(self.read) == 1 and self.text(last).isdigit():
                return self.on(last, "syntax.number")
            case "COUNT", _ if re.match(r" *[,:–—] *\w", self.source[last.end :]):
                return self.on(last, "bad-card.bare-count")
            case kind, _ if kind in UNFINISHED:
                return self.on(last, "bad-card.unfinished")
            case kind, "NAME" if kind in VERBS and len(self.read) == 1:
                return Blame(last.start, found.end, words("syntax.verb-first"))
            case _ if verb and (last.value is verb or before.type in ("AT", "BY")):
                return self.cards_missing(verb)
            case "NAME", _:
                return self.on(last, "syntax.no-verb", name=last.value)
        return self.on(found if found.type else last, "syntax.unexpected")

    def cards_missing(self, verb: Verb) -> Blame:
        """Explain a verb that no card follows, though the sentence may have them elsewhere."""
        *earlier, last = self.read
        found, following, *_ = *self.rest, _NOTHING, _NOTHING
        named = bool(earlier) and earlier[-1].type == "NAME"
        if found.type == "NAME" and following.type not in VERBS and not named:
            return Blame(last.start, found.end, words("syntax.verb-first"))
        if earlier and names_card(earlier[-1]):
            return Blame(earlier[-1].start, last.end, words("syntax.cards-first"))
        if names_card(following) or following.type in ("COUNT", "FIGURE", "PREPOSITION"):
            return self.on(found, "syntax.before-cards", verb=self.text(last))
        aimed = bool(earlier) and earlier[-1].type == "AT"
        said = spelt_verb(verb) if aimed else self.text(last)
        return self.on(last, "syntax.needs-cards", verb=said)

    def unknown_words(self, after_name: bool) -> Blame:
        """Explain words that are neither in the vocabulary nor among the names."""
        first, *more = self.rest
        run = [first, *takewhile(lambda token: token.type == "WORD", more)]
        following = [*self.rest, _NOTHING][len(run)].type
        word, names = self.text(first), self.seats.names
        if fold(word) in TAG_OF and self.source.startswith(":", first.end):
            return self.on(first, "syntax.tag-in-line")
        if fault := turned_round(self.source, first.start):
            return fault
        if _CARD_LIKE.match(word) and not closest(word, names):
            return self.on(first, "bad-card.unreadable")
        cards_follow = following in ("CARD", "PREPOSITION", *CARD_WORDS)
        acts = following in (*VERBS, "GETS") or (following == "CARD" and not self.read)
        if not acts and any(self.seats.find(word, case) for case in CASES):
            return Blame(first.start, first.end, words("syntax.idle-name", word=word))
        if acts and not after_name and all(self.text(part)[0].isupper() for part in run):
            return self.stranger(first, run[-1])
        last = self.read[-1] if self.read else _NOTHING
        wants_card = last.type in ("ATTACKS", "BEATS", "DRAWS", "HOLDS", "ADJECTIVE", *UNFINISHED)
        alike = [card for card in _CARD_WORDS if card[0] == fold(word)[:1]]
        card_word = closest(word, alike, 0.8) if self.read and len(word) > len("on") else None
        # A capital marks a name only where no sentence begins.
        capital = word.istitle() and (self.read or cards_follow) and not (wants_card or card_word)
        verb = next((verb for verb in _VERB_WORDS if one_slip_apart(fold(word), verb)), None)
        if not after_name and (closest(word, names) or (capital and not verb)):
            return self.stranger(first)
        if (after_name and not acts) or (verb and not wants_card and not card_word):
            return self.on(first, "syntax.verb", verb)
        if card_word or (wants_card and not cards_follow):
            return self.on(first, "bad-card.unknown-word", card_word)
        if sum(token.type == "WORD" for token in self.rest) > 3 and not self.read:
            return Blame(first.start, self.rest[-1].end, words("syntax.prose"))
        aside = words("syntax.aside", text=self.text(first, run[-1]))
        return Blame(first.start, run[-1].end, aside)
