"""A review as plain text."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping

from notation import Card, Move, Verb
from notation.cards import each
from notation.diagnostics import printable
from notation.wording import Message

from ..checking import CheckedGame, outcome
from ..solver import Outcome, is_ending
from .estimates import Estimate
from .explaining import advised, as_told, explanation, proof_begins, stands, why_advised
from .judgement import Judgement, percent
from .options import Option
from .refutations import as_moves
from .review import Review
from .wording import name, spoken, words

_IN_FULL = 3
_OPTIONS_SHOWN, _OPTIONS_ADVISED = 4, 8
_LONGEST_BAR = 30
# A label, what follows it, and what stands between two of those.
_Row = tuple[str, list[str], str]


def report(
    game: CheckedGame, review: Review, estimate: Estimate | None, lang: str, width: int
) -> str:
    """Advice, the costliest mistakes, the others, how the game stands, and how sure all that is."""
    reporter, mistakes = _Reporter(game, review, lang, width), review.mistakes
    costliest, others = (
        sorted(some, key=review.judgements.index)
        for some in (mistakes[:_IN_FULL], mistakes[_IN_FULL:])
    )
    blocks = [reporter.advice(review.advice)] if review.advice else []
    blocks += [reporter.heading("moments")] if others or (blocks and mistakes) else []
    blocks += map(reporter.in_full, costliest)
    blocks += [reporter.heading("others"), *map(reporter.in_short, others)] if others else []
    blocks += [reporter.estimate(estimate)] if estimate else []
    blocks += [reporter.summary(), reporter.solved(), reporter.estimated()]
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
    """Words the blocks of one report, each as its lines."""

    def __init__(self, game: CheckedGame, review: Review, lang: str, width: int) -> None:
        self.game, self.record, self.table, self.review = game, game.record, game.table, review
        self.lang, self.width = lang, width
        self.made = [judgement for judgement in review.judgements if judgement.played]

    def say(self, *messages: Message, indent: str = "") -> list[str]:
        text = " ".join(message.say(self.lang) for message in messages)
        return textwrap.wrap(
            text,
            self.width,
            initial_indent=indent,
            subsequent_indent=indent,
            break_on_hyphens=False,
        )

    def name(self, player: str) -> str:
        return name(self.record, player)[self.lang]

    def move(self, move: Move) -> str:
        return spoken(self.record, move)[self.lang]

    def option(self, judgement: Judgement, option: Option) -> str:
        moves = list(map(self.move, as_told(judgement, option)))
        return words("label.moves", moves=moves).say(self.lang)

    def where(self, judgement: Judgement) -> Message:
        choice = judgement.choice
        key = "where.turn" if choice.turn else "where.line"
        return words(key, line=choice.line(), turn=choice.turn)

    def heading(self, key: str) -> Iterator[str]:
        rows = self.say(words(f"heading.{key}"))
        yield from (*rows, "─" * max(map(len, rows)))

    def advice(self, judgement: Judgement) -> Iterator[str]:
        choice, options = judgement.choice, judgement.still_open()
        lost = judgement.deals and not judgement.chances[options[0]]
        key = "lost" if lost else "only" if len(options) == 1 else judgement.method
        best = advised(judgement, choice.rest_of(options[0]))
        advice = words(f"last.{key}", name=self.name(choice.player), best=best)
        yield from self.say(advice, *why_advised(judgement))
        yield from self.details(judgement, options[:_OPTIONS_ADVISED], options)
        if covers := choice.first.covers:
            laid = self.option(judgement, Option.of(*covers))
            yield from self.say(words("last.laid", laid=laid), indent="  ")
        if judgement.exact and not lost:
            yield from self.line(f"line.{judgement.outcome(options[0])}", judgement, options[0])

    def in_short(self, mistake: Judgement) -> Iterator[str]:
        assert mistake.choice.played
        where = self.where(mistake).say(self.lang)
        parts = [f"{where[0].upper()}{where[1:]}:", self.name(mistake.choice.player)]
        played = self.option(mistake, mistake.choice.played) + mistake.mark
        yield from _listed("", [*parts, *played.split()], "", self.width)
        yield from self.say(*explanation(mistake))

    def in_full(self, mistake: Judgement) -> Iterator[str]:
        assert mistake.played
        yield from self.in_short(mistake)
        instead = mistake.instead_of(mistake.played)
        shown = [*mistake.options[: _OPTIONS_SHOWN - 1], instead, mistake.played]
        yield from self.details(mistake, shown, [*mistake.options, mistake.played])
        if mistake.deals:
            yield from self.line("line.refutation", mistake, mistake.played)
        if mistake.exact:
            yield from self.line(f"line.{mistake.outcome(mistake.better)}", mistake, mistake.better)

    def details(self, found: Judgement, shown: list[Option], every: list[Option]) -> Iterator[str]:
        """What the player saw, then every option by its outcome, or the chances of some."""
        rows = self.cards(found)
        for result in reversed(Outcome) if found.exact else ():
            options = [option for option in dict.fromkeys(every) if found.outcome(option) is result]
            options.sort(key=lambda option: (not option.cards, len(option.cards), option.cards))
            rows.append((self.label(str(result)), [self.option(found, o) for o in options], ","))
        yield from self.rows([row for row in rows if row[1]])
        if not found.exact and (found.deals or shown[1:]):
            yield from self.chances(found, list(dict.fromkeys(shown)))

    def chances(self, judgement: Judgement, options: list[Option]) -> Iterator[str]:
        margin = max(1, percent(judgement.margin(judgement.played or options[0])))
        key = "review.chances" if judgement.race else "deals.chances"
        yield from self.say(words(key, margin=margin, count=len(judgement.deals)), indent="  ")
        moves = {option: self.option(judgement, option) for option in options}
        longest = max(map(len, moves.values()))
        played = None if judgement is self.review.advice else judgement.played
        for option, move in moves.items():
            row = f"  {'>' if option == played else ' '} {move:<{longest}}  "
            row += f"{judgement.figure(option):>3}%  "
            room = min(_LONGEST_BAR, self.width - len(row))
            yield (row + "░" * round(judgement.chances[option] * room)).rstrip()

    def line(self, heading: str, judgement: Judgement, option: Option) -> Iterator[str]:
        """The best play from an option on, in rows: a bout, or a turn of road, to each."""
        moves = as_moves(judgement.line(option), self.record.players)
        if len(moves) < 2 or (len(judgement.deals) > 1 and not judgement.worse(option)):
            return
        rows: list[list[str]] = []
        for last, move in zip([None, *moves], moves, strict=False):
            same = last is not None and last.player == move.player
            if not last or (not same if self.table.rules.pile else move.verb is Verb.LEADS):
                rows.append([])
            # Only the first move can be a close, which names nobody.
            who = [] if same and rows[-1] else [self.name(move.player or judgement.choice.player)]
            rows[-1].append(" ".join([*who, self.move(move)]))
        yield from self.say(words(heading), indent="  ")
        for row in rows:
            yield from _listed("    ", row, ";", self.width)

    def label(self, key: str) -> str:
        return words(f"label.{key}").say(self.lang)

    def rows(self, rows: list[_Row]) -> Iterator[str]:
        width = max(len(label) for label, *_ in rows) + 1
        for label, items, joint in rows:
            yield from _listed(f"  {label + ':':<{width}} ", items, joint, self.width)

    def cards(self, judgement: Judgement) -> list[_Row]:
        """The trumps, the hands that he knew, the middle of the table and the talon."""
        choice, table = judgement.choice, judgement.choice.table
        own = sorted(choice.told_cards(each(choice.first.hand)), key=lambda c: (not c.known, c))
        hands: Mapping[str, Iterable[Card]] = {choice.player: own}
        if len(judgement.deals) == 1:
            hands = dict(
                zip(self.record.players, map(each, choice.first.position.hands), strict=True)
            )
        sets = [(self.name(player), hand) for player, hand in hands.items()]
        middle = self.label("pile" if table.rules.pile else "table")
        sets.append((middle, choice.told_cards(table.cards)))
        rows = [(label, [card.spell(self.lang) for card in cards], "") for label, cards in sets]
        trumps = self.label("trumps"), [table.settings.trump.spell()[-1]], ""
        talon = [str(table.talon)] if table.talon else []
        if judgement.deals and len(faces := {d.position.talon[-1:] for d in judgement.deals}) == 1:
            talon = ["*"] * table.face_down + [card.spell(self.lang) for card in faces.pop()]
        return [trumps, *rows, (self.label("talon"), talon, "")]

    def summary(self) -> Iterator[str]:
        fools, proved = self.game.fools, [judgement for judgement in self.made if judgement.exact]
        fatal = [one for one in self.made if one.choice.player in fools and _throws_away(one)]
        notes = [outcome(True, tuple(map(self.name, fools)))] if self.game.finished else []
        if fatal:
            notes.append(words("summary.lost-at", where=self.where(fatal[-1])))
        elif self.review.seat is None and proved and not any(one.mistake for one in proved):
            notes.append(words("summary.faultless"))
        yield from self.say(*notes)

    def solved(self) -> Iterator[str]:
        review, notes = self.review, []
        if (start := proof_begins(review.judgements)) and start.played:
            notes += [words("scope.from", where=self.where(start)), stands(start)]
            if any(choice.index() < start.choice.index() for choice in review.unsolved):
                notes.append(words("scope.earlier"))
        if dealt := [j for j in self.made if j.deals and not j.exact and len(j.options) > 1]:
            notes.append(words("scope.every-deal", count=len(dealt)))
        solved = any(one.deals for one in review.judgements)
        if review.unsolved:
            key = "scope.time" if review.hurried else "scope.budget"
            notes.append(words(key, count=len(review.unsolved)))
        elif self.made and not (solved or is_ending(self.table)):
            key = "no-ending" if self.table.over else "breaks-off"
            notes.append(words("scope.teams" if self.table.rules.teams else f"scope.{key}"))
        yield from self.say(*notes)

    def estimated(self) -> Iterator[str]:
        review, notes = self.review, []
        if guesses := [judgement for judgement in self.made if judgement.race]:
            playouts = sum(judgement.playouts for judgement in guesses)
            notes.append(words("review.scope", count=len(guesses), playouts=playouts))
        if guesses and not any(judgement.mistake for judgement in guesses):
            notes.append(words("review.clean"))
        if review.unjudged:
            notes.append(words("review.unjudged", count=review.unjudged))
        if review.unreached:
            key = "review.hurried" if review.hurried else "review.unreached"
            notes.append(words(key, count=review.unreached))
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


def _throws_away(judgement: Judgement) -> bool:
    """Whether a solved mistake gives away at least a tie, and loses in every deal."""
    played = judgement.played
    return bool(
        judgement.deals and played and judgement.loss() >= 0.5 and not judgement.chances[played]
    )
