"""Verdicts written into a record. What is there already stays, so doing it twice adds nothing."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from notation import Move, Record, Verb
from notation.cards import union
from notation.record import Remark, paragraphs
from notation.vocabulary import BLAME, LANGUAGES, PRAISE
from notation.wording import Message

from ..checking import CheckedGame
from ..checking.referee import played_cards
from ..checking.short_form import spelt_out
from ..results.forms import long_form
from ..rules import GAMES
from .decisions import Decision, as_moves, leading_to
from .wording import name, words

_WIDTH = 88


def annotated(game: CheckedGame, decisions: Sequence[Decision]) -> Record:
    """The record with its mistakes and only moves marked, and a word on where they begin."""
    record = game.record
    if not decisions:
        return record
    spelt = long_form(game).moves
    moves = spelt[:]
    introduction = _open(record, moves, decisions)
    groups = groupby(decisions, lambda decision: (decision._choice.at, decision._choice.written))
    for (index, written), same_move in reversed([(place, list(group)) for place, group in groups]):
        if written:
            end = _end_of_lead(moves, index, same_move[0])
            move = _joined(moves[index:end])
            if (judged := _judged(record, move, same_move)) != move:
                moves[index:end] = [judged]
        elif same_move[0].mistake:
            moves.insert(index, _judged(record, Move(Verb.DONE), same_move))
    return replace(record, introduction=introduction, moves=_as_written(record, spelt, moves))


def _end_of_lead(moves: list[Move], index: int, decision: Decision) -> int:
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


def _open(record: Record, moves: list[Move], decisions: Sequence[Decision]) -> tuple[Remark, ...]:
    """Say after the move before the solved part how the game stands; returns the introduction."""
    choices = (d for d in decisions if len(d.options) > 1 and not d._choice.earlier)
    start = next((decision for decision in choices if decision.complete), None)
    heading = words("note.solved")
    comments = (record.introduction, *(move.comment for move in moves))
    if not start or any(_says(comment, heading) for comment in comments):
        return record.introduction
    stands = words(f"stands.{start.best}", name=name(record, start.player))
    note, index = words("note.start", heading=heading, stands=stands), start._choice.at
    if not index:
        return _with(record.introduction, note)
    moves[index - 1] = replace(moves[index - 1], comment=_with(moves[index - 1].comment, note))
    return record.introduction


def _judged(record: Record, move: Move, decisions: list[Decision]) -> Move:
    if mistake := next((decision for decision in decisions if decision.mistake), None):
        return _corrected(record, move, mistake)
    decision = decisions[0]
    right = [action for action, found in decision._actions.items() if found is decision.best]
    whole = len(decisions) == 1 and _is_whole(move, decision)
    if not (whole and decision.complete and right == [decision._played]) or move.mark in BLAME:
        return move
    obvious = next(iter(decision._actions)) in right
    if obvious and len(decision.options) < 3:
        return move
    comment = _with(move.comment, words(f"note.only-{decision.best}"))
    move = replace(move, mark=move.mark or "!" * (not obvious), comment=comment)
    return _asking(record, move, decision)


def _is_whole(move: Move, decision: Decision) -> bool:
    """Whether the written move is all of the choice, and not the first card of a longer lead."""
    played = decision._played
    return bool(played and (not played.cards or len(played.cards) == len(move.cards)))


def _corrected(record: Record, move: Move, mistake: Decision) -> Move:
    assert mistake.outcome is not None
    variations, mark = list(move.variations), move.mark or "?" * (mistake.best - mistake.outcome)
    # A question is fair only if every right answer is marked as right, and the move played is not.
    fair = mistake.complete and len(leading_to(mistake, mistake.best)) == len(mistake._lines)
    for number, line in enumerate(mistake._lines):
        # Taking after some covers is never better than taking at once.
        earlier = () if line[0].verb is Verb.TAKES else mistake._choice.earlier
        first, *rest = as_moves([*earlier, *line], record.players)
        told = next((at for at, old in enumerate(variations) if _same(old[0], first)), None)
        if told is None:
            first.comment = _with((), words(f"note.holds-{mistake.best}"))
            told = len(variations)
            variations.append([first] if number else [first, *rest])
        first, *rest = variations[told]
        variations[told] = [replace(first, mark=first.mark or "!"), *rest]
        fair &= (
            first.mark in ("", *PRAISE) and not earlier and len(first.cards) <= len(line[0].cards)
        )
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


def _says(comment: tuple[Remark, ...], note: Message) -> bool:
    return any(note.say(lang) in " ".join(paragraphs(comment, lang)) for lang in LANGUAGES)


def _with(comment: tuple[Remark, ...], note: Message) -> tuple[Remark, ...]:
    """A comment with one more paragraph in each of its languages, or in all if it names none.

    A language of its own would hide the author's words from that language's readers.
    """
    if _says(comment, note):
        return comment
    remarks = list(comment)
    named = {remark.lang for remark in comment if not remark.asks} - {None}
    for lang in (lang for lang in LANGUAGES if lang in named or not named):
        lines = textwrap.wrap(
            note.say(lang), _WIDTH, break_long_words=False, break_on_hyphens=False
        )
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
