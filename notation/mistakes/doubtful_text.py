"""Text that can be read, but probably not as its writer meant: it earns a warning."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..diagnostics import Diagnostic
from ..languages import VOCABULARY
from ..names import Seats
from ..parser import VERBS, Parsed, Token, pattern
from ..tokens.lexer import CASE_AFTER, names_card, play_tokens, reads_as_play, signs
from ..tokens.text_lines import TagLine, read_key
from ..vocabulary import FREE_TAGS, TAG_OF, TAGS, fold, keywords
from ..wording import Message, words
from .hints import about_epaulettes, closest, did_you_mean
from .refused_moves import Blame

_KEYS = [*(key for keys in TAGS.values() for key in keys.values()), *map(str.capitalize, TAG_OF)]
_HASH_NUMBER = re.compile(r"#\s*([0-9]+)[.):]?\s+(.*)")
_PREFIXED = re.compile(r"(?:[:\]>•*]|(?<!\w)[-–—])(?=([^:\]>•]{1,60}):)")
_CAPITAL_A = re.compile(r"(?<=[a-z♠-♧:,]) +(A) +(?:(?:and|or) +)?")
_TIME = re.compile(r"[0-9]:[0-9][0-9]")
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
    if found := tag_behind_prefix(tag.source):
        yield Diagnostic(place, found, "warning")
        return
    first, _, owner = key.partition(" ")
    kinds = {token.type for token in play_tokens(tag.value[:_GLANCE], seats)}
    meant = closest(first if seats.find(owner, "gen") else key, _KEYS)
    epaulettes = about_epaulettes(key)
    if kinds == {"CARD"} and not meant:
        yield Diagnostic(place, words("bad-tag.only-cards", key=key), "warning", epaulettes)
    elif seats.find(key):
        yield Diagnostic(place, words("bad-tag.player", key=key), "warning")
    elif holds_play(tag.value, seats) or (holds_play(tag.source, seats) and not meant):
        yield Diagnostic(place, words("bad-tag.moves", key=key[:60]), "warning")
    elif meant and read_key(key).tag == "Discard":
        yield Diagnostic(place, words("bad-tag.discard", key=key), "warning")
    elif meant:
        yield Diagnostic(place, words("bad-tag.unknown", key=key), "warning", did_you_mean(meant))
    elif epaulettes:
        yield Diagnostic(place, words("bad-tag.unknown", key=key), "notice", epaulettes)
    elif kinds == {"NAME"} and seats.names:
        yield Diagnostic(place, words("bad-tag.only-players", key=key), "notice")


def tag_behind_prefix(text: str) -> Message | None:
    """The doubt about a tag after a chat's date and name, or a list's bullet, which hide it."""
    text = text[:_GLANCE]
    keys = [found[1].strip(" *_") for found in _PREFIXED.finditer(text)]
    if _TIME.search(text):
        keys += re.findall(r"(?<!\w)(?=((?:\w+ )?\w+):)", text)
    for key in keys:
        if read_key(key).tag not in (None, *FREE_TAGS):
            return words("bad-tag.prefixed", key=key)
    return None


def doubtful_names(move: Parsed, source: str, seats: Seats) -> Iterator[Blame]:
    """The names in a move that are one player's as they stand, and another's when declined."""
    parts = [
        one for part in move.children for one in (part.children if part.type == "aim" else [part])
    ]
    for one, other in pairwise(parts):
        name, case = (one, "dat") if other.type == "GETS" else (other, CASE_AFTER.get(one.type))
        if (
            case
            and name.type == "NAME"
            and (doubt := declined_namesake(source[name.start : name.end], case, seats))
        ):
            yield Blame(name.start, name.end, doubt)


def swallowed_aces(text: str, start: int, end: int) -> Iterator[Blame]:
    """Each article in a stretch of text that was probably meant for an ace: "has A and K♠"."""
    for found in _CAPITAL_A.finditer(text, start, end):
        if pattern("CARD").match(text, found.end()):
            yield Blame(*found.span(1), words("two-meanings.ace"))


def declined_namesake(typed: str, case: str, seats: Seats) -> Message | None:
    """The doubt about «у Александра» where both Александр and Александра play."""
    other = seats.namesake(typed, case)
    return words("two-meanings.name", name=seats.find(typed)[0], other=other) if other else None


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
    for word in () if name.isascii() else re.findall(r"[^\W\d_]+", name.lower()):
        known = [set(re.findall(own["letters"], word)) for own in VOCABULARY.values()]
        if set().union(*known) not in known:
            return True
    return False
