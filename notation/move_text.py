"""One move as text, in signs or as a sentence."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from .cards import ANY, SUIT_LETTERS, SYMBOLS, Card
from .languages import VOCABULARY
from .lexicon import WORDS
from .names import Seats, declined, holds_a_verb, quoted, seats_of
from .reading.left_out import may_share_subject
from .record import Move, Record
from .speech import Spoken
from .tokens.lexer import identified, signs
from .tokens.text_lines import forgotten_colon
from .vocabulary import Verb, conjugated, fold, is_me, keyword, keywords, verb_key, verb_word


@lru_cache(maxsize=256)
def in_move(name: str) -> str:
    """The name as a move must write it."""
    return name if _is_plain(name) else quoted(name)


def _is_plain(name: str) -> bool:
    """Whether a name with no quotes is still read as that name."""
    if " ".join(word.value for word in signs(name) if word.type == "WORD") != name:
        return False
    if holds_a_verb(name):
        return False
    if name.isdigit() or forgotten_colon(name) or fold(name) in keywords("nobody"):
        return False
    trials = (identified(f"{name} {rest}", Seats([name])) for rest in ("7♥", "takes"))
    return all([token.type for token in tokens[:-1]] == ["NAME"] for tokens in trials)


class InSigns:
    """Writes moves in signs: ``Boris beats 7♥/J♥``."""

    def __init__(self, record: Record, lang: str, letters: bool = False) -> None:
        self.record, self.lang, self.letters = record, lang, letters

    def cards(self, cards: Sequence[Card]) -> str:
        return " ".join(card.spell(self.lang, letters=self.letters) for card in cards)

    def trump(self) -> str:
        trump, suits = self.record.trump, SUIT_LETTERS[self.lang] if self.letters else SYMBOLS
        if trump.suit is None:
            return ""
        return self.cards([trump]) if trump.known else suits[trump.suit]

    def name(self, name: str) -> str:
        return in_move(name)

    def inflected(self, name: str, case: str) -> str | None:
        """The name in a case, if that form is certain and can mean nothing else."""
        form = declined(name, case, self.lang) if self.name(name) == name else None
        if not form or fold(form) in WORDS:
            return None
        return form if seats_of(self.record.players).find(form, case) == [name] else None

    def move(self, move: Move) -> str:
        """One move, without its number, comments or variations."""
        if move.same_suit:  # there is no sign for it
            return InWords(self.record, self.lang).sentence(move)
        pairs = (filter(None, pair) for pair in zip_longest(move.cards, move.covers))
        return self.said(move, " ".join(self.cards([*pair]).replace(" ", "/") for pair in pairs))

    def said(self, move: Move, cards: str) -> str:
        """A move's name and verb, these cards, and what follows them."""
        lang, name, whom = self.lang, move.player, move.at
        verb = move.verb and verb_word(move.verb, lang, self.record.game, name)
        if move.verb is Verb.BEATS and not cards:
            verb = conjugated("defends", lang, name)
        aim = whom and f"{keyword('at', lang)} {self.inflected(whom, 'acc') or self.name(whom)}"
        return " ".join(filter(None, (name and self.name(name), verb, cards, aim))) + self.end(move)

    def end(self, move: Move) -> str:
        return f" {keyword('foul', self.lang)}{move.mark}" if move.foul else move.mark

    def joint(self, last: Move, move: Move) -> str | None:
        """What joins a move to the line of the one before; None if it starts its own."""
        if last.verb is None and move.verb is None:
            return " " if move.follows or move.player else None
        if last.verb is None and move.verb is Verb.TAKES and not move.player:
            return None if move.variations else " "
        return ", " if self.is_laid_on_cover(last, move) and not move.player else None

    def is_laid_on_cover(self, last: Move, move: Move) -> bool:
        """Whether it is the second half of a turn of road."""
        return last.verb is Verb.BEATS and verb_key(move.verb, self.record.game) == "lays"


class InWords(InSigns):
    """Writes moves as sentences: ``Boris beats the seven of hearts with the jack of hearts.``"""

    def __init__(self, record: Record, lang: str, letters: bool = False) -> None:
        super().__init__(record, lang, letters)
        self.speech = VOCABULARY[lang]["speech"]
        self.signs = InSigns(record, lang, letters)

    def spoken(self, cards: Sequence[Card]) -> Spoken:
        return Spoken(cards, self.record.trump.suit, self.record.deck)

    def cards(self, cards: Sequence[Card]) -> str:
        return self.spoken(cards).say(self.lang)

    def trump(self) -> str:
        trump = self.record.trump
        return "" if trump is ANY else Spoken([trump]).as_kinds(self.lang, "nom")

    def name(self, name: str) -> str:
        """Among sentences, a name that is also a word needs its quotes."""
        wordy = any(word in WORDS or word.isdigit() for word in fold(name).split())
        return quoted(name) if wordy else in_move(name)

    def move(self, move: Move) -> str:
        if not self.is_sentence(move):
            return self.signs.move(move)
        return self.sentence(move) + ("" if move.mark else ".")

    @staticmethod
    def is_sentence(move: Move) -> bool:
        """The short form has no verb, and words cannot mix named pairs with bare covers."""
        return move.verb not in (None, Verb.GAP) and None not in move.covers

    def joint(self, last: Move, move: Move) -> str | None:
        """A bout is a paragraph."""
        if may_share_subject(last, move):
            return None
        if self.is_sentence(last) and self.is_sentence(move):
            return " " if move.verb is not Verb.LEADS or self.is_laid_on_cover(last, move) else None
        return None if last.verb else super().joint(last, move)

    def end(self, move: Move) -> str:
        return ("," if move.foul else "") + super().end(move)

    def sentence(self, move: Move) -> str:
        """One move in words, without its full stop."""
        whose = move.player and self.inflected(move.player, "gen")
        # One "has no" spades, but "lacks" the seven of them.
        exact = move.verb is Verb.LACKS and any(card.known for card in move.cards)
        template = self.speech["sentences"].get("lacks-exact" if exact else move.verb)
        if whose and template:
            text: str = template.format(name=whose, cards=self.cards_of(move, "nom"))
            return text + self.end(move)
        case = self.speech["objects"].get(verb_key(move.verb, self.record.game), "acc")
        text = self.said(move, self.cards_of(move, case))
        starts_with_a_name = move.player and not is_me(move.player, self.lang)
        return text if starts_with_a_name else text[0].upper() + text[1:]

    def cards_of(self, move: Move, case: str) -> str:
        """The cards of a move, as its verb wants them."""
        lang, spoken = self.lang, self.spoken(move.cards)
        if move.verb is Verb.LACKS:
            return spoken.as_kinds(lang)
        if move.verb is not Verb.BEATS or not move.cards:
            return spoken.say(lang, case)
        if not (move.covers or move.same_suit):
            return str(self.speech["covers"].format(cover=spoken.say(lang, "ins")))
        told = ""
        for at, (card, cover) in enumerate(zip_longest(move.cards, move.covers)):
            covering = self.spoken([cover or card]).say(lang, "ins")
            covering += f" {keyword('same-suit', lang)}" if at in move.same_suit else ""
            template = self.speech[("next-" if told else "") + ("pair" if cover else "covers")]
            told += template.format(card=self.spoken([card]).say(lang, "acc"), cover=covering)
        return told
