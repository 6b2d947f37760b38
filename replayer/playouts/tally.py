"""The scores of moves that are tried on the same deals, and how far they can be told apart."""

from math import sqrt
from operator import sub


class Tally(list[float]):
    """A move's score on each deal. Tallies are compared on the deals that both were tried on."""

    @property
    def mean(self) -> float:
        return sum(self) / len(self)

    def lead_over(self, other: "Tally") -> tuple[float, float]:
        """How much more it scores than another, and the standard error of that.

        One deal that tells them wholly apart is counted in, so that few deals never seem sure.
        """
        gaps = list(map(sub, self, other))
        lead = sum(gaps) / len(gaps)
        variance = (sum(gap * gap for gap in gaps) + 1) / len(gaps) - lead**2
        return lead, sqrt(variance / len(gaps))
