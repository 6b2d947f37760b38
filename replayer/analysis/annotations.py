"""Findings written into a record, in place of any earlier ones. What the author wrote stays."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from notation import Move, Record, Verb
from notation.cards import union
from notation.languages import LANGUAGES
from notation.record import Remark
from notation.vocabulary import BLAME, PRAISE
from notation.wording import Message

from ..checking import CheckedGame
from ..checking.referee import played_cards
from ..checking.short_form import spelt_out
from ..play.moves import as_move
from ..results.forms import long_form
from ..rules import GAMES, Action
from .appraisals import Appraisal
from .decisions import Decision, as_moves, leading_to
from .explaining import explanation, mark_of
from .judged import Judged
from .own_notes import OwnNotes
from .wording import name, words

_WIDTH = 88


class Annotation:
    """``record`` has the mistakes and only moves marked, and a word on where the proof begins."""

    def __init__(
        self, game: CheckedGame, decisions: Sequence[Decision], appraisals: Sequence[Appraisal]
    ) -> None:
        record, notes = game.record, OwnNotes(game.record)
        spelt = long_form(game).moves
        moves = [notes.removed(move) for move in spelt]
        introduction = _note_solved(record, notes.introduction(record), moves, decisions)
        # For each move, its index before annotation; for a move written out here, its choice.
        self.origins: list[int | Judged] = [*range(len(moves) + 1)]
        guesses = [appraisal for appraisal in appraisals if appraisal.mistake]
        for same_move in reversed(_by_move([*guesses, *decisions])):
            first, index = same_move[0], same_move[0].index
            if first.written:
                end, old = _end_of_lead(moves, index, first), spelt[index]
                move = _joined(moves[index:end])
                judged = _judged(record, move, same_move)
                # Whoever put that mark, it has been earned again.
                if notes.praises(old) and notes.praises(judged):
                    judged = replace(judged, mark=old.mark)
                if judged != move:
                    moves[index:end], self.origins[index:end] = [judged], [index]
            elif first.mistake:
                assert first._played
                move = as_move(first._played, record.players)
                moves.insert(index, _judged(record, move, same_move))
                self.origins.insert(index, first)
        moves = _as_written(record, spelt, moves)
        self.record = replace(record, introduction=introduction, moves=moves)

    def index_of(self, choice: Judged) -> int:
        return next(
            index
            for index, origin in enumerate(self.origins)
            if origin is choice or (isinstance(origin, int) and origin >= choice.index)
        )


def _by_move(choices: list[Decision | Appraisal]) -> list[list[Decision | Appraisal]]:
    """The choices in the order of the record, with those of one move together."""
    choices.sort(key=lambda choice: (choice.index, choice.written))
    groups = groupby(choices, lambda choice: (choice.index, choice.written, choice.player))
    return [list(group) for _, group in groups]


def _end_of_lead(moves: list[Move], index: int, decision: Decision | Appraisal) -> int:
    """Where a lead ends that is written card by card, if nothing would be lost by joining it."""
    missing = len(decision._played.cards) - len(moves[index].cards) if decision._played else 0
    end = index + 1
    while missing > 0 and not moves[end - 1].comment:
        more = moves[end]
        if replace(more, comment=()) != Move(Verb.ADDS, more.player, more.cards):
            break
        missing, end = missing - len(more.cards), end + 1
    return end


def _joined(parts: list[Move]) -> Move:
    cards = tuple(card for part in parts for card in part.cards)
    return replace(parts[0], cards=cards, comment=parts[-1].comment)


def _note_solved(
    record: Record,
    introduction: tuple[Remark, ...],
    moves: list[Move],
    decisions: Sequence[Decision],
) -> tuple[Remark, ...]:
    """Say after the move before the solved part how the game stands; returns the introduction."""
    choices = (d for d in decisions if len(d.options) > 1 and not d._choice.earlier)
    start = next((decision for decision in choices if decision.complete), None)
    if not start:
        return introduction
    stands = words(f"stands.{start.best}", name=name(record, start.player))
    note, index = words("note.start", heading=words("note.solved"), stands=stands), start.index
    if not index:
        return _with(introduction, note)
    moves[index - 1] = replace(moves[index - 1], comment=_with(moves[index - 1].comment, note))
    return introduction


def _judged(record: Record, move: Move, decisions: list[Decision | Appraisal]) -> Move:
    decision = max(decisions, key=lambda choice: (choice.mistake, choice.loss))
    if isinstance(decision, Appraisal):
        return _doubted(move, decision)
    if decision.mistake:
        return _corrected(record, move, decision)
    right = [action for action, found in decision._actions.items() if found is decision.best]
    whole = len(decisions) == 1 and _is_whole(move, decision)
    if not (whole and decision.complete and right == [decision._played]) or move.mark in BLAME:
        return move
    obvious = next(iter(decision._actions)) in right
    if obvious and len(decision.options) < 3:
        return move
    comment = _with(move.comment, words(f"note.only-{decision.best}"))
    move = replace(move, mark=move.mark or ("" if obvious else "!"), comment=comment)
    return _asking(record, move, decision)


def _is_whole(move: Move, decision: Decision) -> bool:
    """Whether the written move is all of the choice, and not the first card of a longer lead."""
    played = decision._played
    return bool(played and (not played.cards or len(played.cards) == len(move.cards)))


def _doubted(move: Move, mistake: Appraisal) -> Move:
    """An estimate proves nothing, so its better move gets no mark, and no question is asked."""
    better, *_ = _instead(mistake, [mistake._options[mistake.better]])
    variations = move.variations
    if not any(_same(line[0], better) for line in variations):
        variations += ([replace(better, comment=_with((), words("note.likelier")))],)
    comment = _with(move.comment, *explanation(mistake, None))
    return replace(move, mark=move.mark or mark_of(mistake), comment=comment, variations=variations)


def _instead(mistake: Judged, line: list[Action]) -> list[Move]:
    """A line from a choice on, as a variation on the whole of its move."""
    # Taking after some covers is never better than taking at once.
    earlier = () if line[0].verb is Verb.TAKES else mistake._choice.earlier
    return as_moves([*earlier, *line], mistake._choice.position.table.settings.players)


def _corrected(record: Record, move: Move, mistake: Decision) -> Move:
    assert mistake.outcome is not None
    variations, mark = list(move.variations), move.mark or mark_of(mistake)
    # A question is fair only if every right answer is marked as right, and the move played is not.
    fair = mistake.complete and len(leading_to(mistake, mistake.best)) == len(mistake._lines)
    for number, line in enumerate(mistake._lines):
        first, *rest = _instead(mistake, line)
        told = next((at for at, old in enumerate(variations) if _same(old[0], first)), None)
        if told is None:
            first.comment = _with((), words(f"note.holds-{mistake.best}"))
            told = len(variations)
            variations.append([first] if number else [first, *rest])
        first, *rest = variations[told]
        variations[told] = [replace(first, mark=first.mark or "!"), *rest]
        whole = not mistake.part or first.verb is Verb.TAKES
        fair &= first.mark in ("", *PRAISE) and whole and len(first.cards) <= len(line[0].cards)
    comment = _with(move.comment, words(f"mistake.{mistake.best}-{mistake.outcome}"))
    move = replace(move, mark=mark, comment=comment, variations=tuple(variations))
    return _asking(record, move, mistake) if fair and mark in BLAME else move


def _same(one: Move, other: Move) -> bool:
    takes = one.verb is Verb.TAKES
    return one.verb is other.verb and (
        takes or union(played_cards(one)) == union(played_cards(other))
    )


def _asking(record: Record, move: Move, decision: Decision) -> Move:
    if any(remark.asks for remark in move.before):
        return move
    question = words(f"question.{decision.best}", name=name(record, decision.player))
    asked = (Remark(question.say(lang), lang, asks=True) for lang in LANGUAGES)
    return replace(move, before=(*move.before, *asked))


def _with(comment: tuple[Remark, ...], *notes: Message) -> tuple[Remark, ...]:
    """A comment with one more paragraph in each of its languages, or in all if it names none.

    A language of its own would hide the author's words from that language's readers.
    """
    remarks = list(comment)
    named = {remark.lang for remark in comment if not remark.asks} - {None}
    for lang in (lang for lang in LANGUAGES if lang in named or not named):
        text = " ".join(note.say(lang) for note in notes)
        lines = textwrap.wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
        ends = [at + 1 for at, old in enumerate(remarks) if old.lang == lang and not old.asks]
        end = max(ends, default=len(remarks))
        remarks[end:end] = [Remark(line, lang) for line in [""] * bool(comment) + lines]
    return tuple(remarks)


def _as_written(record: Record, spelt: list[Move], moves: list[Move]) -> list[Move]:
    """The moves, with all before the first change left in the form that the author chose."""
    same = next(
        (at for at, (a, b) in enumerate(zip(spelt, moves, strict=False)) if a != b), len(spelt)
    )
    starts = [0, *accumulate(len(spelt_out([move], GAMES[record.game])) for move in record.moves)]
    kept = max(count for count, start in enumerate(starts) if start <= same)
    return record.moves[:kept] + moves[starts[kept] :]
