"""An analysis as plain text."""

import textwrap
from collections.abc import Iterator

from notation import Move, Verb
from notation.diagnostics import printable
from notation.wording import Message

from ..walk.survey import Survey
from .endings import Outcome
from .estimating import Estimate
from .judging import Decision, Verdicts, as_moves, leading_to
from .playing import as_move
from .wording import name, spoken, words

_WIDTH = 80
_BAR = 30


def report(survey: Survey, verdicts: Verdicts, estimate: Estimate | None, lang: str) -> str:
    """Where the exact part begins, each mistake with a better line, and how the game stands."""
    teller = _Reporter(survey, lang)
    blocks = [teller.scope(verdicts)]
    blocks += [teller.mistake(decision) for decision in verdicts.decisions if decision.mistake]
    blocks += [teller.last(decision) for decision in verdicts.decisions if decision.played is None]
    blocks += [teller.summary(verdicts), *([teller.estimate(estimate)] if estimate else [])]
    texts = ("\n".join(map(printable, block)) for block in blocks)
    return "\n\n".join(filter(None, texts)) + "\n"


class _Reporter:
    def __init__(self, survey: Survey, lang: str) -> None:
        assert survey.reading
        self.record, self.moves, self.lang = survey.record, survey.moves, lang
        self.table = survey.reading.walker.table

    def say(self, *messages: Message) -> list[str]:
        return textwrap.wrap(" ".join(message.say(self.lang) for message in messages), _WIDTH)

    def name(self, player: str) -> str:
        return name(self.record, player)[self.lang]

    def move(self, move: Move) -> str:
        return spoken(self.record, move)[self.lang]

    def where(self, decision: Decision) -> Message:
        choice = decision._choice
        turns = [m.number for m in self.moves[: choice.index + choice.written] if m.number]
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
        if decisions and decisions[0].played and decisions[0].complete:
            first = decisions[0]
            notes.append(words(f"stands.{first.best}", name=self.name(first.player)))
        yield from self.say(*notes)

    def mistake(self, decision: Decision) -> Iterator[str]:
        assert decision._played and decision.outcome is not None
        played = self.move(as_move(decision._played, self.record.players))
        mark = "?" * (decision.best - decision.outcome)
        where = self.where(decision).say(self.lang)
        yield f"{where[0].upper()}{where[1:]}: {self.name(decision.player)} {played}{mark}"
        yield from self.say(words(f"mistake.{decision.best}-{decision.outcome}"))
        yield from self.details(decision)

    def last(self, decision: Decision) -> Iterator[str]:
        notes = [words("last.to-move", name=self.name(decision.player))]
        if decision.complete:
            notes.append(words(f"stands.{decision.best}", name=self.name(decision.player)))
        yield from self.say(*notes)
        yield from self.details(decision)

    def details(self, decision: Decision) -> Iterator[str]:
        """The hands if they are certain, the options by outcome, and the best line."""
        line = decision._lines[0]
        rows = []
        for outcome in reversed(Outcome):
            if moves := leading_to(decision, outcome):
                rows.append((words(f"label.{outcome}"), ", ".join(map(self.unbroken, moves))))
        for label, text in rows:
            yield from self.row(label.say(self.lang), text)
        if len(line) > 1 and decision.best is not Outcome.LOSS:
            yield "  " + words(f"line.{decision.best}").say(self.lang)
            yield from self.line_of_play(as_moves(line, self.record.players))

    def unbroken(self, move: Move) -> str:
        return self.move(move).replace(" ", "\0")

    def row(self, label: str, text: str) -> Iterator[str]:
        width = max(len(words(f"label.{outcome}").say(self.lang)) for outcome in Outcome) + 4
        start = f"  {label}".ljust(width)
        for line in textwrap.wrap(
            text, _WIDTH, initial_indent=start, subsequent_indent=" " * width
        ):
            yield line.replace("\0", " ")

    def line_of_play(self, moves: list[Move]) -> Iterator[str]:
        """A bout, or a turn of road, to a row."""
        rows: list[list[str]] = []
        for last, move in zip([None, *moves], moves, strict=False):
            road = self.record.game == "road"
            if not last or (move.player != last.player if road else move.verb is Verb.LEADS):
                rows.append([])
            named = move.player and not (rows[-1] and last and last.player == move.player)
            rows[-1].append(
                f"{self.name(move.player or '')} " * bool(named) + self.move(move)
                if move.player
                else self.move(move)
            )
        for row in rows:
            text = "; ".join(part.replace(" ", "\0") for part in row)
            for line in textwrap.wrap(
                text,
                _WIDTH,
                initial_indent="    ",
                subsequent_indent="      ",
                break_long_words=False,
            ):
                yield line.replace("\0", " ")

    def summary(self, verdicts: Verdicts) -> Iterator[str]:
        decisions = [decision for decision in verdicts.decisions if decision.played]
        mistakes = [decision for decision in decisions if decision.mistake]
        fool = None if self.table.fool is None else self.table.name(self.table.fool)
        fatal = [d for d in mistakes if d.player == fool and d.outcome is Outcome.LOSS]
        notes = []
        if fool:
            notes.append(words("summary.fool", name=self.name(fool)))
        elif self.table.over:
            notes.append(words("summary.tie"))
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
            bar = "█" * round(chance * _BAR)
            yield f"  {self.name(player):<{width}}  {chance:>4.0%} ± {margin:<2}  {bar}".rstrip()
        ties = [words("estimate.ties", count=estimate.ties)] if estimate.ties else []
        yield from self.say(*ties, words("estimate.caveat"))
