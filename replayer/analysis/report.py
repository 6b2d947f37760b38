"""An analysis as plain text."""

import textwrap
from collections.abc import Iterator

from notation import Move, Verb
from notation.cards import each
from notation.diagnostics import printable
from notation.wording import Message

from ..checking import Stretch, outcome
from ..play.moves import as_move
from ..rules import Position
from ..solver import Outcome
from .decisions import Decision, Verdicts, as_moves, leading_to
from .estimates import Estimate
from .wording import name, spoken, words


def report(
    stretch: Stretch, verdicts: Verdicts, estimate: Estimate | None, lang: str, width: int
) -> str:
    """Where the exact part begins, each mistake with a better line, and how the game stands."""
    teller = _Reporter(stretch, lang, width)
    blocks = [teller.scope(verdicts)]
    blocks += [teller.mistake(decision) for decision in verdicts.decisions if decision.mistake]
    blocks += [teller.last(decision) for decision in verdicts.decisions if decision.played is None]
    blocks += [teller.summary(verdicts), *([teller.estimate(estimate)] if estimate else [])]
    texts = ("\n".join(map(printable, block)) for block in blocks)
    return "\n\n".join(filter(None, texts)) + "\n"


def _listed(start: str, items: list[str], joint: str, width: int) -> list[str]:
    """Items in rows that break only between two of them."""
    rows = [start + items[0]]
    for item in items[1:]:
        rows[-1] += joint
        if len(rows[-1]) + len(item) + 2 > width:
            rows.append(" " * len(start) + item)
        else:
            rows[-1] += f" {item}"
    return rows


class _Reporter:
    def __init__(self, stretch: Stretch, lang: str, width: int) -> None:
        self.record, self.moves, self.lang = stretch.record, stretch.moves, lang
        self.table, self.width = stretch.table, width

    def say(self, *messages: Message) -> list[str]:
        return textwrap.wrap(" ".join(message.say(self.lang) for message in messages), self.width)

    def name(self, player: str) -> str:
        return name(self.record, player)[self.lang]

    def move(self, move: Move) -> str:
        return spoken(self.record, move)[self.lang]

    def where(self, decision: Decision) -> Message:
        choice = decision._choice
        turns = [m.number for m in self.moves[: choice.at + choice.written] if m.number]
        key = "where.turn" if turns else "where.line"
        return words(key, line=decision.line, turn=turns[-1] if turns else None)

    def scope(self, verdicts: Verdicts) -> Iterator[str]:
        decisions, notes = verdicts.decisions, []
        if decisions and decisions[0].played:
            notes.append(words("scope.from", where=self.where(decisions[0])))
        if not verdicts.reached:
            notes.append(words("scope.no-ending" if self.table.over else "scope.breaks-off"))
        if not verdicts.whole:
            notes.append(words("scope.time-earlier" if decisions else "scope.time"))
        if verdicts.disputed or not all(decision.complete for decision in decisions):
            notes.append(words("scope.open" if decisions else "scope.disputed"))
        first = next((decision for decision in decisions if len(decision.options) > 1), None)
        if first and first.played and first.complete:
            notes.append(words(f"stands.{first.best}", name=self.name(first.player)))
        yield from self.say(*notes)

    def mistake(self, decision: Decision) -> Iterator[str]:
        assert decision._played and decision.outcome is not None
        played = self.move(as_move(decision._played, self.record.players))
        mark = "?" * (decision.best - decision.outcome)
        where = self.where(decision).say(self.lang)
        parts = [f"{where[0].upper()}{where[1:]}:", f"{self.name(decision.player)} {played}{mark}"]
        yield from _listed("", parts, "", self.width)
        yield from self.say(words(f"mistake.{decision.best}-{decision.outcome}"))
        yield from self.details(decision)

    def last(self, decision: Decision) -> Iterator[str]:
        notes = [words("last.to-move", name=self.name(decision.player))]
        if decision.complete:
            notes.append(words(f"stands.{decision.best}", name=self.name(decision.player)))
        yield from self.say(*notes)
        yield from self.details(decision)

    def details(self, decision: Decision) -> Iterator[str]:
        """The cards if they are certain, the options by outcome, and the best line."""
        rows = list(self.cards(decision._choice.ending)) if decision._certain else []
        for result in reversed(Outcome):
            if moves := leading_to(decision, result):
                moves.sort(key=lambda move: (not move.cards, len(move.cards), move.cards))
                rows.append((self.label(str(result)), [*map(self.move, moves)], ","))
        width = max(len(label) for label, *_ in rows) + 1
        for label, items, joint in rows:
            yield from _listed(f"  {label + ':':<{width}} ", items, joint, self.width)
        if len(line := decision._lines[0]) > 1 and decision.best is not Outcome.LOSS:
            yield "  " + words(f"line.{decision.best}").say(self.lang)
            for row in self.bouts(as_moves(line, self.record.players)):
                yield from _listed("    ", row, ";", self.width)

    def label(self, key: str) -> str:
        return words(f"label.{key}").say(self.lang)

    def cards(self, ending: Position) -> Iterator[tuple[str, list[str], str]]:
        table = ending.table
        rows = [(self.label("trumps"), [table.settings.trump.spell()[-1]])]
        for seat, hand in enumerate(ending.hands):
            rows.append((self.name(table.name(seat)), [c.spell(self.lang) for c in each(hand)]))
        middle = self.label("pile" if self.table.rules.pile else "table")
        rows.append((middle, [card.spell(self.lang) for card in table.cards]))
        return ((label, cards, "") for label, cards in rows if cards)

    def bouts(self, moves: list[Move]) -> list[list[str]]:
        """A line of play in rows: a bout, or a turn of road, to each."""
        rows: list[list[str]] = []
        for last, move in zip([None, *moves], moves, strict=False):
            same = last is not None and last.player == move.player
            if not last or (not same if self.table.rules.pile else move.verb is Verb.LEADS):
                rows.append([])
            who = [self.name(move.player)] if move.player and not (same and rows[-1]) else []
            rows[-1].append(" ".join([*who, self.move(move)]))
        return rows

    def summary(self, verdicts: Verdicts) -> Iterator[str]:
        decisions = [decision for decision in verdicts.decisions if decision.played]
        mistakes = [decision for decision in decisions if decision.mistake]
        fool = self.table.fool_name
        fatal = [d for d in mistakes if d.player == fool and d.outcome is Outcome.LOSS]
        notes = [outcome(True, tuple(map(self.name, self.table.fools)))] if self.table.over else []
        if fatal:
            notes.append(words("summary.lost-at", where=self.where(fatal[-1])))
        elif decisions and not mistakes:
            sure = not verdicts.disputed and all(decision.complete for decision in decisions)
            notes.append(words("summary.faultless" if sure else "summary.no-proof"))
        yield from self.say(*notes)

    def estimate(self, estimate: Estimate) -> Iterator[str]:
        yield from self.say(words("estimate.heading", count=estimate.playouts, seed=estimate.seed))
        playing = [p for seat, p in enumerate(self.record.players) if seat not in self.table.out]
        playing += [p for p in self.record.players if p not in playing and estimate.fools[p]]
        width = max(len(self.name(player)) for player in playing)
        for player in sorted(playing, key=estimate.chance, reverse=True):
            chance, margin = estimate.chance(player), max(1, round(100 * estimate.margin(player)))
            bar = "█" * round(chance * self.width * 0.4)
            yield f"  {self.name(player):<{width}}  {chance:>4.0%} ± {margin:<2}  {bar}".rstrip()
        ties = [words("estimate.ties", count=estimate.ties)] if estimate.ties else []
        yield from self.say(*ties, words("estimate.caveat"))
