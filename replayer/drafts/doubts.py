"""Where a draft may be wrong: what was left out, supplied or strained, and what has a rival."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from notation import Record, Verb
from notation.cards import ANY
from notation.move_text import InSigns
from notation.wording import Message

from ..checking import check
from ..play.moves import as_move
from ..rules import Action, Table
from ..rules.refusal import Refusal
from ..wording import words as game_words
from .costs import Way
from .endings import Ending
from .mentions import Mention
from .offers import is_hasty
from .paths import Path, Sense, Stage, senses_to
from .plays import ToldPlay, plays_to
from .search import CLOSE
from .story import Sentence
from .wording import words

# A move that costs this much goes against the story's words.
_STRAINED = 6.0
# So does a remark that costs this much: on a take or a card named in full, and on half a card.
_LEFT_OUT, _HALF_LEFT_OUT = 2.5, 4.0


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
    """Finds and words the doubts of one story."""

    def __init__(self, text: str, mentions: list[Mention], tags: Record) -> None:
        self.text, self.mentions, self.tags = text, mentions, tags

    def of_path(self, best: Path, runners_up: list[Path]) -> dict[int, Message]:
        """At most one doubt for each mention, by its index."""
        found: dict[int, Message] = {}
        if (at := best.stopped) is not None:
            found[at] = self.unread("stopped", at, _refusal(self.mentions[at], best.stage))
        plays = plays_to(best.last, self.mentions)
        for sense in senses_to(best.last):
            doubt = self.of_move(sense, plays) if sense.action else self.of_remark(sense)
            if doubt:
                found[sense.at] = doubt
        near = [path.last for path in runners_up if path.cost <= best.cost + CLOSE]
        for rival in (*best.rivals, *near):
            for at, doubt in self.of_rival(rival, plays):
                if not self.mentions[at].optional:
                    found.setdefault(at, doubt)
        return found

    def of_remark(self, sense: Sense) -> Message | None:
        """The doubt about a mention that gave no move, if its words tell one."""
        term = self.mentions[sense.at].term
        if self.mentions[sense.at].corrects and term.ranked:
            return words("doubt.correction", told=self.quoted(term.start, term.end))
        is_half = term.kind == "card" and not (term.ranked and term.suited)
        if sense.way is not Way.REMARK or sense.cost < (_HALF_LEFT_OUT if is_half else _LEFT_OUT):
            return None
        # A move that is supplied just before may be there for want of this one.
        told = sense.earlier if sense.earlier and sense.earlier.supplied else sense
        return self.unread("left-out", sense.at, _refusal(self.mentions[sense.at], told.before))

    def of_move(self, sense: Sense, plays: list[ToldPlay]) -> Message | None:
        """The doubt about a move that nobody told, or that is told otherwise."""
        assert sense.action
        mention, name = self.mentions[sense.at], self.tags.players[sense.action.seat]
        if sense.supplied and sense.earlier and sense.earlier.supplied:
            return words("doubt.supplied-bout")
        if sense.supplied:
            key = "doubt.supplied-card" if sense.action.cards else "doubt.supplied-take"
            return words(key, name=name)
        if sense.action.cards == (ANY,):
            return self.unread("left-out", sense.at, _refusal(mention, sense.before, Verb.BEATS))
        if sense.cost >= _STRAINED:
            if mention.subject not in (name, ""):
                return words("doubt.other-player", name=name)
            play = next(p for p in plays if p.first <= sense.at <= p.last and not p.supplied)
            return words("doubt.strained", move=self.spelt(play.action))
        if sense.way is Way.ADDS and is_hasty(mention, sense.before.table):
            return words("doubt.hasty", told=self.quoted(mention.start, mention.end))
        return None

    def of_rival(self, rival: Sense | None, plays: list[ToldPlay]) -> Iterator[tuple[int, Message]]:
        """The first place at which a rival has other cards played, or by other players."""
        theirs = plays_to(rival, self.mentions)
        ours = [play for play in plays if rival and play.first <= rival.at]
        if play := _first_extra(theirs, plays):
            yield play.first, words("doubt.rival", move=self.spelt(play.action))
            return
        play = _first_extra(ours, theirs)
        # That a group might be a card short is too faint a doubt.
        if play and "several" not in self.mentions[play.first].clues:
            yield play.first, words("doubt.no-move")

    def of_unfit(self, at: int, record: Record) -> Message:
        """Why no deal fits a record, whose last move this mention tells."""
        why = next(found.text for found in check(record).diagnostics if found.is_error)
        return self.unread("stopped", at, why)

    def of_ending(self, ending: Ending) -> Doubt:
        """The doubt about a result that is told, and could not be written."""
        key = "doubt.whose-result" if "" in ending.fools else "doubt.result"
        told = self.quoted(ending.start, ending.end)
        return Doubt(0, ending.start, ending.end, words(key, told=told))

    def of_tag(self, line: Sentence) -> Doubt:
        """The doubt about a tag that could not be read."""
        told = self.quoted(line.start, line.end)
        return Doubt(0, line.start, line.end, words("doubt.tag", told=told))

    def unread(self, key: str, at: int, why: Message | None) -> Message:
        told = self.quoted(self.mentions[at].start, self.mentions[at].end)
        return words(f"doubt.{key}-why" if why else f"doubt.{key}", told=told, why=why)

    def quoted(self, start: int, end: int) -> str:
        return " ".join(self.text[start:end].split())

    def spelt(self, action: Action) -> str:
        return InSigns(self.tags, self.tags.lang).move(as_move(action, self.tags.players))


def of_game(game: str, named: list[str]) -> Message | None:
    """The doubt about a game that the play shows, if the story names only others."""
    if not named or game in named:
        return None
    return words("doubt.game", told=game_words(f"game.{named[0]}"), game=game_words(f"game.{game}"))


def of_players(paths: list[Path]) -> Message | None:
    """The doubt about who played, if other people fit the story nearly as well."""
    near = [
        path.stage.table.settings.players for path in paths if path.cost <= paths[0].cost + CLOSE
    ]
    others = next((players for players in near if set(players) != set(near[0])), None)
    return words("doubt.players", names=", ".join(others)) if others else None


def _first_extra(plays: list[ToldPlay], others: list[ToldPlay]) -> ToldPlay | None:
    """The first of these plays that the others lack, both at its mention and anywhere else."""
    extra = Counter(fact for play in plays for fact in _facts(play))
    extra -= Counter(fact for play in others for fact in _facts(play))
    same = {(play.first, *_facts(play)) for play in others}
    different = (play for play in plays if (play.first, *_facts(play)) not in same)
    return next((play for play in different if extra.keys() & set(_facts(play))), None)


def _facts(play: ToldPlay) -> list[tuple[object, ...]]:
    """What a play comes to, whether a card was led or thrown in, and whichever it was laid on."""
    verb, seat, cards, *_ = play.action
    kind = Verb.LEADS if verb is Verb.ADDS else verb
    return [(kind, seat, card.rank) for card in cards] or [(kind, seat)]


def _told_verb(mention: Mention, table: Table) -> Verb:
    """The kind of move that a mention most plainly tells."""
    if not mention.is_card:
        return Verb.TAKES
    if mention.verb in ("leads", "adds", "transfers", "beats"):
        return Verb(mention.verb)
    return Verb.BEATS if table.to_beat else Verb.LEADS


def _refusal(mention: Mention, stage: Stage, verb: Verb | None = None) -> Message | None:
    """What the rules say against the move that a mention tells."""
    table = stage.table
    verb = verb or _told_verb(mention, table)
    players, subject = table.settings.players, mention.subject
    seat = players.index(subject) if subject in players else stage.before(verb).table.actor(verb)
    cards = (mention.card(table.settings.trump),) if mention.is_card else ()
    try:
        stage.after(Action(verb, seat, cards))
    except Refusal as refusal:
        return refusal.message
    return None
