"""Lines of play, and the paths that say where in a record a move stands."""

from dataclasses import dataclass, replace

from notation import Move

from ..rules import Rules
from .short_form import spelt_out

# (4,) is move 4 of the main line, (4, 0) its first variation, and (4, 0, 2) move 2 of that.
Path = tuple[int, ...]


@dataclass(frozen=True)
class Line:
    """``moves`` are spelt out. ``variations`` are keyed by the index of the move they replace."""

    path: Path
    moves: list[Move]
    variations: dict[int, list["Line"]]

    @classmethod
    def of(cls, written: list[Move], rules: Rules, path: Path = ()) -> "Line":
        moves = spelt_out(written, rules)
        variations = {
            at: [cls.of(line, rules, (*path, at, n)) for n, line in enumerate(move.variations)]
            for at, move in enumerate(moves)
            if move.variations
        }
        return cls(path, moves, variations)

    def up_to(self, end: int) -> "Line":
        """The line without the move at this index and those after it."""
        variations = {at: lines for at, lines in self.variations.items() if at < end}
        return replace(self, moves=self.moves[:end], variations=variations)

    def leading_to(self, path: Path) -> list[Move]:
        """All the moves from the start of this line to the one at a path within it, inclusive."""
        at, *rest = path
        if not rest:
            return self.moves[: at + 1]
        return self.moves[:at] + self.variations[at][rest[0]].leading_to(tuple(rest[1:]))
