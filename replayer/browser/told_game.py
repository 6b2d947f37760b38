"""A game that is told in prose, and its draft as the player goes through it and puts it right."""

from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import TypedDict

import notation
from notation import Record, Verb
from notation.cards import CARDS
from notation.vocabulary import TAGS
from notation.writer import Writer

from ..drafts.drafter import Draft, Drafter
from ..rules import Action
from .board import Board, Json, key
from .seating import Setup, blank
from .tapping import recording_of
from .wording import Complaint, words

_TAGS_ASKED = {"Game": ("Game", "Deck", "Rules"), "Players": ("Players",), "Trump": ("Trump",)}


class ToldGame(TypedDict):
    """A story, the tags that the page asked for, and the corrections made to its draft.

    A correction is the index of a move in the draft as it then was, and the key of the right one.
    """

    story: str
    tags: str
    corrections: list[tuple[int, str]]


@dataclass
class _ToldStep:
    """A move or a doubt to look at: how many moves are on the table, and where a fix would go."""

    shown: int
    index: int
    span: tuple[int, int]
    said: str
    doubts: list[str]


_drafter = lru_cache(maxsize=2)(Drafter)


@lru_cache(maxsize=64)
def _drafted(text: str, corrections: tuple[tuple[int, str], ...]) -> Draft:
    if not corrections:
        return _drafter(text).draft()
    earlier, (index, move) = _drafted(text, corrections[:-1]), corrections[-1]
    if not (action := _alternatives(earlier, index).get(move)):
        raise Complaint(words("complaint.impossible"))
    return _drafter(text).corrected(earlier, index, action)


def _draft(told: ToldGame) -> Draft:
    corrections = tuple((index, move) for index, move in told["corrections"])
    return _drafted(told["tags"] + told["story"], corrections)


@lru_cache(maxsize=2)
def _record(text: str | None) -> Record:
    return notation.read(text or "")[0]


def _up_to(draft: Draft, count: int) -> str:
    """The draft's text with only so many moves."""
    record = _record(draft.text)
    moves = [replace(move, comment=()) for move in record.moves[:count]]
    cut = replace(record, moves=moves, fool=None, also_fools=(), tie=False, introduction=())
    return notation.write(cut)


def _alternatives(draft: Draft, index: int) -> dict[str, Action]:
    """What may be played at this index. A story omits «бито», so the next leads are included."""
    here = recording_of(_up_to(draft, index))
    actions = dict(here.actions)
    if closing := next((a for a in actions.values() if a.verb is Verb.DONE), None):
        actions |= recording_of(here.after_action(closing)).actions
    silent = (Verb.DONE, Verb.PASSES)
    return {key(a): a for a in actions.values() if a.verb not in silent}


def _steps(draft: Draft, lang: str) -> list[_ToldStep]:
    record, count = _record(draft.text), len(draft._moves)
    writer = Writer(record, lang)
    of_moves = [doubt for source in draft._moves for doubt in source.doubts]
    steps = [
        _ToldStep(0, 0, (doubt.start, doubt.end), "", [doubt.message(lang)])
        for doubt in draft.doubts
        if doubt not in of_moves
    ]
    for at, (move, source) in enumerate(zip(record.moves, draft._moves, strict=False)):
        # A doubt about later words is about what may have come after this move.
        later = [
            doubt for doubt in source.doubts if doubt.start >= source.words[1] > source.words[0]
        ]
        own = [doubt.message(lang) for doubt in source.doubts if doubt not in later]
        # A move that nobody told has no words but those that put it in doubt.
        spans = (source.words, *((doubt.start, doubt.end) for doubt in source.doubts))
        span = next((span for span in spans if span[0] < span[1]), source.words)
        if move.verb is not Verb.DRAWS:
            steps.append(_ToldStep(at + 1, at, span, writer.move(move), own))
        steps += [_ToldStep(at + 1, at + 1, (d.start, d.end), "", [d.message(lang)]) for d in later]
    end = steps[-1].span[1] if steps else 0
    return [
        *steps,
        _ToldStep(len(record.moves), count, (end, end), words("tell.end").say(lang), []),
    ]


def read(told: ToldGame, lang: str) -> Json:
    """The story's ``heading`` for the form and, if no tag is ``missing``, its record and steps.

    Spans are offsets in the story. A story that is a record already has no steps.
    """
    draft, heading = _draft(told), _drafter(told["tags"] + told["story"]).heading
    tags = _record(draft.text) if draft.text else heading.tags
    likeliest = min(heading.seatings, key=lambda seating: seating.cost, default=None)
    players = tags.players or (likeliest.players if likeliest else ())
    fields = {
        "game": [tags.game or "podkidnoy"],
        "deck": [str(tags.deck)],
        "count": [str(len(players) or 2)],
        "rule": tags.rules,
        "player": players,
        "suit": [] if tags.trump.suit is None else [str(tags.trump.suit)],
    }
    if draft.text is None:
        return {"heading": fields, "missing": draft.missing}
    doubted = {doubt.line for doubt in draft.doubts}
    lines = enumerate(draft.text.split("\n"), 1)
    steps, above = _steps(draft, lang) if draft._tags else [], len(told["tags"])
    return {
        "heading": fields,
        "missing": [],
        "text": "\n".join(line for number, line in lines if number not in doubted),
        "steps": [
            asdict(step) | {"span": [max(offset - above, 0) for offset in step.span]}
            for step in steps
        ],
    }


def tags(story: str, asked: list[str], setup: Setup, suit: int, lang: str) -> str:
    """The tags that were asked for, to stand above the story. The rest is left to the story."""
    drafter = _drafter(story)
    found = drafter.heading.face_up or drafter.heading.tags.trump
    record = blank(setup, drafter.lang, trump=found if found.suit == suit else CARDS[None, suit])
    keys = tuple(f"{TAGS[tag][drafter.lang]}:" for name in asked for tag in _TAGS_ASKED[name])
    return "".join(
        line for line in notation.write(record).splitlines(True) if line.startswith(keys)
    )


def table(told: ToldGame, count: int, lang: str) -> Json:
    """The board after so many of the draft's moves."""
    return recording_of(_up_to(_draft(told), count)).view(lang) | {"turns": [], "said": ""}


def choice(told: ToldGame, index: int, lang: str) -> Json:
    """The board before the move at this index, with all that could be played in its place."""
    draft = _draft(told)
    here, actions = recording_of(_up_to(draft, index)), _alternatives(draft, index)
    board, record = Board(here.record, lang), here.record
    drafted = [move.player for move in _record(draft.text).moves[index : index + 1]]
    first = record.players.index(drafted[0]) if drafted and drafted[0] else here.table.mover
    turns = [
        board.turn(here.table, seat, own)
        | {"question": board.say("tell.question", name=record.players[seat])}
        for seat in (*here.seats[first:], *here.seats[:first])
        if (own := {name: action for name, action in actions.items() if action.seat == seat})
    ]
    if not turns:
        raise Complaint(words("complaint.game-over"))
    return here.view(lang) | {"turns": turns, "said": ""}
