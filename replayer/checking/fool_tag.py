"""The ``Fool`` tag, checked against how the moves end."""

from dataclasses import replace

from notation import Diagnostic, Record
from notation.vocabulary import EPAULETTES, keyword
from notation.wording import Message

from ..rules import Table
from ..wording import words


def on_trust(record: Record, table: Table) -> Table:
    """How the game ends after a final gap: as ``Fool`` says, unless that cannot be."""
    if table.over or not (record.fool or record.tie):
        return table
    ended = table.copy()
    ended.concede(record.players.index(record.fool) if record.fool else None)
    return table if ended.fool in table.out else ended


def check_result(record: Record, table: Table, found: list[Diagnostic]) -> Record:
    """The record, once its result is checked and any fault is added to ``found``.

    Under an everyday key such as «Проиграл», a result that does not fit may be only a remark. Then
    it becomes free text, with a warning.
    """
    if not (record.fool or record.tie) or not (fault := _mismatch(record, table)):
        return record
    place = record.place_of("Fool")
    in_header = not record.moves or place.line < record.moves[0].place.line
    if not record.fool_key or (table.over and not in_header):
        found.append(Diagnostic(place, fault))
        return record
    remark = words("wrong-result.remark", key=record.fool_key, why=fault)
    found.append(Diagnostic(place, remark, "warning"))
    text = ", ".join(record.fools) or words("outcome.nobody").say(record.lang)
    if record.epaulettes:
        text += f" {keyword(EPAULETTES[record.epaulettes > 1], record.lang)}"
    texts = record.texts | {record.fool_key: text}
    return replace(
        record, texts=texts, fool=None, also_fools=(), tie=False, fool_key=None, epaulettes=0
    )


def _mismatch(record: Record, table: Table) -> Message | None:
    fools, left = table.fools, [table.name(seat) for seat in table.left]
    if table.over and set(record.fools) <= set(fools) and record.tie == (not fools):
        return None
    seats = [record.players.index(name) for name in record.fools]
    if not all(table.same_side(seats[0], seat) for seat in seats):
        return words("wrong-result.opponents", names=record.fools)
    if table.over:
        why = "fools" if fools[1:] else "fool" if fools else "tie"
    elif seats and table.stand_in(seats[0]) in table.out:
        why = "out"
    else:
        why = "unanswered" if table.one_side_is_left else "unfinished"
    values = {"fool": table.fool_name, "fools": fools, "left": left, "name": record.fool}
    return words(f"wrong-result.{why}", due=table.name(table.mover), **values)
