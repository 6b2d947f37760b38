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
from .paths import Path, Sense, Stage, senses_to
from .plays import ToldPlay, plays_to
from .search import CLOSE
from .wording import words

# A sense that costs this much goes against the story's words.
_STRAINED = 3.5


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
    """Words the doubts of one story, each for the index of the mention that it is about."""

    def __init__(self, text: str, mentions: list[Mention], tags: Record) -> None:
        self.text, self.mentions, self.tags = text, mentions, tags

    def of(self, best: Path, runners_up: list[Path]) -> dict[int, Message]:
        """At most one doubt for each mention."""
        found: dict[int, Message] = {}
        if (at := best.stopped) is not None:
            found[at] = self.unread("stopped", at, _refusal(self.mentions[at], best.stage))
        plays = plays_to(best.last, self.mentions)
        for sense in senses_to(best.last):
            if doubt := self.about(sense, plays):
                found[sense.at] = doubt
        near = [path.last for path in runners_up if path.cost <= best.cost + CLOSE]
        for rival in (*best.rivals, *near):
            for at, doubt in self.difference(plays, rival):
                if not self.mentions[at].faint:
                    found.setdefault(at, doubt)
        return found

    def unread(self, key: str, at: int, why: Message | None) -> Message:
        mention = self.mentions[at]
        told = " ".join(self.text[mention.start : mention.end].split())
        return words(f"doubt.{key}{'-why' * bool(why)}", told=told, why=why)

    def unfit(self, at: int, record: Record) -> Message:
        """Why no deal fits a record, whose last move this mention tells."""
        why = next(found.text for found in check(record).diagnostics if found.is_error)
        return self.unread("stopped", at, why)

    def spelt(self, action: Action) -> str:
        return InSigns(self.tags, self.tags.lang).move(as_move(action, self.tags.players))

    def about(self, sense: Sense, plays: list[ToldPlay]) -> Message | None:
        action, mention = sense.action, self.mentions[sense.at]
        if not action:
            take = mention.kind == "takes" and mention.subject.at == mention.clause
            if sense.cost < (costs.EVENTS["takes"][1] if take else _STRAINED) or mention.faint:
                return None
            # A move that is supplied just before may be there for want of this one.
            told = sense.earlier if sense.earlier and sense.earlier.supplied else sense
            return self.unread("left-out", sense.at, _refusal(mention, told.before))
        name = self.tags.players[action.seat]
        if sense.supplied:
            return words(
                "doubt.supplied-card" if action.cards else "doubt.supplied-take", name=name
            )
        if sense.cost < _STRAINED or action.verb is Verb.DONE:
            return None
        if mention.subject.value != name and mention.subject.value in self.tags.players:
            return words("doubt.other-player", name=name)
        written = next(play for play in plays if play.last >= sense.at and not play.supplied)
        return words("doubt.strained", move=self.spelt(written.action))

    def difference(
        self, plays: list[ToldPlay], rival: Sense | None
    ) -> Iterator[tuple[int, Message]]:
        """The first place at which a rival has other cards played, or by other players."""
        theirs = plays_to(rival, self.mentions)
        ours = [play for play in plays if rival and play.first <= rival.at]
        if play := _first_extra(theirs, ours, plays):
            yield play.first, words("doubt.rival", move=self.spelt(play.action))
        elif play := _first_extra(ours, theirs, theirs):
            yield play.first, words("doubt.no-move")


def _first_extra(
    plays: list[ToldPlay], others: list[ToldPlay], all_others: list[ToldPlay]
) -> ToldPlay | None:
    """The first of these plays that the others lack."""
    extra = Counter(fact for play in plays for fact in _facts(play))
    extra -= Counter(fact for play in all_others for fact in _facts(play))
    same = {(play.first, *_facts(play)) for play in others}
    different = (play for play in plays if (play.first, *_facts(play)) not in same)
    return next((play for play in different if extra.keys() & set(_facts(play))), None)


def _facts(play: ToldPlay) -> list[tuple[object, ...]]:
    """What a play comes to, whether a card was led or thrown in, and whichever it was laid on."""
    verb, seat, cards, *_ = play.action
    kind = Verb.LEADS if verb is Verb.ADDS else verb
    return [(kind, seat, card.rank) for card in cards] or [(kind, seat)]


def _refusal(mention: Mention, stage: Stage) -> Message | None:
    """What the rules say against the move that a mention most plainly tells."""
    table = stage.table
    verb = Verb(mention.verb.value) if mention.verb.value in costs.WAYS else Verb.LEADS
    if mention.kind != "card":
        verb = Verb.TAKES
    elif mention.verb.value not in ("leads", "adds", "transfers", "beats"):
        verb = Verb.BEATS if table.open and not table.taken else Verb.LEADS
    players, subject = table.settings.players, mention.subject.value
    seat = players.index(subject) if subject in players else stage.before(verb).table.actor(verb)
    cards = (mention.card(table.settings.trump),) if mention.cards else ()
    try:
        stage.after(Action(verb, seat, cards))
    except Refusal as refusal:
        return refusal.message
    return None
