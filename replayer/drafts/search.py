"""A beam search for the way of reading a story's mentions that costs least and breaks no rule.

Where a card's suit is not named each is tried, so the rules and the ledger see exact cards.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import inf

from ..rules.refusal import Refusal
from . import costs
from .costs import Way
from .mentions import Mention
from .offers import Offer, answers, offers, supplied
from .paths import Path, Sense

Progress = Callable[[float], object]

# How many paths are kept, and how much more than the best one they may cost.
_WIDTH, _SLACK = 80, 10.0
# A story with more mentions than this has fewer kept in proportion, down to the narrowest.
_LONG_STORY, _NARROWEST = 128, 6
# How many of them may differ only in cards that have left the table.
_LOOKALIKES = 6
# How many of the best may go on with a move that nobody told.
_SUPPLIED = 6
# A path that costs no more than this above another is its rival.
CLOSE = 1.2


def search(
    mentions: Sequence[Mention], starts: list[Path], first: int, progress: Progress | None
) -> list[Path]:
    """The paths through the mentions from the index ``first`` on, best first."""
    beam = sorted(starts, key=_cost)
    given_up: list[Path] = []
    usual = max(_WIDTH * _LONG_STORY // max(len(mentions), _LONG_STORY), _NARROWEST)
    for at, mention in enumerate(mentions[first:], first):
        if progress:
            progress((at - first) / (len(mentions) - first))
        passed_over = costs.of_ways(mention)[Way.REMARK]
        stop = beam[0]._replace(cost=beam[0].cost + costs.GIVEN_UP, stopped=at)
        stop = min([*given_up, stop], key=_cost)
        given_up = [stop._replace(cost=stop.cost + min(passed_over, costs.UNREAD))]
        if passed_over:
            beam += [longer for path in beam[:_SUPPLIED] for longer in _with_supplied(path, at)]
        # The first cards have also to sort out who sits where, and who leads.
        beam = _after(beam, mentions, at, max(usual, len(starts) - 5 * (at - first)))
    return sorted([*map(_ended, beam), *given_up], key=_cost)


def _cost(path: Path) -> float:
    return path.cost


def _after(beam: list[Path], mentions: Sequence[Mention], at: int, width: int) -> list[Path]:
    """The beam once the mention at this index is read."""
    waiting = [path for path in beam if path.way is Way.EARLY]
    found = _offers([path for path in beam if path.way is not Way.EARLY], mentions[at])
    beam = _best([offer for offer in found if offer.way is not Way.EARLY], at, width)
    limit = beam[0].cost + _SLACK
    # An answer that was told early is made now that its card is played.
    owing = _best(_offers(waiting, mentions[at]), at, width, limit)
    owed = [offer for path in owing for offer in answers(path, mentions[at - 1])]
    beam += _best(owed, at - 1, width, limit)
    if at + 1 < len(mentions) and mentions[at + 1].sentence == mentions[at].sentence:
        beam += _best([offer for offer in found if offer.way is Way.EARLY], at, width // 4, limit)
    return sorted(beam, key=_cost)


def _offers(paths: list[Path], mention: Mention) -> list[Offer]:
    return [offer for path in paths for offer in offers(path, mention)]


def _ended(path: Path) -> Path:
    table = path.stage.table
    unanswered = table.open and not (table.taken or table.over or table.rules.pile)
    return path._replace(cost=path.cost + costs.UNANSWERED * bool(unanswered))


def _with_supplied(path: Path, at: int) -> Iterator[Path]:
    for action in supplied(path.stage.table) if path.way is not Way.EARLY else ():
        cost = costs.SUPPLIED * max(len(action.cards), 1)
        with suppress(Refusal):
            yield _followed(Offer(path, Way(action.verb), cost, action), at, supplied=True)


def _best(found: list[Offer], at: int, width: int, limit: float = inf) -> list[Path]:
    """The cheapest offers that are legal. Of those that come to the same, one is kept."""
    beam: list[Path] = []
    kept: dict[object, int] = {}
    alike = Counter[object]()
    for offer in sorted(found, key=lambda offer: offer.path.cost + offer.cost):
        if len(beam) >= width or offer.path.cost + offer.cost > limit:
            break
        try:
            path = _followed(offer, at)
        except Refusal:
            continue
        limit = min(limit, path.cost + _SLACK)
        like, ledger = (path.stage.key, path.focus, path.way), path.stage.ledger
        same = like, ledger.unseen, tuple(ledger.held)
        if same not in kept and alike[like] < _LOOKALIKES:
            kept[same] = len(beam)
            kept.setdefault(like, len(beam))
            alike[like] += 1
            beam.append(path)
        elif path.cost - (better := beam[place := kept.get(same, kept[like])]).cost <= CLOSE:
            beam[place] = better._replace(rivals=(*better.rivals[-40:], path.last))
    return beam


def _followed(offer: Offer, at: int, *, supplied: bool = False) -> Path:
    """The path that an offer makes. Raises ``Refusal`` if it is illegal."""
    path, way, cost, action, refers, base = offer
    last = Sense(path.last, at, base or path.stage, way, cost, action, refers, supplied)
    if not action:
        focus = refers if way is Way.POINTS else path.focus
        return path._replace(cost=path.cost + cost, last=last, focus=focus)
    attacker = path.attacker if way in (Way.BEATS, Way.TAKES) else action.seat
    focus = action.cards[-1] if path.way is Way.EARLY else None
    stage = last.before.after(action)
    return Path(path.cost + cost, stage, last, last, attacker, focus, path.rivals)
