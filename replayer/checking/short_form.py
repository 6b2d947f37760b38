"""Runs of the short form, spelt out as the moves that they stand for."""

from dataclasses import replace

from notation import Move, Verb

from ..rules import Rules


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
