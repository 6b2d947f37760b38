"""The tags of a parsed record, filled into it."""

from collections.abc import Sequence
from typing import Any

from ..cards import DECKS, Card, lowest_number
from ..diagnostics import Diagnostic, Place, Severity
from ..mistakes.doubtful_text import declined_namesake, mixed_alphabets, swallowed_aces, unknown_tag
from ..mistakes.hints import no_such_player
from ..mistakes.refusals import Mistakes
from ..names import Seats, joins_names, name_key
from ..parser import Parsed, Token
from ..record import Layout, Record, tells_no_play
from ..tokens.text_lines import TagLine, comment_text
from ..tokens.values import plain_name
from ..vocabulary import FREE_TAGS, RULE_NAMES, fold, keywords
from ..wording import Message, words
from .card_lists import CardList
from .spoken import MisspokenError

_REQUIRED = ("Game", "Players", "Trump")
# Other tags are read in the light of these.
_READ_FIRST = ("Notation", "Players", "Deck", "Trump")
_LONGEST_NAME = 200
_MOST_DOUBTS = 100


class _BadTagError(Exception):
    """A fault that ends the reading of one tag."""

    def __init__(self, place: Place, message: Message, hint: Message | None = None) -> None:
        self.diagnostic = Diagnostic(place, message, hint=hint)


class TagReader:
    """Fills in a record from its tags, noting every fault."""

    def __init__(self, record: Record, seats: Seats, mistakes: Mistakes) -> None:
        self.record, self.seats, self.mistakes = record, seats, mistakes
        self.given: set[str | None] = set()
        # Names with no quotes that may be two players each, and tags that may be another's hand.
        self.joined: dict[str, Place] = {}
        self.owners: list[TagLine] = []

    def read_all(self, tags: Sequence[Parsed | Token]) -> bool:
        """Read the tags at the head. False if the notation is not one that can be read."""
        for tag in sorted(tags, key=self.reading_order):
            line = self.line_of(tag)
            if not self.read(tag, self.record) and line.key.tag == "Notation":
                self.record.places["Notation"] = line.place()
                return False
        return True

    def line_of(self, tag: Parsed | Token) -> TagLine:
        """The line of a tag that was parsed, or of the ``MISTAKE`` that stands for one."""
        line = tag.children[0] if isinstance(tag, Parsed) else self.mistakes.line_of(tag)
        assert isinstance(line, TagLine)
        return line

    def reading_order(self, tag: Parsed | Token) -> tuple[bool, int]:
        """A loose key comes last, so that it gives way to the usual one."""
        key = self.line_of(tag).key
        early = key.tag in _READ_FIRST and not key.lang
        return key.loose, _READ_FIRST.index(key.tag) if early else len(_READ_FIRST)

    def read(self, tag: Parsed | Token, into: Record | Layout) -> bool:
        """Read one tag, or report it. False if it is in error."""
        line = self.line_of(tag)
        if not line.key.lang:
            self.given.add(line.key.tag)
        faults = []
        if isinstance(tag, Token):
            faults = self.mistakes.in_tag(tag)
        else:
            try:
                self.fill(line, tag.children[1:], into)
            except _BadTagError as error:
                faults = [error.diagnostic]
        if faults and line.key.loose and fold(line.key.typed) not in self.record.places:
            self.keep_text(line, line.key.typed)
            message = words("bad-tag.senseless", key=line.key.typed, why=faults[0].text)
            self.report(line.place(), message, "warning")
            return True
        self.record.diagnostics += faults
        if faults and into is self.record and line.key.tag != "Fool":
            self.record.tags_sound = False
        return not faults

    def report(self, place: Place, message: Message, severity: Severity) -> None:
        self.record.diagnostics.append(Diagnostic(place, message, severity))

    def keep_text(self, line: TagLine, name: str) -> None:
        self.record.texts[name] = line.value
        self.record.places[name if line.key.tag in FREE_TAGS else fold(name)] = line.place()

    def fill(self, line: TagLine, given: list[Any], into: Record | Layout) -> None:
        key = line.key
        owner = self.owner(line) if key.tag == "Hand" else ""
        suffix = f".{key.lang}" if key.lang else ""
        name = f"{key.tag or key.typed}{suffix} {owner}".rstrip()
        if earlier := into.places.get(name if key.tag else fold(name)):
            message = words("bad-tag.twice", key=key.typed, line=earlier.line)
            raise _BadTagError(line.place(), message)
        if key.is_free:
            self.keep_text(line, name)
            if not key.tag and len(self.record.texts) <= _MOST_DOUBTS:
                self.record.diagnostics += unknown_tag(line, self.seats)
            return
        comment = given.pop().value if given and given[-1].type == "COMMENT" else None
        self.assign(line, [part for part in given if part.type != "STOP"], into, owner)
        into.places[name] = line.place()
        if comment and key.tag != "Fool" and (text := comment_text(comment)):
            into.tag_comments[name] = text

    def owner(self, line: TagLine) -> str:
        typed = line.key.owner
        if not typed:
            raise _BadTagError(line.place(), words("bad-tag.whose-hand", key=line.key.typed))
        fitting = self.seats.find(typed, "gen") if self.seats.names else [typed]
        if len(fitting) != 1:
            raise _BadTagError(line.place(), *no_such_player(typed, self.seats, fitting))
        self.owners.append(line)
        return fitting[0]

    def assign(self, line: TagLine, given: list[Any], into: Record | Layout, owner: str) -> None:
        record = self.record
        meanings = [part.value for part in given if isinstance(part, Token)]
        match line.key.tag:
            case "Notation":
                record.version = meanings[0]
            case "Game":
                record.game = meanings[0]
            case "Rules":
                record.rules = tuple(rule for rule in RULE_NAMES if rule in meanings)
            case "Deck":
                record.deck = meanings[0]
            case "Players":
                self.seat(line, given)
            case "Series":
                record.series = ", ".join(meanings).rstrip(". ") or None
            case "Dealer":
                record.dealer = meanings[0]
            case "Trump" if given[0].type == "TRUMP_SUIT":
                record.trump = meanings[0]
            case "Trump":
                record.trump = self.trump(line, given)
            case "Start":
                record.position = True
            case "First":
                into.first = meanings[0]
            case "Hand":
                into.hands[owner] = self.cards(line, given)
            case "Talon":
                into.talon = self.cards(line, given)
            case "Pile":
                into.pile = self.cards(line, given)
            case "Discard":
                into.discard = self.discard(line, given, into)
            case "Fool":
                record.epaulettes = meanings.pop() if given[-1].type == "EPAULETTES" else 0
                record.tie, record.fool = not meanings[0], meanings[0]
                record.also_fools = tuple(meanings[1:])
                record.fool_key = line.key.typed if line.key.loose else None

    def seat(self, line: TagLine, given: list[Token]) -> None:
        seated: dict[str, str] = {}
        for value in given:
            name, place = plain_name(value), line.place(value.start, value.end)
            if (key := name_key(name)) in seated:
                raise _BadTagError(place, words("bad-tag.same-name", name=name))
            unquotable = '"' in name and "»" in name
            if unquotable or not key or len(name) > _LONGEST_NAME:
                raise _BadTagError(place, words("bad-tag.name", most=_LONGEST_NAME))
            if mixed_alphabets(name):
                self.report(place, words("bad-tag.alphabets", name=name), "warning")
            if not line.key.lang and name == value.value and joins_names(name):
                self.joined[name] = place
            seated[key] = name
        names, players = tuple(seated.values()), self.record.players
        if not line.key.lang:
            if len(names) < 2:
                raise _BadTagError(line.place(), words("bad-tag.alone"))
            self.record.players = names
        elif players and len(names) != len(players):
            raise _BadTagError(line.place(), words("bad-tag.translation", count=len(players)))
        else:
            self.record.translated_players[line.key.lang] = names

    def cards(self, line: TagLine, given: Sequence[Token | Parsed]) -> tuple[Card, ...]:
        if given and isinstance(row := given[0], Token) and row.type == "ROW":
            given = row.value
            if all(sign.value & DECKS[self.record.deck] for sign in row.value):
                return tuple([sign.value for sign in row.value])
        try:
            listed = CardList(given, line.source, self.record, None)
        except MisspokenError as error:
            place = line.place(error.start, error.end)
            raise _BadTagError(place, error.message(line.source)) from None
        told, deck = listed.named, self.record.deck
        doubts = [*listed.doubts, *swallowed_aces(line.source, 0, given[-1].end if given else 0)]
        self.record.diagnostics += [doubt.in_line(line, "warning") for doubt in doubts]
        if foreign := next((one for one in told if not one.card & DECKS[deck]), None):
            place = line.place(foreign.start, foreign.end)
            raise _BadTagError(place, not_in_deck(foreign.card, deck))
        return tuple(one.card for one in told)

    def discard(self, line: TagLine, given: list[Any], into: Record | Layout) -> tuple[Card, ...]:
        cards = self.cards(line, given)
        if into is self.record and not self.record.position:
            raise _BadTagError(line.place(), words("bad-tag.discard-at-deal"))
        if not all(card.known for card in cards):
            raise _BadTagError(line.place(), words("bad-tag.vague-discard"))
        return cards

    def trump(self, line: TagLine, given: Sequence[Token | Parsed]) -> Card:
        card, *others = self.cards(line, given)
        if others or card.suit is None:
            raise _BadTagError(line.place(given[0].start, given[-1].end), words("bad-tag.trump"))
        return card

    def check_complete(self, first: Place, abrupt: bool) -> None:
        """Once the moves are read too, report the tags that the record lacks."""
        record = self.record
        missing = [key.lower() for key in _REQUIRED if key not in self.given]
        if "trump" in missing and tells_no_play(record):
            missing.remove("trump")
        hint = words("hint.new-record") if abrupt and "game" in missing else None
        for key in ["all"] if len(missing) == len(_REQUIRED) else missing:
            record.diagnostics.append(Diagnostic(first, words(f"missing-tag.{key}"), hint=hint))
            record.tags_sound = False
        self.doubt_names()
        for key in keywords("teams") & record.places.keys():
            why = "bad-tag.sides" if "teams" in record.rules else "bad-tag.teams"
            self.report(record.places[key], words(why, rule=RULE_NAMES["teams"]), "warning")

    def doubt_names(self) -> None:
        """Warn of names that the rest of the record has not shown to mean what was read."""
        record = self.record
        for name, place in self.joined.items():
            used = name in record.hands or any(move.player == name for move in record.moves)
            if not used or not keywords("versus").isdisjoint(fold(name).split()):
                self.report(place, words("two-meanings.players", name=name), "warning")
        for line in self.owners if len(record.hands) < len(record.players) else ():
            typed = line.key.typed.partition(" ")[2].strip()
            if doubt := declined_namesake(typed, "gen", self.seats):
                self.report(line.place(), doubt, "warning")


def not_in_deck(card: Card, deck: int) -> Message:
    """The error for a rank that this deck does not have."""
    return words("bad-card.deck", card=card, deck=deck, lowest=lowest_number(deck))
