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

from notation.parser import GRAMMAR
from notation.sheets import read_key
from notation.vocabulary import FREE_TAGS, SUIT_OF, VERB_OF, fold

Tokens = Iterator[tuple[int, _TokenType, str]]


def _terminal(name: str) -> str:
    """A terminal's pattern, as the grammar has it."""
    grammar = GRAMMAR.read_text(encoding="utf-8")
    pattern, flags = re.findall(rf"^{name}(?:\.\d)?: /(.*)/(i?)$", grammar, re.MULTILINE)[0]
    return f"(?P<{name}>(?{flags}:{pattern}))"


_KINDS = {
    "COMMENT": Comment.Single,
    "CARD": String,
    "NUMBER": Name.Label,
    "WORD": Text,
    "QUOTED": Text,
    "MARK": Operator,
}
_TOKEN = re.compile("|".join([*map(_terminal, _KINDS), r"\s+", "."]))
_KEY = re.compile(rf"(\s*){_terminal('KEY')}")
_RED = (SUIT_OF["♥"], SUIT_OF["♦"])


class DurakLexer(Lexer):
    """Hearts and diamonds are ``Number``, which most styles set apart from ``String``."""

    name = "Durak"
    aliases = ["durak"]  # noqa: RUF012
    filenames = ["*.durak"]  # noqa: RUF012

    def get_tokens_unprocessed(self, text: str) -> Tokens:
        for line in re.finditer(r".*\n|.+", text):
            for at, kind, value in _line(line[0]):
                if value:
                    yield line.start() + at, kind, value


def _line(line: str) -> Tokens:
    start = 0
    if key := _KEY.match(line):
        tag = read_key(key["KEY"][:-1].strip()).tag
        if tag or not any(kind is Keyword for _, kind, _ in _phrases(line, 0)):
            yield 0, Whitespace, key[1]
            yield key.end(1), Name.Attribute, key["KEY"]
            start = key.end()
            if tag is None or tag in FREE_TAGS:
                yield start, Text, line[start:]
                return
    yield from _phrases(line, start)


def _phrases(line: str, start: int) -> Tokens:
    for token in _TOKEN.finditer(line, start):
        text, terminal = token[0], token.lastgroup
        kind = _KINDS[terminal] if terminal else Whitespace if text.isspace() else Punctuation
        if terminal == "WORD" and fold(text) in VERB_OF:
            kind = Keyword
        elif terminal == "CARD" and SUIT_OF.get(text.rstrip("\ufe0e\ufe0f")[-1].lower()) in _RED:
            kind = Number
        elif terminal == "COMMENT" and text.startswith(("//?", "#?")):
            kind = Comment.Special
        yield token.start(), kind, text
