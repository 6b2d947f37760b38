"""Text and files into records: cut into sheets, turned into tokens, parsed, and filled in."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import chain, zip_longest
from os import PathLike
from pathlib import Path
from typing import IO, Any

from .cards import DECKS, Card
from .diagnostics import Diagnostic
from .languages import LANGUAGES
from .mistakes.refusals import Mistakes
from .names import Seats
from .parser import END, UNREADABLE, Token, parse
from .reading.familiar import familiar_move
from .reading.move_reader import MoveReader
from .reading.sheets import Sheet, sheets
from .reading.tag_reader import TagReader
from .record import MAX_ERRORS, Record
from .tokens import decoding
from .tokens.lexer import identified, play_tokens, signs
from .tokens.phrasing import CARD_WORDS
from .tokens.text_lines import TagLine, TextLine
from .tokens.values import game_named, seated, tag_tokens, values
from .vocabulary import fold, game_words
from .wording import words


def read(text: str | bytes) -> list[Record]:
    """The records in a text. Faults do not raise: each record carries its ``diagnostics``."""
    if isinstance(text, str):
        return list(map(read_sheet, sheets(decoding.lines([text]))))
    return list(read_file(BytesIO(text)))


def read_file(file: str | PathLike[str] | IO[bytes]) -> Iterator[Record]:
    """The records of a path or a binary stream, one at a time, however long it is."""
    if isinstance(file, str | PathLike):
        with Path(file).open("rb") as stream:
            yield from read_file(stream)
    else:
        yield from map(read_sheet, cut(file))


def read_card(text: str) -> Card:
    """The one card that a text names. Raises ``ValueError`` if it names none, or several."""
    record = read(f"Game: simple\nDeck: 52\nTalon: {decoding.clean(text)}")[0]
    faults = [found for found in record.diagnostics if found.line == 3]
    trumps = any(token.type in CARD_WORDS and token.value.trump for token in identified(text))
    if faults or trumps or len(record.talon) != 1:
        raise ValueError(faults[0].message() if faults else f"“{text}” is not one card")
    return record.talon[0]


def cut(stream: IO[bytes]) -> Iterator[Sheet]:
    """The text of each record of a stream, not yet read."""
    return sheets(decoding.lines(decoding.decoded(stream)))


def read_sheet(sheet: Sheet) -> Record:
    """The record on a sheet."""
    record = Record(number=sheet.number, diagnostics=list(sheet.diagnostics))
    if not sheet.size and not sheet.diagnostics:
        record.diagnostics.append(Diagnostic(sheet.first, words("missing-tag.empty")))
    if not sheet.size or any(found.code == "limit" for found in sheet.diagnostics):
        record.tags_sound = False
        return record
    record.lang, seats = _language(sheet), _seats(sheet)
    tokens = _tokens(sheet, seats, record.lang)
    parts = parse(tokens).children
    play = parts.pop().children if sheet.body else []
    mistakes = Mistakes(tokens, seats)
    tags = TagReader(record, seats, mistakes)
    if tags.read_all(parts):
        MoveReader(record, tags, mistakes).read(play)
        tags.check_complete(sheet.first, sheet.abrupt)
    record.diagnostics.sort(key=lambda found: (found.line, found.code != "encoding", found.column))
    return record


def _language(sheet: Sheet) -> str:
    """The language that has the words of the ``Game`` tag. English gives way if they are mixed."""
    if not (tag := sheet.tag("Game")):
        return "en"
    typed = values(tag.source, tag.start)
    used = {fold(tag.key.typed), game_named(typed[0].value) if typed else ""}
    return next((lang for lang in LANGUAGES if lang != "en" and used & game_words(lang)), "en")


def _seats(sheet: Sheet) -> Seats:
    naming = (tag for tag in sheet.tags if tag.key.tag != "Players" and not tag.key.is_free)
    return seated(sheet.tag("Players"), chain(naming, sheet.body))


def _tokens(sheet: Sheet, seats: Seats, lang: str) -> list[Any]:
    """All the tokens of a record. Each line stands as a token before its own."""
    tokens: list[Any] = []
    for tag in sheet.tags:
        tokens += tag_tokens(tag, seats, lang)
    deck = DECKS[next((token.value for token in tokens if token.type == "SIZE"), 36)]
    # Only at the start and after a whole move is it sure that no turn or bracket waits for one.
    between_moves, refused = True, 0
    for line in _sentences(sheet.body, seats):
        move = None
        if isinstance(line, TagLine):
            tokens += TextLine(line.number, line.source), *tag_tokens(line, seats, lang)
        elif (move := familiar_move(line, seats, deck, lang)) and between_moves:
            if not tokens or tokens[-1].type != "FAMILIAR":
                tokens += line, Token("FAMILIAR", [])
            tokens[-1].value.append(move)
        else:
            own = play_tokens(line.source, seats, lang)
            tokens += line, *own
            refused += any(token.type in UNREADABLE for token in own)
            if refused > MAX_ERRORS:
                break
        between_moves = move is not None
    return [*tokens, END]


def _sentences(body: Sequence[TextLine | TagLine], seats: Seats) -> Iterator[TextLine | TagLine]:
    """The lines, with those joined that go on after a comma."""
    parts: list[TextLine] = []
    for line, following in zip_longest(body, body[1:]):
        if isinstance(line, TagLine):
            yield line
        elif (
            "," in line.source
            and line.source.rstrip()[-1] == ","
            and _goes_on(line, following, seats)
        ):
            parts.append(line)
        elif parts:
            parts.append(line)
            yield TextLine(parts[0].number, " ".join(part.source for part in parts), tuple(parts))
            parts = []
        else:
            yield line


def _goes_on(line: TextLine, following: TextLine | TagLine | None, seats: Seats) -> bool:
    """Whether the comma is no part of a comment, and a small word or a card word comes next."""
    if not isinstance(following, TextLine) or signs(line.source)[-1].type != "PAUSE":
        return False
    opening = identified(following.source, seats)[:1]
    return any(token.type in ("SMALL", "PREPOSITION", *CARD_WORDS) for token in opening)
