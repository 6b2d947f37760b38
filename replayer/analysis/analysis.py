"""A record analysed: exact verdicts where the solver reaches, and estimates everywhere else."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from notation import Move, Record, Verb
from notation.wording import Message

from ..checking import CheckedGame, Stretch, checked
from ..checking.opening import Opening
from ..checking.walks import walk_of
from ..deduction.budget import Budget
from ..play.game import Game
from ..play.moves import as_move
from ..results.dealer import Dealer, played_out
from ..results.names import seat_of
from ..solver import Solver
from .annotations import Annotation
from .appraisals import Appraisal
from .choices import choices_from
from .decisions import Decision, Verdicts, judge
from .dilemmas import Dilemma
from .estimates import Estimate, estimate
from .explaining import explanation
from .findings import Findings
from .own_notes import without_own_variations
from .report import report
from .review import Review, review
from .watch import Watch
from .wording import spoken

SECONDS = 7.0
PLAYOUTS = 500
EFFORT = 600
# The solver goes first, for this share of the time, and gets what the play-outs leave of the rest.
_FIRST_SOLVING = 0.3
# The play-outs of a game that breaks off end by this share, if there is a review to follow.
_ESTIMATING = 0.7


@dataclass(frozen=True)
class Analysis:
    """``positions`` are the choices solved exactly, and ``decisions`` estimates of the others.

    ``estimate`` is there if the game breaks off at a position that is not wholly solved.
    """

    record: Record
    positions: tuple[Decision, ...]
    estimate: Estimate | None
    decisions: tuple[Appraisal, ...]
    game: CheckedGame = field(repr=False, compare=False)
    _findings: Findings = field(repr=False, compare=False)

    @property
    def moments(self) -> tuple[Decision | Appraisal, ...]:
        """The mistakes of both kinds, the costliest first."""
        return self._findings.moments

    @property
    def unjudged(self) -> int:
        """How many choices were left out because too much of the player's own hand is open."""
        return self._findings.review.unjudged

    @property
    def unreached(self) -> int:
        """How many choices were left out for want of time."""
        return self._findings.review.unreached

    @property
    def hurried(self) -> bool:
        """Whether the time ran out while some estimates were still in doubt."""
        return self._findings.review.hurried

    def report(self, lang: str = "en", *, width: int = 80) -> str:
        """The findings as plain text, in lines of about this width."""
        return report(self.game, self._findings, lang, width)

    def explain(
        self, choice: Decision | Appraisal, lang: str = "en", move: str | None = None
    ) -> str:
        """A sentence or two on the move played, or on another option of that choice."""
        return " ".join(part.say(lang) for part in explanation(choice, move))

    def spell(self, choice: Decision | Appraisal, move: str, lang: str = "en") -> str:
        """An option of a choice as a record writes it."""
        action = choice._played if move == choice.played else choice._options[move]
        assert action
        return spoken(self.record, as_move(action, self.record.players))[lang]

    def before(self, choice: Decision | Appraisal) -> Record:
        """The game up to a choice, to play on from there. Open cards get one deal that fits."""
        offset = choice.index - choice._choice.at
        stretch = next(one for one in self.game.stretches if one.offset == offset)
        dealt = Dealer(stretch, Budget()).draw(Random(0))
        opening = Opening(dealt)
        choices = choices_from(opening.position(), walk_of(opening).frames)
        earlier = [c.played for c in choices if c.played and c.order < choice._choice.order]
        game = Game(played_out(dealt)[0], earlier)
        while game.position.table.answered and game.mover not in (choice.player, None):
            game.push(Move(Verb.PASSES, game.mover))
        return game.record()

    def annotated(self) -> Record:
        """The record with the findings as marks, comments, variations and questions."""
        return self._annotation.record

    def annotated_index(self, choice: Decision | Appraisal) -> int:
        """A choice's ``index`` in the annotated record, where a faulty pass is written out."""
        return self._annotation.index_of(choice)

    @cached_property
    def _annotation(self) -> Annotation:
        return Annotation(self.game, self.positions, self.decisions)

    def to_json(self) -> dict[str, object]:
        return {
            "positions": [position.to_json() for position in self.positions],
            "out_of_time": not self._findings.verdicts.whole,
            "estimate": self.estimate and self.estimate.to_json(),
            "decisions": [decision.to_json() for decision in self.decisions],
            "unjudged": self.unjudged,
            "unreached": self.unreached,
        }


def analyse(
    record: Record | CheckedGame,
    *,
    seconds: float = SECONDS,
    seed: int = 0,
    playouts: int = PLAYOUTS,
    progress: Callable[[Message], None] | None = None,
    effort: int = EFFORT,
    player: str | None = None,
    only: Collection[int] | None = None,
) -> Analysis:
    """Analyse a record in about so many seconds. Raises ``RecordError`` if it is not valid.

    Each choice that is not solved gets ``effort`` play-outs, and more while a mistake is in doubt.
    With ``player``, only his choices are judged. With ``only``, the moves at these indexes are
    estimated, and nothing else is done.

    ``progress`` is called often, with a message whose ``say(lang)`` tells what is being done.
    """
    if not seconds > 0:
        raise ValueError(f"seconds must be above zero, not {seconds}")
    game = checked(without_own_variations(record) if isinstance(record, Record) else record)
    record = record if isinstance(record, Record) else game.record
    seats = range(len(record.players)) if player is None else [seat_of(player, record)]
    watch = Watch(seconds, progress)
    solver = Solver(game.last.opening.settings, watch.until(_FIRST_SOLVING))
    verdicts = judge(game.last, solver, watch) if only is None else Verdicts()

    def wanted(stretch: Stretch, dilemma: Dilemma) -> bool:
        choice = dilemma.choice
        asked = only is None or (choice.written and stretch.offset + choice.at in only)
        solved = stretch is game.last and verdicts.covers(choice)
        return asked and not solved and dilemma.played.seat in seats

    guess = None
    if playouts and only is None and not game.finished and not verdicts.settle_the_end:
        guess = estimate(game.last, playouts, seed, watch.until(_ESTIMATING if effort else 1))
    found = review(game.stretches, wanted, effort, seed, watch.until(1)) if effort else Review()
    if not verdicts.whole:
        again = judge(game.last, solver, watch.until(1))
        verdicts = max(again, verdicts, key=lambda found: len(found.decisions))
    first = game.last.offset
    unsolved = [a for a in found.appraisals if a.index < first or not verdicts.covers(a._choice)]
    names = [record.players[seat] for seat in seats]
    positions = tuple(decision for decision in verdicts.decisions if decision.player in names)
    guess = None if verdicts.settle_the_end else guess
    findings = Findings(verdicts, positions, replace(found, appraisals=unsolved), guess)
    return Analysis(record, positions, guess, tuple(unsolved), game, findings)
