"""How a story says that its game ended, and that ending put to the moves that were found."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from notation import Move, Record, Verb

from ..checking import CheckedGame
from .context import COMMA, Context, nearest
from .story import Story
from .terms import Term
from .wording import pattern
from .writing import is_valid


class Ending(NamedTuple):
    """A result, and where the story gives it. With no ``fools`` it is a tie.

    A fool who is only "he" or "she" has an empty name.
    """

    start: int
    end: int
    fools: tuple[str, ...]
    epaulettes: int = 0
    resigned: bool = False


def told_ending(story: Story, terms: list[Term], played_to: int) -> Ending | None:
    """The result in the tags, or else the last in the prose. The moves end at ``played_to``."""
    tags = story.tags
    if tags.fool or tags.tie:
        line = tags.place_of("Fool").source
        start = max(story.text.find(line), 0)
        return Ending(start, start + len(line), tags.fools, tags.epaulettes)
    found = list(_endings(story, terms))
    # Whoever "gives up" while the play goes on only takes the cards.
    resigned = [ending for ending in found if ending.resigned and ending.start >= played_to]
    lost = [ending for ending in found if not ending.resigned]
    return next(reversed(resigned or lost), None)


def _endings(story: Story, terms: list[Term]) -> Iterator[Ending]:
    for at, word in enumerate(terms):
        if word.kind not in ("loses", "resigns") or story.text[word.sentence.end - 1] == "?":
            continue
        context = Context(terms, at)
        # «Вера взяла и сдалась», "Fool: Vera".
        around = (
            context.subject,
            nearest(context.before, "subject"),
            nearest(context.after, "subject"),
        )
        loser = next((other.term for other in around if other and other.parted <= COMMA), None)
        if loser and not context.hedged:
            count = _epaulettes([t for t in terms if t.sentence == word.sentence], story.lang)
            yield Ending(word.start, word.end, (loser.who,), count, word.kind == "resigns")


def _epaulettes(terms: list[Term], lang: str) -> int:
    line = " ".join(term.text for term in terms)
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
