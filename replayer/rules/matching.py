"""Bipartite matching: a slot of its own for each of several things. Sets are bit masks."""

from collections.abc import Iterator, Sequence


def bits(mask: int) -> Iterator[int]:
    """The members of a set, lowest first, each as its own bit."""
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


def match(options: Sequence[int]) -> list[int] | None:
    """One slot from each set of options, no two alike, and in order where that will do."""
    chosen = [0] * len(options)
    holder: dict[int, int] = {}
    taken = tried = 0

    def seat(thing: int) -> bool:
        nonlocal taken, tried
        if free := options[thing] & ~taken:
            slot = free & -free
            taken |= slot
        else:
            untried = options[thing] & ~tried
            tried |= untried
            slot = next((slot for slot in bits(untried) if seat(holder[slot])), 0)
            if not slot:
                return False
        chosen[thing], holder[slot] = slot, thing
        return True

    for thing in range(len(options)):
        tried = 0
        if not seat(thing):
            return None
    return chosen


def pair_off(wanted: Sequence[int], offered: Sequence[int]) -> list[int] | None:
    """For each wanted card, the index of a different offered one that it could be."""
    found = match([sum(1 << n for n, card in enumerate(offered) if card & want) for want in wanted])
    return None if found is None else [slot.bit_length() - 1 for slot in found]
