"""The verdict on a record, alone and as one of a series."""

from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TypeVar

from notation import Diagnostic
from notation.diagnostics import NOWHERE, Place
from notation.names import name_key
from notation.wording import Message

from ..wording import words

T = TypeVar("T")


@dataclass(frozen=True)
class Verdict:
    """Whether a record is legal, and how its game ended. ``record`` is its number in the file.

    ``fools`` are all who lost, and ``moves`` counts those of the main line that were found legal.
    ``out`` is in order of going out, as far as the record shows that order.
    ``epaulettes`` are how many the record says that the fool was given.
    """

    record: int
    finished: bool
    fool: str | None
    diagnostics: tuple[Diagnostic, ...]
    series: str | None = None
    _dealer: tuple[str | None, Place] = field(default=(None, NOWHERE), repr=False)
    _: KW_ONLY
    fools: tuple[str, ...] = ()
    game: str | None = None
    players: tuple[str, ...] = ()
    out: tuple[str, ...] = ()
    moves: int = 0
    epaulettes: int = 0

    @property
    def valid(self) -> bool:
        return not any(found.is_error for found in self.diagnostics)

    def to_json(self, lang: str = "en") -> dict[str, object]:
        return {
            "record": self.record,
            "valid": self.valid,
            "finished": self.finished,
            "fool": self.fool,
            "fools": list(self.fools),
            "epaulettes": self.epaulettes,
            "game": self.game,
            "players": list(self.players),
            "diagnostics": [found.to_json(lang) for found in self.diagnostics],
        }

    def after(self, previous: "Verdict | None") -> "Verdict":
        """This verdict given the one on the record before: in a series, its fool must deal."""
        dealer, place = self._dealer
        if not (previous and previous.fool and dealer and self.series and previous.series):
            return self
        same_series = name_key(self.series) == name_key(previous.series)
        if (
            not same_series
            or previous.record != self.record - 1
            or name_key(dealer) in map(name_key, (previous.fool, *previous.fools))
        ):
            return self
        fault = Diagnostic(place, words("wrong-dealer.series", dealer=dealer, fool=previous.fool))
        diagnostics = sorted((fault, *self.diagnostics), key=lambda found: found.line)
        return replace(self, diagnostics=tuple(diagnostics))


def in_series(games: Iterable[tuple[T, Verdict]]) -> Iterator[tuple[T, Verdict]]:
    """Each game of a file, with its verdict as the game that follows the one before."""
    previous = None
    for game, verdict in games:
        previous = verdict.after(previous)
        yield game, previous


def outcome(finished: bool, fools: tuple[str, ...]) -> Message:
    """How a game stands, in a sentence."""
    if not fools:
        return words("outcome.tie" if finished else "outcome.unfinished")
    return words("outcome.fools" if fools[1:] else "outcome.fool", fool=fools[0], fools=fools)
