"""Giving each of several things a place of its own. A set of places is a bit mask."""

from collections.abc import Iterator, Sequence


def bits(mask: int) -> Iterator[int]:
    """The members of a set, lowest first, each as its own bit."""
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


def match(options: Sequence[int]) -> list[int] | None:
    """One place from each set of options, no two alike, and in order where that will do."""
    chosen = [0] * len(options)
    holder: dict[int, int] = {}
    taken = tried = 0

    def seat(thing: int) -> bool:
        nonlocal taken, tried
        if free := options[thing] & ~taken:
            place = free & -free
            taken |= place
        else:
            untried = options[thing] & ~tried
            tried |= untried
            place = next((place for place in bits(untried) if seat(holder[place])), 0)
            if not place:
                return False
        chosen[thing], holder[place] = place, thing
        return True

    for thing in range(len(options)):
        tried = 0
        if not seat(thing):
            return None
    return chosen


def pair_off(wanted: Sequence[int], offered: Sequence[int]) -> list[int] | None:
    """For each wanted card, the index of a different offered one that it could be."""
    found = match([sum(1 << n for n, card in enumerate(offered) if card & want) for want in wanted])
    return None if found is None else [place.bit_length() - 1 for place in found]
