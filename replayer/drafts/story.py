"""A story as it was pasted: the tags above it, and its sentences less a chat's names and times."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import takewhile
from typing import NamedTuple

from notation import Diagnostic, Record, RecordError, read
from notation.diagnostics import NOWHERE
from notation.languages import LANGUAGES, VOCABULARY
from notation.tokens.decoding import decoded
from notation.vocabulary import TAG_OF, fold

from .wording import pattern, words

MAX_BYTES = 100 * 1024
# The same in UTF-32, the longest encoding that is read.
MAX_FILE_BYTES = 4 * MAX_BYTES + 4
# How many lines a log may have above its list of players.
_LOG_HEADER = 10
# The tags that change the play, and that a story's words seldom stand in for.
_ONLY_IN_TAGS = ("Deck", "Rules", "Hand", "Talon")

_LINE = re.compile(r"\S[^\n\r\v\f\x85\u2028\u2029]*")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_DATE = r"\d{1,4}[./-]\d\d?(?:[./-]\d{1,4})?"
_TIME = rf"[\[(]?(?:{_DATE},? )?\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?(?:,? {_DATE})?[\])]?"
_WHO = r"(?P<who>[^\W\d][^:,\[\]<>]{0,30}?)"
_TIMED = (
    re.compile(rf"\W?{_TIME}(?: [-–—])? <?{_WHO}[:>]\s*"),
    re.compile(rf"{_WHO}(?:,| [-–—])? +(?:Today at )?{_TIME}(?::\s*|\s*$)"),
    re.compile(rf"{_TIME}\s*(?P<who>)"),
)
_UNTIMED = re.compile(rf"<?{_WHO}[:>]\s+")
# A stop ends a sentence unless it follows a single letter, or a small letter or a figure is next.
_STOP = re.compile(
    r"(?<!\b[^\W\d])(?<![.…])[.…]+[»”\")]*\s+(?![a-zа-яё\d\s])"
    r"|(?<![!?])[!?]+[»”\")]*\s+|(?<=\w{5})\.\s+"
)


class Sentence(NamedTuple):
    """Where a sentence stands in the story, and in a chat who wrote it."""

    start: int
    end: int
    speaker: str = ""


@dataclass(frozen=True)
class Story:
    """A told game. ``tags`` is a record with no moves, of the tags that stand above it.

    The ``unread`` lines there are tags of the deal or the rules that could not be read.
    The ``notices`` say if its encoding was guessed.
    """

    text: str
    lang: str
    tags: Record
    sentences: list[Sentence]
    unread: list[Sentence]
    notices: list[Diagnostic]

    @classmethod
    def of(cls, told: str | bytes) -> "Story":
        """Raises ``RecordError`` if the story is too long, or is no text."""
        text, notices = (
            (told, []) if isinstance(told, str) else _decoded(told[: MAX_FILE_BYTES + 1])
        )
        if len(text.encode(errors="replace")) > MAX_BYTES:
            fault = words("limit.story", most=MAX_BYTES // 1024)
            raise RecordError((Diagnostic(NOWHERE, fault),))
        # Spaces keep each word at its place in the story.
        text = _COLOUR_CODE.sub(lambda code: " " * len(code[0]), text)
        letters = {lang: VOCABULARY[lang]["letters"] for lang in LANGUAGES}
        lang = max(letters, key=lambda lang: len(re.findall(letters[lang], text.lower())))
        lines = [line for line in _LINE.finditer(text) if line[0].strip("\ufeff \t")]
        tags, prose = _tags(lines)
        top = takewhile(lambda line: _key_of(line[0]), prose)
        unread = [Sentence(*line.span()) for line in top if _key_of(line[0]) in _ONLY_IN_TAGS]
        return cls(text, lang, tags, list(_sentences(prose, lang)), unread, notices)

    def is_question(self, sentence: Sentence) -> bool:
        return self.text[sentence.end - 1] == "?"


def _decoded(data: bytes) -> tuple[str, list[Diagnostic]]:
    blocks = list(decoded(BytesIO(data)))
    found = [block for block in blocks if isinstance(block, Diagnostic)]
    if any(diagnostic.is_error for diagnostic in found):
        raise RecordError(tuple(found))
    return "".join(block for block in blocks if isinstance(block, str)), found


def _tags(lines: list[re.Match[str]]) -> tuple[Record, list[re.Match[str]]]:
    """The tags at the top, and the other lines. A tag that cannot be read is taken for prose."""
    count = next((at for at, line in enumerate(lines) if not _key_of(line[0])), len(lines))
    tags = lines[:count] + [line for line in lines[count:_LOG_HEADER] if _lists_players(line)]
    while True:
        record = read("\n".join(line[0] for line in tags))[0]
        errors = [found for found in record.diagnostics if found.is_error]
        faulty = {found.line for found in errors if found.code != "missing-tag"}
        sound = [line for number, line in enumerate(tags, 1) if number not in faulty]
        if sound == tags:
            break
        tags = sound
    numbers = [line.string.count("\n", 0, line.start()) + 1 for line in tags]
    for key, place in record.places.items():
        if 0 < place.line <= len(numbers):
            record.places[key] = place._replace(line=numbers[place.line - 1])
    return record, [line for line in lines if line not in tags]


def _lists_players(line: re.Match[str]) -> bool:
    """Whether a line is a log's list of players: a tag whose names each begin a later move."""
    names = line[0].partition(":")[2]
    return _key_of(line[0]) == "Players" and all(
        re.search(rf"(?m)^(?:[^\w\n]|\d)*{re.escape(name.strip())}\b", line.string[line.end() :])
        for name in names.split(",")
    )


def _key_of(line: str) -> str | None:
    """The tag whose key and colon begin a line."""
    key, colon, _ = fold(line.lstrip("\ufeff")).partition(":")
    is_hand = TAG_OF.get(key.partition(" ")[0]) == "Hand"
    return ("Hand" if is_hand else TAG_OF.get(key)) if colon else None


def _sentences(lines: list[re.Match[str]], lang: str) -> Iterator[Sentence]:
    writers, speaker = _writers(lines, lang), ""
    for line in lines:
        start, text = line.start(), line[0]
        header = next(filter(None, (form.match(text) for form in _TIMED)), None)
        if not header and (named := _UNTIMED.match(text)) and named["who"] in writers:
            header = named
        if header and _tells_a_play(header["who"], lang):
            header = _TIMED[-1].match(text)
        if header:
            speaker = header["who"].strip()
        cuts = [header.end() if header else 0]
        cuts += [stop.end() for stop in _STOP.finditer(text, cuts[0])]
        for left, right in zip(cuts, [*cuts[1:], len(text)], strict=True):
            if text[left:right].strip():
                yield Sentence(start + left, start + len(text[:right].rstrip()), speaker)


def is_timed(line: str) -> bool:
    """Whether a line is headed by a time, as in a chat or a log."""
    return any(form.match(line) for form in _TIMED)


def _tells_a_play(heading: str, lang: str) -> bool:
    """Whether what stands before a colon is not just a name, as "Anna leads:" in a log is not."""
    kinds = ("leads", "adds", "transfers", "beats", "takes", "plays", "draws")
    return any(pattern(lang, "kinds", kind).search(fold(heading)) for kind in kinds)


def _writers(lines: list[re.Match[str]], lang: str) -> set[str]:
    """Who writes in a chat with no times. A log names its players so too, but never says "I"."""
    headed = [named for line in lines if (named := _UNTIMED.match(line[0]))]
    counts = Counter(named["who"] for named in headed)
    messages = " ".join(fold(named.string) for named in headed if counts[named["who"]] > 1)
    if not pattern(lang, "kinds", "me").search(messages):
        return set()
    return {who for who, count in counts.items() if count > 1}
