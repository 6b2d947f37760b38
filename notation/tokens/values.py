"""A tag's line as tokens: its key says what its values may be."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ..cards import ANY, CARDS, DECKS, SUIT_OF, Card, spelt
from ..lexicon import SUIT_NAMES
from ..names import UNSEATED, Seats, seats_of, unquote
from ..parser import Token, pattern
from ..record import MAX_TAG, VERSION
from ..vocabulary import CARD_TAGS, EPAULETTES, GAME_OF, RULE_OF, fold, keywords, rule_key
from .lexer import play_tokens, rest_of, signs
from .text_lines import COMMENT_SIGN, TagLine, TextLine

TRUMP_OF = SUIT_OF | SUIT_NAMES

_END = Token("_END")
_FULL_STOP = re.compile(r"(?<!\b[^\W\d])(?<!\.)\.$")
_AND = re.compile(rf"(?:^| +)(?:{'|'.join(keywords('and'))}) +", re.IGNORECASE)
_COUNT = re.compile(r"([0-9]{1,2})\.? *(?P<comment>(?://|#).*)?")
_EPAULETTES = {
    count: re.compile(rf"(?:^|[ (–—-]+)(?:{'|'.join(keywords(key))})[)!]*$", re.IGNORECASE)
    for count, key in enumerate(EPAULETTES, 1)
}
_SIZE = re.compile(rf"({'|'.join(map(str, DECKS))})(?: (?:{'|'.join(keywords('cards'))}))?")


def tag_tokens(tag: TagLine, seats: Seats, lang: str) -> list[TagLine | Token]:
    """The key, then what it is given, then the end of the line."""
    kind, text = tag.key.tag, tag.value
    given: Sequence[Token]
    if tag.key.is_free:
        given = [Token("TEXT", text)] if text else []
    elif len(text) > MAX_TAG or (tag.key.lang and kind != "Players"):
        given = [Token("TEXT", text)]
    elif kind in CARD_TAGS and not (kind == "Trump" and _names_a_suit(tag)):
        row = None if kind == "Trump" else _row(tag, lang)
        given = row or play_tokens(rest_of(tag.source, tag.start), lang=lang)
    else:
        given = _meanings(str(kind), tag.source, tag.start, seats)
    return [tag, *given, _END]


def _row(tag: TagLine, lang: str) -> list[Token] | None:
    """The tokens of a value that is only cards in signs, or only how many cards there are."""
    if count := _COUNT.fullmatch(tag.source, tag.start):
        cards = [Token("CARD", ANY, *count.span(1))] * int(count[1])
        return [Token("ROW", cards, *count.span(1)), *signs(count["comment"] or "")]
    cards, at = [], tag.start
    for sign in tag.value.split(" "):
        if not (card := _card(sign, lang)):
            return None
        cards.append(Token("CARD", card, at, at + len(sign)))
        at += len(sign) + 1
    return [Token("ROW", cards, tag.start, at - 1)]


@lru_cache(maxsize=1024)
def _card(sign: str, lang: str) -> Card | None:
    meant = spelt(sign, lang) if pattern("CARD").fullmatch(sign) else ()
    return meant[0] if len(meant) == 1 else None


@lru_cache(maxsize=64)
def values(source: str, start: int) -> list[Token]:
    """What commas part in a line from here on, and then its comment."""
    found = []
    for typed in pattern("COMMENT", "VALUE").finditer(source, start):
        text = typed[0].rstrip()
        found.append(Token(typed.lastgroup or "", text, typed.start(), typed.start() + len(text)))
    if last := _last_value(found):
        last.value = _FULL_STOP.sub("", last.value).strip()
        last.end = last.start + len(last.value)
    return [token for token in found if token.value]


def _parted(value: Token) -> list[Token]:
    """The names that "and" parts in a value that is not in quotes."""
    if unquote(value.value) != value.value:
        return [value]
    joints = list(_AND.finditer(value.value))
    starts = [0, *(joint.end() for joint in joints)]
    ends = [*(joint.start() for joint in joints), len(value.value)]
    return [
        Token("VALUE", value.value[start:end], value.start + start, value.start + end)
        for start, end in zip(starts, ends, strict=True)
        if start < end
    ]


def seated(players: TagLine | None, others: Iterable[TextLine | TagLine] = ()) -> Seats:
    """The players, of whom "and" parts the last two unless the other lines name them as one."""
    if not players or len(players.value) > MAX_TAG:
        return UNSEATED
    listed = [value for value in values(players.source, players.start) if value.type == "VALUE"]
    if not listed:
        return UNSEATED
    parts = _parted(listed[-1])
    if len(listed) == 1 or len(parts) == 1 or not _is_used(listed[-1].value, others):
        listed[-1:] = parts
    return seats_of(tuple(map(plain_name, listed))) if len(listed) > 1 else UNSEATED


def _is_used(name: str, lines: Iterable[TextLine | TagLine]) -> bool:
    # In "leads at Dina and Gleb adds" the two names only happen to meet.
    not_aimed_at = "".join(rf"(?<!\b{word} )" for word in keywords("at"))
    used = re.compile(rf"{not_aimed_at}(?<!\w){re.escape(fold(name))}(?!\w)")
    return any(used.search(fold(COMMENT_SIGN.split(line.source)[0])) for line in lines)


def plain_name(value: Token) -> str:
    """A name without its quotes and spare spaces."""
    return " ".join(unquote(value.value).split())


def game_named(text: str) -> str:
    """A game's name without the word durak beside it."""
    return " ".join(word for word in fold(text).split() if word not in keywords("durak"))


def _suit_named(text: str) -> int | None:
    """The suit that a text names, be it twice over: «♦ бубны», "diamonds (♦)"."""
    suits = {TRUMP_OF.get(word) for word in re.findall(r"[^\s().\ufe0e\ufe0f]+", fold(text))}
    return suits.pop() if len(suits) == 1 else None


def _names_a_suit(tag: TagLine) -> bool:
    return any(_suit_named(value.value) is not None for value in values(tag.source, tag.start)[:1])


@lru_cache(maxsize=256)
def _meanings(kind: str, source: str, start: int, seats: Seats) -> list[Token]:
    """Each value as the terminal that it is under this key. One that is none stays a ``VALUE``."""
    found = []
    for value in _listed(kind, values(source, start), seats):
        meaning = _meaning(kind, value.value, seats) if value.type == "VALUE" else None
        found.append(Token(*meaning, value.start, value.end) if meaning else value)
    return found


def _listed(kind: str, typed: list[Token], seats: Seats) -> Iterator[Token]:
    """The values, parted at "and" too, unless that is within one name or one rule."""
    last = _last_value(typed)
    for value in typed:
        if kind == "Rules" and value.type == "VALUE" and rule_key(value.value) not in RULE_OF:
            yield from _parted(value)
        elif kind == "Players" and value is last:
            yield from _names(value, seats)
        elif kind == "Fool" and value is last and not seats.find(plain_name(value)):
            yield from _with_epaulettes(value, seats)
        else:
            yield value


def _names(value: Token, seats: Seats) -> list[Token]:
    return [value] if seats.find(plain_name(value)) else _parted(value)


def _with_epaulettes(value: Token, seats: Seats) -> list[Token]:
    """The last of the fools' names, and then how many epaulettes were given, if any."""
    for count, ending in _EPAULETTES.items():
        if found := ending.search(value.value):
            text = value.value[: found.start()]
            names = Token("VALUE", text, value.start, value.start + len(text))
            return [*_names(names, seats), Token("EPAULETTES", count, names.end, value.end)]
    return _parted(value)


def _last_value(typed: list[Token]) -> Token | None:
    return next((value for value in reversed(typed) if value.type == "VALUE"), None)


def _meaning(kind: str, text: str, seats: Seats) -> tuple[str, object] | None:
    match kind:
        case "Notation" if text in map(str, range(1, VERSION + 1)):
            return "VERSION", int(text)
        case "Game" if game := GAME_OF.get(game_named(text)):
            return "GAME_NAME", game
        case "Rules" if rule := RULE_OF.get(rule_key(text)):
            return "RULE", rule
        case "Deck" if size := _SIZE.fullmatch(fold(text)):
            return "SIZE", int(size[1])
        case "Start" if fold(text) in keywords("position"):
            return "POSITION", True
        case "Trump" if (suit := _suit_named(text)) is not None:
            return "TRUMP_SUIT", CARDS[None, suit]
        case "Fool" if fold(text).rstrip("!") in keywords("nobody"):
            return "NOBODY", None
        case "Dealer" | "First" | "Fool":
            fitting = seats.find(unquote(text), "gen") if seats.names else [unquote(text)]
            return ("NAME", fitting[0]) if len(fitting) == 1 else None
    return None
