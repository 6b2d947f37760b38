"""An analysis as plain text."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping

from notation import Card, Move, Verb
from notation.cards import each
from notation.diagnostics import printable
from notation.wording import Message

from ..checking import CheckedGame, outcome
from ..play.moves import as_move
from ..rules import Action, Table
from ..solver import Outcome
from .appraisals import Appraisal
from .decisions import Decision, Verdicts, as_moves, leading_to
from .estimates import Estimate
from .explaining import explanation, mark_of, percent
from .findings import Findings
from .judged import Judged
from .review import Review
from .wording import name, spoken, words

_MOMENTS = 3
_OPTIONS_SHOWN = 4
_LONGEST_BAR = 30
_Row = tuple[str, list[str], str]


def report(game: CheckedGame, findings: Findings, lang: str, width: int) -> str:
    """The costliest mistakes, the others, how the game stands, and how far all that is sure."""
    teller, moments = _Reporter(game, lang, width), findings.moments
    costliest, others = (
        sorted(some, key=lambda mistake: (mistake.index, mistake.written, mistake.part))
        for some in (moments[:_MOMENTS], moments[_MOMENTS:])
    )
    blocks = [*map(teller.in_full, costliest)]
    if others:
        blocks.insert(0, teller.heading("moments"))
        blocks += [teller.heading("others"), *map(teller.in_short, others)]
    blocks += [teller.last(found) for found in findings.positions if found.played is None]
    blocks += [teller.estimate(findings.estimate)] if findings.estimate else []
    blocks += [teller.summary(findings), teller.solved(findings.verdicts)]
    blocks += [teller.reviewed(findings.review)]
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
    def __init__(self, game: CheckedGame, lang: str, width: int) -> None:
        self.game, self.record, self.table = game, game.record, game.table
        self.lang, self.width = lang, width

    def say(self, *messages: Message) -> list[str]:
        return textwrap.wrap(" ".join(message.say(self.lang) for message in messages), self.width)

    def name(self, player: str) -> str:
        return name(self.record, player)[self.lang]

    def move(self, move: Move) -> str:
        return spoken(self.record, move)[self.lang]

    def action(self, action: Action) -> str:
        return self.move(as_move(action, self.record.players))

    def where(self, choice: Judged) -> Message:
        key = "where.turn" if choice.turn else "where.line"
        return words(key, line=choice.line, turn=choice.turn)

    def solved(self, verdicts: Verdicts) -> Iterator[str]:
        decisions, notes = verdicts.decisions, []
        if decisions and decisions[0].played:
            notes.append(words("scope.from", where=self.where(decisions[0])))
        if not verdicts.reached and self.table.rules.teams:
            notes.append(words("scope.teams"))
        elif not verdicts.reached:
            notes.append(words("scope.no-ending" if self.table.over else "scope.breaks-off"))
        if not verdicts.whole:
            notes.append(words("scope.time-earlier" if decisions else "scope.time"))
        if verdicts.disputed or not all(decision.complete for decision in decisions):
            notes.append(words("scope.open" if decisions else "scope.disputed"))
        first = next((decision for decision in decisions if len(decision.options) > 1), None)
        if first and first.played and first.complete:
            notes.append(words(f"stands.{first.best}", name=self.name(first.player)))
        yield from self.say(*notes)

    def reviewed(self, review: Review) -> Iterator[str]:
        appraisals, notes = review.appraisals, []
        if appraisals:
            playouts = sum(appraisal.playouts for appraisal in appraisals)
            notes.append(words("review.scope", count=len(appraisals), playouts=playouts))
        if appraisals and not any(appraisal.mistake for appraisal in appraisals):
            notes.append(words("review.clean"))
        if review.unjudged:
            notes.append(words("review.unjudged", count=review.unjudged))
        if review.unreached:
            notes.append(words("review.unreached", count=review.unreached))
        elif appraisals and review.hurried:
            notes.append(words("review.hurried"))
        yield from self.say(*notes)

    def heading(self, key: str) -> Iterator[str]:
        rows = self.say(words(f"heading.{key}"))
        yield from (*rows, "─" * max(map(len, rows)))

    def headline(self, mistake: Decision | Appraisal) -> list[str]:
        assert mistake._played
        where, played = self.where(mistake).say(self.lang), self.action(mistake._played)
        parts = [f"{where[0].upper()}{where[1:]}:", self.name(mistake.player)]
        return _listed("", [*parts, played + mark_of(mistake)], "", self.width)

    def in_short(self, mistake: Decision | Appraisal) -> Iterator[str]:
        yield from self.headline(mistake)
        yield from self.say(*explanation(mistake, None))

    def in_full(self, mistake: Decision | Appraisal) -> Iterator[str]:
        yield from self.in_short(mistake)
        yield from self.details(mistake) if isinstance(mistake, Decision) else self.chances(mistake)

    def chances(self, mistake: Appraisal) -> Iterator[str]:
        """What the player saw, and the chances of his move and of the best others."""
        dilemma, table = mistake._dilemma, mistake._choice.position.table
        talon = [(self.label("talon"), [str(table.talon)], "")] if table.talon else []
        cards = self.cards(table, {mistake.player: dilemma.hand}, dilemma.table)
        yield from self.rows(cards + talon)
        margin = max(1, percent(mistake.margin))
        heading = words("review.chances", margin=margin).say(self.lang)
        yield from textwrap.wrap(heading, self.width, initial_indent="  ", subsequent_indent="  ")
        ranked = sorted(mistake.chances, key=mistake.chances.__getitem__, reverse=True)
        shown = dict.fromkeys([mistake.better, *ranked[: _OPTIONS_SHOWN - 1], mistake.played])
        moves = {option: self.action(mistake._options[option]) for option in shown}
        longest = max(map(len, moves.values()))
        for option, move in moves.items():
            row = f"  {'>' if option == mistake.played else ' '} {move:<{longest}}  "
            row += f"{mistake.chances[option]:>4.0%}  "
            room = min(_LONGEST_BAR, self.width - len(row))
            yield (row + "░" * round(mistake.chances[option] * room)).rstrip()

    def last(self, decision: Decision) -> Iterator[str]:
        notes = [words("last.to-move", name=self.name(decision.player))]
        if decision.complete:
            notes.append(words(f"stands.{decision.best}", name=self.name(decision.player)))
        yield from self.say(*notes)
        yield from self.details(decision)

    def details(self, decision: Decision) -> Iterator[str]:
        """The cards if they are certain, the options by outcome, and the best line."""
        table, hands, *_ = decision._choice.position
        held = {table.name(seat): each(hand) for seat, hand in enumerate(hands)}
        rows = self.cards(table, held, table.cards) if decision._certain else []
        for result in reversed(Outcome):
            if moves := leading_to(decision, result):
                moves.sort(key=lambda move: (not move.cards, len(move.cards), move.cards))
                rows.append((self.label(str(result)), [*map(self.move, moves)], ","))
        yield from self.rows(rows)
        if len(line := decision._lines[0]) > 1 and decision.best is not Outcome.LOSS:
            yield "  " + words(f"line.{decision.best}").say(self.lang)
            for row in self.bouts(as_moves(line, self.record.players)):
                yield from _listed("    ", row, ";", self.width)

    def label(self, key: str) -> str:
        return words(f"label.{key}").say(self.lang)

    def rows(self, rows: list[_Row]) -> Iterator[str]:
        width = max(len(label) for label, *_ in rows) + 1
        for label, items, joint in rows:
            yield from _listed(f"  {label + ':':<{width}} ", items, joint, self.width)

    def cards(
        self, table: Table, hands: Mapping[str, Iterable[Card]], middle: Iterable[Card]
    ) -> list[_Row]:
        sets = [(self.name(player), hand) for player, hand in hands.items()]
        sets.append((self.label("pile" if table.rules.pile else "table"), middle))
        rows = [(label, [card.spell(self.lang) for card in cards], "") for label, cards in sets]
        trumps = self.label("trumps"), [table.settings.trump.spell()[-1]], ""
        return [trumps, *(row for row in rows if row[1])]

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

    def summary(self, findings: Findings) -> Iterator[str]:
        decisions = [decision for decision in findings.positions if decision.played]
        mistakes = [decision for decision in decisions if decision.mistake]
        fools = self.game.fools
        fatal = [d for d in mistakes if d.player in fools and d.outcome is Outcome.LOSS]
        notes = [outcome(True, tuple(map(self.name, fools)))] if self.game.finished else []
        if fatal:
            notes.append(words("summary.lost-at", where=self.where(fatal[-1])))
        elif decisions and not mistakes:
            sure = not findings.verdicts.disputed and all(found.complete for found in decisions)
            notes.append(words("summary.faultless" if sure else "summary.no-proof"))
        yield from self.say(*notes)

    def estimate(self, estimate: Estimate) -> Iterator[str]:
        yield from self.say(words("estimate.heading", count=estimate.playouts, seed=estimate.seed))
        playing = [p for seat, p in enumerate(self.record.players) if seat not in self.table.out]
        playing += [p for p in self.record.players if p not in playing and estimate.fools[p]]
        width = max(len(self.name(player)) for player in playing)
        for player in sorted(playing, key=estimate.chance, reverse=True):
            chance, margin = estimate.chance(player), max(1, percent(estimate.margin(player)))
            bar = "░" * round(chance * self.width * 0.4)
            yield f"  {self.name(player):<{width}}  {chance:>4.0%} ± {margin:<2}  {bar}".rstrip()
        ties = [words("estimate.ties", count=estimate.ties)] if estimate.ties else []
        yield from self.say(*ties, words("estimate.caveat"))
