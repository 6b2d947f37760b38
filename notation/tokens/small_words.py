"""Small words and pauses are dropped from a line, leaving in their place what they imply."""

from ..cards import ANY, RANK_OF
from ..lexicon import SPEAKER_OF
from ..names import Seats
from ..parser import VERBS, Token
from ..vocabulary import NEED_A_NAME, Verb, fold, keywords
from .phrasing import CARD_WORDS, joint

_ADDING = (Verb.ADDS, Verb.PLAYS)
_CARD_FOLLOWS = ("CARD", "PREPOSITION", "SMALL", "PAUSE", *CARD_WORDS)


def without_small_words(tokens: list[Token], source: str, seats: Seats) -> list[Token]:
    """The tokens of a line as the grammar takes them."""
    sieve = _Sieve(seats)
    for token, following in zip(tokens, [*tokens[1:], Token("$END")], strict=False):
        sieve.add(token, following, fold(source[token.start : token.end]))
    return sieve.kept[1:]


class _Sieve:
    """Drops the small words of one line.

    It has the tokens ``kept`` so far, those ``skipped`` since the last of them, and the ``subject``
    and ``verb`` of the present move.
    """

    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        self.kept = [Token("LINE")]
        self.skipped: list[Token] = []
        self.subject: Token | None = None
        self.verb: Verb | None = None
        self.says_no = False

    def add(self, token: Token, following: Token, text: str) -> None:
        last = self.kept[-1]
        if last.type == "BEATS" and text in keywords("it") and not self.cover_is_named(following):
            token = Token("CARD", ANY, token.start, token.end)
        elif self.is_idle(token, following, text):
            if token.type in ("SMALL", "PAUSE", "NOR"):
                self.skipped.append(token)
            return
        elif token.type in ("CARD", *CARD_WORDS) and last.type in CARD_WORDS:
            if between := joint(self.kept, self.skipped, token, following, self.verb):
                self.kept.append(Token(between, None, last.end, token.start))
        elif token.type == "NAME" and last.type != "AT":
            self.subject, self.verb, self.says_no = token, None, False
        elif isinstance(token.value, Verb):
            self.verb, self.says_no = token.value, text.split()[-1] in keywords("nor")
            if token.type in VERBS and last is not self.subject and (name := self.doer(text)):
                self.kept.append(Token("NAME", name, token.start, token.start))
        self.kept.append(token)
        self.skipped = []

    @staticmethod
    def cover_is_named(following: Token) -> bool:
        """Without a cover, "beats it" still says that one card was beaten, and not all."""
        return following.type in _CARD_FOLLOWS and following.value != "and"

    def doer(self, verb: str) -> str | None:
        """Who does what has no name before it: "Anna beats 8♥ and leads 6♣", «сдаюсь»."""
        joined = any(word.type == "SMALL" for word in self.skipped) and self.verb is not Verb.DONE
        if verb in SPEAKER_OF and (speaker := self.seats.find(SPEAKER_OF[verb])):
            return speaker[0] if joined or self.verb in NEED_A_NAME else None
        return self.subject.value if self.subject and joined else None

    def is_idle(self, token: Token, following: Token, text: str) -> bool:
        """Whether a token means nothing here."""
        last = self.kept[-1]
        match token.type:
            case "PAUSE":  # 7♥-J♥ may be meant as a pair, or as two cards.
                return text in (",", ":") or not last.type == following.type == "CARD"
            case "SMALL" if self.says_no and text in keywords("article"):
                return False  # He has no diamonds and a king.
            case "SMALL":  # With no word after it, "A" is more likely an ace that lost its suit.
                alone = following.type in ("$END", "STOP", "PAUSE", "COMMENT")
                return not (alone and text in RANK_OF)
            case "NOR":
                return self.verb is Verb.LACKS
            case "ATTACKS" if text in keywords("afterwards"):  # подкидывает вдогонку
                cards_follow = following.type in ("CARD", "SMALL", *CARD_WORDS)
                own_cards = cards_follow and last.type != "ATTACKS"
                return following.value in _ADDING or (self.verb in _ADDING and not own_cards)
        if last.type in VERBS and self.verb is not Verb.LACKS:  # takes the cards, забрала обе
            counts = token.type == "COUNT" and following.type in ("SMALL", *CARD_WORDS)
            return text in keywords("after-verb") and not counts
        return last.type in ("COUNT", "FIGURE") and text in keywords("more")
