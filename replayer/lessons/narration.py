"""Narration: each step in words, with the rule behind it and what may be done next.

A step is told from one view's own replay, so the words can give away no card that it hides.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from notation import Card, Verb
from notation.cards import SUITS
from notation.diagnostics import rule_behind
from notation.wording import Message

from ..results.scenes import face_up, role
from ..results.steps import Replay, Step
from ..results.telling import claims, tell
from ..rules import Action
from ..wording import words as game_words
from .tree import Node
from .wording import Voice, sentence, words


class Telling(NamedTuple):
    """A step in words: what happened, why it could, what may be done next, and what it settled."""

    move: str
    rule: str
    ahead: str
    news: str


class Narrator:
    """The teller of one game's steps in one language."""

    def __init__(self, replay: Replay, lang: str) -> None:
        self.replay, self.record, self.lang = replay, replay.record, lang
        self.names = self.record.names(lang)
        self.translated = dict(zip(self.record.players, self.names, strict=True))
        self.say = Voice(lang)
        self._told: dict[Hashable, list[Telling]] = {}

    def tellings(self, node: Node) -> list[Telling]:
        """A step in words, for each view."""
        if node.situation not in self._told:
            self._told[node.situation] = self._tell(node)
        return self._told[node.situation]

    def _tell(self, node: Node) -> list[Telling]:
        if not node.parent:
            move, rules = self.say(self.opening()), self.join(self.game_rules())
            ending = self.join(self.ending(node))
            return [Telling(move, rules, self.ahead(step), ending) for step in node.views]
        # Only the cards of a draw are not seen by all.
        moves = {
            cards: tell(step, node.before, self.names).say(self.lang)
            for cards, step in {view.cards: view for view in node.views}.items()
        }
        news = self.join([*self.news(node.step, node.before), *self.ending(node)])
        return [
            Telling(moves[step.cards], self.why(step, before), self.ahead(step), news)
            for step, before in zip(node.views, node.parent.views, strict=True)
        ]

    def why(self, step: Step, before: Step) -> str:
        if step.foul:
            return self.foul(step.foul, step, before)
        if step.player:
            return self.join(self.rules(step, before, self.record.players.index(step.player)))
        if step.stretch is before.stretch:  # a gap with which the record ends
            return ""
        return self.say(words("rule.gap", mover=self.names[step.state.mover]))

    def ahead(self, step: Step) -> str:
        found = _ahead(step, self.names)
        return self.say(found) if found else ""

    def join(self, messages: Iterable[Message]) -> str:
        return " ".join(dict.fromkeys(map(self.say, messages)))

    def fault(self, fault: Message) -> list[str]:
        """A broken rule as a learner should hear it: names translated, and no house rule's tag."""
        values = {
            key: self.translated.get(value, value) if isinstance(value, str) else value
            for key, value in fault.values.items()
        }
        fault = replace(fault, values=values)
        # The lesson's catalogue has its own words for a few faults, and for a few of their rules.
        own = words(f"refused.{fault.key}", **values)
        rule = own.beside(f"{own.key}-rule") or rule_behind(fault)
        told = sentence(own.beside(own.key) or fault, self.lang)
        return [told, rule.say(self.lang)] if rule else [told]

    def foul(self, fault: Message, step: Step, before: Step) -> str:
        """The rule that a foul broke. A foul take is told only to a view that knows of a cover."""
        if step.action is Verb.TAKES:
            seat = before.state.mover
            refusal = before.state.refusal(Action(Verb.TAKES, seat), before.sight.held[seat])
            if not refusal:
                return ""
            fault = refusal.message
        return " ".join([self.say(words("rule.foul")), *self.fault(fault)])

    def claims(self, step: Step) -> str:
        """What the record says of the hands at this step."""
        said = claims(step, self.names)
        return said.say(self.lang) if said else ""

    def opening(self) -> Message:
        record = self.record
        key = "position" if record.position else "dealer" if record.dealer else "dealt"
        if record.trump.suit is None:
            return words("move.score")
        dealer = record.dealer and self.names[record.players.index(record.dealer)]
        first = self.names[self.replay.start.state.mover]
        return words(f"move.{key}", name=dealer, first=first, suit=_suit(record.trump, "suit"))

    def game_rules(self) -> Iterator[Message]:
        table = self.replay.start.state
        card = face_up(self.record, table.talon)
        if table.talon and card.known:
            yield words("rule.face-up", card=card)
        if table.rules.teams:
            yield words("rule.sides", one=self.names[::2], other=self.names[1::2])
        else:
            yield words("rule.aim")
        if house := [game_words(f"house.{rule}") for rule in self.record.rules if rule != "teams"]:
            yield words("rule.house", rules=house)

    def rules(self, step: Step, before: Step, seat: int) -> Iterator[Message]:
        now = step.state
        if step.action is Verb.RESIGNS:
            return
        if step.action is Verb.BEATS:
            for card, cover in zip(step.beaten, step.cards, strict=True):
                yield self.cover(card, cover, before, seat)
        elif step.action is Verb.TAKES:
            yield from self.why_taken(before, seat)
        if now.over:
            return
        if step.action is Verb.DRAWS:
            key: str | None = "draws" if step.talon else "last-draw"
        else:
            key = _road_rule(step, before) if now.rules.pile else _bout_rule(step, before)
        if key:
            name, mover, top = self.names[seat], self.names[now.mover], step.table[-1:]
            yield words(f"rule.{key}", name=name, mover=mover, size=now.rules.hand_size, top=top)

    def cover(self, card: Card, cover: Card, before: Step, seat: int) -> Message:
        settings, could = before.state.settings, could_hold(before, seat)
        if card.suit is None or cover.suit is None:
            key = "any-cover"
        elif card.suit == cover.suit:
            key = "overtrump" if card & settings.trump else "higher"
        elif not could & SUITS[card.suit]:
            key = "void"
        else:
            key = "trump" if could & SUITS[card.suit] & settings.covers[card] else "nothing-higher"
        return words(f"rule.{key}", card=card, cover=cover, suit=_suit(card, "lacking"))

    def why_taken(self, before: Step, seat: int) -> Iterator[Message]:
        table, name = before.state, self.names[seat]
        facing = before.table[-1:] if table.rules.pile else table.open
        covers, can_beat = table.settings.covers, table.settings.can_beat
        could, held = could_hold(before, seat), before.sight.held[seat]
        if table.rules.must_beat:
            yield words("rule.forced-take", name=name, cards=facing)
        elif not all(card.known for card in (*facing, *before.table)):
            return
        elif lost := [card for card in facing if not covers[card] & could]:
            yield words("rule.no-cover", name=name, cards=lost)
        elif not can_beat(could, facing):
            yield words("rule.few-covers", name=name)
        elif can_beat(held, facing):
            yield words("rule.free-take", name=name)

    def news(self, step: Step, before: Step) -> Iterator[Message]:
        now = step.state
        for seat in now.out:
            if seat not in before.state.out and step.action is not Verb.GAP:
                key = "winner" if role(step, seat) == "winner" else "out"
                yield words(f"news.{key}", name=self.names[seat])
        if now.over and not before.state.over:
            fools = [self.names[seat] for seat in now.losers]
            key = "tie" if not fools else "fools" if fools[1:] else "fool"
            told = step.action in (Verb.GAP, Verb.RESIGNS)
            yield words(f"news.told-{key}" if told else f"news.{key}", names=fools)
            if self.record.epaulettes and self.record.fool in now.fools:
                yield game_words("outcome.epaulettes", count=self.record.epaulettes)

    def ending(self, node: Node) -> Iterator[Message]:
        """What the last step adds about the record as a whole."""
        if not node.is_last:
            return
        table = node.step.state
        if not table.over and node.step.player:
            yield words("news.unfinished", name=self.names[table.mover])
        if not self.replay.exact:
            yield words("news.inexact")


def _road_rule(step: Step, before: Step) -> str:
    """The key of the rule that a move in road shows."""
    if step.action is Verb.LEADS:
        return "lays" if before.table else "lays-first"
    if step.action is Verb.BEATS:
        return "last-cover" if step.state.between_turns else "owes-card"
    return "pile-left" if step.table else "pile-gone"


def _bout_rule(step: Step, before: Step) -> str | None:
    """The key of the rule that a move in a bout shows, if there is one."""
    was, now = before.state, step.state
    match step.action:
        case Verb.LEADS if len(step.cards) > 1:
            return "one-rank"
        case Verb.LEADS:
            return "opponent" if now.rules.teams else "clockwise"
        case Verb.TAKES if not now.rules.throw_in:
            return "loses-lead"
        case Verb.ADDS:
            return "piles-on" if now.taken else "adds"
        case Verb.TRANSFERS | Verb.SHOWS | Verb.PASSES:
            return str(step.action)
        case Verb.DONE if was.taken:
            return "loses-lead"
        case Verb.DONE if now.mover == was.defender:
            return "wins-lead"
        case Verb.DONE:
            partner = was.defender is not None and now.same_side(now.mover, was.defender)
            return "partner-leads" if partner else "lead-passes"
    return None


def could_hold(step: Step, seat: int) -> int:
    """The cards that are in a hand or may be, for all that this view knows."""
    return step.sight.held[seat] | step.sight.candidates[seat]


def _ahead(step: Step, names: Sequence[str]) -> Message | None:
    """What may be done next, by the legal moves of the cards that a player could be holding.

    Nothing is said of a lead, nor of answers to a card that is only half remembered.
    """
    table = step.state
    at_stake = step.table[-1:] if table.rules.pile else step.table
    vague = not all(card.known for card in at_stake)
    if table.over or vague or step.action in (Verb.PASSES, Verb.GAP):
        return None
    if table.answered:
        return _additions(step, names) if table.rules.throw_in else None
    return _defences(step, names[table.mover]) if table.open and not table.due else None


def _additions(step: Step, names: Sequence[str]) -> Message:
    table = step.state
    if not table.addable:
        return words("ahead.full")
    adders = [names[seat] for seat in table.adders if could_hold(step, seat) & table.addable]
    if not adders:
        return words("ahead.nothing-to-add")
    return words("ahead.pile-on" if table.taken else "ahead.add", names=adders, n=len(adders))


def _defences(step: Step, name: str) -> Message:
    table, seat = step.state, step.state.mover
    could, cards = could_hold(step, seat), table.open
    beats = len(cards) <= table.sizes[seat] and table.settings.can_beat(could, cards)
    options = ["beat"] if beats else []
    if table.rules.transfers:
        verbs = {move.verb for move in table.moves(seat, could & table.open[0].peers)}
        if verbs & {Verb.TRANSFERS, Verb.SHOWS}:
            options.append("transfer")
    if not options:
        return words("ahead.only-take", name=name)
    if table.refusal(Action(Verb.TAKES, seat), step.sight.held[seat]):
        return words("ahead.only-beat", name=name, cards=cards)
    if table.rules.must_beat:
        return words("ahead.beat-if-able", name=name, cards=cards)
    worded = [words(f"option.{option}", cards=cards) for option in (*options, "take")]
    return words("ahead.choice", name=name, options=worded)


def _suit(card: Card, form: str) -> Message:
    return words(f"{form}.{card.code[-1]}")
