"""Random endings, and searches that know nothing but the rules' own legal moves."""

from collections import defaultdict
from pathlib import Path

from notation import Record
from notation.cards import CARDS, RANKS, each, union
from replayer.checking.opening import Opening
from replayer.solver import Outcome
from tests.support import NAMES, one


def record_of(name):
    return one((Path(__file__).with_name("records") / f"{name}.durak").read_text("utf-8"))


def position(rng, game, sizes, *, rules=(), pile=0, ranks=9, talon=0):
    """A record that starts with hands of these sizes, dealt from the top so many ranks."""
    cards = rng.sample(list(each(union(RANKS[-ranks:]))), sum(sizes) + pile + talon)
    drawn = tuple(cards.pop() for _ in range(talon))
    hands = {NAMES[n]: tuple(sorted(cards.pop() for _ in range(k))) for n, k in enumerate(sizes)}
    return Record(
        game=game,
        players=tuple(hands),
        first=NAMES[0],
        trump=CARDS[None, drawn[-1].suit if talon else rng.randrange(4)],
        talon=drawn,
        rules=tuple(rules),
        position=True,
        hands=hands,
        pile=tuple(cards),
    )


def ending_of(record):
    return Opening(record).position()


def following(ending):
    seat = ending.mover
    return [ending.after(move) for move in ending.table.moves(seat, ending.hands[seat])]


def plain_fool(ending, cache):
    """The fool, or None, in a game that cannot repeat: minimax with a cache and no cut-offs."""
    if ending.table.over:
        return ending.table.fool
    if (key := (ending.key, ending.talon)) not in cache:
        fools = {plain_fool(after, cache) for after in following(ending)}
        cache[key] = max(fools, key=lambda fool: outcome(fool, ending.mover))
    return cache[key]


def outcome(fool, seat):
    return Outcome.TIE if fool is None else Outcome.LOSS if fool == seat else Outcome.WIN


def _key(ending):
    return ending.key, ending.talon, ending.table.fool


def whole_graph(start):
    """Every ending that can follow, with its fool: worked backwards from the ends of the game."""
    endings, parents, left, fools = {}, defaultdict(list), {}, {}
    todo = [start]
    while todo:
        ending = todo.pop()
        if (key := _key(ending)) in endings:
            continue
        endings[key] = ending
        if ending.table.fool is not None:
            fools[key] = ending.table.fool
        elif not ending.table.over:
            todo += (children := following(ending))
            left[key] = len(children)
            for child in children:
                parents[_key(child)].append(key)
    news = list(fools)
    while news:
        fool = fools[key := news.pop()]
        for parent in parents[key]:
            left[parent] -= 1
            if parent not in fools and (endings[parent].mover != fool or not left[parent]):
                fools[parent] = fool
                news.append(parent)
    return [(ending, fools.get(key)) for key, ending in endings.items()]
