"""Text that can be read, but probably not as its writer meant: it earns a warning."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..diagnostics import Diagnostic
from ..languages import VOCABULARY
from ..names import Seats
from ..parser import VERBS, Token
from ..tokens.lexer import names_card, play_tokens, reads_as_play, signs
from ..tokens.lines import TagLine
from ..vocabulary import TAG_OF, TAGS, fold, keywords
from ..wording import Message, words
from .hints import closest, did_you_mean

_KEYS = [*(key for keys in TAGS.values() for key in keys.values()), *map(str.capitalize, TAG_OF)]
_HASH_NUMBER = re.compile(r"#\s*([0-9]+)[.):]?\s+(.*)")
_GLANCE = 1000


def holds_play(text: str, seats: Seats) -> bool:
    """Whether a person would take some of a text for a move."""
    tokens = play_tokens(text[:_GLANCE], seats) if seats.names else signs(text[:_GLANCE])
    kinds = [token.type for token in tokens]
    neighbours = set(pairwise(kinds))
    if ("_SLASH", "CARD") in neighbours or any(("NAME", verb) in neighbours for verb in VERBS):
        return True
    return any(map(names_card, tokens)) and not {"NAME", *VERBS}.isdisjoint(kinds)


def unknown_tag(tag: TagLine, seats: Seats) -> Iterator[Diagnostic]:
    """What is doubtful about a tag that is kept as free text."""
    key, place = tag.key.typed, tag.place()
    if fold(key) in keywords("teams"):  # it has a warning of its own, once the rules are known
        return
    first, _, owner = key.partition(" ")
    kinds = {token.type for token in play_tokens(tag.value[:_GLANCE], seats)}
    meant = closest(first if seats.find(owner, "gen") else key, _KEYS)
    if kinds == {"CARD"} and not meant:
        yield Diagnostic(place, words("bad-tag.only-cards", key=key), "warning")
    elif seats.find(key):
        yield Diagnostic(place, words("bad-tag.player", key=key), "warning")
    elif holds_play(tag.value, seats) or (holds_play(tag.source, seats) and not meant):
        yield Diagnostic(place, words("bad-tag.moves", key=key[:60]), "warning")
    elif meant:
        yield Diagnostic(place, words("bad-tag.unknown", key=key), "warning", did_you_mean(meant))
    elif kinds == {"NAME"} and seats.names:
        yield Diagnostic(place, words("bad-tag.only-players", key=key), "notice")


def play_in_comment(comment: Token, source: str, seats: Seats) -> Message | None:
    """The doubt about ``#1 7♠/10♠`` or ``7♠//10♠``, which are comments only by a slip."""
    before, text = source[: comment.start], comment.value[:_GLANCE]
    if numbered := _HASH_NUMBER.match(text):
        play = reads_as_play(numbered[2], seats)
        return words("syntax.hash-number", number=numbered[1]) if play else None
    if not before.strip() or (before.endswith(" ") and text[2:3] == " ") or text[0] == "#":
        return None
    kinds = [token.type for token in signs(before)[-1:] + signs(text[2:])[:1]]
    return words("syntax.two-slashes") if kinds == ["CARD", "CARD"] else None


def mixed_alphabets(name: str) -> bool:
    """Whether no one language has the letters of a word, as happens in a wrong encoding."""
    for word in re.findall(r"[^\W\d_]+", name.lower()):
        known = [set(re.findall(own["letters"], word)) for own in VOCABULARY.values()]
        if set().union(*known) not in known:
            return True
    return False
