"""A review: the choices of a record put to the judge, from the last one backwards."""

from collections.abc import Collection
from dataclasses import dataclass, field

from notation.vocabulary import PLAYS

from ..checking import CheckedGame
from ..deduction.budget import OutOfBudget
from .choices import FOLLOWING, Choice, choices
from .judge import EFFORT, PLAYING, SOLVING, Judge
from .judgement import Judgement
from .watch import Task, Watch
from .wording import words

# Of the seconds given, the solver may take this share if play-outs are to follow.
_SOLVING_SHARE = 0.5


@dataclass
class Review:
    """The judgements of a record in the order of play, for all players or for one ``seat``.

    ``advice`` is for whoever is to move where the record stops. ``unsolved`` are the choices of
    endings that the solver did not reach. ``unjudged`` counts the choices with too many unknown
    cards, and ``unreached`` the moves that the budget did not reach at all. It is ``hurried`` if
    seconds were given and cut it short.
    """

    seat: int | None = None
    judgements: list[Judgement] = field(default_factory=list)
    advice: Judgement | None = None
    unsolved: list[Choice] = field(default_factory=list)
    unjudged: int = 0
    unreached: int = 0
    hurried: bool = False

    @property
    def mistakes(self) -> list[Judgement]:
        """The costliest first."""
        found = (judgement for judgement in self.judgements if judgement.mistake)
        return sorted(found, key=Judgement.loss, reverse=True)

    @property
    def solved_to_the_end(self) -> bool:
        """Whether the record stops at a position that is solved."""
        last = [self.advice, *self.judgements[-1:]]
        return any(one and one.deals and one.choice.first.pending for one in last)


def review(
    game: CheckedGame,
    *,
    seed: int = 0,
    effort: int = EFFORT,
    seat: int | None = None,
    only: Collection[int] | None = None,
    solving: int = SOLVING,
    seconds: float | None = None,
    task: Task | None = None,
) -> Review:
    """Judge the choices of a valid game: all, or one ``seat``'s, or ``only`` those at some moves.

    The solver gets so many steps of ``solving``. If ``seconds`` are given, they are the budget.
    """
    task, found = task or Task(), Review(seat)
    playouts = PLAYING * min(4, len(game.record.players)) * max(effort, EFFORT) // EFFORT
    judge = Judge(
        game.last.opening.settings,
        seed=seed,
        effort=effort,
        solving=Watch(task, solving, seconds and seconds * (_SOLVING_SHARE if effort else 1)),
        playing=Watch(task, playouts, seconds),
    )
    following, faced = Watch(task, FOLLOWING, seconds), []
    for stretch in reversed(game.stretches):
        task.begin(words("progress.deals"))
        try:
            told = choices(stretch, seed, following) if stretch.moves or not stretch.gaps else []
        except OutOfBudget:
            found.unreached += sum(move.verb in (None, *PLAYS) for move in stretch.moves)
        else:
            faced += [c for c in reversed(told) if c.played or stretch is game.last]
    to_move = faced[0] if faced and faced[0].first.pending and not game.last.gaps else None
    faced = [choice for choice in faced if _is_asked_for(choice, seat, only)]
    for done, choice in enumerate(faced, 1):
        task.begin(words("progress.review", done=done, count=len(faced)))
        try:
            judgement = judge.judge(choice)
        except OutOfBudget:
            left = faced[done - 1 :]
            found.unreached += sum(bool(one.played and one.played.cards) for one in left)
            found.unsolved += [one for one in left if one.in_ending]
            break
        _add(found, choice, judgement, to_move=choice is to_move)
        if effort and choice.played and not choice.forced and not (judgement and judgement.exact):
            found.unjudged += choice.too_open or not judgement
    found.judgements.reverse()
    found.hurried = seconds is not None and bool(found.unreached or found.unsolved)
    return found


def advise(game: CheckedGame, *, solving: int) -> Judgement | None:
    """The choice of whoever is to move where a valid game stops, as its review would judge it.

    None if nobody is to move, or too little of his hand is known.
    """
    end = game.last.offset + len(game.last.moves)
    return review(game, only={end}, solving=solving).advice


def _is_asked_for(choice: Choice, seat: int | None, only: Collection[int] | None) -> bool:
    places = [choice.index(play) for play in choice.first.plays if play.written]
    if choice.first.pending:
        places.append(choice.end)
    return seat in (None, choice.seat) and (only is None or any(at in only for at in places))


def _add(found: Review, choice: Choice, judgement: Judgement | None, *, to_move: bool) -> None:
    if choice.for_the_solver and choice.worth_judging and not (judgement and judgement.deals):
        found.unsolved.append(choice)
    if judgement and to_move and not choice.too_open:
        found.advice = judgement
    # After a bout that has yet to be closed, the next choice is advice and no more.
    if judgement and not choice.first.after_close:
        found.judgements.append(judgement)
