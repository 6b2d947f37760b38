"""The verdict on a record, alone and as one of a series."""

from dataclasses import dataclass, field, replace

from notation import Diagnostic, Record
from notation.diagnostics import NOWHERE, Place
from notation.tags import name_key
from notation.wording import Message

from ..wording import words
from .survey import Survey


@dataclass(frozen=True)
class Verdict:
    """Whether a record is legal, and how its game ended. ``record`` is its number in the file."""

    record: int
    finished: bool
    fool: str | None
    diagnostics: tuple[Diagnostic, ...]
    _series: str | None = field(default=None, repr=False)
    _dealer: tuple[str | None, Place] = field(default=(None, NOWHERE), repr=False)

    @property
    def valid(self) -> bool:
        return not any(found.is_error for found in self.diagnostics)

    def to_json(self, lang: str = "en") -> dict[str, object]:
        return {
            "record": self.record,
            "valid": self.valid,
            "finished": self.finished,
            "fool": self.fool,
            "diagnostics": [found.to_json(lang) for found in self.diagnostics],
        }

    def after(self, previous: "Verdict | None") -> "Verdict":
        """This verdict given the one on the record before: in a series, its fool must deal."""
        dealer, place = self._dealer
        if not (previous and previous.fool and dealer and self._series and previous._series):
            return self
        same_series = name_key(self._series) == name_key(previous._series)
        if (
            not same_series
            or previous.record != self.record - 1
            or name_key(dealer) == name_key(previous.fool)
        ):
            return self
        fault = Diagnostic(place, words("wrong-dealer.series", dealer=dealer, fool=previous.fool))
        diagnostics = sorted((fault, *self.diagnostics), key=lambda found: found.line)
        return replace(self, diagnostics=tuple(diagnostics))


def check(record: Record) -> Verdict:
    """Check every tag, move, claim and variation of a record."""
    survey = Survey(record)
    table = survey.reading.referee.table if survey.reading and survey.valid else None
    finished = bool(table and table.over)
    fool = table.fool_name if table else None
    dealer = record.dealer, record.place_of("Dealer")
    return Verdict(record.number, finished, fool, tuple(survey.diagnostics), record.series, dealer)


def outcome(finished: bool, fool: str | None) -> Message:
    """How a game stands."""
    return words(f"outcome.{'fool' if fool else 'tie' if finished else 'unfinished'}", fool=fool)
