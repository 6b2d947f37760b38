"""Lines of play: the main line of a record and its variations, with the short form spelt out.

A *run* is the short form's row of cards with no verb, such as ``7♥/J♥ 7♣``.
"""

from dataclasses import dataclass, replace

from notation import Move, Verb

from ..rules import Rules

# (4,) is move 4 of the main line, (4, 0) its first variation, and (4, 0, 2) move 2 of that.
Path = tuple[int, ...]


@dataclass(frozen=True)
class Line:
    """A main line or a variation, in which every run is spelt out as plain ``moves``.

    ``path`` says where in the record it stands, and ``variations`` are keyed by the index of the
    move that they replace.
    """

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


def spelt_out(moves: list[Move], rules: Rules) -> list[Move]:
    """The moves with each run replaced by its parts.

    A part keeps no verb where only the table can say whether it leads or adds.
    """
    if all(move.verb for move in moves):
        return moves
    return [part for move in moves for part in ([move] if move.verb else _parts(move, rules))]


def _parts(run: Move, rules: Rules) -> list[Move]:
    covers = run.covers or (None,) * len(run.cards)
    spans = run.spans or ((0, 0),) * len(run.cards)
    every = range(len(run.cards))

    def part(verb: Verb | None, some: list[int]) -> Move:
        beats = verb is Verb.BEATS
        named = not rules.pile or some == [0]
        return Move(
            verb,
            run.player if named and not beats else None,
            tuple(run.cards[at] for at in some),
            tuple(covers[at] for at in some) if beats else (),
            place=run.place,
            spans=tuple(spans[at] for at in some) if run.spans else (),
        )

    parts = []
    for some in [list(every)] if rules.closes_unasked else [[at] for at in every]:
        verb: Verb | None = Verb.LEADS
        if rules.throw_in:
            opening = Verb.LEADS if run.number is not None else None
            verb = Verb.ADDS if some != [0] or run.follows else opening
        parts.append(part(verb, some))
        if covered := [at for at in some if covers[at]]:
            parts.append(part(Verb.BEATS, covered))
    parts[0] = replace(
        parts[0], mark=run.mark, number=run.number, before=run.before, variations=run.variations
    )
    parts[-1].comment = run.comment
    return parts
