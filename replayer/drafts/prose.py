"""Telling a story from a record with mistakes in it, so that a check can point to the draft."""

import re
from dataclasses import replace

from notation import Diagnostic, Record
from notation.lexicon import WORDS
from notation.vocabulary import fold

from .phrases import with_cards
from .story import MAX_BYTES, Story, is_timed
from .terms import terms_of
from .wording import words

# A story names at least so many cards. It has so many different words that the notation lacks,
# or else a line of so many words.
_CARDS, _STRANGE_WORDS, _LONG_LINE = 3, 12, 60
# With no tags for the game, a shorter line will do, or so many lines that are headed by a time.
_PARAGRAPH, _TIMED_LINES = 20, 3
# Up to so many words that were not understood are worth pointing out one by one.
_FEW = 3


def looks_told(text: str) -> bool:
    """Whether a text, less its comments, tells of cards as no record does."""
    lines = [line.partition("//")[0] for line in text[: MAX_BYTES // 4].splitlines()]
    story = Story.of("\n".join(lines))
    prose = " ".join(story.text[sentence.start : sentence.end] for sentence in story.sentences)
    strange = set(re.findall(r"[^\W\d]{2,}", fold(prose))) - WORDS.keys()
    longest = max((len(re.findall(r"[^\W\d]{2,}", line)) for line in lines), default=0)
    long = longest >= (_LONG_LINE if story.tags.game or story.tags.players else _PARAGRAPH)
    log = not story.tags.game and sum(map(is_timed, lines)) >= _TIMED_LINES
    if len(strange) < _STRANGE_WORDS + len(story.tags.players) and not (long or log):
        return False
    terms = (term for sentence in terms_of(story) for term in with_cards(sentence))
    return sum(term.kind == "card" and term.ranked for term in terms) >= _CARDS


def as_story(record: Record) -> Record:
    """A record that could not be read, with one word on the draft in place of its many faults."""
    errors = [found for found in record.diagnostics if found.is_error]
    place = errors[0].place._replace(source="", start=0)
    if len(errors) <= _FEW and record.tags_sound:
        faults = [*record.diagnostics, Diagnostic(place, words("syntax.story"), "notice")]
    else:
        faults = [Diagnostic(place, words("syntax.story"))]
    return replace(record, diagnostics=faults)
