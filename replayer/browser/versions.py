"""Versions of a game: when two texts tell one game, and which of them to keep.

The page gives each game an *identity*, which its exports and links carry. A text without one is
known by its table and its moves. One version *holds* another if it has all of its moves and
everything else that it says, so that nothing is lost when the other is dropped.
"""

from collections.abc import Hashable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple, TypedDict

import notation
from notation import Move, Record, Verb
from notation.names import name_key
from notation.vocabulary import PLAYS

from ..checking import check
from ..checking.referee import played_cards
from .board import Json

# Two games at one table, with one trump, do not begin with so many of the same plays by chance.
_SAME_OPENING, _SAME_STORY = 4, 8
# A text pasted over another is that one mended, if this share of their first words is the same.
_ALIKE, _WORDS_COMPARED = 0.75, 2000
_CARDLESS_PLAYS = (Verb.TAKES, Verb.RESIGNS, Verb.GAP)


class Listed(TypedDict):
    """A game as the page lists it. ``identity`` is empty if its text came without one."""

    text: str
    identity: str
    computer: bool


class _Contents(NamedTuple):
    """What a valid record says, in whichever words or language."""

    table: Hashable
    plays: tuple[Hashable, ...]
    details: frozenset[Hashable]


def _plays(move: Move) -> tuple[Hashable, ...]:
    if move.verb in _CARDLESS_PLAYS:
        return (move.verb,)
    return played_cards(move) if move.verb is None or move.verb in PLAYS else ()


def _all_plays(*records: Record) -> tuple[Hashable, ...]:
    return tuple(play for record in records for move in record.moves for play in _plays(move))


def table_of(record: Record) -> str:
    """The game, the trump suit and the players, in whatever order and case they are written."""
    return " ".join((record.game, str(record.trump.suit), *sorted(map(name_key, record.players))))


def _seating(record: Record) -> Iterator[Hashable]:
    """Who sits after whom, and who began, which a record may leave to the order of its players."""
    names = [*map(name_key, record.players)]
    yield from zip(names, names[1:] + names[:1], strict=True)
    if opening := next(filter(_plays, record.moves), None):
        if leader := opening.player or record.first:
            yield "leader", name_key(leader)
        elif not record.dealer:
            yield "leader", names[0]


def _details(record: Record) -> Iterator[Hashable]:
    """All that a record says besides its table and plays."""
    yield from (*record.texts.items(), *record.tag_comments.items(), *record.rules)
    yield from record.translated_players.items()
    yield from _seating(record)
    if record.trump.rank is not None:
        yield "trump", record.trump
    yield from ((name_key(name), card) for name, hand in record.hands.items() for card in hand)
    yield from (*enumerate(record.talon), *record.pile, *record.introduction, *record.conclusion)
    for tag in ("dealer", "first", "series", "fool", "tie"):
        if value := getattr(record, tag):
            yield tag, name_key(str(value))
    count = 0
    for move in record.moves:
        count += len(plays := _plays(move))
        # Remarks belong to no one move: the last of an unfinished game may become its conclusion.
        yield from (*move.before, *move.comment)
        said: list[object] = [move.mark, move.foul, move.position, *move.variations]
        player = move.player and name_key(move.player)
        if plays:
            said.append(player)
        elif move.cards:
            said.append((player, move.code))
        yield from ((count, repr(detail)) for detail in said if detail)


@lru_cache(maxsize=256)
def _contents(text: str) -> _Contents | None:
    record, *others = notation.read(text)
    if others or not check(record).valid:
        return None
    return _Contents(
        (table_of(record), record.deck), _all_plays(record), frozenset(_details(record))
    )


def _shared(one: _Contents, other: _Contents) -> int:
    """How many plays two records begin with in common."""
    pairs = zip(one.plays, other.plays, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _holds(text: str, other: str) -> bool:
    whole, part = _contents(text), _contents(other)
    if not (whole and part):
        return text.startswith(other.rstrip())
    follows = whole.table == part.table and _shared(whole, part) == len(part.plays)
    return follows and whole.details >= part.details


def same_game(one: Listed, other: Listed) -> bool:
    """Whether two texts are versions of one game."""
    if one["identity"] and one["identity"] == other["identity"]:
        return True
    # A record that was alone in its text is given a longer identity when others join it.
    alone, joined = sorted((one["identity"], other["identity"]))
    if alone and joined.startswith(f"{alone}.") and one["text"].strip() == other["text"].strip():
        return True
    # The same cards can be dealt again by their seed, and any moment can be tried again.
    if one["computer"] and other["computer"]:
        return False
    first, second = _contents(one["text"]), _contents(other["text"])
    if not (first and second and first.table == second.table):
        return False
    shared, shorter = _shared(first, second), min(first.plays, second.plays, key=len)
    if shared >= _SAME_STORY or shared == len(shorter) >= _SAME_OPENING:
        return True
    # A game that has hardly begun is told from another by anything that differs.
    played = any(play not in _CARDLESS_PLAYS for play in shorter)
    return first == second and played and not (one["identity"] and other["identity"])


def _mends(text: str, former: str) -> bool:
    """Whether a text that was pasted over another is that one corrected, and not cut short."""
    new, old = _contents(text), _contents(former)
    gained = len(_all_plays(*notation.read(text))) - len(_all_plays(*notation.read(former)))
    if new and old:
        whole = gained >= 0 and len(old.plays) >= _SAME_STORY
    elif old:
        whole = gained > 0
    else:
        # A correction may strike out a play that was told twice.
        whole = gained >= -1 and bool(new or not former.startswith(text.rstrip()))
    if not whole:
        return False
    now, before = (one.split()[:_WORDS_COMPARED] for one in (text, former))
    return SequenceMatcher(None, now, before, autojunk=False).ratio() >= _ALIKE


def place(arrival: Listed, listed: list[Listed], pasted_over: list[int], lang: str) -> Json:
    """What a text from outside is to the games listed, and the index of the one concerned.

    It is ``known`` if a version here holds it, ``later`` if it holds one, ``mended`` if it corrects
    a text that it was pasted over, ``diverged`` if it is another version, and otherwise ``new``.
    """
    text, texts = arrival["text"], [game["text"] for game in listed]
    versions = [at for at, game in enumerate(listed) if same_game(arrival, game)]
    # Nobody's plays differ by a closing «бито», so the longer of two such texts is the later.
    continued = [at for at in versions if text.rstrip().startswith(texts[at].rstrip() + "\n")]
    outcomes = {
        "known": (at for at in versions if at not in continued and _holds(texts[at], text)),
        "later": (at for at in versions if at in continued or _holds(text, texts[at])),
        "mended": (at for at in pasted_over if _mends(text, texts[at])),
        "diverged": iter(versions),
    }
    for outcome, concerned in outcomes.items():
        if (at := next(concerned, None)) is not None:
            return {"outcome": outcome, "at": at}
    return {"outcome": "new", "at": None}
