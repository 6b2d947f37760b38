"""Runs the grammar over a record's tokens, and goes on after a mistake."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

from lark import Lark, UnexpectedToken
from lark.lark import PostLex
from lark.parsers.lalr_interactive_parser import InteractiveParser

from .cards import SIGN
from .record import MAX_ERRORS, MAX_TAG

GRAMMAR = Path(__file__).with_name("grammar.lark")
SIGNS = ("COMMENT", "CARD", "NUMBER", "WORD", "QUOTED", "MARK", "STOP", "OPEN", "CLOSE", "_SLASH")
VERBS = frozenset({"ATTACKS", "BEATS", "TAKES", "DRAWS", "HOLDS", "ENDS"})
# No rule takes these.
UNREADABLE = frozenset({"WORD", "QUOTED", "STRAY", "MISSPELT", "AMBIGUOUS"})
BREAKS = frozenset(
    {"LINE", "FAMILIAR", "STOP", "COMMENT", "NUMBER", "OPEN", "CLOSE", "GAP", "$END"}
)


@dataclass(slots=True)
class Token:
    """A terminal of the grammar, what it means, and where it stands in its line."""

    type: str
    value: Any = None
    start: int = 0
    end: int = 0


@dataclass(slots=True)
class Parsed:
    """A rule of the grammar, with the tokens and nodes that it matched."""

    type: str
    children: list[Any]

    @property
    def start(self) -> int:
        return int(self.children[0].start)

    @property
    def end(self) -> int:
        return int(self.children[-1].end)


END = Token("$END")


class _LexerOnly(PostLex):
    """Makes Lark keep the terminals that no rule names, since the lexer turns them into others."""

    always_accept = ("WORD", "QUOTED", "PAUSE", "STRAY")

    def process(self, stream: Iterator[Any]) -> Iterator[Any]:
        return stream


@cache
def _lark() -> Lark:
    # Building the tables takes longer than checking a game, so they are kept with the bytecode.
    tables = Path(cache_from_source(GRAMMAR)).with_suffix(".lalr")
    with suppress(OSError):
        tables.parent.mkdir(parents=True, exist_ok=True)
    return Lark(
        GRAMMAR.read_text(encoding="utf-8"),
        start="record",
        parser="lalr",
        lexer="basic",
        postlex=_LexerOnly(),
        tree_class=Parsed,
        maybe_placeholders=False,
        cache=str(tables),
    )


@cache
def pattern(*terminals: str) -> re.Pattern[str]:
    """Matches any of these terminals of the grammar, in a group of its name."""
    return re.compile("|".join(f"(?P<{name}>{_regexp(name)})" for name in terminals))


def _regexp(terminal: str) -> str:
    return SIGN if terminal == "CARD" else _lark().get_terminal(terminal).pattern.to_regexp()


def accepts(tokens: Sequence[Any]) -> bool:
    """Whether these tokens are one faultless line of play."""
    parser = _lark().parse_interactive()
    return all(_fed(parser, token) for token in (Token("LINE"), *tokens, END))


def parse(tokens: Sequence[Any]) -> Parsed:
    """A record's tree. A ``MISTAKE`` in it holds the index of the token that was refused."""
    parser = _lark().parse_interactive()
    feed = parser.parser_state.feed_token
    last, at = len(tokens) - 1, 0
    refused: set[int] = set()
    while True:
        try:
            while at < last:
                feed(tokens[at])
                at += 1
            record: Parsed = feed(tokens[last], is_end=True)
            return record
        except UnexpectedToken:
            if at == last and _close_variations(parser):
                continue
            if at in refused and at < last:
                at += 1
                continue
            refused.add(at)
            while not _fed(parser, Token("MISTAKE", at)):
                parser.parser_state.state_stack.pop()
                parser.parser_state.value_stack.pop()
            at = _fresh_start(tokens, at) if len(refused) <= MAX_ERRORS else last


def _fed(parser: InteractiveParser, token: Any) -> bool:
    with suppress(UnexpectedToken):
        parser.feed_token(token)
        return True
    return False


def _close_variations(parser: InteractiveParser) -> bool:
    """Close what is still open at the end, with brackets that stand nowhere."""
    closed = False
    while _fed(parser, Token("CLOSE")):
        closed = True
    return closed


def _fresh_start(tokens: Sequence[Any], at: int) -> int:
    """Where reading goes on after a mistake: the next tag, sentence, or name with its verb."""
    rest = range(at, len(tokens))
    for n in rest[: 2 * MAX_TAG]:
        if tokens[n].type == "_END":
            return n + 1
        if tokens[n].type == "LINE":
            break
    return next(
        n
        for n in rest
        if tokens[n].type in BREAKS or (tokens[n].type == "NAME" and tokens[n + 1].type in VERBS)
    )
