"""Each step in words, with the rule behind it.

A step is told from one view's own replay, so the words can give away no card that it hides.
"""

from collections.abc import Iterator
from typing import NamedTuple

from notation import Card, Record, Verb
from notation.cards import ANY, SUITS
from notation.vocabulary import HOUSE_RULES
from notation.wording import Message

from ..results.reasons import describe
from ..results.steps import Step
from ..rules import Table
from ..rules.matching import match
from .scenes import face_up, role
from .wording import words


class Telling(NamedTuple):
    """What happened, why it could, and what it settled."""

    move: str
    rule: str
    news: str


class Narrator:
    def __init__(self, record: Record, start: Step, lang: str) -> None:
        self.record, self.start, self.lang = record, start, lang
        self.names = record.names(lang)
        self.road = start.state.rules.pile

    def tell(self, step: Step, before: Step | None) -> Telling:
        if before is None:
            move, rules = self.opening(), list(self.game_rules())
        else:
            seat = self.record.players.index(step.player or "")
            move, rules = self.move(step, before, seat), list(self.rules(step, before, seat))
        return Telling(move.say(self.lang), self.join(rules), self.join([*self.news(step, before)]))

    def join(self, messages: list[Message]) -> str:
        return " ".join(dict.fromkeys(message.say(self.lang) for message in messages))

    def claims(self, step: Step) -> str:
        """What the record says of the hands at this step."""
        said = [
            words(
                f"claim.{claim.verb}",
                name=self.names[self.record.players.index(claim.player or "")],
                cards=describe(claim.cards, counted=claim.verb is Verb.HAS),
            )
            for claim in step.claims
            if claim.verb is not Verb.IS_OUT
        ]
        return words("claim.all", claims=said).say(self.lang) if said else ""

    def opening(self) -> Message:
        record = self.record
        key = "position" if record.position else "dealer" if record.dealer else "dealt"
        dealer = record.dealer and self.names[record.players.index(record.dealer)]
        first = self.names[self.start.state.mover]
        return words(f"move.{key}", name=dealer, first=first, suit=_suit(record.trump, "suit"))

    def game_rules(self) -> Iterator[Message]:
        card = face_up(self.record, self.start.talon)
        if self.start.talon and card.known:
            yield words("rule.face-up", card=card)
        yield words("rule.aim")
        if self.record.rules:
            yield words("rule.house", rules=[HOUSE_RULES[rule] for rule in self.record.rules])

    def move(self, step: Step, before: Step, seat: int) -> Message:
        key, table, cards = str(step.action), before.state, step.cards
        if step.action is Verb.DRAWS:
            cards = tuple(card for card in cards if card is not ANY)
            key = "draws" if cards == step.cards else "draws-some" if cards else "draws-unseen"
        elif step.action is Verb.LEADS and self.road:
            key = "lays"
        elif step.action is Verb.DONE and table.taken:
            key, seat = "picks-up", table.actor(Verb.TAKES)
        elif step.action is Verb.TAKES and table.rules.throw_in:
            key = "gives-up"
        pairs = zip(step.beaten, step.cards, strict=False)
        return words(
            f"move.{key}",
            name=self.names[seat],
            cards=cards,
            unseen=len(step.cards) - len(cards),
            pairs=[words("move.pair", card=card, cover=cover) for card, cover in pairs],
        )

    def rules(self, step: Step, before: Step, seat: int) -> Iterator[Message]:
        was, now = before.state, step.state
        if step.action is Verb.BEATS:
            for card, cover in zip(step.beaten, step.cards, strict=True):
                yield self.cover(card, cover, before, seat)
        elif step.action is Verb.TAKES:
            yield from self.why_taken(before, seat)
        if now.over:
            return
        values = {
            "name": self.names[seat],
            "mover": self.names[now.mover],
            "size": now.rules.hand_size,
            "count": len(now.open) or 1,
        }
        if step.action is Verb.DRAWS:
            keys = ["draws" if step.talon else "last-draw"]
        elif not self.road:
            keys = _bout_rules(step, was, now)
        elif step.action is Verb.LEADS:
            keys = ["lays" if before.table else "lays-first"]
        elif step.action is Verb.BEATS:
            keys = ["last-cover" if now.between_turns else "owes-card"]
        else:
            keys = ["pile-left" if step.table else "pile-gone"]
            values["top"] = step.table[-1:]
        yield from (words(f"rule.{key}", **values) for key in keys)

    def cover(self, card: Card, cover: Card, before: Step, seat: int) -> Message:
        settings, could = before.state.settings, _could_hold(before, seat)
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
        facing = before.table[-1:] if self.road else table.open
        covers = [table.settings.covers[card] for card in facing]
        could, held = _could_hold(before, seat), before.sight.held[seat]
        if table.rules.must_beat:
            yield words("rule.forced-take", name=name, cards=facing)
        elif not all(card.known for card in (*facing, *before.table)):
            return
        elif lost := [c for c, beat in zip(facing, covers, strict=True) if not beat & could]:
            yield words("rule.no-cover", name=name, cards=lost)
        elif match([beat & could for beat in covers]) is None:
            yield words("rule.few-covers", name=name)
        elif match([beat & held for beat in covers]) is not None:
            yield words("rule.free-take", name=name)

    def news(self, step: Step, before: Step | None) -> Iterator[Message]:
        now = step.state
        if before is None:
            return
        for seat in now.out:
            if seat not in before.state.out:
                yield words(f"news.{role(now, seat, self.start.state)}", name=self.names[seat])
        if now.over and not before.state.over:
            fool = None if now.fool is None else self.names[now.fool]
            yield words("news.fool" if fool else "news.tie", name=fool)


def _bout_rules(step: Step, was: Table, now: Table) -> list[str]:
    throw_in = now.rules.throw_in
    passable = now.rules.transfers and now.open == now.cards
    answer = "may-transfer" if passable else "answer"
    match step.action:
        case Verb.LEADS:
            return ["one-rank" if len(step.cards) > 1 else "clockwise", answer]
        case Verb.BEATS | Verb.TAKES if throw_in and now.answered and not now.room:
            return ["full"]
        case Verb.BEATS:
            return ["may-add"] if throw_in and now.answered else []
        case Verb.TAKES:
            return ["may-pile-on" if throw_in else "loses-lead"]
        case Verb.ADDS:
            return ["piles-on"] if now.taken else ["adds", answer]
        case Verb.TRANSFERS | Verb.SHOWS:
            return [str(step.action), answer]
        case Verb.DONE if was.taken:
            return ["loses-lead"]
        case Verb.DONE:
            return ["wins-lead" if now.mover == was.defender else "lead-passes"]
    return ["passes"]


def _could_hold(step: Step, seat: int) -> int:
    return step.sight.held[seat] | step.sight.candidates[seat]


def _suit(card: Card, form: str) -> Message:
    return words(f"{form}.{card.code[-1]}")
