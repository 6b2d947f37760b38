"""The Pygments lexer, for records shown as text. Its words are those of the notation itself."""

import re
from collections.abc import Iterator

from pygments.lexer import Lexer
from pygments.token import (
    Comment,
    Keyword,
    Name,
    Number,
    Operator,
    Punctuation,
    String,
    Text,
    Whitespace,
    _TokenType,
)

from notation.cards import SUITS
from notation.parser import VERBS, Token
from notation.tokens.lexer import identified, rest_of
from notation.tokens.text_lines import tag_line

Tokens = Iterator[tuple[int, _TokenType, str]]

_KINDS = dict.fromkeys((*VERBS, "THERE_IS", "GETS", "FROM_TALON", "FOUL", "GAP"), Keyword) | {
    "COMMENT": Comment.Single,
    "CARD": String,
    "NUMBER": Name.Label,
    "MARK": Operator,
    **dict.fromkeys(("STOP", "OPEN", "CLOSE", "_SLASH", "PAUSE", "STRAY"), Punctuation),
}
_RED = SUITS[1] | SUITS[2]


class DurakLexer(Lexer):
    """The lexer of records.

    Hearts and diamonds are ``Number``, which most styles set apart from ``String``.
    """

    name = "Durak"
    aliases = ["durak"]  # noqa: RUF012
    filenames = ["*.durak"]  # noqa: RUF012

    def get_tokens_unprocessed(self, text: str) -> Tokens:
        for line in re.finditer(r".*\n|.+", text):
            for at, kind, value in _line(line[0]):
                if value:
                    yield line.start() + at, kind, value


def _line(line: str) -> Tokens:
    tag, start = tag_line(0, line), 0
    if tag and (tag.key.tag or not any(token.type in VERBS for token in identified(line))):
        indent, start = len(line) - len(line.lstrip()), len(line[: tag.start].rstrip())
        yield 0, Whitespace, line[:indent]
        yield indent, Name.Attribute, line[indent:start]
        if tag.key.is_free:
            yield start, Text, line[start:]
            return
    for token in identified(rest_of(line, start).rstrip()):
        yield start, Whitespace, line[start : token.start]
        yield token.start, _kind(token), line[token.start : token.end]
        start = token.end
    yield start, Whitespace, line[start:]


def _kind(token: Token) -> _TokenType:
    if token.type == "CARD" and not token.value & ~_RED:
        return Number
    if token.type == "COMMENT" and token.value.startswith("//?"):
        return Comment.Special
    return _KINDS.get(token.type, Text)
