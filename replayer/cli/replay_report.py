"""A replay laid out for reading on a terminal."""

from itertools import groupby, pairwise

import click
from rich.text import Text

from notation import Card, Verb
from notation.record import Remark, paragraphs

from ..checking import outcome
from ..results.steps import Replay, Step
from ..results.telling import claims, tell
from ..wording import words as game_words
from .terminal import ScreenLine, cards, console, heading, text, write
from .wording import words

_BLANK = ScreenLine(Text())
_LONGEST_LABEL = 24
# Windows sends a special key after \xe0, or after \x00 from the number pad and some consoles.
_BACK = ("\x1b[D", "\x1bOD", "\xe0K", "\x00K", "\x7f", "\b", "b", "и")
_FIRST = ("\x1b[H", "\x1bOH", "\x1b[1~", "\xe0G", "\x00G")
_LAST = ("\x1b[F", "\x1bOF", "\x1b[4~", "\xe0O", "\x00O")
_QUIT = ("q", "й", "\x1b")


class ReplayReport:
    """A replay as lines of text, whole or a page at a time.

    ``eyes`` is a sentence that says whose view it is. With it, the commentary is left out.
    """

    def __init__(self, replay: Replay, lang: str, eyes: str | None) -> None:
        self.replay, self.lang, self.eyes = replay, lang, eyes
        self.names = dict(zip(replay.record.players, replay.record.names(lang), strict=True))

    def say(self, key: str, **values: object) -> str:
        return words(key, **values).say(self.lang)

    def print_whole(self, *, blank_lines: int) -> None:
        """Print every move, and the position after each turn, below so many blank lines."""
        screen = console()
        screen.line(blank_lines)
        if self.replay.record.trump.suit is None:  # a line of a score sheet tells only the result
            write(screen, self.introduction() + self.ending())
            return
        write(screen, self.opening())
        last = self.replay.start
        for turn, steps in groupby(self.replay.steps, lambda step: step.turn):
            lines = [self.rule(self.say("replay.turn", n=turn))] if turn else []
            for step in steps:
                lines += self.move(step, last)
                last = step
            write(screen, lines + self.position(last))
        write(screen, self.variations(last) + self.ending())

    def walk(self) -> None:
        """Show a page at a time, and turn the pages by key."""
        screen, index, last = console(), 0, len(self.replay.steps)
        while index <= last:
            screen.clear()
            write(screen, self.page(index))
            try:
                key = click.getchar()
            except EOFError:
                return
            if key in _QUIT:
                return
            following = max(index - 1, 0) if key in _BACK else index + 1
            index = 0 if key in _FIRST else last if key in _LAST else following

    def page(self, index: int) -> list[ScreenLine]:
        """One step with the position after it; page 0 is the deal."""
        steps = (self.replay.start, *self.replay.steps)
        step = steps[index]
        title = f"{self.say('replay.turn', n=step.turn)} · {index}/{len(steps) - 1}"
        lines = self.opening()
        if index:
            lines = [self.rule(title), *self.position(step), *self.move(step, steps[index - 1])]
        if step is steps[-1]:
            lines += [_BLANK, *self.ending()]
        return [*lines, _BLANK, ScreenLine(text(self.say("replay.keys"), "dim"))]

    def rule(self, title: str) -> ScreenLine:
        return ScreenLine(text(title, "bold"), ruled=True)

    def introduction(self) -> list[ScreenLine]:
        record = self.replay.record
        top = heading(record, self.lang) + ([text(self.eyes)] if self.eyes else [])
        for paragraph in self.comment(record.introduction):
            top += [Text(), paragraph]
        return [*map(ScreenLine, top), _BLANK]

    def opening(self) -> list[ScreenLine]:
        start = self.replay.start
        title = self.say("replay.position" if self.replay.record.position else "replay.deal")
        return [*self.introduction(), self.rule(title), *self.asides(start), *self.position(start)]

    def ending(self) -> list[ScreenLine]:
        replay, table = self.replay, (self.replay.start, *self.replay.steps)[-1].state
        lines = []
        if replay.out:
            lines.append(self.say("result.out", names=[self.names[name] for name in replay.out]))
        if replay.finished:
            fools = tuple(self.names[name] for name in replay.fools)
            lines.append(outcome(True, fools).say(self.lang))
        else:
            lines.append(self.say("result.to-move", name=self.names[table.name(table.mover)]))
        if not replay.exact:
            lines.append(self.say("result.inexact"))
        parts = [text(line, "bold") for line in lines] + self.comment(replay.record.conclusion)
        return [ScreenLine(part) for part in parts]

    def comment(self, remarks: tuple[Remark, ...]) -> list[Text]:
        told = [] if self.eyes else paragraphs(remarks, self.lang)
        return [text(paragraph, "italic") for paragraph in told]

    def asides(self, step: Step) -> list[ScreenLine]:
        foul = step.foul and game_words("move.foul", why=step.foul)
        notes = filter(None, (foul, claims(step, [*self.names.values()])))
        parts = [*self.comment(step.comment), *(text(note.say(self.lang), "dim") for note in notes)]
        return [ScreenLine(part, 4) for part in parts]

    def move(self, step: Step, last: Step, *, rivals: bool = True) -> list[ScreenLine]:
        """A step and its comments, then the variations that stand in its place."""
        quiet = step.action in (Verb.DRAWS, Verb.DONE)
        said = tell(step, last, [*self.names.values()]).say(self.lang) + step.mark
        told = ScreenLine(text(said, "dim" if quiet else "bold"), 2)
        return [told, *self.asides(step), *(self.variations(last) if rivals else ())]

    def variations(self, fork: Step) -> list[ScreenLine]:
        lines = []
        for steps in () if self.eyes else fork.variations:
            lines.append(ScreenLine(text(self.say("replay.variation"), "cyan")))
            for last, step in pairwise((fork, *steps)):
                lines += self.move(step, last, rivals=last is not fork)
            lines += self.variations(steps[-1])
        return [line._replace(indent=line.indent + 2) for line in lines]

    def position(self, step: Step) -> list[ScreenLine]:
        table, rows = step.state, []
        for seat, (name, hand) in enumerate(step.hands.items()):
            held = text(self.say("replay.out"), "dim") if seat in table.out else self.hand(hand)
            rows.append((text(self.names[name]), held))
        if step.table:
            where = self.say("replay.pile" if table.rules.pile else "replay.table")
            rows.append((text(where, "dim"), text(self.middle(step))))
        trump = self.replay.record.trump
        face_up = f" ({trump.spell(self.lang)})" if step.talon and trump.known else ""
        rows.append((text(self.say("replay.talon"), "dim"), text(f"{step.talon}{face_up}")))
        width = min(max(label.cell_len for label, _ in rows), _LONGEST_LABEL)
        for label, _ in rows:
            label.truncate(width, overflow="ellipsis", pad=True)
            label.pad_right(2)
        return [_BLANK, *(ScreenLine(body, 6, label) for label, body in rows), _BLANK]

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
