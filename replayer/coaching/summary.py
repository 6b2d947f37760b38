"""A summary: how a player did over many games, and which of his habits cost him most."""

from dataclasses import dataclass, field
from math import sqrt
from typing import Generic, TypeVar

from notation.wording import Message

from .habits import Case, Findings
from .wording import words

# With fewer games or choices than these, one unlucky game decides which habit comes first.
FEWEST_GAMES, FEWEST_CHOICES = 5, 100
# So many habits are named, and so many of the worst cases of each are kept.
_MOST_HABITS, _MOST_CASES = 5, 5
# What the caller knows a game by: its file, or its number in the notebook.
GameId = TypeVar("GameId")


@dataclass
class Habit(Generic[GameId]):
    """One habit: in how many ``games`` it came up, its ``count`` of cases, and their ``loss``."""

    key: str
    games: int = 0
    count: int = 0
    mistakes: int = 0
    loss: float = 0
    _squares: float = 0
    worst: list[tuple[GameId, Case]] = field(default_factory=list)

    @property
    def name(self) -> Message:
        return words(f"habit.{self.key}")

    @property
    def advice(self) -> Message:
        return words(f"advice.{self.key}")

    def add(self, game: GameId, cases: list[Case]) -> None:
        self.games += 1
        self.count += len(cases)
        self.mistakes += sum(case.mistake for case in cases)
        loss = min(1, sum(case.loss for case in cases))  # a game is lost only once
        self.loss += loss
        self._squares += loss**2
        self.worst += [(game, case) for case in cases]
        self.worst.sort(key=lambda found: (found[1].mistake, found[1].loss), reverse=True)
        del self.worst[_MOST_CASES:]

    def steady_loss(self, games: int) -> float:
        """Its loss in so many games less the standard error, which is large for a few blunders."""
        return self.loss - sqrt(max(0, self._squares - self.loss**2 / games))


@dataclass
class Summary(Generic[GameId]):
    """One player's games, added up. It does not grow with their number."""

    player: str
    games: int = 0
    choices: int = 0
    mistakes: int = 0
    loss: float = 0
    wins_thrown: int = 0
    _habits: dict[str, Habit[GameId]] = field(default_factory=dict)

    def add(self, game: GameId, found: Findings) -> None:
        self.games += 1
        self.choices += found.choices
        self.mistakes += found.mistakes
        self.loss += found.loss
        self.wins_thrown += sum(case.win_thrown for case in found.cases)
        for key in dict.fromkeys(case.habit for case in found.cases):
            cases = [case for case in found.cases if case.habit == key]
            self._habits.setdefault(key, Habit(key)).add(game, cases)

    @property
    def sound_share(self) -> float | None:
        """The share of his choices that were no mistake."""
        return 1 - self.mistakes / self.choices if self.choices else None

    @property
    def mean_loss(self) -> float | None:
        return self.loss / self.choices if self.choices else None

    @property
    def too_few(self) -> bool:
        return self.games < FEWEST_GAMES or self.choices < FEWEST_CHOICES

    @property
    def habits(self) -> list[Habit[GameId]]:
        """The costliest first. What he did only once is no habit."""
        repeated = (habit for habit in self._habits.values() if habit.count > 1)
        return sorted(repeated, key=lambda habit: -habit.steady_loss(self.games))[:_MOST_HABITS]

    def caveats(self) -> list[Message]:
        """What has to be said before his habits, or in place of them."""
        few = words("summary.too-few", games=FEWEST_GAMES, choices=FEWEST_CHOICES)
        said = [few] if self.too_few else []
        return said if self.habits else [*said, words("summary.none")]

    def figures(self, lang: str) -> dict[str, str]:
        """His figures as they are shown, by their headings."""
        share, loss = self.sound_share, self.mean_loss
        points = "–" if loss is None else f"{100 * loss:.1f}"
        shown = {
            "games": self.games,
            "choices": self.choices,
            "sound": "–" if share is None else f"{share:.0%}",
            "loss": points.replace(".", ",") if lang == "ru" else points,
            "thrown": self.wins_thrown,
        }
        return {words(f"summary.{key}").say(lang): str(value) for key, value in shown.items()}

    def how_often(self, habit: Habit[GameId]) -> Message:
        points = max(1, round(100 * habit.loss / self.games))
        counts = {"count": habit.count, "games": habit.games, "mistakes": habit.mistakes}
        return words("summary.often", points=points, **counts)
