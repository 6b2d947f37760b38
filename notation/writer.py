"""A record into its one canonical text, in signs or in words."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

from .cards import ANY, SUIT_LETTERS, SYMBOLS, Card
from .diagnostics import RecordError
from .languages import LANGUAGES, VOCABULARY
from .lexer import identified, signs
from .lexicon import RESERVED, WORDS
from .lines import forgotten_colon
from .names import Seats, declined, quoted
from .record import Move, Position, Record, Remark
from .speech import Spoken
from .vocabulary import (
    GAMES,
    HOUSE_RULES,
    LAYOUT_TAGS,
    QUOTES,
    TAGS,
    Verb,
    conjugated,
    fold,
    keyword,
    keywords,
    verb_word,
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
    if lang not in (None, *LANGUAGES):
        raise ValueError(f"the language must be 'en' or 'ru', not {lang!r}")
    return (Narrator if words else Writer)(record, lang or record.lang, letters).text()


@lru_cache(maxsize=256)
def in_move(name: str) -> str:
    """The name as a move must write it."""
    typed = signs(name)
    plain = (
        " ".join(word.value for word in typed if word.type == "WORD") == name
        and RESERVED.keys().isdisjoint(fold(name).split())
        and not (name.isdigit() or forgotten_colon(name) or fold(name) in keywords("nobody"))
        and all(
            [token.type for token in identified(f"{name} {rest}", Seats([name]))][:-1] == ["NAME"]
            for rest in ("7♥", "takes")
        )
    )
    return name if plain else quoted(name)


def _in_tag(name: str) -> str:
    marks = (",", "#", "//", ":", *sum(QUOTES, ()))
    plain = not any(mark in name for mark in marks) and not name.endswith(".")
    joined = not keywords("and").isdisjoint(fold(name).split()[:-1])
    nobody = fold(name).rstrip("!") in keywords("nobody")
    return name if plain and not joined and not nobody else quoted(name)


def _remarks(remarks: Iterable[Remark], indent: str = "") -> Iterator[str]:
    languages: list[str | None] = [None, None]
    for text, lang, asks in remarks:
        prefixed = lang != languages[asks] or text.lower().partition(":")[0] in LANGUAGES
        prefix = f"{lang}: " if lang and prefixed else ""
        languages[asks] = lang
        yield f"{indent}//{'?' * asks} {prefix}{text}".rstrip()


class Writer:
    """Writes the parts of one record in signs."""

    def __init__(self, record: Record, lang: str, letters: bool = False) -> None:
        self.record, self.lang, self.letters = record, lang, letters

    def text(self) -> str:
        record = self.record
        blocks = [
            list(self.tags()),
            list(_remarks(record.introduction)),
            self.line_of_play(record.moves, ""),
            [*self.result(), *_remarks(record.conclusion)],
        ]
        return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"

    def card(self, card: Card) -> str:
        return card.spell(self.lang, letters=self.letters)

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.card, cards))

    def tag(
        self, of: Record | Position, key: str, value: str, suffix: str = "", owner: str = ""
    ) -> str:
        comment = of.tag_comments.get(f"{key}{suffix} {owner}".rstrip())
        heading = f"{TAGS[key][self.lang]}{suffix} {owner and _in_tag(owner)}"
        line = f"{heading.rstrip()}: {value}".rstrip()
        return f"{line}  // {comment}" if comment else line

    def trump(self) -> str:
        trump, suits = self.record.trump, SUIT_LETTERS[self.lang] if self.letters else SYMBOLS
        return self.card(trump) if trump.known else "" if trump is ANY else suits[trump.suit or 0]

    def tags(self) -> Iterator[str]:
        record, lang = self.record, self.lang
        values = {
            "Notation": str(record.version or ""),
            "Series": record.series,
            "Game": GAMES[record.game][lang],
            "Rules": ", ".join(HOUSE_RULES[rule][lang] for rule in record.rules),
            "Deck": str(record.deck) if record.deck != 36 or "Deck" in record.tag_comments else "",
            "Players": ", ".join(map(_in_tag, record.players)),
            "Dealer": record.dealer and _in_tag(record.dealer),
            "Trump": self.trump(),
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
                if key + suffix in texts:
                    yield self.tag(record, key, texts.pop(key + suffix), suffix)
                if key == "Players" and (names := record.translated_players.get(language)):
                    yield self.tag(record, key, ", ".join(map(_in_tag, names)), suffix)
        yield from (f"{key}: {text}".rstrip() for key, text in texts.items())

    def layout(self, of: Record | Position, key: str) -> Iterator[str]:
        """The tags with one key that say where the cards lie, at the start or after a gap."""
        if key == "Hand":
            for name in filter(of.hands.__contains__, self.record.players):
                yield self.tag(of, key, self.cards(of.hands[name]), owner=name)
            return
        first = _in_tag(of.first) if of.first else ""
        value = {"First": first, "Talon": self.cards(of.talon), "Pile": self.cards(of.pile)}[key]
        if value or key in of.tag_comments:
            yield self.tag(of, key, value)

    def result(self) -> Iterator[str]:
        record = self.record
        fools = (
            keyword("nobody", self.lang) if record.tie else ", ".join(map(_in_tag, record.fools))
        )
        if fools:
            yield f"{record.fool_key or TAGS['Fool'][self.lang]}: {fools}"

    def verb(self, move: Move) -> str:
        if move.verb is Verb.BEATS and not move.cards:
            return conjugated("defends", self.lang, move.player)
        return verb_word(move.verb, self.lang, self.record.game, move.player) if move.verb else ""

    def name(self, name: str | None) -> str:
        return in_move(name) if name else ""

    def inflected(self, name: str, case: str) -> str | None:
        """The name in a case, if that form is certain and is nobody else's."""
        form = declined(name, case, self.lang) if self.name(name) == name else None
        own = (
            form
            and fold(form) not in WORDS
            and Seats(self.record.players).find(form, case) == [name]
        )
        return form if own else None

    def aim(self, move: Move) -> str:
        whom = move.at and (self.inflected(move.at, "acc") or self.name(move.at))
        return f"{keyword('at', self.lang)} {whom}" if whom else ""

    def ending(self, move: Move) -> str:
        return f" {keyword('foul', self.lang)}" * move.foul + move.mark

    def move(self, move: Move) -> str:
        """One move, without its number, comments or variations."""
        if move.same_suit:
            return Narrator(self.record, self.lang).sentence(move)
        pairs = [
            self.card(card) + (f"/{self.card(cover)}" if cover else "")
            for card, cover in zip_longest(move.cards, move.covers)
        ]
        parts = (self.name(move.player), self.verb(move), *pairs, self.aim(move))
        return " ".join(filter(None, parts)) + self.ending(move)

    def joint(self, last: Move, move: Move) -> str | None:
        """What joins a move to the line of the one before; None if it starts its own."""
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
            parted = not last or last.comment or last.variations or move.before or number
            if last and not parted and (joint := self.joint(last, move)):
                lines[-1] += joint + self.move(move)
            else:
                indent = margin if move.verb is Verb.GAP else indent
                lines += _remarks(move.before, margin if number else indent)
                lines.append((margin + number if number else indent) + self.move(move))
            if number:
                indent = margin + " " * len(number)
            lines += _remarks(move.comment, indent)
            for key in TAGS if move.position else ():
                lines += (
                    self.layout(move.position, key) if move.position and key in LAYOUT_TAGS else ()
                )
            for variation in move.variations:
                lines += self.variation(variation, indent)
        return lines

    def variation(self, moves: list[Move], indent: str) -> list[str]:
        lines = self.line_of_play(moves, indent + " ")
        lines[0] = f"{indent}({lines[0][len(indent) + 1 :]}"
        if lines[-1].lstrip(" (").startswith("//"):
            return [*lines, f"{indent})"]
        return [*lines[:-1], f"{lines[-1]})"]


class Narrator(Writer):
    """Writes a record in words. The short form has no verbs to make sentences of, and stays."""

    def __init__(self, record: Record, lang: str, letters: bool = False) -> None:
        super().__init__(record, lang, letters)
        self.speech = VOCABULARY[lang]["speech"]

    def spoken(self, cards: Sequence[Card]) -> Spoken:
        return Spoken(cards, self.record.trump.suit, self.record.deck)

    def cards(self, cards: Iterable[Card]) -> str:
        return Spoken(list(cards), deck=self.record.deck).say(self.lang)

    def trump(self) -> str:
        trump = self.record.trump
        return "" if trump is ANY else Spoken([trump]).deny(self.lang, "nom")

    def name(self, name: str | None) -> str:
        """Among sentences, a name that is also a word needs its quotes."""
        wordy = name and any(word in WORDS or word.isdigit() for word in fold(name).split())
        return quoted(name) if name and wordy else super().name(name)

    def move(self, move: Move) -> str:
        mixed = None in move.covers and not move.same_suit
        if move.verb in (None, Verb.GAP) or mixed:
            return super().move(move)
        return self.sentence(move) + "." * (not move.mark)

    def sentence(self, move: Move) -> str:
        assert move.verb
        name, cards, spoken = self.name(move.player), "", self.spoken(move.cards)
        if move.verb is Verb.LACKS:
            cards = spoken.deny(self.lang)
        elif move.verb is Verb.BEATS:
            cards = (move.cards and self.defence(move)) or ""
        else:
            laid = move.verb is Verb.LEADS and self.record.game == "road"
            cards = spoken.say(
                self.lang, "acc" if laid else self.speech["objects"].get(move.verb, "acc")
            )
        whose = move.player and self.inflected(move.player, "gen")
        text: str
        if whose and move.verb in self.speech["sentences"]:
            text = self.speech["sentences"][move.verb].format(name=whose, cards=cards)
            own_words = not self.speech["sentences"][move.verb].startswith("{")
        else:
            if move.verb is Verb.HAS:
                cards = spoken.say(self.lang, "acc")
            text, own_words = (
                " ".join(filter(None, (name, self.verb(move), cards, self.aim(move)))),
                not name,
            )
        return (text[0].upper() + text[1:] if own_words else text) + self.ending(move)

    def defence(self, move: Move) -> str:
        lang = self.lang
        told: list[str] = []
        if not move.covers and not move.same_suit:
            return str(self.speech["covers"].format(cards=self.spoken(move.cards).say(lang, "ins")))
        for at, (card, cover) in enumerate(zip_longest(move.cards, move.covers)):
            covering = self.spoken([cover or card]).say(lang, "ins")
            covering += f" {keyword('same-suit', lang)}" * (at in move.same_suit)
            template = ("next-" if told else "") + ("pair" if cover else "covers")
            beaten = self.spoken([card]).say(lang, "acc")
            told.append(self.speech[template].format(card=beaten, cover=covering, cards=covering))
        return "".join(told)

    def joint(self, last: Move, move: Move) -> str | None:
        """A bout is a paragraph."""
        told = {last.verb, move.verb}.isdisjoint({None, Verb.GAP}) and None not in last.covers
        if told and move.verb is not Verb.LEADS:
            return " "
        return None if last.verb else super().joint(last, move)
