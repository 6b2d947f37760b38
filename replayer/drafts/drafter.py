"""A story's draft, and the same story drafted again from a move that was put right."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import NamedTuple

import notation
from notation import Record, RecordError, Verb
from notation.cards import union
from notation.languages import check_language
from notation.wording import Message

from ..checking import check, check_all
from ..checking.opening import Opening
from ..rules import Action
from ..rules.refusal import BadTag
from . import writing
from .doubts import Doubt, Doubter, of_game, of_players
from .endings import ended, has_ending, told_ending
from .heading import Heading
from .mentions import Mention, mentions_of
from .passages import commented, passages_of, place_of
from .paths import Path, Stage
from .plays import ToldPlay, plays_to
from .search import Progress, search
from .story import Story
from .wording import words

# How many of the best paths are tried for one that some deal fits.
_TRIES = 4
_MOST_STARTS = 200


class DraftedMove(NamedTuple):
    """Where a move of a draft came from: its words and their sentence, as offsets in the story."""

    words: tuple[int, int]
    sentence: tuple[int, int]
    doubts: tuple[Doubt, ...]


@dataclass(frozen=True)
class Draft:
    """The record of a told game as ``text``, with its ``doubts``.

    If tags are ``missing``, which the story must have above it, there is no text.
    """

    text: str | None
    missing: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    # For the notebook and for corrections: where each move came from, and the heading.
    _moves: tuple[DraftedMove, ...] = field(default=(), repr=False, compare=False)
    _plays: tuple[ToldPlay, ...] = field(default=(), repr=False, compare=False)
    _tags: Record | None = field(default=None, repr=False, compare=False)

    def to_json(self, lang: str = "en") -> dict[str, object]:
        doubts = [doubt.to_json(lang) for doubt in self.doubts]
        return {"text": self.text, "missing": list(self.missing), "doubts": doubts}


def draft(text: str | bytes, *, lang: str | None = None, progress: Progress | None = None) -> Draft:
    """The record of a game that is told in prose, in the story's language unless another is given.

    ``progress`` is called now and then with the share of the work that is done.
    Raises ``RecordError`` if the story is too long or is no text, or a tag above it is wrong.
    """
    return Drafter(text, lang).draft(progress)


class Drafter:
    """A story that has been searched for its heading and its mentions."""

    def __init__(self, text: str | bytes, lang: str | None = None) -> None:
        if lang is not None:
            check_language(lang)
        self.story = Story.of(text)
        self.heading = Heading(self.story)
        self.lang = lang or self.heading.tags.lang
        self.mentions = mentions_of(self.heading)

    def draft(self, progress: Progress | None = None) -> Draft:
        if self.is_record():
            return Draft(self.story.text)
        if missing := self.heading.missing:
            return Draft(None, missing)
        starts = list(islice(self.starts(), _MOST_STARTS))
        if not starts:
            _check_tags(self.heading.guesses()[0][1])
            return Draft(None, ("Players",))
        paths = search(self.mentions, [path for path, _ in starts], 0, progress)
        best = paths[0].stage
        tags = next(
            tags for path, tags in starts if path.stage.table.settings is best.table.settings
        )
        _check_tags(tags)
        return self.written(replace(tags, lang=self.lang), [], paths, self.mentions)

    def corrected(
        self, draft: Draft, index: int, action: Action, progress: Progress | None = None
    ) -> Draft:
        """The draft with this action for its move at that index, and the rest read again.

        An index past the last move adds one. Raises ``Refusal`` if the action is illegal there.
        """
        assert draft._tags
        kept = [play for play in draft._plays[:index] if play.action.verb is not Verb.DRAWS]
        later = [play for play in draft._plays[index:] if play.action.verb is not Verb.DRAWS]
        first = max((play.last + (not play.supplied) for play in kept), default=0)
        end = min(later[0].last + 1, len(self.mentions)) if later else len(self.mentions)
        # The words up to the end of the old move may tell the new one, a later one, or neither.
        mentions = [
            replace(mention, optional=True) if first <= at < end else mention
            for at, mention in enumerate(self.mentions)
        ]
        # The new move stands by the first of those words that names its card, or tells any play.
        span = list(enumerate(mentions))[first:end]
        told = (at for at, m in span if m.is_card and m.term.cards & union(action.cards))
        at = next(chain(told, (at for at, mention in span if not mention.hedged)), first)
        fixed = [*kept, ToldPlay(action, at, at, supplied=at == end)]
        opening = Opening(writing.record_of(draft._tags, fixed))
        stage = Stage(opening.table(), opening.ledger())
        for play in fixed:
            stage = stage.after(play.action)
        paths = search(mentions, [Path(0, stage)], at, progress)
        return self.written(draft._tags, fixed, paths, mentions)

    def is_record(self) -> bool:
        """Whether the text is a valid record already, and not just a story with tags below it."""
        text = self.story.text
        records = notation.read(text)
        if not all(game.valid for game in check_all(records)):
            return False
        return any(record.moves for record in records) or "//" in text or not self.mentions

    def starts(self) -> Iterator[tuple[Path, Record]]:
        """A path for each heading that the story allows, with each player to lead."""
        for cost, tags in self.heading.guesses():
            for first in [tags.first] if tags.first else tags.players:
                with suppress(BadTag):
                    opening = Opening(replace(tags, first=first))
                    if opening.left_of_dealer in (None, opening.first):
                        yield Path(cost, Stage(opening.table(), opening.ledger())), tags

    def written(
        self, tags: Record, fixed: list[ToldPlay], paths: list[Path], mentions: list[Mention]
    ) -> Draft:
        """The draft of some plays that are ``fixed``, and of the best path on from them."""
        doubter = Doubter(self.story.text, mentions, tags)
        plays, doubts = _first_valid(fixed, paths, doubter)
        plays = writing.with_draws(tags, plays, mentions)
        played_to = max((self.drafted_move(play, []).words[1] for play in plays), default=0)
        settings = paths[0].stage.table.settings
        ending = told_ending(self.heading, settings, played_to)
        record = ended(writing.completed(writing.record_of(tags, plays), self.heading), ending)
        writing.number(record.moves, pile=settings.rules.pile)

        # The doubts before the first play, and then those by each play.
        placed: list[list[Doubt]] = [[] for _ in range(len(plays) + 1)]
        placed[0] += map(doubter.of_tag, self.story.unread)
        if not plays:
            placed[0].append(Doubt(0, 0, len(self.story.text), words("doubt.no-moves")))
        else:
            start, end, _ = self.story.sentences[0]
            of_heading = of_game(tags.game, self.heading.named_games), of_players(paths)
            placed[0] += [Doubt(0, start, end, message) for message in of_heading if message]
        for at, message in sorted(doubts.items()):
            doubt = Doubt(0, mentions[at].start, mentions[at].end, message)
            placed[place_of(at, plays)].append(doubt)
        if ending and not has_ending(record, ending):
            placed[-1].append(doubter.of_ending(ending))

        passages = passages_of(self.story, plays, mentions)
        text, placed = commented(record, passages, placed)
        moves = tuple(map(self.drafted_move, plays, placed[1:]))
        return Draft(text, (), tuple(chain.from_iterable(placed)), moves, tuple(plays), tags)

    def drafted_move(self, play: ToldPlay, doubts: list[Doubt]) -> DraftedMove:
        if not self.mentions:
            return DraftedMove((0, 0), (0, 0), tuple(doubts))
        places = play.first, max(play.first, play.last)
        first, last = (self.mentions[min(at, len(self.mentions) - 1)] for at in places)
        end = first.start if play.supplied else last.end
        return DraftedMove(
            (first.start, end), (first.sentence.start, last.sentence.end), tuple(doubts)
        )


def _first_valid(
    fixed: list[ToldPlay], paths: list[Path], doubter: Doubter
) -> tuple[list[ToldPlay], dict[int, Message]]:
    """The plays and doubts of the best path that some deal fits, or of as much of it as does."""
    tags, mentions = doubter.tags, doubter.mentions
    paths = [path for path in paths if path.stage.heading == paths[0].stage.heading]
    tried = [fixed + plays_to(path.last, mentions) for path in paths[:_TRIES]]
    records = (writing.record_of(tags, plays) for plays in tried)
    best = next((n for n, record in enumerate(records) if writing.is_valid(record)), 0)
    plays, doubts = tried[best], doubter.of_path(paths[best], paths[best + 1 :])
    count = writing.valid_count(tags, plays)
    if count < len(plays):
        at = min(plays[count].first, len(mentions) - 1)
        doubts = {n: doubt for n, doubt in doubts.items() if n < at}
        doubts[at] = doubter.of_unfit(at, writing.record_of(tags, plays[: count + 1]))
    return plays[:count], doubts


def _check_tags(tags: Record) -> None:
    """Raises ``RecordError`` if no game can begin as these tags say."""
    if faults := tuple(found for found in check(tags).diagnostics if found.is_error):
        raise RecordError(faults)
