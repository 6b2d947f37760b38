"""Bots against each other. Each deal is played once from every rotation of the seats."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from math import ceil, sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time
from traceback import format_exception
from typing import NamedTuple

from notation import Move, Record

from ..workers import in_order
from .game import AnyBot, Game, View, play_out
from .moves import IllegalMove

DEFAULT_GAMES = 100
_ERRORS_IN_95_PERCENT = 1.96


class BotError(Exception):
    """A bot's failure to move: it raised, exited, or chose an illegal move.

    ``bot`` is its name, ``why`` says what happened, and ``record`` is the game so far.
    """

    def __init__(self, bot: str, why: str, record: Record) -> None:
        super().__init__(bot, why, record)
        self.bot, self.why, self.record = bot, why, record

    def __str__(self) -> str:
        return f"{self.bot}: {self.why}"


class Standing(NamedTuple):
    """How one bot did. It was the ``fool`` so many times, which is a ``share`` of the games.

    Its ``score`` is the share of the games that it did not lose, a tie counting half. The margins
    are those of a 95% interval. ``seconds`` is its mean processor time for a move.
    """

    fool: int
    share: float
    margin: float
    score: float
    score_margin: float
    seconds: float


@dataclass(frozen=True)
class Match:
    """The result of a match. ``stopped`` counts those of the ``ties`` that would not end."""

    games: int
    deals: int
    seed: int
    ties: int
    stopped: int
    bots: Mapping[str, Standing]

    def to_json(self) -> dict[str, object]:
        bots = {
            name: {key: round(value, 6) for key, value in standing._asdict().items()}
            for name, standing in self.bots.items()
        }
        return vars(self) | {"bots": bots}


def _timed(bot: AnyBot, rng: Random, times: list[float]) -> AnyBot:
    """The bot with a generator that no other draws from. Each move's time goes into ``times``."""

    def play(view: View, _: Random) -> Move | str:
        start = process_time()
        move = bot(view, rng)
        times.append(process_time() - start)
        if not isinstance(move, Move | str):
            raise TypeError(f"it returned {move!r}, which is neither a move nor its text")
        return move

    return play


@dataclass(frozen=True)
class _Fixture:
    """The bots and the game of a match. It is all that a worker needs, with the seed of a deal."""

    game: str
    bots: dict[str, AnyBot]
    rules: Sequence[str]
    deck: int

    def play_deal(self, seed: int) -> tuple[list[Record], dict[str, list[float]]]:
        """The games of one deal, and the time that each bot took for each move."""
        names, records = list(self.bots), []
        times: dict[str, list[float]] = {name: [] for name in names}
        for turn in range(len(names)):
            seated = names[turn:] + names[:turn]
            game = Game.deal(self.game, seated, seed, rules=self.rules, deck=self.deck)
            players = [
                _timed(self.bots[name], Random(f"{seed} {turn} {seat}"), times[name])
                for seat, name in enumerate(seated)
            ]
            try:
                records.append(play_out(game, players, Random(0)).record())
            except (Exception, SystemExit) as error:
                raise BotError(game.mover or "", _why(error), game.record()) from error
        return records, times


def _why(error: BaseException) -> str:
    """The error, with the part of its traceback that lies in the bot."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals["__name__"].startswith("replayer."):
        trace = trace.tb_next
    if isinstance(error, IllegalMove) and not trace:
        return str(error)
    return "".join(format_exception(type(error), error, trace)).strip()


@dataclass
class _Results:
    """One bot's results: its share of the losses and its score on each deal, and its time."""

    losses: list[float] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    seconds: float = 0
    moves: int = 0

    def add(self, name: str, records: list[Record], times: list[float]) -> None:
        lost = fmean(name in record.fools for record in records)
        self.losses.append(lost)
        self.scores.append(1 - lost - fmean(not record.fools for record in records) / 2)
        self.seconds += sum(times)
        self.moves += len(times)

    def standing(self, games: int) -> Standing:
        share, seconds = fmean(self.losses), self.seconds / max(self.moves, 1)
        score, score_margin = fmean(self.scores), _margin(self.scores)
        fool = round(share * games)
        return Standing(fool, share, _margin(self.losses), score, score_margin, seconds)


def _margin(results: list[float]) -> float:
    """The games of one deal are not independent, so a deal counts as one trial.

    One made-up deal at each extreme keeps a short, one-sided match from looking certain.
    """
    return _ERRORS_IN_95_PERCENT * stdev([*results, 0, 1]) / sqrt(len(results) + 2)


def match(
    game: str,
    bots: Mapping[str, AnyBot],
    games: int = DEFAULT_GAMES,
    *,
    seed: int = 0,
    rules: Sequence[str] = (),
    deck: int = 36,
    jobs: int = 1,
    watch: Callable[[Record], object] | None = None,
) -> Match:
    """Seat the bots clockwise under their names, and play at least so many games.

    The deals depend on ``seed`` alone, and the result does not depend on ``jobs``, the number of
    processes. ``watch`` is given each game's record. A bot's failure raises ``BotError``.
    A script that uses ``jobs`` must call this under ``if __name__ == "__main__":``.
    """
    if games < 1:
        raise ValueError("a match needs at least one game")
    Game.deal(game, list(bots), rules=rules, deck=deck)  # refuses a table that cannot be
    fixture, shuffler = _Fixture(game, dict(bots), rules, deck), Random(seed)
    deals = ceil(games / len(bots))
    seeds = (shuffler.getrandbits(64) for _ in range(deals))
    tallies, count = {name: _Results() for name in bots}, Counter[str]()
    with closing(in_order(fixture.play_deal, seeds, jobs)) as results:
        for records, times in results:
            for name, tally in tallies.items():
                tally.add(name, records, times[name])
            for record in records:
                stopped = not (record.fools or record.tie)
                count.update(games=1, ties=not record.fools, stopped=stopped)
                if watch:
                    watch(replace(record, number=count["games"]))
    standings = {name: tally.standing(count["games"]) for name, tally in tallies.items()}
    return Match(count["games"], deals, seed, count["ties"], count["stopped"], standings)
