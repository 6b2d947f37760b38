"""A line of play as tokens: signs by the grammar's patterns, words by the lexicon and the names."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from ..cards import Card, spelt
from ..lexicon import LONGEST, OPENERS, WORDS
from ..names import UNSEATED, Seats, holds_a_verb, unquote
from ..parser import BREAKS, SIGNS, UNREADABLE, VERBS, Token, accepts, pattern
from ..vocabulary import Verb, fold, keywords
from ..wording import words
from .small_words import without_small_words
from .text_lines import gap_in

_LONGEST_GUESS = 2000
# A line is refused long before it has shown so many faults, so the rest of it is not looked at.
_MOST_UNREADABLE = 5000
CASE_AFTER = {"BY": "gen", "AT": "acc"}


def play_tokens(source: str, seats: Seats = UNSEATED, lang: str = "en") -> Sequence[Token]:
    """The tokens of a line. With nobody seated, any unknown word is taken for a name."""
    return without_small_words(identified(source, seats, lang), source, seats)


def rest_of(source: str, start: int) -> str:
    """A line from here on, with spaces before it so that its tokens keep their columns."""
    return source[start:].rjust(len(source))


def reads_as_play(text: str, seats: Seats) -> bool:
    """Whether the grammar takes a line for moves, and finds at least one."""
    tokens = play_tokens(text, seats) if len(text) < _LONGEST_GUESS else []
    return any(token.type in VERBS or names_card(token) for token in tokens) and accepts(tokens)


def names_card(token: Token) -> bool:
    """Whether a token is a card, or a word that is little else."""
    return token.type in ("CARD", "RANK", "SUIT", "ADJECTIVE")


def signs(source: str) -> list[Token]:
    """The words and signs of a line, as they are typed. A ``STRAY`` is no sign of the notation."""
    typed, strays = [], 0
    for found in pattern(*SIGNS, "PAUSE", "STRAY").finditer(source):
        typed.append(Token(found.lastgroup or "", found[0], *found.span()))
        if found.lastgroup == "STRAY" and (strays := strays + 1) > _MOST_UNREADABLE:
            break
    return typed


def identified(source: str, seats: Seats = UNSEATED, lang: str = "en") -> list[Token]:
    """The tokens of a line with their meanings, small words and pauses included."""
    if gap := gap_in(source):
        before, after = source[: gap[0]], rest_of(source, gap[1])
        return [*identified(before, seats, lang), Token("GAP", Verb.GAP, *gap), *signs(after)]
    typed, found = signs(source), [Token("LINE")]
    at = unreadable = 0
    while at < len(typed) and unreadable < _MOST_UNREADABLE:
        token = typed[at]
        if token.type == "WORD":
            token, at = _keyword_or_name(typed, at, seats, found[-1].type)
        else:
            at += 1
            if token.type == "CARD":
                _read_card(token, lang)
            elif token.type == "NUMBER" and _is_due_a_rank(found[-1], token, source):
                figure, end = token.value.rstrip(".)"), token.end
                found.append(Token(*WORDS[figure], token.start, token.start + len(figure)))
                token = Token("CLOSE" if ")" in token.value else "STOP", ".", found[-1].end, end)
            elif token.type == "QUOTED":
                token = _name(token, unquote(token.value), seats, CASE_AFTER.get(found[-1].type))
        if not seats.names and found[-1].type == token.type == "NAME":
            first = found.pop()
            token = Token("NAME", f"{first.value} {token.value}", first.start, token.end)
        found.append(token)
        unreadable += token.type in UNREADABLE
    return found[1:]


def _is_due_a_rank(last: Token, number: Token, source: str) -> bool:
    """Whether a number with a full stop is a rank that ends its sentence: "with the 9."."""
    article = last.type == "SMALL" and fold(source[last.start : last.end]) in keywords("article")
    return (article or last.type == "PREPOSITION") and number.value.rstrip(".)") in WORDS


def _read_card(token: Token, lang: str) -> None:
    match spelt(token.value, lang):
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


def _runs(typed: list[Token], at: int, most: int = 1) -> Iterator[tuple[Token, int]]:
    """The runs of words that start here, the longest first, each with the index after it."""
    most = max(most, LONGEST) if fold(typed[at].value) in OPENERS else most
    rest = (n for n in range(at + 1, len(typed)) if typed[n].value != ",")
    run = list(takewhile(lambda n: typed[n].type == "WORD", islice(rest, most - 1)))
    while run:
        text = " ".join(typed[n].value for n in (at, *run))
        yield Token("WORD", text, typed[at].start, typed[run[-1]].end), run.pop() + 1
    yield typed[at], at + 1


def _keyword_or_name(typed: list[Token], at: int, seats: Seats, behind: str) -> tuple[Token, int]:
    """The keyword or the name that starts here, and the index after it."""
    runs = list(_runs(typed, at, seats.longest or 1))
    run, end = next((one for one in runs if fold(one[0].value) in WORDS), runs[-1])
    kind, meaning = WORDS.get(fold(run.value), ("WORD", run.value))
    following = _kind_after(typed, end)
    if seats.names or kind == "WORD":
        for longer, longer_end in (one for one in runs if one[1] >= end):
            ahead = following if longer_end == end else _kind_after(typed, longer_end)
            if name := _as_name(longer, seats, behind, ahead, is_keyword=kind != "WORD"):
                return name, longer_end
    # In "Jack leads 7♥" he is a stranger, not a card.
    if kind == "RANK" and behind in BREAKS and following in VERBS:
        return run, end
    if following == "WORD" and fold(run.value) in keywords("like-a-rank"):  # в дураках
        return run, end
    return Token(kind, meaning, run.start, run.end), end


def _as_name(run: Token, seats: Seats, behind: str, ahead: str, is_keyword: bool) -> Token | None:
    """The player whom these words mean, between tokens of these kinds."""
    name = _name(run, run.value, seats, "dat" if ahead == "GETS" else CASE_AFTER.get(behind))
    if name is run or holds_a_verb(run.value):
        return None
    # A player called King or Валет is meant where a name is due, or spelt with his capital.
    due = behind in CASE_AFTER or ahead in ("CARD", "GETS", *VERBS)
    capital = run.value == name.value and run.value[0].isupper() and ahead != "OF"
    return name if due or capital or not is_keyword else None


def _kind_after(typed: list[Token], at: int) -> str:
    """The terminal of the next word or sign that means anything."""
    for n in range(at, len(typed)):
        kind = typed[n].type
        if kind == "WORD":
            phrases = (fold(run.value) for run, _ in _runs(typed, n))
            return next((WORDS[phrase][0] for phrase in phrases if phrase in WORDS), kind)
        if kind != "PAUSE":
            return kind
    return "$END"
