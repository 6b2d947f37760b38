"""A replay laid out for reading on a terminal."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from notation import Card, Verb
from notation.record import Remark, paragraphs
from notation.vocabulary import verb_word

from ..checking import outcome
from ..results.reasons import describe
from ..results.steps import Replay, Step
from .terminal import cards, heading, text
from .wording import words


class Story:
    """The parts of one replay. With ``eyes`` it is one person's view, and has no commentary."""

    def __init__(self, replay: Replay, lang: str, eyes: str | None) -> None:
        self.replay, self.lang, self.eyes = replay, lang, eyes
        self.names = dict(zip(replay.record.players, replay.record.names(lang), strict=True))

    def say(self, key: str, **values: object) -> str:
        return words(key, **values).say(self.lang)

    def whole(self) -> Iterator[RenderableType]:
        """Every move, and the position after each turn."""
        yield self.opening()
        last = self.replay.start
        for turn, steps in groupby(self.replay.steps, lambda step: step.turn):
            yield self.rule(self.say("replay.turn", n=turn))
            for step in steps:
                yield self.move(step, last)
                last = step
            yield self.position(last)
        yield from self.variations(last)
        yield self.ending()

    def page(self, index: int) -> RenderableType:
        """One step with the position after it; page 0 is the deal."""
        steps = (self.replay.start, *self.replay.steps)
        step = steps[index]
        title = f"{self.say('replay.turn', n=step.turn)} · {index}/{len(steps) - 1}"
        parts: list[RenderableType] = [self.opening()]
        if index:
            parts = [self.rule(title), self.position(step), self.move(step, steps[index - 1])]
        if step is steps[-1]:
            parts += [Text(), self.ending()]
        return Group(*parts)

    def rule(self, title: str) -> Rule:
        return Rule(text(title, "bold"), align="left", style="dim")

    def opening(self) -> Group:
        record, start = self.replay.record, self.replay.start
        top: list[RenderableType] = [*heading(record, self.lang)]
        top += [text(self.eyes)] if self.eyes else []
        for paragraph in self.comment(record.introduction):
            top += [Text(), paragraph]
        return Group(
            *top,
            Text(),
            self.rule(self.say("replay.deal")),
            *self.asides(start),
            self.position(start),
        )

    def ending(self) -> Group:
        replay, table = self.replay, (self.replay.start, *self.replay.steps)[-1].state
        lines = [self.say("result.out", names=[self.names[name] for name in replay.out])]
        lines = lines if replay.out else []
        if replay.finished:
            lines.append(
                outcome(True, tuple(self.names[name] for name in replay.fools)).say(self.lang)
            )
        else:
            lines.append(self.say("result.to-move", name=self.names[table.name(table.mover)]))
        lines += [] if replay.exact else [self.say("result.inexact")]
        return Group(
            *(text(line, "bold") for line in lines), *self.comment(replay.record.conclusion)
        )

    def comment(self, remarks: tuple[Remark, ...]) -> list[Text]:
        told = [] if self.eyes else paragraphs(remarks, self.lang)
        return [text(paragraph, "italic") for paragraph in told]

    def asides(self, step: Step) -> list[RenderableType]:
        claims = [
            self.say(
                f"claim.{claim.verb}".replace(" ", "-"),
                name=self.names[claim.player or ""],
                cards=describe(claim.cards, counted=claim.verb is Verb.HAS),
            )
            for claim in step.claims
        ]
        parts = [*self.comment(step.comment), *(text(claim, "dim") for claim in claims)]
        return [Padding(part, (0, 0, 0, 4), expand=False) for part in parts]

    def move(self, step: Step, last: Step, *, rivals: bool = True) -> Group:
        """A step and its comments, then the variations that stand in its place."""
        quiet = step.action in (Verb.DRAWS, Verb.DONE)
        parts = [text("  " + self.told(step, last), "dim" if quiet else "bold"), *self.asides(step)]
        return Group(*parts, *(self.variations(last) if rivals else ()))

    def variations(self, fork: Step) -> Iterator[RenderableType]:
        for line in () if self.eyes else fork.variations:
            moves = [self.move(line[0], fork, rivals=False)]
            moves += [self.move(step, last) for last, step in pairwise(line)]
            title = text(self.say("replay.variation"), "cyan")
            yield Padding(Group(title, *moves, *self.variations(line[-1])), (0, 0, 0, 2))

    def told(self, step: Step, last: Step) -> str:
        assert step.action
        before = last.state
        if step.action is Verb.DONE:
            taken = before.taken
            name = self.names[before.name(before.actor(Verb.TAKES))]
            return self.say(
                f"replay.{'picked-up' if taken else 'discarded'}", name=name, cards=step.cards
            )
        name = self.names[step.player or ""]
        played = [card.spell(self.lang) for card in step.cards]
        if step.action is Verb.TAKES and before.rules.throw_in:
            played = []
        if step.beaten:
            played = [
                f"{under.spell(self.lang)}/{c}"
                for under, c in zip(step.beaten, played, strict=True)
            ]
        verb = verb_word(step.action, self.lang, self.replay.record.game, name)
        return " ".join((name, verb, *played)) + step.mark

    def position(self, step: Step) -> Padding:
        table, grid = step.state, Table.grid(padding=(0, 2))
        grid.add_column(no_wrap=True, max_width=24)
        for seat, (name, hand) in enumerate(step.hands.items()):
            held = text(self.say("replay.out"), "dim") if seat in table.out else self.hand(hand)
            grid.add_row(text(self.names[name]), held)
        if step.table:
            label = self.say("replay.pile" if table.rules.pile else "replay.table")
            grid.add_row(text(label, "dim"), text(self.middle(step)))
        face_up = self.replay.record.trump
        talon = (
            f"{step.talon} ({face_up.spell(self.lang)})"
            if step.talon and face_up.known
            else step.talon
        )
        grid.add_row(text(self.say("replay.talon"), "dim"), text(str(talon)))
        return Padding(grid, (1, 0, 1, 6), expand=False)

    def hand(self, hand: tuple[Card, ...]) -> Text:
        """As a player sorts it: by rank, trumps last."""
        trump = self.replay.start.state.settings.trump
        order = sorted(hand, key=lambda card: (not card.known, bool(card & trump), card.rank or 0))
        return text(cards(order, self.lang))

    def middle(self, step: Step) -> str:
        table = step.state
        if table.rules.pile:
            return cards(step.table, self.lang)
        pairs = table.stacks(step.table)
        return " ".join("/".join(card.spell(self.lang) for card in pair) for pair in pairs)
