"""The play of a parsed record, filled into it as a tree of moves with their comments."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..cards import DECKS
from ..diagnostics import NOWHERE, Diagnostic, Place, Severity
from ..languages import LANGUAGES
from ..mistakes.doubtful_text import doubtful_names, play_in_comment, swallowed_aces
from ..mistakes.refusals import Mistakes
from ..mistakes.refused_moves import Blame
from ..parser import Parsed, Token
from ..record import MAX_DEPTH, MAX_ERRORS, MAX_MOVES, Layout, Move, Record, Remark
from ..tokens.text_lines import TagLine, TextLine, read_key
from ..vocabulary import NEED_A_NAME, PLAYS, TAGS, Verb, fold, keywords, spelt_verb
from ..wording import Message, words
from .brackets import is_told_again, may_be_a_remark
from .card_lists import CardList
from .comments import Comments
from .covers import implied_verb, name_cards, paired
from .left_out import supply_denial, supply_name, supply_verb
from .line_kinds import key_without_colon
from .spoken import MisspokenError, Phrase
from .tag_reader import TagReader, not_in_deck


class _TooMuchError(Exception):
    """Reading stops here; the diagnostic has been made."""


@dataclass(slots=True)
class _OpenLine:
    """The main line, or a variation.

    ``number`` and ``before`` wait for its next move; ``asked`` is where its last question stood.
    """

    moves: list[Move] = field(default_factory=list)
    last_number: int | None = None
    number: int | None = None
    before: list[Remark] = field(default_factory=list)
    asked: Place = NOWHERE

    def is_next(self, number: int) -> bool:
        return self.last_number is None or number == self.last_number + 1

    def in_a_gap(self) -> bool:
        """Whether it ends in a gap whose position has not been given."""
        moves = self.moves
        return bool(moves) and moves[-1].verb is Verb.GAP and not moves[-1].position


class MoveReader:
    """Fills in a record's moves from the parsed play.

    It has a method for each rule and terminal that may stand there, named after it.
    """

    def __init__(self, record: Record, tags: TagReader, mistakes: Mistakes) -> None:
        self.record, self.tags, self.mistakes = record, tags, mistakes
        self.deck = DECKS[record.deck]
        self.branch = _OpenLine(record.moves)
        self.outer: list[_OpenLine] = []
        self.count, self.has_gaps = 0, False
        damaged = (d.line for d in record.diagnostics if d.is_error and d.code == "encoding")
        self.sound_until = min(damaged, default=math.inf)
        self.comments = Comments(record)
        # The line being read, the last name on it, and the last move of its present sentence.
        self.text = TextLine(1, "")
        self.name: str | None = None
        self.last: Move | None = None
        self.last_told = Parsed("move", [])

    def read(self, play: Iterable[Any]) -> None:
        """Read the main line, keeping only the moves before the first error."""
        try:
            self.walk(play)
            self.end_branch()
        except _TooMuchError:
            self.record.moves.clear()
        moves = self.record.moves
        while moves and moves[-1].place.line >= self.sound_until:
            moves.pop()

    def walk(self, items: Iterable[Any]) -> None:
        for item in items:
            _METHODS[item.type](self, item)

    def report(self, at: Place, message: Message, how: Severity = "error") -> None:
        self.note(Diagnostic(at, message, how))

    def note(self, found: Diagnostic) -> None:
        """Keep a diagnostic. Warnings may fill only half the room, so they never stop reading."""
        diagnostics = self.record.diagnostics
        if diagnostics[-1:] == [found]:
            return
        if found.is_error or len(diagnostics) < MAX_ERRORS // 2:
            diagnostics.append(found)
        if found.is_error:
            # The moves of a broken variation cannot be trusted, nor the move that it hangs on.
            hangs_on = self.outer[0].moves[-1:] if self.outer else []
            self.sound_until = min(self.sound_until, found.line, *(m.place.line for m in hangs_on))
        if found.code == "limit":
            raise _TooMuchError
        if len(diagnostics) >= MAX_ERRORS:
            self.report(found.place, words("limit.errors", most=MAX_ERRORS))

    def place(self, part: Token | Parsed) -> Place:
        return self.text.place(part.start, part.end)

    def line(self, line: TextLine) -> None:
        self.text, self.name, self.last = line, None, None

    def stop(self, _: Token) -> None:
        self.last = None

    def mistake(self, mistake: Token) -> None:
        self.last = None
        line = self.mistakes.line_of(mistake)
        if isinstance(line, TagLine) and line.key.tag:
            self.tag(mistake, line)
        else:
            self.note(self.mistakes.in_play(mistake))

    def turn(self, turn: Parsed) -> None:
        sign, *told = turn.children
        branch, number = self.branch, int(sign.value.rstrip(".)"))
        last, expected = self.last, (branch.last_number or 0) + 1
        if last and last.verb is Verb.BEATS and not last.cards and number != expected:
            self.report(self.place(sign), words("bad-card.no-suit", word=number))
        elif not branch.is_next(number):
            self.report_number(number, self.place(sign))
        branch.number = branch.last_number = number
        self.last = None
        self.walk(told)

    def report_number(self, number: int, place: Place) -> None:
        message = words("turn-number.gap", number=number, last=self.branch.last_number)
        self.report(place, message, "warning")

    def familiar(self, lines: Token) -> None:
        branch = self.branch
        for move in lines.value:
            if (number := move.number) is not None:
                if not branch.is_next(number):
                    line, source, *_ = move.place
                    self.report_number(number, Place.whole(line, source, source.index(".") + 1))
                branch.number = branch.last_number = number
            self.add(move)

    def judged(self, judged: Parsed) -> None:
        move, *verdicts = judged.children
        self.move(Parsed("move", move.children + verdicts))

    def move(self, told: Parsed) -> None:
        move, named = Move(None), []
        for part in told.children:
            match part.type:
                case "NAME":
                    move.player = self.name = part.value
                case "CARD" | "pair" | "spoken" | "AND" | "NAMELY":
                    named.append(part)
                case "aim":
                    move.at = part.children[1].value
                case "FOUL":
                    move.foul = True
                case "MARK":
                    move.mark = part.value
                    if len(move.mark) > 2:
                        self.report(self.place(part), words("syntax.mark", word=move.mark))
                case _:
                    move.verb = part.value
        move.place = self.place(told)
        if self.says_how(told):
            return
        for doubt in doubtful_names(told, self.text.source, self.mistakes.seats):
            self.warn(doubt)
        for doubt in swallowed_aces(self.text.source, told.start, told.end):
            self.warn(doubt)
        if named:
            self.supply_verb(move, told)
            signs = self.in_signs(move, named) if _has_words(told) else named
            self.name_cards(move, signs, told.end)
        if not move.player or not move.verb:
            self.fill_in(move)
        self.add(move)
        self.last_told = told

    def warn(self, doubt: Blame) -> None:
        self.note(doubt.in_line(self.text, "warning"))

    def says_how(self, told: Parsed) -> bool:
        """Keep as a comment what only says how a move was made: «отбился без козырей»."""
        after_play = self.last and self.last.verb in (*PLAYS, None)
        if not (after_play and self.is_without(told.children[0])):
            return False
        text = self.text.source[told.start : told.end]
        self.comments.remarks.append(Remark(text))
        self.report(self.place(told), words("two-meanings.without", word=text[:60]), "warning")
        return True

    def is_without(self, part: Token | Parsed) -> bool:
        return fold(self.text.source[part.start : part.end]) in keywords("without")

    def supply_verb(self, move: Move, told: Parsed) -> None:
        """Give a name and its cards the verb or the denial that the words before them imply."""
        kinds = {part.type for part in told.children}
        if not move.player or not kinds.isdisjoint({"pair", "aim", "THERE_IS", "FOUL"}):
            return
        spoken = (part for part in told.children if part.type == "spoken")
        phrases = [Phrase(part, self.text.source, self.record, Verb.HAS) for part in spoken]
        doubt = None
        if "BY" in kinds:
            doubt = supply_denial(
                move, phrases if told.children[2].type == "spoken" else [], self.last
            )
        elif not move.verb and (last := self.last_of_turn()):
            doubt = supply_verb(move, phrases, last, self.last_told if self.last else None)
        if doubt:
            self.report(move.place, doubt, "warning")

    def last_of_turn(self) -> Move | None:
        """The move before, unless a turn's number has come since."""
        branch = self.branch
        return branch.moves[-1] if branch.moves and branch.number is None else None

    def name_cards(self, move: Move, named: Sequence[Any], end: int) -> None:
        """Give a move its cards and covers, and report those that the deck does not have."""
        name_cards(move, named, end)
        if self.text.parts:
            move.spans = ()
        for part in named:
            for sign in (part,) if part.type == "CARD" else part.children:
                if not sign.value & self.deck:
                    self.report(self.place(sign), not_in_deck(sign.value, self.record.deck))

    def in_signs(self, move: Move, named: Sequence[Any]) -> list[Token | Parsed]:
        """The cards and pairs that words stand for."""
        try:
            cards = CardList(named, self.text.source, self.record, move.verb)
            move.verb = move.verb or implied_verb(move, cards.named)
            pairs = paired(cards.named, move.verb, self.record.trump.suit)
        except MisspokenError as error:
            source = self.text.source
            key = key_without_colon(self.text, self.tags.seats)
            if key and read_key(key).tag == "Trump":
                self.report(self.text.place(0, len(source)), words("bad-tag.late-trump", key=key))
            else:
                self.report(self.text.place(error.start, error.end), error.message(source))
            return []
        for doubt in cards.doubts:
            self.warn(doubt)
        move.same_suit = tuple(
            n for n, (one, cover) in enumerate(pairs) if (cover or one).same_suit
        )
        signs = (
            [Token("CARD", one.card, one.start, one.end) for one in pair if one] for pair in pairs
        )
        return [Parsed("pair", pair) if pair[1:] else pair[0] for pair in signs]

    def fill_in(self, move: Move) -> None:
        """Give a move with no name or no verb what the rest of its sentence implies."""
        if move.verb in NEED_A_NAME:
            move.player = self.name
            if not move.player:
                self.report(move.place, words("syntax.needs-name", verb=spelt_verb(move.verb)))
        elif move.cards and not move.verb and self.may_be_a_cover(move):
            why = "syntax.verb-first" if move.player else "syntax.lost-cover"
            self.report(move.place, words(why))
        elif self.last and not move.player and (move.verb or move.cards):
            self.follow(self.last, move)
        if not move.player and self.name and (last := self.last_of_turn()):
            supply_name(move, last, same_sentence=last is self.last)

    def follow(self, last: Move, move: Move) -> None:
        """Check a move with no name against the one before it in its sentence."""
        if move.verb:
            # In «Маша семёрку взяла» the cards are the verb's, and no move of their own.
            if _has_words(self.last_told) and last.player and not last.verb:
                self.report(last.place, words("syntax.cards-first"))
            # In «Боря без козырей отбился» nothing parts the two.
            adjoins = move.verb in PLAYS and move.place.start <= last.place.end + 1
            if adjoins and any(map(self.is_without, self.last_told.children)):
                self.report(last.place, words("two-meanings.without-first"), "warning")
        elif not last.verb:
            move.follows = True
            if self.record.game == "simple":
                self.report(move.place, words("syntax.mark-in-lead"))
        elif not last.mark:
            self.report(move.place, words("syntax.no-cards", verb=spelt_verb(last.verb)))

    def may_be_a_cover(self, move: Move) -> bool:
        """Whether bare cards follow a bare "beats": «Кроет Боря десяткой», or on the next line."""
        last = self.last_of_turn()
        if not last or last.verb is not Verb.BEATS or last.cards:
            return False
        return not move.player or (last is self.last and not last.player)

    def add(self, move: Move) -> None:
        branch = self.branch
        if self.has_gaps and branch.in_a_gap():
            self.report(move.place, self.position_wanted())
        move.number, branch.number = branch.number, None
        if branch.before or self.comments.remarks:
            move.before, branch.before = tuple(branch.before), []
            self.comments.close()
        self.comments.owner = self.last = move
        branch.moves.append(move)
        self.count += 1 if move.verb else len(move.cards)
        if self.count > MAX_MOVES:
            self.report(move.place, words("limit.moves", most=MAX_MOVES))

    def gap(self, gap: Parsed) -> None:
        sign, *following = gap.children
        self.has_gaps = True
        if self.outer:
            self.report(self.place(sign), words("syntax.gap-in-variation"))
        if not self.branch.in_a_gap():
            self.add(Move(Verb.GAP, place=self.place(sign)))
        self.branch.last_number = None
        self.walk(following)

    def position_wanted(self) -> Message:
        tags = {
            lang: "; ".join(
                [f"{TAGS['Hand'][lang]} {name}: * * *" for name in self.record.players]
                + [f"{TAGS[key][lang]}: …" for key in ("Talon", "First")]
            )
            for lang in LANGUAGES
        }
        return words("syntax.after-gap", tags=tags)

    def layout(self, tag: Parsed) -> None:
        self.tag(tag, tag.children[0])

    def result(self, tag: Parsed) -> None:
        if self.count:
            self.comments.conclude()
        self.tag(tag, tag.children[0])
        if tag.children[-1].type == "COMMENT":
            self.comment(tag.children[-1])

    def tag(self, tag: Parsed | Token, line: TagLine) -> None:
        """Read the result, or a tag of the position after a gap."""
        moves = self.branch.moves
        if line.key.tag == "Fool":
            self.tags.read(tag, self.record)
        elif moves:
            moves[-1].position = moves[-1].position or Layout()
            if not self.tags.read(tag, moves[-1].position):
                self.sound_until = min(self.sound_until, moves[-1].place.line)

    def comment(self, sign: Token) -> None:
        self.last = None
        if doubt := play_in_comment(sign, self.text.source, self.mistakes.seats):
            self.report(self.place(sign), doubt, "warning")
        remark = self.comments.remark(sign.value)
        if remark.asks:
            self.branch.asked = self.place(sign)
        if remark.asks or (self.outer and not self.branch.moves):
            self.branch.before.append(remark)
        else:
            self.comments.remarks.append(remark)

    def variation(self, variation: Parsed) -> None:
        opening, *told, closing = variation.children
        played, *said = self.last_of_turn(), *(part for part in told if part.type != "STOP")
        if played and closing.end and len(said) == 1 and self.describes(played, said[0]):
            return
        place, moves = self.place(opening), self.branch.moves
        self.comments.close()
        if len(self.outer) == MAX_DEPTH:
            self.report(place, words("limit.depth", most=MAX_DEPTH))
        if moves and moves[-1].verb is Verb.GAP:
            self.report(place, words("syntax.variation-first"))
        self.outer.append(self.branch)
        self.branch, self.last = _OpenLine(), None
        self.walk(told)
        if not closing.end:  # the parser put it there
            self.report(place, words("syntax.not-closed"))
        self.end_branch()
        line, self.branch, self.last = self.branch.moves, self.outer.pop(), None
        if moves:
            self.comments.owner = moves[-1]
            if line:
                _replaced(moves, line[0]).variations += (line,)
                if may_be_a_remark(line, played, _has_words(self.last_told)):
                    self.report(place, words("two-meanings.brackets"), "warning")

    def describes(self, played: Move, bracketed: Parsed | Token) -> bool:
        """Whether brackets only describe a move's cards. With signs alone they are a variation."""
        if not isinstance(bracketed, Parsed):
            return False
        in_words = _has_words(bracketed) or (self.last and _has_words(self.last_told))
        return bool(in_words) and is_told_again(played, bracketed, self.text.source, self.record)

    def end_branch(self) -> None:
        branch = self.branch
        if branch.before and branch.moves:
            self.report(branch.asked, words("syntax.idle-question"), "warning")
        if branch.before and self.count and not self.outer and "Fool" in self.record.places:
            self.comments.conclude()
        self.comments.remarks += branch.before
        self.comments.close()


_ITEMS = "LINE STOP COMMENT MISTAKE FAMILIAR turn judged move gap layout result variation"
_METHODS = {item: getattr(MoveReader, item.lower()) for item in _ITEMS.split()}


def _has_words(told: Parsed) -> bool:
    """Whether a move tells of some card in words."""
    return any(part.type == "spoken" for part in told.children)


def _replaced(moves: list[Move], first: Move) -> Move:
    """The move that a variation stands for. In ``6♦ takes (8♣/9♣)`` that is the lead."""
    last = moves[-1]
    if len(moves) > 1 and first.verb in (None, Verb.LEADS):
        run = moves[-2]
        bare_take = last.verb is Verb.TAKES and not last.player
        if bare_take and run.verb is None and run.place.line == last.place.line:
            return run
    return last
