"""An annotation: a review written into its record, in place of any earlier one.

What the author wrote stays.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from notation import Move, Record, Verb
from notation.cards import union
from notation.languages import LANGUAGES
from notation.record import Remark
from notation.vocabulary import BLAME, PRAISE

from ..checking import CheckedGame
from ..checking.lines import spelt_out
from ..checking.referee import played_cards
from ..results.forms import long_form
from ..rules import GAMES, Action
from .explaining import as_told, closing, explanation, proof_begins, stands
from .judgement import Judgement
from .options import Option
from .own_notes import OwnNotes, checksum, note, with_note
from .refutations import as_moves
from .wording import name, words

# With more right answers than this a position makes no question, and one variation is enough.
_MOST_ANSWERS = 6


class Annotation:
    """A review written into its ``record``.

    Mistakes are marked, and so is a move that was the only right one. A note says where the proved
    part of the game begins.
    """

    def __init__(self, game: CheckedGame, judgements: Sequence[Judgement]) -> None:
        record, notes = game.record, OwnNotes(game.record)
        spelt = long_form(game).moves
        moves, introduction = [notes.removed(move) for move in spelt], notes.introduction(record)
        # For each move, its index before annotation; for a pass written out here, its judgement.
        self.origins: list[int | Judgement] = [*range(len(moves))]
        start = proof_begins(judgements)
        if start and not start.choice.index():
            introduction = with_note(introduction, [words("note.from-start"), stands(start)])
        for same_move in reversed(_by_move(judgements)):
            judgement = max(same_move, key=lambda one: (one.mistake, one.loss()))
            index, played = judgement.choice.index(), judgement.choice.played
            written, alone = judgement.choice.written, len(same_move) == 1
            if not (played and (written or judgement.mistake)):
                continue
            end = _end_of_move(moves, index, judgement) if written else index
            move = whole = _joined(moves[index:end]) if written else as_told(judgement, played)[0]
            if start and start in same_move and index:
                sentences = [words("note.from-here"), stands(start)]
                move = replace(move, comment=with_note(move.comment, sentences))
            if (move := _judged(move, judgement, alone=alone)) != whole:
                moves[index:end] = [move]
                self.origins[index:end] = [index if written else judgement]
        moves = _as_written(record, spelt, moves)
        self.record = replace(record, introduction=introduction, moves=moves)

    def index_of(self, judgement: Judgement, index: int | None = None) -> int:
        """Where a choice stands now, or the move of it that had this index."""
        if judgement in self.origins:
            return self.origins.index(judgement)
        index = judgement.choice.index() if index is None else index
        old = [(at, origin) for at, origin in enumerate(self.origins) if isinstance(origin, int)]
        if index < judgement.choice.end and judgement.choice.written:
            return max(at for at, origin in old if origin <= index)
        return next((at for at, origin in old if origin >= index), len(self.origins))


def _by_move(judgements: Sequence[Judgement]) -> list[list[Judgement]]:
    """The choices that were made, in the order of the record, with those of one move together."""

    def move(judgement: Judgement) -> tuple[int, bool, str]:
        choice = judgement.choice
        return choice.index(), choice.written, choice.player

    made = sorted((one for one in judgements if one.played), key=lambda one: move(one)[:2])
    return [list(group) for _, group in groupby(made, move)]


def _end_of_move(moves: list[Move], index: int, judgement: Judgement) -> int:
    """Where a lead or a defence ends that is written card by card, if joining it loses nothing."""
    played, end = judgement.choice.played, index + 1
    missing = len(played.cards) - len(moves[index].cards) if played else 0
    verb = Verb.BEATS if moves[index].verb is Verb.BEATS else Verb.ADDS
    while missing > 0 and not moves[end - 1].comment:
        more = moves[end]
        plain = replace(more, comment=()) == Move(verb, more.player, more.cards, more.covers)
        if not plain or bool(more.covers) != bool(moves[index].covers):
            break
        missing, end = missing - len(more.cards), end + 1
    return end


def _joined(parts: list[Move]) -> Move:
    cards = tuple(card for part in parts for card in part.cards)
    covers = tuple(cover for part in parts for cover in part.covers)
    return replace(parts[0], cards=cards, covers=covers, comment=parts[-1].comment)


def _judged(move: Move, judgement: Judgement, *, alone: bool) -> Move:
    """A move with its mark and notes. It is ``alone`` if it holds no other choice."""
    if judgement.mistake:
        return _corrected(move, judgement)
    played, options = judgement.choice.played, judgement.choice.first.options
    assert played
    whole = alone and len(played.cards) in (0, len(move.cards))
    if not (whole and judgement.exact and _right(judgement) == [played]) or move.mark in BLAME:
        return move
    obvious = options[0] == played
    if obvious and len(options) < 3:
        return move
    mark = "" if move.mark or obvious else "!"
    praise = words(f"note.only-{judgement.outcome(played)}")
    move = replace(move, mark=move.mark or mark, comment=with_note(move.comment, [praise], mark))
    return _asking(move, judgement)


def _right(judgement: Judgement) -> list[Option]:
    return [option for option in judgement.options if not judgement.loss(option)]


def _corrected(move: Move, mistake: Judgement) -> Move:
    """Only a proof marks its better moves as right, and asks for them."""
    assert mistake.played
    right = _right(mistake) if mistake.exact else [mistake.instead_of(mistake.played)]
    # A question is fair only if every right answer is marked as right, and the move played is not.
    fair = mistake.exact and len(right) <= _MOST_ANSWERS and not mistake.choice.earlier
    variations = list(move.variations)
    for option in right if len(right) <= _MOST_ANSWERS else right[:1]:
        line = _variation(mistake, option)
        told = next((at for at, old in enumerate(variations) if _same(old[0], line[0])), None)
        if told is None:
            variations.append(_commended(line, mistake, checksum(line)))
        elif mistake.exact and not variations[told][0].mark:
            variations[told] = _commended(variations[told], mistake)
        else:
            fair &= variations[told][0].mark in PRAISE
    mark = "" if move.mark else mistake.mark
    comment = with_note(move.comment, explanation(mistake), mark)
    move = replace(move, mark=move.mark or mark, comment=comment, variations=tuple(variations))
    return _asking(move, mistake) if fair and move.mark in BLAME else move


def _variation(mistake: Judgement, option: Option) -> list[Move]:
    """A better option in place of the whole move. A longer line would name cards left open."""
    choice = mistake.choice
    line: list[Action] = [closing(mistake, choice.told(action)) for action in option.actions]
    if mistake.exact and len(mistake.deals) == 1 and option == mistake.better:
        line = mistake.line(option)
    if choice.earlier and option.verb is Verb.PASSES:
        line = line[1:] if mistake.exact else []
    return as_moves([*map(choice.told, choice.earlier), *line], choice.record.players)


def _commended(line: list[Move], mistake: Judgement, *signs: str) -> list[Move]:
    key = "note.likelier" if mistake.race else "note.more-deals"
    key = f"note.holds-{mistake.outcome(mistake.better)}" if mistake.exact else key
    first, mark = line[0], "!" if mistake.exact else ""
    comment = with_note(first.comment, [words(key)], mark, *signs)
    return [replace(first, mark=mark, comment=comment), *line[1:]]


def _same(one: Move, other: Move) -> bool:
    takes = one.verb is Verb.TAKES
    return one.verb is other.verb and (
        takes or union(played_cards(one)) == union(played_cards(other))
    )


def _asking(move: Move, judgement: Judgement) -> Move:
    if any(remark.asks for remark in move.before):
        return move
    choice, best = judgement.choice, judgement.outcome(judgement.better)
    question = words(f"question.{best}", name=name(choice.record, choice.player))
    asked = (Remark(note(lang, [question]), lang, asks=True) for lang in LANGUAGES)
    return replace(move, before=(*move.before, *asked))


def _as_written(record: Record, spelt: list[Move], moves: list[Move]) -> list[Move]:
    """The moves, with all before the first change left in the form that the author chose."""
    same = next(
        (at for at, (a, b) in enumerate(zip(spelt, moves, strict=False)) if a != b), len(spelt)
    )
    starts = [0, *accumulate(len(spelt_out([move], GAMES[record.game])) for move in record.moves)]
    kept = max(count for count, start in enumerate(starts) if start <= same)
    return record.moves[:kept] + moves[starts[kept] :]
