"""A beam search for the way of reading a story's mentions that costs least and breaks no rule.

Where a card's suit is not named each is tried, so the rules and the ledger see exact cards.
"""

from collections import defaultdict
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
# A path that costs no more than this above another is its rival; only the latest are kept.
CLOSE, _MOST_RIVALS = 1.4, 40


def search(
    mentions: Sequence[Mention], starts: list[Path], first: int, progress: Progress | None
) -> list[Path]:
    """The paths through the mentions from the index ``first`` on, best first."""
    beam = sorted(starts, key=_cost)
    given_up = None
    usual = max(_WIDTH * _LONG_STORY // max(len(mentions), _LONG_STORY), _NARROWEST)
    for at, mention in enumerate(mentions[first:], first):
        if progress:
            progress((at - first) / (len(mentions) - first))
        remark_cost = costs.of_ways(mention)[Way.REMARK]
        given_up = _giving_up(given_up, beam[0], at, remark_cost)
        if remark_cost > 0:
            beam += [longer for path in beam[:_SUPPLIED] for longer in _with_supplied(path, at)]
        # The first cards have also to sort out who sits where, and who leads.
        beam = _after(beam, mentions, at, max(usual, len(starts) - 5 * (at - first)))
    return sorted([*map(_ended, beam), *filter(None, [given_up])], key=_cost)


def _giving_up(earlier: Path | None, best: Path, at: int, remark_cost: float) -> Path:
    """The cheapest path that stops at this mention or before it, and leaves it unread."""
    here = best._replace(cost=best.cost + costs.GIVEN_UP, stopped=at)
    path = earlier if earlier and earlier.cost <= here.cost else here
    return path._replace(cost=path.cost + min(remark_cost, costs.UNREAD))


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
    unanswered = table.to_beat and not (table.over or table.rules.pile)
    return path._replace(cost=path.cost + costs.UNANSWERED * bool(unanswered))


def _with_supplied(path: Path, at: int) -> Iterator[Path]:
    for cost, actions in supplied(path.stage) if path.way is not Way.EARLY else ():
        longer = path
        with suppress(Refusal):
            for action in actions:
                offer = Offer(longer, Way(action.verb), cost / len(actions), action)
                longer = _followed(offer, at, supplied=True)
            yield longer


def _best(found: list[Offer], at: int, width: int, limit: float = inf) -> list[Path]:
    """The cheapest offers that are legal. Of those that come to the same, one is kept."""
    beam: list[Path] = []
    # Paths are *alike* if they differ only in cards that have left the table. These give the
    # places in the beam of each path, and of all those that are alike.
    exact: dict[object, int] = {}
    alike = defaultdict[object, list[int]](list)
    for offer in sorted(found, key=lambda offer: offer.path.cost + offer.cost):
        if len(beam) >= width or offer.path.cost + offer.cost > limit:
            break
        try:
            path = _followed(offer, at)
        except Refusal:
            continue
        limit = min(limit, path.cost + _SLACK)
        look, ledger = (path.stage.key, path.focus, path.way), path.stage.ledger
        state = look, ledger.unseen, tuple(ledger.held)
        if state not in exact and len(alike[look]) < _LOOKALIKES:
            exact[state] = len(beam)
            alike[look].append(len(beam))
            beam.append(path)
            continue
        place = exact.get(state, alike[look][0])
        better = beam[place]
        if path.cost <= better.cost + CLOSE:
            beam[place] = better._replace(rivals=(*better.rivals[-_MOST_RIVALS:], path.last))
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
