"""A position and the moves on offer, as the page draws them. Cards are spelt for the reader."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from notation import Card, Record, Verb
from notation.cards import blur, each, union
from notation.writer import Writer

from ..checking import outcome
from ..play.moves import as_move
from ..rules import Action, Table
from .wording import words

Json = dict[str, object]


def key(action: Action) -> str:
    """What the page calls a move by, the same in both languages."""
    cards = (card.code for card in (*action.targets, *action.cards))
    return " ".join((str(action.seat), action.verb, *cards))


def _question(table: Table, verbs: set[Verb]) -> str:
    if Verb.LEADS in verbs:
        return "lay" if table.rules.pile else "lead"
    if verbs & {Verb.TRANSFERS, Verb.SHOWS}:
        return "transfer"
    if Verb.BEATS in verbs:
        return "beat"
    return "take" if Verb.TAKES in verbs else "add" if Verb.ADDS in verbs else "close"


class Board:
    """Describes the positions of one record in one language."""

    def __init__(self, record: Record, lang: str) -> None:
        self.record, self.lang = record, lang
        self.writer = Writer(record, lang)

    def spelt(self, cards: Iterable[Card]) -> list[str]:
        return [card.spell(self.lang) for card in cards]

    def say(self, key: str, **values: object) -> str:
        return words(key, **values).say(self.lang)

    def hand(self, cards: int) -> list[str]:
        """A hand as players hold it: low to high, with the trumps last."""
        trump = self.record.trump.suit
        return self.spelt(sorted(each(cards), key=lambda card: (card.suit == trump, card.rank)))

    def position(self, *tables: Table) -> Json:
        """What everyone sees. Where a record has several readings, what their tables agree on."""
        table = tables[0]
        stacks = [
            self.spelt(blur(union(same)) for same in zip(*versions, strict=False))
            for versions in zip(*(one.stacks(one.cards) for one in tables), strict=False)
        ]
        below = len(table.cards) - sum(map(len, stacks))
        return {
            "seats": [self.seat(table, seat) for seat in range(len(table.sizes))],
            "trump": (self.record.trump if table.talon else table.settings.trump).spell(self.lang),
            "talon": self.say("board.talon" if table.talon else "board.no-talon", n=table.talon),
            "stacks": stacks,
            "below": self.say("board.below", count=below) if below > 0 else "",
            "outcome": outcome(True, table.fools).say(self.lang) if table.over else "",
        }

    def seat(self, table: Table, seat: int) -> Json:
        role = table.role(seat) or "waiting"
        return {
            "name": table.name(seat),
            "role": role,
            "size": table.sizes[seat],
            "doing": self.say(f"role.{role}"),
            "holding": self.say("board.holding", count=table.sizes[seat]),
        }

    def turn(self, table: Table, seat: int, actions: Sequence[Action]) -> Json:
        """One seat's choice of moves."""
        question = _question(table, {action.verb for action in actions})
        return {
            "seat": seat,
            "question": self.say(f"question.{question}", name=table.name(seat)),
            "offers": [
                {"key": key(a), "cards": self.spelt(a.cards), "label": self.label(table, a)}
                for a in actions
            ],
        }

    def label(self, table: Table, action: Action) -> str:
        if action.verb is Verb.DONE and table.taken:
            return self.say("board.no-more")
        text = self.writer.move(replace(as_move(action, self.record.players), player=None))
        return text[0].upper() + text[1:]
