"""How a story says that its game ended, and that ending put to the moves that were found."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from notation import Move, Record, Verb

from ..checking import CheckedGame
from ..rules import Settings
from .context import COMMA, FULL_STOP, NO_BREAK, Context, nearest
from .heading import Heading
from .story import Story
from .terms import Term
from .wording import is_one_of, pattern
from .writing import is_valid

# The kinds of word that tell a result.
_RESULTS = ("loses", "resigns", "defeats", "wins", "ties")


class Ending(NamedTuple):
    """A result, and where the story gives it. With no ``fools`` it is a tie.

    A fool who is only "he" or "she" has an empty name.
    """

    start: int
    end: int
    fools: tuple[str, ...]
    epaulettes: int = 0
    resigned: bool = False


def told_ending(heading: Heading, settings: Settings, played_to: int) -> Ending | None:
    """The result in the tags, or else the last in the prose. The moves end at ``played_to``."""
    story = heading.people.story
    if story.tags.fool or story.tags.tie:
        line = story.tags.place_of("Fool").source
        start = max(story.text.find(line), 0)
        return Ending(start, start + len(line), story.tags.fools, story.tags.epaulettes)
    found = list(_endings(story, heading.terms, settings))
    # Whoever "gives up" or "wins" while the play goes on only takes the cards, or beats them.
    late = [ending for _, ending in found if ending.start >= played_to]
    lost = [ending for kind, ending in found if kind == "loses"]
    resigned = [ending for ending in late if ending.resigned]
    # A loss that is told before the moves may be that of an earlier game, so it comes last.
    lost_at_last = [ending for ending in lost if ending in late]
    return next(reversed(resigned or lost_at_last or late or lost), None)


def _endings(story: Story, terms: list[Term], settings: Settings) -> Iterator[tuple[str, Ending]]:
    """Each result that is told, with the kind of its word."""
    for at, word in enumerate(terms):
        if word.kind not in _RESULTS or story.is_question(word.sentence):
            continue
        context = Context(terms, at)
        fools = _fools(context, settings, story.lang)
        if fools is not None and not context.hedged:
            count = _epaulettes(context, story.lang)
            yield word.kind, Ending(word.start, word.end, fools, count, word.kind == "resigns")


def _fools(context: Context, settings: Settings, lang: str) -> tuple[str, ...] | None:
    """Whom a word for a result makes the fool; None if that is not clear."""
    kind, players, teams = context.term.kind, settings.players, settings.rules.teams
    if kind == "ties":
        return ()
    # «Борис оставил Веру в дураках», «Веру он обыграл».
    if kind == "defeats" and (loser := _named(context, "object", NO_BREAK)) is not None:
        return (loser,)
    name = _subject(context, lang)
    if kind in ("loses", "resigns"):
        return None if name is None else (name,)
    # In "Tom took, and we won" it is not told whose side Tom is on.
    if teams and not (context.subject or _partner(context)):
        return None
    if name not in players or not (teams or len(players) == 2):
        return None
    winners = settings.sides[players.index(name)]
    return tuple(player for seat, player in enumerate(players) if seat not in winners)


def _subject(context: Context, lang: str) -> str | None:
    """Of whom a result is told: «Вера взяла и сдалась», "Fool: Vera", «мы с Ирой выиграли»."""
    if context.subject:
        return context.subject.term.who
    if is_one_of(context.term.text, lang, "persons", "several"):
        return _partner(context)
    return _named(context, "subject", COMMA)


def _partner(context: Context) -> str | None:
    """The one who is named in «мы с Ирой», if that stands right before a word."""
    terms = [other.term for other in context.before[:3]]
    return terms[0].who if [term.kind for term in terms] == ["name", "off", ""] else None


def _named(context: Context, part: str, most_parted: int) -> str | None:
    """The nearest player in this part before a word, or else after it."""
    found = nearest(context.before, part), nearest(context.after, part)
    return next((one.term.who for one in found if one and one.parted <= most_parted), None)


def _epaulettes(context: Context, lang: str) -> int:
    around = (*reversed(context.before), *context.after)
    line = " ".join(other.term.text for other in around if other.parted < FULL_STOP)
    return next((n for n in (1, 2) if pattern(lang, "epaulettes", str(n)).search(line)), 0)


def ended(record: Record, ending: Ending | None) -> Record:
    """The record with the result that is told if its moves allow that, or else with their own."""
    if ending and set(ending.fools) <= set(record.players):
        told = next(filter(is_valid, _with_ending(record, ending)), None)
        if told:
            return told
    game = CheckedGame.of(record)
    return _with_fools(record, game.fools) if game.finished else record


def _with_ending(record: Record, ending: Ending) -> Iterator[Record]:
    """The ways to write an ending. Where the story leaves out the last moves, there is a gap."""
    last = Move(Verb.RESIGNS, ending.fools[0]) if ending.resigned else Move(Verb.GAP)
    for moves in (record.moves, [*record.moves, last]):
        for epaulettes in dict.fromkeys([ending.epaulettes, 0]):
            yield replace(_with_fools(record, ending.fools), moves=moves, epaulettes=epaulettes)


def _with_fools(record: Record, fools: tuple[str, ...]) -> Record:
    return replace(record, fool=next(iter(fools), None), also_fools=fools[1:], tie=not fools)


def has_ending(record: Record, ending: Ending) -> bool:
    """Whether a record has this result. If the fool is only "he", any will do."""
    if not ending.fools:
        return record.tie
    return bool(record.fools) and ending.fools[0] in (*record.fools, "")
