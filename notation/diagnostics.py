"""What is wrong with a record, where, and how it is shown."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .wording import Message, words

Severity = Literal["error", "warning", "notice"]
_UNPRINTABLE = re.compile(
    "[\0-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_SOURCE_WIDTH = 110


class Place(NamedTuple):
    """A stretch of one line: ``source[start:end]``."""

    line: int
    source: str
    start: int
    end: int

    @classmethod
    def whole(cls, line: int, source: str, until: int = 0) -> "Place":
        """All the text of a line, or the text ``until`` a column."""
        return cls(line, source, len(source) - len(source.lstrip()), until or len(source.rstrip()))


NOWHERE = Place(1, "", 0, 0)


@dataclass(frozen=True)
class Diagnostic:
    """An error, a warning or a notice about one line of a file."""

    place: Place
    text: Message
    severity: Severity = "error"
    hint: Message | None = None
    earlier: tuple[Place, ...] = ()

    @property
    def code(self) -> str:
        return self.text.key.partition(".")[0]

    @property
    def line(self) -> int:
        return self.place.line

    @property
    def column(self) -> int:
        return self.place.start + 1

    @property
    def is_error(self) -> bool:
        """Whether it makes the record invalid, as a warning or a notice does not."""
        return self.severity == "error"

    def message(self, lang: str = "en") -> str:
        """What is wrong."""
        return self.text.say(lang)

    def rule(self, lang: str = "en") -> str | None:
        """The rule that was broken, in a player's words."""
        rule = rule_behind(self.text)
        return rule.say(lang) if rule else None

    def help(self, lang: str = "en") -> str | None:
        """What could be written instead."""
        hint = self.hint or self.text.beside(f"{self.text.key}-help")
        return hint.say(lang) if hint else None

    def to_json(self, lang: str = "en") -> dict[str, object]:
        return {
            "severity": self.severity,
            "code": self.code,
            "line": self.line,
            "column": self.column,
            "message": self.message(lang),
            "rule": self.rule(lang),
            "help": self.help(lang),
            "contradicts": [place.line for place in self.earlier],
        }

    def show(self, file: str, lang: str = "en") -> str:
        """The diagnostic laid out for a terminal."""
        severity = words(f"diagnostic.{self.severity}").say(lang)
        lines = [f"{file}:{self.line}:{self.column}: {severity}[{self.code}]: {self.message(lang)}"]
        if self.place.source:
            lines += _excerpt(self.place)
        if rule := self.rule(lang):
            lines.append(f"   {rule}")
        if self.earlier:
            lines.append("   " + words("diagnostic.earlier").say(lang))
            lines += [_excerpt(place)[0] for place in self.earlier]
        if hint := self.help(lang):
            lines.append("   " + words("diagnostic.help", hint=hint).say(lang))
        return printable("\n".join(lines))


class RecordError(ValueError):
    """Raised when work needs a valid record and this one is not."""

    def __init__(self, diagnostics: tuple[Diagnostic, ...]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(found.show("record") for found in self.diagnostics)


def rule_behind(fault: Message) -> Message | None:
    """The rule worded for this fault, or else for all the faults of its code."""
    code = fault.key.partition(".")[0]
    return fault.beside(f"{fault.key}-rule") or fault.beside(f"{code}.rule")


def printable(text: str) -> str:
    """The text without the characters that would give orders to a terminal, or that XML bans."""
    return _UNPRINTABLE.sub("\ufffd", text)


def _width(text: str) -> int:
    return sum(
        1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
        if unicodedata.category(letter) != "Mn"
    )


def _excerpt(place: Place) -> list[str]:
    line, source, start, end = place
    left = start - 20 if end > _SOURCE_WIDTH and start > 20 else 0
    right = left + _SOURCE_WIDTH
    before = ("…" if left else "") + source[left:start]
    after = source[start:right].rstrip() + ("…" if len(source.rstrip()) > right else "")
    mark = "^" * max(1, _width(source[start : min(end, right)]))
    gutter = f"{line:5}"
    return [f"{gutter} | {before}{after}", f"{' ' * len(gutter)} | {' ' * _width(before)}{mark}"]
