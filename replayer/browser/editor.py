"""The editor of the Check tab: what is done with its text. ``number`` picks one of its records."""

import io
import re
from base64 import b64decode
from functools import lru_cache

import notation
from notation import Diagnostic, Record
from notation.tokens import decoding
from notation.wording import Message
from notation.writer import SEPARATOR

from ..bundled import games
from ..checking import CheckedGame, check_all, checked, outcome
from .wording import Complaint, words

_MOST_DIAGNOSTICS = 100
_LONGEST_MARK = 200
# So many words with no tag among them are taken for a story.
_SHORTEST_STORY = 12


@lru_cache(maxsize=1)
def _games(text: str) -> list[CheckedGame]:
    return list(check_all(notation.read(text)))


def _records(text: str) -> list[Record]:
    return [game.record for game in _games(text)]


def _game(text: str, number: int) -> CheckedGame:
    return _games(text)[:number][-1]


def file_stem(record: Record, lang: str) -> str:
    """A name for a record's files that is safe on any system."""
    title = record.text("Title", lang) or " ".join(record.names(lang))
    named = f"{(record.text('Date') or '')[:20]} {title[:60]}"
    return "-".join(["durak", *re.findall(r"[^\W_]+", named)])


def diagnose(text: str, lang: str) -> dict[str, object]:
    """What ``durak check`` finds, with a summary and a name for each record."""
    records = _records(text)
    verdicts = [game.verdict for game in _games(text)]
    found = [diagnostic for verdict in verdicts for diagnostic in verdict.diagnostics]
    return {
        "valid": all(verdict.valid for verdict in verdicts),
        "told": _is_story(text, records[0]),
        "summary": _summary(_games(text), found, lang).say(lang),
        "diagnostics": [_shown(diagnostic, lang) for diagnostic in found[:_MOST_DIAGNOSTICS]],
        "records": [record.text("Title", lang) or ", ".join(record.players) for record in records],
    }


def _is_story(text: str, record: Record) -> bool:
    """Whether a text that gives no record of a play tells one in prose, if only in a comment."""
    if record.readable and record.moves:
        return False
    if not (record.game or record.players) and len(text.split()) >= _SHORTEST_STORY:
        return True
    from ..drafts.prose import looks_told

    return looks_told(text if record.moves else text.replace("//", ""))


def _summary(all_games: list[CheckedGame], found: list[Diagnostic], lang: str) -> Message:
    game, *others = all_games
    first = game.record
    if errors := [diagnostic.line for diagnostic in found if diagnostic.is_error]:
        summary = words("summary.errors", count=len(errors))
        if not others and first.moves and first.moves[-1].place.line > errors[0]:
            summary = words("summary.stopped", summary=summary, line=errors[0])
    elif others:
        summary = words("summary.several", count=len(all_games))
    elif not first.moves and not first.position:
        summary = words("summary.no-moves")
    else:
        fools = tuple(first.names(lang)[first.players.index(name)] for name in game.fools)
        summary = words("summary.one", outcome=outcome(game.finished, fools))
    if len(found) > _MOST_DIAGNOSTICS:
        return words("summary.cut", summary=summary, count=_MOST_DIAGNOSTICS)
    return summary


def _shown(diagnostic: Diagnostic, lang: str) -> dict[str, object]:
    _, source, start, end = diagnostic.place
    return diagnostic.to_json(lang) | {"marked": source[start:end][:_LONGEST_MARK]}


def viewer(text: str, number: int, lang: str) -> str | None:
    """The viewer of a game as far as it is legal; None if not even its deal is."""
    from .. import lessons  # Jinja2 is slow to import in a browser, and a check does without it
    from ..results.steps import replay_so_far

    game = _game(text, number)
    return (
        lessons.viewer(replay_so_far(game), lang, id="game", preview=True)
        if game.stretches
        else None
    )


def lesson(text: str, number: int, lang: str) -> dict[str, str]:
    """A valid record's lesson, as a page to download."""
    from .. import lessons

    game = _game(text, number)
    return {"name": f"{file_stem(game.record, lang)}.html", "page": lessons.render(game, lang)}


def formatted(text: str, lang: str) -> str:
    """The canonical text. Each record stays in its own language."""
    return SEPARATOR.join(map(notation.write, _records(text)))


def require(text: str, number: int, lang: str) -> None:
    """Raise ``RecordError`` unless the record is valid."""
    checked(_game(text, number))


def analysis(text: str, number: int, width: int, lang: str) -> dict[str, str]:
    """The report on one record, its viewer, and the whole text with that record annotated."""
    from .. import lessons
    from ..analysis.analysis import analyse
    from ..results.steps import replay

    chosen = _game(text, number)
    result = analyse(chosen)
    records = [result.annotated() if game is chosen else game.record for game in _games(text)]
    readable = all(record.readable for record in records)
    annotated = SEPARATOR.join(map(notation.write, records)) if readable else ""
    return {
        "report": result.report(lang, width=width),
        "viewer": lessons.viewer(replay(result.annotated()), lang, id="game", analysis=result),
        "annotated": annotated,
    }


def decoded(base64: str, lang: str) -> dict[str, str]:
    """A file's text, however it was saved, and what there is to say about that."""
    parts = list(decoding.lines(decoding.decoded(io.BytesIO(b64decode(base64)))))
    notes = [part for part in parts if isinstance(part, Diagnostic)]
    if fault := next((note for note in notes if note.is_error), None):
        raise Complaint(words("complaint.unreadable", fault=fault.text))
    text = "\n".join(part for part in parts if isinstance(part, str))
    return {"text": text, "note": " ".join(note.message(lang) for note in notes)}


def example(name: str, lang: str) -> str:
    """A bundled game's text."""
    return games()[name].read_text(encoding="utf-8")
