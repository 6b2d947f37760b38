"""A position and the moves on offer, as the page draws them."""

from collections.abc import Mapping
from dataclasses import replace

from notation import Record, Verb
from notation.writer import Writer

from ..play.moves import as_move
from ..results.scenes import Scene, backdrop
from ..results.steps import codes
from ..rules import Action, Table
from .wording import words

Json = dict[str, object]


def key(action: Action) -> str:
    """A move's key: the name by which the page sends it back, the same in both languages."""
    return " ".join((str(action.seat), action.verb, *codes(action.targets + action.cards)))


def _question(table: Table, verbs: set[Verb]) -> str:
    if Verb.LEADS in verbs:
        return "lay" if table.rules.pile else "lead"
    if verbs & {Verb.TRANSFERS, Verb.SHOWS}:
        return "transfer"
    if Verb.BEATS in verbs:
        return "beat"
    if Verb.TAKES in verbs:
        return "take"
    return "add" if Verb.ADDS in verbs else "close"


class Board:
    """The page's view of one record's positions in one language. The ``user`` may have a seat."""

    def __init__(self, record: Record, lang: str, user: int | None = None) -> None:
        self.record, self.lang, self.user = record, lang, user
        self.writer = Writer(record, lang)

    def say(self, key: str, **values: object) -> str:
        return words(key, **values).say(self.lang)

    def position(self, table: Table) -> Json:
        """What everyone sees: the game's backdrop, the scene, and the outcome if there is one."""
        return {
            **backdrop(table, self.record.players, self.record.trump, self.lang),
            **Scene.of(table, table.cards).to_json(),
            "outcome": self.outcome(table) if table.over else "",
        }

    def outcome(self, table: Table) -> str:
        if not table.fools:
            return self.say("outcome.tie")
        lost = self.user is not None and table.name(self.user) in table.fools
        how = "told" if self.user is None else "lost" if lost else "won"
        side = "side-" if table.rules.teams else ""
        return self.say(f"outcome.{side}{how}", fools=table.fools)

    def turn(self, table: Table, seat: int, actions: Mapping[str, Action]) -> Json:
        """One seat's choice of moves, each under the key that the page is to send back."""
        question = _question(table, {action.verb for action in actions.values()})
        voice = "ask" if seat == self.user else "question"
        return {
            "seat": seat,
            "question": self.say(f"{voice}.{question}", name=table.name(seat)),
            "offers": [self.offer(table, name, action) for name, action in actions.items()],
        }

    def offer(self, table: Table, name: str, action: Action) -> Json:
        return {"key": name, "cards": codes(action.cards), "label": self.label(table, action)}

    def label(self, table: Table, action: Action) -> str:
        """The label of a move's button. The user's own moves are in the first person."""
        if action.verb in (Verb.DONE, Verb.PASSES):
            return self.say("board.no-more" if table.taken else "board.done")
        if action.seat == self.user:
            return self._in_person("i", table, action)
        text = self.writer.move(replace(as_move(action, self.record.players), player=None))
        return text[0].upper() + text[1:]

    def told(self, table: Table, action: Action) -> str:
        """A move that was made, in words. The user's own are in the second person."""
        if action.seat == self.user:
            return self._in_person("you", table, action)
        return self.writer.move(as_move(action, self.record.players))

    def _in_person(self, person: str, table: Table, action: Action) -> str:
        verb = table.word_for(action.verb)
        return self.say(f"{person}.{verb}", cards=action.cards, under=action.targets)
