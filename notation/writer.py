"""A record into its one canonical text."""

from collections.abc import Iterable, Iterator

from .diagnostics import RecordError
from .languages import LANGUAGES, check_language
from .move_text import InSigns, InWords
from .names import joins_names, quoted, seats_of
from .record import Layout, Move, Record, Remark
from .vocabulary import (
    EPAULETTES,
    FREE_TAGS,
    GAME_NAMES,
    LAYOUT_TAGS,
    QUOTES,
    RULE_NAMES,
    TAGS,
    Verb,
    fold,
    keyword,
    keywords,
)

SEPARATOR = "\n---\n\n"


def write(
    record: Record, lang: str | None = None, *, letters: bool = False, words: bool = False
) -> str:
    """The record's text, in its own language unless told, with suits as symbols or letters.

    With ``words`` its moves are sentences, and their cards are spelt out.
    Raises ``RecordError`` if the record was not read in full, as some of it would be lost.
    """
    if not record.readable:
        raise RecordError(tuple(record.diagnostics))
    if lang is not None:
        check_language(lang)
    return Writer(record, lang or record.lang, letters, words).text()


def _in_tag(name: str) -> str:
    """The name as a tag must write it."""
    marks = (",", "#", "//", ":", *sum(QUOTES, ()))
    plain = not any(mark in name for mark in marks) and not name.endswith(".")
    joined = joins_names(name) or not keywords("and").isdisjoint(fold(name).split()[:-1])
    nobody = fold(name).rstrip("!") in keywords("nobody")
    return name if plain and not joined and not nobody else quoted(name)


def _listed(names: Iterable[str | None]) -> str:
    return ", ".join(_in_tag(name) for name in names if name)


def _remarks(remarks: Iterable[Remark], indent: str = "") -> Iterator[str]:
    languages: dict[bool, str | None] = {}
    for text, lang, asks in remarks:
        prefixed = lang != languages.get(asks) or text.lower().partition(":")[0] in LANGUAGES
        prefix = f"{lang}: " if lang and prefixed else ""
        languages[asks] = lang
        yield f"{indent}//{'?' if asks else ''} {prefix}{text}".rstrip()


class Writer:
    """Lays out the parts of one record."""

    def __init__(
        self, record: Record, lang: str, letters: bool = False, words: bool = False
    ) -> None:
        self.record, self.lang = record, lang
        self.style = (InWords if words else InSigns)(record, lang, letters)
        self.move = self.style.move

    def text(self) -> str:
        record = self.record
        fools = keyword("nobody", self.lang) if record.tie else _listed(record.fools)
        if record.fool and record.epaulettes:
            fools += f" {keyword(EPAULETTES[record.epaulettes > 1], self.lang)}"
        result = [f"{record.fool_key or TAGS['Fool'][self.lang]}: {fools}"] if fools else []
        blocks = [
            list(self.tags()),
            list(_remarks(record.introduction)),
            self.line_of_play(record.moves, ""),
            [*result, *_remarks(record.conclusion)],
        ]
        return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"

    def tag(
        self, of: Record | Layout, key: str, value: str, suffix: str = "", owner: str = ""
    ) -> str:
        comment = of.tag_comments.get(f"{key}{suffix} {owner}".rstrip())
        record, whose = self.record, _listed([owner])
        # With no quotes, «Рука Александра» may be the hand of an Александр who has none given.
        if len(record.hands) < len(record.players) and seats_of(record.players).namesake(
            whose, "gen"
        ):
            whose = quoted(owner)
        heading = f"{TAGS[key][self.lang]}{suffix} {whose}"
        line = f"{heading.rstrip()}: {value}".rstrip()
        return f"{line}  // {comment}" if comment else line

    def tags(self) -> Iterator[str]:
        record, lang = self.record, self.lang
        values = {
            "Notation": str(record.version or ""),
            "Series": record.series,
            "Game": GAME_NAMES[record.game][lang],
            "Rules": ", ".join(RULE_NAMES[rule][lang] for rule in record.rules),
            "Deck": str(record.deck) if record.deck != 36 or "Deck" in record.tag_comments else "",
            "Players": _listed(record.players),
            "Dealer": _listed([record.dealer]),
            "Trump": self.style.trump(),
            "Start": keyword("position", lang) if record.position else "",
        }
        texts = dict(record.texts)
        for key in TAGS:
            if key in LAYOUT_TAGS:
                yield from self.layout(record, key)
            elif values.get(key) or key in record.tag_comments:
                yield self.tag(record, key, values[key] or "")
            for language in ("", *LANGUAGES):
                suffix = language and f".{language}"
                if key in FREE_TAGS and key + suffix in texts:
                    yield self.tag(record, key, texts.pop(key + suffix), suffix)
                if key == "Players" and (names := record.translated_players.get(language)):
                    yield self.tag(record, key, _listed(names), suffix)
        yield from (f"{key}: {text}".rstrip() for key, text in texts.items())

    def layout(self, of: Record | Layout, key: str) -> Iterator[str]:
        """The tags with one key that say where the cards lie, at the start or after a gap."""
        cards = self.style.cards
        if key == "Hand":
            holders = [name for name in self.record.players if name in of.hands]
            yield from (self.tag(of, key, cards(of.hands[name]), owner=name) for name in holders)
            return
        rows = {"Talon": of.talon, "Pile": of.pile, "Discard": of.discard}
        value = cards(rows[key]) if key in rows else _listed([of.first])
        if value or key in of.tag_comments:
            yield self.tag(of, key, value)

    def line_of_play(self, moves: list[Move], margin: str) -> list[str]:
        lines: list[str] = []
        indent = margin
        for last, move in zip([None, *moves], moves, strict=False):
            number = "" if move.number is None else f"{move.number}. "
            follows = last and not (last.comment or last.variations or move.before or number)
            if last and follows and (joint := self.style.joint(last, move)):
                lines[-1] += joint + self.move(move)
            else:
                indent = margin if move.verb is Verb.GAP else indent
                lines += _remarks(move.before, margin if number else indent)
                lines.append((margin + number if number else indent) + self.move(move))
            if number:
                indent = margin + " " * len(number)
            lines += _remarks(move.comment, indent)
            if position := move.position:
                lines += (tag for key in LAYOUT_TAGS for tag in self.layout(position, key))
            for variation in move.variations:
                lines += self.variation(variation, indent)
        return lines

    def variation(self, moves: list[Move], indent: str) -> list[str]:
        lines = self.line_of_play(moves, indent + " ")
        lines[0] = f"{indent}({lines[0][len(indent) + 1 :]}"
        if lines[-1].lstrip(" (").startswith("//"):
            return [*lines, f"{indent})"]
        return [*lines[:-1], f"{lines[-1]})"]
