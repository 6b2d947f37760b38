"""A record into its one canonical text."""

from collections.abc import Iterable, Iterator

from . import vocabulary as vocab
from .cards import SUIT_LETTERS, SYMBOLS, Card
from .diagnostics import RecordError
from .moves import is_plain
from .record import Move, Record, Remark
from .sheets import forgotten_colon
from .vocabulary import Verb, fold, verb_word, written

SEPARATOR = "\n---\n\n"


def write(record: Record, lang: str | None = None, *, letters: bool = False) -> str:
    """The record's text, in its own language unless told, with suits as symbols or letters.

    Raises ``RecordError`` if the record was not read in full, as some of it would be lost.
    """
    if not record.readable:
        raise RecordError(tuple(record.diagnostics))
    if lang not in (None, *vocab.LANGUAGES):
        raise ValueError(f"the language must be 'en' or 'ru', not {lang!r}")
    return Writer(record, lang or record.lang, letters).text()


def quoted(name: str) -> str:
    """The name in a kind of quotes that it does not hold itself."""
    return f"«{name}»" if '"' in name else f'"{name}"'


def in_move(name: str) -> str:
    """The name as a move must write it."""
    plain = is_plain(name) and not forgotten_colon(name) and fold(name) not in vocab.TIE_WORDS
    return name if plain else quoted(name)


def _in_tag(name: str) -> str:
    signs = (",", "#", "//", ":", *sum(vocab.QUOTES, ()))
    plain = not any(sign in name for sign in signs) and not name.endswith(".")
    return name if plain and fold(name).rstrip("!") not in vocab.TIE_WORDS else quoted(name)


def _remarks(remarks: Iterable[Remark], indent: str = "") -> Iterator[str]:
    languages: list[str | None] = [None, None]
    for text, lang, asks in remarks:
        prefixed = lang != languages[asks] or text[:3].lower() in ("en:", "ru:")
        prefix = f"{lang}: " if lang and prefixed else ""
        languages[asks] = lang
        yield f"{indent}//{'?' * asks} {prefix}{text}".rstrip()


class Writer:
    """Writes the parts of one record."""

    def __init__(self, record: Record, lang: str, letters: bool = False) -> None:
        self.record, self.lang, self.letters = record, lang, letters

    def text(self) -> str:
        record = self.record
        fool = written(vocab.NOBODY, self.lang) if record.tie else _in_tag(record.fool or "")
        ending = [self.tag("Fool", fool)] if record.fool or record.tie else []
        blocks = [
            list(self.tags()),
            list(_remarks(record.introduction)),
            self.line_of_play(record.moves, ""),
            [*ending, *_remarks(record.conclusion)],
        ]
        return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"

    def card(self, card: Card) -> str:
        return card.spell(self.lang, letters=self.letters)

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.card, cards))

    def tag(self, key: str, value: str, suffix: str = "", owner: str = "") -> str:
        comment = self.record.tag_comments.get(f"{key}{suffix} {owner}".rstrip())
        heading = f"{written(vocab.TAGS[key], self.lang)}{suffix} {owner and _in_tag(owner)}"
        line = f"{heading.rstrip()}: {value}".rstrip()
        return f"{line}  // {comment}" if comment else line

    def tags(self) -> Iterator[str]:
        record, lang = self.record, self.lang
        trump, suits = record.trump, SUIT_LETTERS[lang] if self.letters else SYMBOLS
        values = {
            "Notation": str(record.version or ""),
            "Series": record.series,
            "Game": written(vocab.GAMES[record.game], lang),
            "Rules": ", ".join(written(vocab.HOUSE_RULES[rule], lang) for rule in record.rules),
            "Deck": str(record.deck) if record.deck != 36 or "Deck" in record.tag_comments else "",
            "Players": ", ".join(map(_in_tag, record.players)),
            "Dealer": record.dealer and _in_tag(record.dealer),
            "First": record.first and _in_tag(record.first),
            "Trump": self.card(trump) if trump.known else suits[trump.suit or 0],
            "Start": vocab.POSITION[lang] if record.position else "",
            "Talon": self.cards(record.talon),
            "Pile": self.cards(record.pile),
        }
        texts = dict(record.texts)
        for key in vocab.TAGS:
            if values.get(key) or key in record.tag_comments:
                yield self.tag(key, values[key] or "")
            for suffix in ("", ".en", ".ru"):
                if key + suffix in texts:
                    yield self.tag(key, texts.pop(key + suffix), suffix)
                if key == "Players" and (names := record.translated_players.get(suffix[1:])):
                    yield self.tag(key, ", ".join(map(_in_tag, names)), suffix)
            for name in record.players if key == "Hand" else ():
                if name in record.hands:
                    yield self.tag(key, self.cards(record.hands[name]), owner=name)
        yield from (f"{key}: {text}".rstrip() for key, text in texts.items())

    def move(self, move: Move) -> str:
        """One move, without its number, comments or variations."""
        name = move.player and in_move(move.player)
        verb = move.verb and verb_word(move.verb, self.lang, self.record.game, move.player)
        pairs = [
            self.card(card) + (f"/{self.card(cover)}" if cover else "")
            for card, cover in zip(move.cards, move.covers or [None] * len(move.cards), strict=True)
        ]
        return " ".join(filter(None, (name, verb, *pairs))) + move.mark

    def joint(self, last: Move, move: Move) -> str | None:
        """What joins a move to the line of the one before; None if it starts its own."""
        if last.comment or last.variations or move.before or move.number is not None:
            return None
        if last.verb is None and move.verb is None:
            return " " if move.follows or move.player else None
        if last.verb is None and move.verb is Verb.TAKES and not move.player:
            return None if move.variations else " "
        laid_on_top = last.verb is Verb.BEATS and move.verb is Verb.LEADS and not move.player
        return ", " if laid_on_top and self.record.game == "road" else None

    def line_of_play(self, moves: list[Move], margin: str) -> list[str]:
        lines: list[str] = []
        indent = margin
        for last, move in zip([None, *moves], moves, strict=False):
            number = "" if move.number is None else f"{move.number}. "
            if last and (joint := self.joint(last, move)):
                lines[-1] += joint + self.move(move)
            else:
                lines += _remarks(move.before, margin if number else indent)
                lines.append((margin + number if number else indent) + self.move(move))
            if number:
                indent = margin + " " * len(number)
            lines += _remarks(move.comment, indent)
            for variation in move.variations:
                lines += self.variation(variation, indent)
        return lines

    def variation(self, moves: list[Move], indent: str) -> list[str]:
        lines = self.line_of_play(moves, indent + " ")
        lines[0] = f"{indent}({lines[0][len(indent) + 1 :]}"
        if lines[-1].lstrip(" (").startswith("//"):
            return [*lines, f"{indent})"]
        return [*lines[:-1], f"{lines[-1]})"]
