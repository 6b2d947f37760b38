"""An analysis: every choice of a record judged, and advice where the record stops."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from notation import Move, Record, Verb
from notation.wording import Message

from ..checking import CheckedGame, checked
from ..checking.opening import Opening
from ..checking.walks import walk_of
from ..deduction.budget import STEPS, Budget
from ..play.game import Game
from ..play.moves import as_move
from ..results.dealer import Dealer, played_out
from ..results.seats import seat_of
from .annotations import Annotation
from .choices import Choice
from .decisions import Appraisal, Decision, advice, as_appraisals, as_decisions
from .estimates import Estimate, estimate
from .explaining import closing, explanation
from .judge import EFFORT
from .moments import Play, plays
from .own_notes import without_own_variations
from .report import report
from .review import Review, review
from .watch import Task, Watch
from .wording import words, written

PLAYOUTS = 500
# Of the seconds given, the play-outs of a game that breaks off may take this share.
_ESTIMATING = 0.15


@dataclass(frozen=True)
class Analysis:
    """The review of a record.

    ``positions`` are the choices that are proved, and ``decisions`` the others. ``estimate`` is
    there if the game breaks off at a position that is not solved.
    """

    record: Record
    positions: tuple[Decision, ...]
    estimate: Estimate | None
    decisions: tuple[Appraisal, ...]
    game: CheckedGame = field(repr=False, compare=False)
    _review: Review = field(repr=False, compare=False)

    @property
    def mistakes(self) -> tuple[Decision | Appraisal, ...]:
        """The mistakes of both kinds, the costliest first."""
        entries: list[Decision | Appraisal] = [*self.decisions, *self.positions]
        found = (e for e in entries if e.mistake and e.exact == e._judgement.exact)
        return tuple(sorted(found, key=lambda mistake: mistake.loss, reverse=True))

    # Its name in earlier releases.
    moments = mistakes

    @property
    def unjudged(self) -> int:
        """How many choices were left out because too much of the player's own hand is open."""
        return self._review.unjudged

    @property
    def unreached(self) -> int:
        """How many moves were left out because the budget or the time ran out."""
        return self._review.unreached

    @property
    def hurried(self) -> bool:
        """Whether the ``seconds`` that were given cut the work short."""
        return self._review.hurried

    def report(self, lang: str = "en", *, width: int = 80) -> str:
        """The findings as plain text, in lines of about this width."""
        return report(self.game, self._review, self.estimate, lang, width)

    def explain(
        self, choice: Decision | Appraisal, lang: str = "en", move: str | None = None
    ) -> str:
        """A few sentences on the move played, or on another option of that choice."""
        judgement = choice._judgement
        option = choice._option(move or choice.played or choice.better)
        blamed_elsewhere = judgement.mistake and not choice.mistake
        if choice.played and move in (None, choice.played) and blamed_elsewhere:
            return words("guess.elsewhere").say(lang)
        return " ".join(part.say(lang) for part in explanation(judgement, option))

    def spell(self, choice: Decision | Appraisal, move: str, lang: str = "en") -> str:
        """An option of a choice as a record writes it."""
        judgement = choice._judgement
        action = closing(judgement, judgement.choice.told(choice._actions[move]))
        return written(self.record, as_move(action, self.record.players))[lang]

    def before(self, choice: Decision | Appraisal) -> Record:
        """The game up to a choice, to play on from there. Open cards get one deal that fits."""
        return game_before(choice._judgement.choice, choice._play)

    def annotated(self) -> Record:
        """The record with the findings as marks, comments, variations and questions."""
        return self._annotation.record

    def annotated_index(self, choice: Decision | Appraisal) -> int:
        """A choice's ``index`` in the annotated record, where a faulty pass is written out."""
        return self._annotation.index_of(choice._judgement, choice.index)

    @cached_property
    def _annotation(self) -> Annotation:
        return Annotation(self.game, self._review.judgements)

    def to_json(self) -> dict[str, object]:
        found = self._review
        return {
            "positions": [position.to_json() for position in self.positions],
            "out_of_time": any(not choice.table.talon for choice in found.unsolved),
            "estimate": self.estimate and self.estimate.to_json(),
            "decisions": [decision.to_json() for decision in self.decisions],
            "advice": found.advice and advice(found.advice),
            "unjudged": self.unjudged,
            "unreached": self.unreached,
            "hurried": self.hurried,
        }


def analyse(
    record: Record | CheckedGame,
    *,
    seconds: float | None = None,
    seed: int = 0,
    playouts: int = PLAYOUTS,
    progress: Callable[[Message], None] | None = None,
    effort: int = EFFORT,
    player: str | None = None,
    only: Collection[int] | None = None,
) -> Analysis:
    """Analyse a record. Raises ``RecordError`` if it is not valid.

    The budget is counted in work, so the result is the same on any machine. If ``seconds`` are
    given, they are the budget instead. Each choice that is not solved gets about ``effort``
    play-outs, and more while an option is in doubt. With ``player``, only his choices are judged.
    With ``only``, the moves at these indexes are judged, and nothing else is done.

    ``progress`` is called often, with a message whose ``say(lang)`` tells what is being done.
    """
    if seconds is not None and not seconds > 0:
        raise ValueError(f"seconds must be above zero, not {seconds}")
    game = checked(without_own_variations(record) if isinstance(record, Record) else record)
    record = record if isinstance(record, Record) else game.record
    seat, task = None if player is None else seat_of(player, record), Task(progress)
    estimating = bool(playouts) and only is None and not game.finished
    share = _ESTIMATING if estimating else 0
    found = review(
        game,
        seed=seed,
        effort=effort,
        seat=seat,
        only=only,
        seconds=seconds and seconds * (1 - share),
        task=task,
    )
    guess = None
    if estimating and not found.solved_to_the_end:
        guess = estimate(game.last, playouts, seed, Watch(task, STEPS, seconds and seconds * share))
    proved = (entry for one in found.judgements for entry in as_decisions(one))
    others = (entry for one in found.judgements for entry in as_appraisals(one))
    return Analysis(record, tuple(proved), guess, tuple(others), game, found)


def game_before(choice: Choice, play: Play | None) -> Record:
    """The game up to one play of a choice, or with none to its end, in one deal that fits."""
    dealt = Dealer(choice.stretch, Budget()).draw(Random(0))
    made = plays(walk_of(Opening(dealt)).frames)
    earlier = [one.action for one in made if not play or one.order < play.order]
    game = Game(played_out(dealt)[0], earlier)
    while game.position.table.answered and game.mover not in (choice.player, None):
        game.push(Move(Verb.PASSES, game.mover))
    return game.record()
