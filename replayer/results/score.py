"""The score of an evening or an archive: who was the fool, and how often."""

from dataclasses import dataclass, field

from notation.names import name_key

from ..checking import Verdict


@dataclass
class PlayerScore:
    """One player's finished ``games``, and in how many he was the fool or the first out.

    ``epaulettes`` counts the games that he lost with them.
    """

    name: str
    games: int = 0
    fool: int = 0
    first_out: int = 0
    ties: int = 0
    epaulettes: int = 0

    @property
    def share(self) -> float:
        """The share of his games in which he was the fool."""
        return self.fool / self.games

    def to_json(self) -> dict[str, float]:
        counts = {"games": self.games, "fool": self.fool, "share": round(self.share, 4)}
        return counts | {
            "first_out": self.first_out,
            "ties": self.ties,
            "epaulettes": self.epaulettes,
        }


@dataclass
class Score:
    """The finished games that were added, player by player. Nothing is kept of each game.

    As in a record, a name is the same in any case and with «е» for «ё». Its first spelling stays.
    """

    name: str = ""
    games: int = 0
    _players: dict[str, PlayerScore] = field(default_factory=dict)
    _series: dict[str, "Score"] = field(default_factory=dict)

    @property
    def players(self) -> dict[str, PlayerScore]:
        """By name, starting with whoever was the fool in the least share of his games."""
        ranked = sorted(self._players.values(), key=lambda tally: tally.share)
        return {tally.name: tally for tally in ranked}

    @property
    def series(self) -> dict[str, "Score"]:
        """The score of each ``Series`` on its own."""
        return {score.name: score for score in self._series.values()}

    def add(self, verdict: Verdict) -> bool:
        """Count a game. One that is invalid or unfinished is left out, and gives False."""
        if not (verdict.valid and verdict.finished):
            return False
        self._count(verdict)
        if name := verdict.series:
            self._series.setdefault(name_key(name), Score(name))._count(verdict)
        return True

    def _count(self, verdict: Verdict) -> None:
        self.games += 1
        for name in verdict.players:
            tally = self._players.setdefault(name_key(name), PlayerScore(name))
            tally.games += 1
            tally.fool += name in verdict.fools
            tally.first_out += name in verdict.out[:1]
            tally.epaulettes += bool(verdict.epaulettes) and name in verdict.fools
            tally.ties += not verdict.fools

    def to_json(self) -> dict[str, object]:
        """The games and the players, without the series."""
        players = {name: tally.to_json() for name, tally in self.players.items()}
        return {"games": self.games, "players": players}
