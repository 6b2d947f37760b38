"""A line of play as tokens: signs by the grammar's patterns, words by the lexicon and the names."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, takewhile

from .cards import RANK_OF, Card, spelt
from .lexicon import LONGEST, RESERVED, WORDS
from .lines import gap_in
from .names import UNSEATED, Seats, unquote
from .parser import BREAKS, SIGNS, VERBS, Token, accepts, pattern
from .phrasing import CARD_WORDS, joint
from .vocabulary import Verb, fold, keywords
from .wording import words

_REMEMBERED_LENGTH = 100
_OPENING = re.compile(r" *(?:([0-9]{1,6}\.) +)?(\w+) ")
_CASE_AFTER = {"BY": "gen", "AT": "acc"}


def play_tokens(source: str, seats: Seats = UNSEATED, english: bool = True) -> Sequence[Token]:
    """The tokens of a line. With nobody seated, any unknown word is taken for a name."""
    # Past its number and its name, a line of an archive has nearly always been met before.
    opening = _OPENING.match(source)
    if opening and opening[2] in seats.plain and len(source) < _REMEMBERED_LENGTH:
        start, end = opening.span(2)
        if rest := _verb_and_signs(source[end:].rjust(len(source)), english):
            number = [Token("NUMBER", opening[1], *opening.span(1))] if opening[1] else []
            return [*number, Token("NAME", opening[2], start, end), *rest]
    return _without_small_words(identified(source, seats, english), source)


@lru_cache(maxsize=1 << 14)
def _verb_and_signs(text: str, english: bool) -> list[Token] | None:
    """The tokens of a text that is the same whoever plays: a verb, and then no other word."""
    verb, *rest = signs(text) or [Token("")]
    same = verb.type == "WORD" and fold(verb.value) in RESERVED
    plain = same and all(sign.type in ("CARD", "_SLASH", "MARK") for sign in rest)
    return identified(text, english=english) if plain else None


def reads_as_play(text: str, seats: Seats) -> bool:
    """Whether the grammar takes a line for moves, and finds at least one."""
    tokens = play_tokens(text, seats)
    return any(token.type in VERBS or names_card(token) for token in tokens) and accepts(tokens)


def names_card(token: Token) -> bool:
    """Whether a token is a card, or a word that is little else."""
    return token.type in ("CARD", "RANK", "SUIT", "ADJECTIVE")


def signs(source: str) -> list[Token]:
    """The words and signs of a line, as they are typed. A ``STRAY`` is no sign of the notation."""
    known = pattern(*SIGNS, "PAUSE", "STRAY").finditer(source)
    return [Token(found.lastgroup or "", found[0], *found.span()) for found in known]


def identified(source: str, seats: Seats = UNSEATED, english: bool = True) -> list[Token]:
    """The tokens of a line with their meanings, small words and pauses included."""
    if gap := gap_in(source):
        before, after = source[: gap[0]], source[gap[1] :].rjust(len(source))
        return [*identified(before, seats, english), Token("GAP", Verb.GAP, *gap), *signs(after)]
    typed, found = signs(source), [Token("LINE")]
    at = 0
    while at < len(typed):
        token = typed[at]
        if token.type == "WORD":
            token, at = _phrase(typed, at, seats, found[-1].type)
        else:
            at += 1
            if token.type == "CARD":
                _read_card(token, english)
            elif token.type == "QUOTED":
                token = _name(token, unquote(token.value), seats, _CASE_AFTER.get(found[-1].type))
        if not seats.names and found[-1].type == token.type == "NAME":
            first = found.pop()
            token = Token("NAME", f"{first.value} {token.value}", first.start, token.end)
        found.append(token)
    return found[1:]


def _read_card(token: Token, english: bool) -> None:
    match spelt(token.value, english):
        case [Card() as card]:
            token.value = card
        case [ten, ace]:
            token.type = "MISSPELT"
            token.value = words("ambiguous-card.t", word=token.value, ten=ten, ace=ace)
        case _:
            token.type, token.value = "MISSPELT", words("bad-card.unreadable", word=token.value)


def _name(token: Token, typed: str, seats: Seats, case: str | None) -> Token:
    """The token as a ``NAME``, if just one player fits."""
    fitting = seats.find(typed, case) if seats.names else [typed]
    if len(fitting) == 1:
        return Token("NAME", fitting[0], token.start, token.end)
    return Token("AMBIGUOUS", fitting, token.start, token.end) if fitting else token


def _phrases(typed: list[Token], at: int, most: int) -> Iterator[tuple[Token, int]]:
    """The runs of words that start here, the longest first, each with the index after it."""
    rest = (n for n in range(at, len(typed)) if typed[n].value != ",")
    run = list(takewhile(lambda n: typed[n].type == "WORD", islice(rest, most)))
    while run:
        text = " ".join(typed[n].value for n in run)
        yield Token("WORD", text, typed[at].start, typed[run[-1]].end), run.pop() + 1


def _phrase(typed: list[Token], at: int, seats: Seats, after: str) -> tuple[Token, int]:
    """The keyword or the name that starts here, and the index after it."""
    case = _CASE_AFTER.get(after)
    runs = list(_phrases(typed, at, max(LONGEST, seats.longest)))
    known = next(((run, end) for run, end in runs if fold(run.value) in WORDS), None)
    for run, end in runs if seats.names else runs[-1:] * (not known):
        if (known and end < known[1]) or not RESERVED.keys().isdisjoint(fold(run.value).split()):
            continue
        following = _kind_after(typed, end)
        name = _name(run, run.value, seats, "dat" if following == "GETS" else case)
        # A player called King or Валет is meant where a name is due, or spelt with his capital.
        due = case or following in VERBS or following in ("CARD", "GETS")
        if name is not run and (not known or due or name.value == run.value != run.value.lower()):
            return name, end
    if not known:
        return runs[-1]
    run, end = known
    word = Token(*WORDS[fold(run.value)], run.start, run.end)
    # In "Jack leads 7♥" he is a stranger, not a card.
    stranger = word.type == "RANK" and after in BREAKS and _kind_after(typed, end) in VERBS
    return run if stranger else word, end


def _kind_after(typed: list[Token], at: int) -> str:
    """The terminal of the next word or sign that means anything."""
    for n in range(at, len(typed)):
        kind = typed[n].type
        if kind == "WORD":
            phrases = (fold(run.value) for run, _ in _phrases(typed, n, LONGEST))
            return next((WORDS[phrase][0] for phrase in phrases if phrase in WORDS), kind)
        if kind != "PAUSE":
            return kind
    return "$END"


def _without_small_words(tokens: list[Token], source: str) -> list[Token]:
    """Drop what means nothing, leaving in its place what it implies."""
    kept = [Token("LINE")]
    skipped: list[Token] = []
    subject, verb = None, None
    for token, following in zip(tokens, [*tokens[1:], Token("$END")], strict=False):
        last = kept[-1]
        if _is_idle(token, last, following, verb, fold(source[token.start : token.end])):
            skipped += [token] if token.type in ("SMALL", "PAUSE", "NOR") else []
            continue
        if token.type in ("CARD", *CARD_WORDS) and last.type in CARD_WORDS:
            if between := joint(kept, skipped, token, following, verb):
                kept.append(Token(between, None, last.end, token.start))
        elif token.type == "NAME" and last.type != "AT":
            subject, verb = token, None
        elif isinstance(token.value, Verb):
            verb = token.value
            # "Anna beats 8♥ and leads 6♣" is about Anna throughout.
            joined = subject is not last and any(word.type == "SMALL" for word in skipped)
            if subject and joined and token.type in VERBS and verb is not Verb.DONE:
                kept.append(Token("NAME", subject.value, token.start, token.start))
        kept.append(token)
        skipped = []
    return kept[1:]


def _is_idle(token: Token, last: Token, following: Token, verb: Verb | None, text: str) -> bool:
    match token.type:
        case "PAUSE":
            # 7♥-J♥ may be meant as a pair, or as two cards.
            return text in ",:" or not last.type == following.type == "CARD"
        case "SMALL":
            # With no word after it, "A" is more likely an ace that lost its suit.
            return text not in RANK_OF or following.type not in ("$END", "STOP", "PAUSE", "COMMENT")
        case "NOR":
            return verb is Verb.LACKS
    # "takes the cards", «забрала обе», "two more sixes"
    if last.type in VERBS and verb is not Verb.LACKS:
        counts = token.type == "COUNT" and following.type in ("SMALL", *CARD_WORDS)
        return text in keywords("after-verb") and not counts
    return last.type in ("COUNT", "FIGURE") and text in keywords("more")
