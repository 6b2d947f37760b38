"""Where a draft may be wrong: what was left out, supplied or strained, and what has a rival."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from notation import Record, Verb
from notation.move_text import InSigns
from notation.wording import Message

from ..checking import check
from ..play.moves import as_move
from ..rules import Action
from ..rules.refusal import Refusal
from . import costs
from .mentions import Mention
from .plays import Play, plays_of
from .search import CLOSE, Choice, Moment, Path, choices_to
from .wording import words

# A choice that costs this much goes against the story's words.
_STRAINED = 3.0


@dataclass(frozen=True)
class Doubt:
    """Something to look at in a draft.

    ``line`` is its line in the draft, and ``start`` and ``end`` are offsets in the story.
    """

    line: int
    start: int
    end: int
    _text: Message = field(repr=False)

    def message(self, lang: str = "en") -> str:
        """What is doubted, and why."""
        return self._text.say(lang)

    def to_json(self, lang: str = "en") -> dict[str, object]:
        place = {"line": self.line, "start": self.start, "end": self.end}
        return {**place, "message": self.message(lang)}


class Doubter:
    """Finds the doubts of a story's paths, each with the index of its mention."""

    def __init__(self, text: str, mentions: list[Mention], record: Record) -> None:
        self.text, self.mentions, self.record = text, mentions, record

    def of(self, paths: list[Path]) -> Iterator[tuple[int, Message]]:
        """The doubts of the first path. The others are the runners-up."""
        best = paths[0]
        for choice in best.choices:
            if doubt := self.about(choice):
                yield choice.at, doubt
        if best.stopped is not None:
            yield self.stop(best.stopped, best.moment)
        near = [path.last for path in paths[1:] if path.cost <= best.cost + CLOSE]
        plays = plays_of(best.choices, self.mentions)
        for rival in (*best.rivals, *near):
            yield from self.difference(plays, choices_to(rival))

    def told(self, at: int) -> str:
        mention = self.mentions[at]
        return " ".join(self.text[mention.start : mention.end].split())

    def spelt(self, action: Action) -> str:
        record = self.record
        return InSigns(record, record.lang).move(as_move(action, record.players))

    def about(self, choice: Choice) -> Message | None:
        action, mention = choice.action, self.mentions[choice.at]
        if not action:
            if choice.cost < (_STRAINED if mention.kind == "card" else costs.IGNORED_TAKE):
                return None
            why = _refusal(mention, choice.before)
            return words(
                "doubt.refused" if why else "doubt.left-out", told=self.told(choice.at), why=why
            )
        name = self.record.players[action.seat]
        if choice.supplied:
            return words(f"doubt.supplied-{'card' if action.cards else 'take'}", name=name)
        if choice.cost < _STRAINED or action.verb is Verb.DONE:
            return None
        if choice.cost >= costs.OTHER_PLAYER and mention.subject.value in set(
            self.record.players
        ) - {name}:
            return words("doubt.other-player", name=name)
        return words("doubt.strained", move=self.spelt(action))

    def stop(self, at: int, moment: Moment) -> tuple[int, Message]:
        why = _refusal(self.mentions[at], moment)
        return at, words(
            "doubt.stopped-why" if why else "doubt.stopped", told=self.told(at), why=why
        )

    def unfit(self, at: int, record: Record) -> Message:
        """Why no deal fits a record, whose last move this mention tells."""
        why = next(found.text for found in check(record).diagnostics if found.is_error)
        return words("doubt.stopped-why", told=self.told(at), why=why)

    def difference(self, plays: list[Play], rival: list[Choice]) -> Iterator[tuple[int, Message]]:
        """The first place at which a rival has other cards played, or by other players."""
        reach = max((choice.at for choice in rival), default=-1)
        ours = [play for play in plays if play.first <= reach]
        theirs = plays_of(rival, self.mentions)
        surplus = Counter(_facts(theirs)) - Counter(_facts(plays))
        lacking = Counter(_facts(ours)) - Counter(_facts(theirs))
        alike = {play[:2] for play in ours}
        for play in theirs:
            if play[:2] not in alike and any(fact in surplus for fact in _facts([play])):
                yield play.first, words("doubt.rival", move=self.spelt(play.action))
                return
        alike = {play[:2] for play in theirs}
        for play in ours:
            if play[:2] not in alike and any(fact in lacking for fact in _facts([play])):
                yield play.first, words("doubt.rival-none")
                return


def _facts(plays: list[Play]) -> Iterator[tuple[object, ...]]:
    """What plays come to, whether a card was led or thrown in, and whichever it was laid on."""
    for (verb, seat, cards, *_), *_ in plays:
        kind = Verb.LEADS if verb is Verb.ADDS else verb
        yield from ((kind, seat, card.rank) for card in cards) if cards else [(kind, seat)]


def _refusal(mention: Mention, moment: Moment) -> Message | None:
    """What the rules say against the move that a mention most plainly tells."""
    table = moment.table
    verb = min(costs.MOVES, key=lambda verb: costs.of_play(mention, verb, -1))
    if mention.kind != "card":
        verb = Verb.TAKES
    elif mention.verb.value not in ("leads", "adds", "transfers", "beats"):
        verb = Verb.BEATS if table.open and not table.taken else Verb.LEADS
    players, subject = table.settings.players, mention.subject.value
    actor = (moment.closed.table if verb is Verb.LEADS else table).actor(verb)
    seat = players.index(subject) if subject in players else actor
    try:
        moment.after(Action(verb, seat, (mention.card,) if mention.cards else ()))
    except Refusal as refusal:
        return refusal.message
    return None
