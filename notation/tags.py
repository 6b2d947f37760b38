"""The tag lines of a sheet, read into a record."""

import re
from typing import cast

from . import vocabulary as vocab
from .cards import CARDS, DECKS, Card, union
from .diagnostics import Diagnostic, Place, Severity
from .hints import closest, suggestion, unknown_player
from .parser import Sign, lone_card, parse_hand, parse_values, unquote
from .record import VERSION, Record
from .sheets import Sheet, TagLine, moves_in
from .spoken import spoken_card
from .vocabulary import fold
from .wording import Message, words

_REQUIRED = ("Game", "Players", "Trump")
# Other tags are read in the light of these.
_READ_FIRST: dict[str | None, int] = {"Notation": -4, "Game": -3, "Players": -2, "Deck": -1}
_FULL_STOP = re.compile(r"(?<!\b[^\W\d])(?<!\.)\.$")
_KEYS = [key.strip() for keys in vocab.TAGS.values() for key in ",".join(keys.values()).split(",")]
_WORD = re.compile(r"[\w-]+")
_PLAIN_VALUES = re.compile(r"[\w-]+(?:, [\w-]+)*")
_LONGEST_NAME = 200
_LONGEST_VALUE = 4000


def name_key(name: str) -> str:
    """The form in which players' names are compared."""
    return fold(name).rstrip(".")


def comment_text(comment: str) -> str:
    """A comment without the sign that opens it."""
    return comment[1 if comment[0] == "#" else 2 :].strip()


def _reading_order(tag: TagLine) -> int:
    return 0 if tag.key.lang else _READ_FIRST.get(tag.key.tag, 0)


def _spellings(table: dict[str, dict[str, str]]) -> list[dict[str, str]]:
    return [{lang: vocab.written(entry, lang) for lang in entry} for entry in table.values()]


class _BadTagError(Exception):
    def __init__(self, message: Message, hint: Message | None = None, at: Sign | None = None):
        self.message, self.hint, self.at = message, hint, at


class TagReader:
    """Fills in a record from its tags, noting every fault."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.seats: dict[str, str] = {}
        self.comment: str | None = None
        self.closing_comment: str | None = None

    def read(self, sheet: Sheet) -> None:
        record = self.record
        tags = [self.talon_or_deck(tag) for tag in sheet.tags]
        for tag in sorted(tags, key=_reading_order):
            self.tag, self.comment = tag, None
            try:
                self.read_tag()
            except _BadTagError as error:
                self.report(error.message, error.hint, error.at)
                if tag.key.tag == "Notation":
                    return
        given = {tag.key.tag for tag in tags if not tag.key.lang}
        missing = [key.lower() for key in _REQUIRED if key not in given]
        hint = words("hint.new-record") if sheet.abrupt and "game" in missing else None
        for key in ["all"] if len(missing) == len(_REQUIRED) else missing:
            fault = Diagnostic(sheet.first, words(f"missing-tag.{key}"), hint=hint)
            record.diagnostics.append(fault)
            record.tags_sound = False

    def talon_or_deck(self, tag: TagLine) -> TagLine:
        """``Колода`` names the deck by its size, or the talon by its cards."""
        if tag.key.tag == "Deck" and not tag.key.typed.isascii():
            value = tag.source[tag.start :][:_LONGEST_VALUE]
            if not re.match(r"\d\d(?! ?[♠-♧])\b(?!\*)", value):
                return tag._replace(key=tag.key._replace(tag="Talon"))
        return tag

    def report(
        self,
        message: Message,
        hint: Message | None = None,
        at: Sign | None = None,
        severity: Severity = "error",
    ) -> None:
        line, source, key, start = self.tag
        place = Place(line, source, start + at.start, start + at.end) if at else self.place()
        self.record.diagnostics.append(Diagnostic(place, message, severity, hint))
        if severity == "error" and key.tag != "Fool":
            self.record.tags_sound = False

    def place(self) -> Place:
        return Place.whole(self.tag.line, self.tag.source)

    def read_tag(self) -> None:
        record, key = self.record, self.tag.key
        self.value = self.tag.source[self.tag.start :].rstrip()
        name = key.tag or key.typed
        if key.lang:
            name += f".{key.lang}"
        elif key.tag == "Hand":
            if not key.owner:
                raise _BadTagError(words("bad-tag.whose-hand", key=key.typed))
            if not self.seats:
                return
            name += f" {self.player(key.owner)}"
        same = name if key.tag else fold(name)
        if same in record.places:
            raise _BadTagError(words("bad-tag.twice", key=key.typed, line=record.places[same].line))
        record.places[same] = self.place()
        if key.tag is None or key.tag in vocab.FREE_TAGS:
            record.texts[name] = self.value
            if key.tag is None:
                self.doubt_unknown()
            return
        if len(self.value) > _LONGEST_VALUE:
            raise _BadTagError(words("limit.tag", most=_LONGEST_VALUE))
        if key.lang and key.tag != "Players":
            raise _BadTagError(words("bad-tag.untranslatable", key=key.typed))
        getattr(self, f"read_{key.tag.lower()}")()
        if self.comment and key.tag != "Fool" and (text := comment_text(self.comment)):
            record.tag_comments[name] = text

    def doubt_unknown(self) -> None:
        typed = self.tag.key.typed
        if len(self.record.texts) > 100:
            return
        cards, _, _, faults = parse_hand(self.value[:_LONGEST_VALUE], english=True)
        first, _, owner = typed.partition(" ")
        meant = closest(first if name_key(owner) in self.seats else typed, _KEYS)
        if self.holds_moves():
            self.report(words("bad-tag.moves", key=typed), severity="warning")
        elif meant:
            hint = words("hint.meant", word=meant)
            self.report(words("bad-tag.unknown", key=typed), hint, severity="warning")
        elif cards and not faults:
            self.report(words("bad-tag.only-cards", key=typed), severity="warning")
        elif name_key(typed) in self.seats:
            self.report(words("bad-tag.player", key=typed), severity="warning")

    def holds_moves(self) -> bool:
        """Whether an unknown tag is play under a heading, as in ``Turn 1: Anna leads 7♥``."""
        moves = moves_in(self.value)
        numbered = self.tag.key.typed[-1].isdigit()
        names = [name_key(move.name.text) for move in moves if move.name]
        plays = any(move.cards and (move.verb in vocab.PLAYS or move.covers) for move in moves)
        return plays and (numbered or any(name in self.seats for name in names))

    def values(self) -> list[Sign]:
        if _PLAIN_VALUES.fullmatch(self.value):
            return [Sign("VALUE", word[0], *word.span()) for word in _WORD.finditer(self.value)]
        found, self.comment = parse_values(self.value)
        values = list(found)
        if values:
            values[-1] = values[-1]._replace(text=_FULL_STOP.sub("", values[-1].text).strip())
        return [Sign(kind, text, at, at + len(text)) for kind, text, at, _ in values if text]

    def single(self) -> Sign:
        values = self.values()
        if len(values) != 1:
            raise _BadTagError(words("bad-tag.one-value", key=self.tag.key.typed))
        return values[0]

    def player(self, name: str, at: Sign | None = None) -> str:
        if name in self.record.players:
            return name
        if self.seats and name_key(name) not in self.seats:
            raise _BadTagError(*unknown_player(name, self.record.players), at)
        return self.seats.get(name_key(name), name)

    def named_player(self) -> str:
        value = self.single()
        return self.player(unquote(value.text), value)

    def cards(self) -> tuple[Card, ...]:
        deck, english = self.record.deck, self.record.lang == "en"
        plain = [lone_card(word, english) or 0 for word in self.value.split()]
        if 0 not in plain and not union(plain) & ~DECKS[deck]:
            return cast(tuple[Card, ...], tuple(plain))
        cards, spans, self.comment, faults = parse_hand(self.value, english)
        for start, end, message in faults:
            self.report(message, at=Sign("", "", start, end))
        for card, span in zip(cards, spans, strict=True):
            if not card & DECKS[deck]:
                self.report(not_in_deck(card, deck), at=Sign("", "", *span))
        return cards

    def read_notation(self) -> None:
        value = self.single()
        if not re.fullmatch(r"[1-9][0-9]{0,8}", value.text):
            raise _BadTagError(words("bad-tag.version"), at=value)
        if int(value.text) > VERSION:
            raise _BadTagError(words("bad-tag.newer", version=value.text, own=VERSION), at=value)
        self.record.version = int(value.text)

    def read_game(self) -> None:
        value = self.single()
        name = " ".join(word for word in fold(value.text).split() if word not in vocab.DURAK)
        self.record.lang = "en" if name.isascii() and self.tag.key.typed.isascii() else "ru"
        if name not in vocab.GAME_OF:
            hint = suggestion(name, list(vocab.GAME_OF), _spellings(vocab.GAMES))
            raise _BadTagError(words("bad-tag.game", word=value.text), hint, value)
        self.record.game = vocab.GAME_OF[name]

    def read_players(self) -> None:
        seats: dict[str, str] = {}
        for value in self.values():
            name = " ".join(unquote(value.text).split())
            if (key := name_key(name)) in seats:
                raise _BadTagError(words("bad-tag.same-name", name=name), at=value)
            unquotable = '"' in name and "»" in name
            if unquotable or not key or len(name) > _LONGEST_NAME:
                raise _BadTagError(words("bad-tag.name", most=_LONGEST_NAME), at=value)
            seats[key] = name
        names = tuple(seats.values())
        if lang := self.tag.key.lang:
            if self.seats and len(names) != len(self.seats):
                raise _BadTagError(words("bad-tag.translation", count=len(self.seats)))
            self.record.translated_players[lang] = names
        elif len(names) < 2:
            raise _BadTagError(words("bad-tag.alone"))
        else:
            self.record.players, self.seats = names, seats

    def read_deck(self) -> None:
        value = self.single()
        size = value.text.split()[0]
        if size not in map(str, DECKS) or not re.fullmatch(r"\d+( (карт[аы]?|cards))?", value.text):
            raise _BadTagError(words("bad-tag.deck"), at=value)
        self.record.deck = int(size)

    def read_trump(self) -> None:
        value = self.single()
        word = fold(value.text).rstrip(".\ufe0e\ufe0f")
        if word in vocab.TRUMP_OF:
            self.record.trump = CARDS[None, vocab.TRUMP_OF[word]]
            return
        if word.replace(" ", "").isalpha() and len(word) > 2 and not spoken_card(word):
            hint = closest(word, vocab.TRUMP_OF)
            raise _BadTagError(
                words("bad-tag.trump"), words("hint.meant", word=hint) if hint else None, value
            )
        cards = self.cards()
        if len(cards) == 1 and cards[0].suit is not None:
            self.record.trump = cards[0]
        elif cards:
            raise _BadTagError(words("bad-tag.trump"), at=value)

    def read_rules(self) -> None:
        rules = set()
        for value in self.values():
            name = fold(value.text.replace("-", " "))
            if name in vocab.RULE_OF:
                rules.add(vocab.RULE_OF[name])
            else:
                listed = _spellings(vocab.HOUSE_RULES)
                names = [name for rule in listed for name in rule.values()]
                hint = suggestion(name, names, listed)
                self.report(words("bad-tag.house-rule", word=value.text), hint, value)
        self.record.rules = tuple(rule for rule in vocab.HOUSE_RULES if rule in rules)

    def read_start(self) -> None:
        value = self.single()
        if fold(value.text) not in vocab.POSITION.values():
            raise _BadTagError(words("bad-tag.start"), at=value)
        self.record.position = True

    def read_series(self) -> None:
        self.record.series = ", ".join(value.text for value in self.values()).rstrip(". ") or None

    def read_dealer(self) -> None:
        self.record.dealer = self.named_player()

    def read_first(self) -> None:
        self.record.first = self.named_player()

    def read_hand(self) -> None:
        self.record.hands[self.player(self.tag.key.owner)] = self.cards()

    def read_talon(self) -> None:
        self.record.talon = self.cards()

    def read_pile(self) -> None:
        self.record.pile = self.cards()

    def read_fool(self) -> None:
        if fold(self.single().text).rstrip("!") in vocab.TIE_WORDS:
            self.record.tie = True
        else:
            self.record.fool = self.named_player()
        self.closing_comment = self.comment


def not_in_deck(card: Card, deck: int) -> Message:
    """The error for a rank that this deck does not have."""
    return words("bad-card.deck", card=card, deck=deck, lowest=15 - deck // 4)
