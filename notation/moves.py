"""The lines of moves and comments of a sheet, read into a tree of moves."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from .cards import ANY, DECKS
from .diagnostics import NOWHERE, Diagnostic, Place, Severity
from .hints import stray_words, unknown_player
from .parser import Line, Phrase, Sign, lone_card, parse_line
from .record import MAX_DEPTH, MAX_MOVES, Move, Record, Remark
from .sheets import Sheet
from .tags import comment_text, name_key, not_in_deck
from .vocabulary import CLAIMS, LANGUAGES, PLAYS, VERB_OF, Verb, fold, verb_word
from .wording import Message, words

_OPENING = re.compile(r" *(?:([0-9]{1,6})\. +)?(\w+) ")
_NO_MOVES = re.compile(r'"[^"]{0,200}"|«[^»]{0,200}»|//.*|#.*')
_TOKEN = re.compile(r"[\w♠-♧*][\w♠-♧*/]*|[^\s,]")
_LANGUAGE = re.compile(r"(en|ru):\s*", re.IGNORECASE)
_NEED_NAME = CLAIMS | {Verb.DRAWS}
_MAX_ERRORS = 200
_LONGEST_CARD = 3


class _TooMuchError(Exception):
    """Reading stops here; the diagnostic has been made."""


def is_plain(name: str) -> bool:
    """Whether a name can stand in a move without quotes."""
    if len(name) > _LONGEST_CARD and name.isalpha():
        return fold(name) not in VERB_OF
    phrases = parse_line(name).phrases
    first = phrases[0] if len(phrases) == 1 else None
    return (
        isinstance(first, Phrase)
        and first.name == ("WORD", name, 0, len(name))
        and not first.verb
        and not first.cards
        and not name.isdigit()
        and name.casefold().split()[-1] not in ("is", "не")
    )


@dataclass(slots=True)
class _Branch:
    """The main line, or a variation that is still open."""

    opened: Place = NOWHERE
    moves: list[Move] = field(default_factory=list)
    last_number: int | None = None
    number: tuple[int, Place] | None = None
    before: list[Remark] = field(default_factory=list)
    asked: Place = NOWHERE


class MoveReader:
    """Adds moves and comments to a record whose tags have been read."""

    def __init__(self, record: Record, sound_until: float) -> None:
        self.record = record
        self.english = record.lang == "en"
        self.seats = {name_key(name): name for name in record.players}
        self.plain = set(filter(is_plain, record.players[:_MAX_ERRORS]))
        self.foreign = ~DECKS[record.deck]
        self.branch = _Branch(moves=record.moves)
        self.outer: list[_Branch] = []
        self.count = 0
        self.sound_until = sound_until
        self.languages: list[str | None] = [None, None]
        self.remarks: list[Remark] = []
        self.owner: Move | Literal["introduction", "conclusion"] = "introduction"

    def read(self, sheet: Sheet, closing: tuple[int, str | None] | None) -> None:
        """Read the lines; ``closing`` is the line of the ``Fool`` tag and its comment."""
        body = sheet.body
        try:
            if sheet.size > MAX_MOVES * 2 and (line := _past_the_limit(body)):
                self.report(Place(line, "", 0, 0), words("limit.moves", most=MAX_MOVES))
            for number, source in body:
                if closing and number > closing[0]:
                    self.conclude(closing[1])
                    closing = None
                self.read_line(number, source)
            if closing:
                self.conclude(closing[1])
            self.finish()
        except _TooMuchError:
            self.record.moves.clear()
        moves = self.record.moves
        while moves and moves[-1].place.line >= self.sound_until:
            moves.pop()

    def report(
        self, at: Place, message: Message, hint: Message | None = None, how: Severity = "error"
    ) -> None:
        diagnostics = self.record.diagnostics
        if how == "error" or len(diagnostics) < _MAX_ERRORS // 2:
            diagnostics.append(Diagnostic(at, message, how, hint))
        if how == "error":
            # The moves of a broken variation cannot be trusted, nor the move that it hangs on.
            hangs_on = self.outer[0].moves[-1:] if self.outer else []
            self.sound_until = min(self.sound_until, at.line, *(m.place.line for m in hangs_on))
        if message.key.startswith("limit"):
            raise _TooMuchError
        if len(diagnostics) >= _MAX_ERRORS:
            self.report(at, words("limit.errors", most=_MAX_ERRORS))

    def place(self, start: int, end: int) -> Place:
        return Place(self.line, self.source, start, end)

    def read_line(self, number: int, source: str) -> None:
        self.line, self.source = number, source
        # Without its number and its player's name, a line has usually been parsed before.
        opening = _OPENING.match(source)
        if opening and opening[2] in self.plain:
            start, shift = opening.span(2)
            line = parse_line(source[shift:], self.english)
            if (phrase := line.lone_move) and not line.known & self.foreign:
                if turn := opening[1]:
                    at = number, source, opening.start(1), start - 1
                    self.number(int(turn), tuple.__new__(Place, at))
                self.move(phrase, opening[2], start, shift)
                return
        line = parse_line(source, self.english)
        self.name: str | None = None
        self.after_run, self.quiet = False, bool(line.faults)
        self.check_words(line)
        cards_due = False
        for part in line.phrases:
            if isinstance(part, Sign):
                self.sign(part, self.place(part.start, part.end))
            else:
                name = part.name and self.player(part, part.name, cards_due)
                if part.verb or part.cards:
                    self.checked_move(part, name)
            cards_due = isinstance(part, Phrase) and part.cards_due

    def check_words(self, line: Line) -> None:
        """Report the line's bad cards and signs. After those, a wrong shape is mere noise."""
        moves = [phrase for phrase in line.phrases if isinstance(phrase, Phrase)]
        strange = any(m.name and name_key(m.name.text) not in self.seats for m in moves)
        self.quiet |= strange
        for start, end, message in line.faults:
            if not (strange and message.key == "syntax.slash"):
                self.report(self.place(start, end), message)
        for first, then in pairwise(line.phrases):
            if _verb_before_name(first, then) and not self.quiet:
                self.report(self.place(first.start, then.end), words("syntax.verb-first"))
                self.quiet = True
        for move in moves:
            covers = move.covers or move.cards
            for (left, right), *pair in zip(move.spans, move.cards, covers, strict=True):
                at = self.place(move.end - left, move.end - right)
                for card in filter(None, dict.fromkeys(pair)):
                    if not card & ~self.foreign:
                        self.report(at, not_in_deck(card, self.record.deck))
                    elif card is ANY and (move.verb is None or move.verb in PLAYS):
                        self.report(at, words("bad-card.bare-star"))

    def player(self, phrase: Phrase, name: Sign, cards_due: bool) -> str:
        known = self.seats.get(name_key(name.text))
        moves = phrase.verb or phrase.cards
        if known and moves:
            return known
        at = name.start
        if self.seats and name.kind == "QUOTED" and not known:
            self.report(self.place(at, name.end), *unknown_player(name.text, self.record.players))
        elif self.seats and not (known and self.quiet):
            text = name.text if known else self.source[at : name.end]
            start, end, why, hint = stray_words(
                text, self.record.players, phrase, cards_due=cards_due
            )
            self.report(self.place(at + start, at + end), why, hint)
        self.quiet = True
        return name.text

    def checked_move(self, phrase: Phrase, name: str | None) -> None:
        """Add a move that may depend on the rest of its line, or be misshapen."""
        verb, flaw = phrase.verb, phrase.flaw
        self.name = name or self.name
        move = self.move(phrase, self.name if verb in _NEED_NAME else name, phrase.start, 0)
        move.follows = self.after_run and not verb and not name
        self.after_run = not verb
        if move.follows and self.record.game == "simple":
            flaw = "syntax.mark-in-lead"
        elif verb in _NEED_NAME and not move.player:
            flaw = "syntax.needs-name"
        if flaw and not self.quiet:
            spelt = {lang: verb_word(verb or Verb.LEADS, lang) for lang in LANGUAGES}
            self.report(move.place, words(flaw, verb=spelt))

    def move(self, phrase: Phrase, name: str | None, start: int, shift: int) -> Move:
        branch = self.branch
        move = Move(phrase.verb, name, phrase.cards, phrase.covers, phrase.mark)
        move.place = tuple.__new__(Place, (self.line, self.source, start, phrase.end + shift))
        move.spans = phrase.spans
        if branch.number:
            move.number, branch.number = branch.number[0], None
        if branch.before or self.remarks:
            move.before, branch.before = tuple(branch.before), []
            self.close_comment()
        self.owner = move
        branch.moves.append(move)
        self.count += 1 if phrase.verb else len(move.cards)
        if self.count > MAX_MOVES:
            self.report(move.place, words("limit.moves", most=MAX_MOVES))
        return move

    def sign(self, sign: Sign, place: Place) -> None:
        self.after_run = False
        if sign.kind == "NUMBER":
            self.number(int(sign.text.rstrip(".)")), place)
        elif sign.kind == "COMMENT":
            self.comment(sign.text, place)
        elif sign.kind == "OPEN":
            self.open_variation(place)
        elif sign.kind == "CLOSE":
            self.close_variation(place)

    def number(self, number: int, place: Place) -> None:
        branch = self.branch
        if branch.number:
            self.report(branch.number[1], words("syntax.empty-turn"))
        if branch.last_number is not None and number != branch.last_number + 1:
            message = words("turn-number.gap", number=number, last=branch.last_number)
            self.report(place, message, how="warning")
        branch.number, branch.last_number = (number, place), number

    def comment(self, typed: str, place: Place) -> None:
        asks = typed.startswith("//?")
        text = typed[3:].strip() if asks else comment_text(typed)
        if prefix := _LANGUAGE.match(text):
            self.languages[asks], text = prefix[1].lower(), text[prefix.end() :]
        remark = Remark(text, self.languages[asks], asks)
        if asks:
            self.branch.asked = place
        if asks or (self.outer and not self.branch.moves):
            self.branch.before.append(remark)
        else:
            self.remarks.append(remark)

    def close_comment(self) -> None:
        """Hand the lines of comment gathered so far to what they are about."""
        remarks, self.remarks, self.languages = tuple(self.remarks), [], [None, None]
        if isinstance(self.owner, Move):
            self.owner.comment = _joined(self.owner.comment, remarks)
        elif self.owner == "introduction":
            self.record.introduction = _joined(self.record.introduction, remarks)
        else:
            self.record.conclusion = _joined(self.record.conclusion, remarks)

    def conclude(self, comment: str | None) -> None:
        if self.count:
            self.close_comment()
            self.owner = "conclusion"
        if comment:
            self.comment(comment, NOWHERE)

    def open_variation(self, place: Place) -> None:
        self.close_comment()
        if len(self.outer) == MAX_DEPTH:
            self.report(place, words("limit.depth", most=MAX_DEPTH))
        if not self.branch.moves or self.branch.number:
            self.report(place, words("syntax.variation-first"))
        self.outer.append(self.branch)
        self.branch = _Branch(place)

    def close_variation(self, place: Place) -> None:
        if not self.outer:
            self.report(place, words("syntax.not-open"))
            return
        if not self.branch.moves and not self.quiet:
            self.report(self.branch.opened, words("syntax.empty-variation"))
        self.end_branch()
        variation, self.branch = self.branch.moves, self.outer.pop()
        if moves := self.branch.moves:
            self.owner = moves[-1]
            if variation:
                _replaced(moves, variation[0]).variations += (variation,)

    def end_branch(self) -> None:
        branch = self.branch
        if branch.number:
            self.report(branch.number[1], words("syntax.empty-turn"))
        if branch.before and branch.moves:
            self.report(branch.asked, words("syntax.idle-question"), how="warning")
        self.remarks += branch.before
        self.close_comment()

    def finish(self) -> None:
        for branch in [*self.outer[1:], self.branch] if self.outer else ():
            self.report(branch.opened, words("syntax.not-closed"))
        self.end_branch()


def _verb_before_name(first: Phrase | Sign, then: Phrase | Sign) -> bool:
    """Whether two phrases are one move with its words out of order: ``ходит Анна 7ч``."""
    return (
        isinstance(first, Phrase)
        and isinstance(then, Phrase)
        and first.cards_due
        and bool(then.name and not then.verb and not first.name)
    )


def _past_the_limit(body: list[tuple[int, str]]) -> int | None:
    """The line by which there are plainly too many moves, found without the cost of parsing."""
    moves = 0
    for number, source in body:
        tokens = _TOKEN.findall(_NO_MOVES.sub("", source).lower().replace("ё", "е"))
        moves += sum(map(VERB_OF.__contains__, tokens)) or sum(
            bool(lone_card(token[:4].partition("/")[0], True)) for token in tokens[: MAX_MOVES * 2]
        )
        if moves > MAX_MOVES or len(tokens) > MAX_MOVES * 8:
            return number
    return None


def _joined(old: tuple[Remark, ...], new: tuple[Remark, ...]) -> tuple[Remark, ...]:
    """Lines with no language go first: after a prefix they could not be written back."""
    return tuple(sorted(old + new, key=lambda remark: (remark.asks, remark.lang is not None)))


def _replaced(moves: list[Move], first: Move) -> Move:
    """The move that a variation stands for. In ``6♦ takes (8♣/9♣)`` that is the lead."""
    last = moves[-1]
    if len(moves) > 1 and first.verb in (None, Verb.LEADS):
        run = moves[-2]
        bare_take = last.verb is Verb.TAKES and not last.player
        if bare_take and run.verb is None and run.place.line == last.place.line:
            return run
    return last
