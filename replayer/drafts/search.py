"""A beam search for the way of reading a story's mentions that costs least and breaks no rule.

Where a card's suit is not named each is tried, so the rules and the ledger see exact cards.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from notation import Verb

from ..rules.refusal import Refusal
from . import costs
from .mentions import Cue, Mention
from .offers import Offer, offers, supplied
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
CLOSE = 1.0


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
        stop = beam[0]._replace(cost=beam[0].cost + costs.END["stop"], stopped=at)
        stop = min([*given_up, stop], key=_cost)
        passed = min(costs.of_remark(mention), costs.END["stopped"])
        given_up = [stop._replace(cost=stop.cost + passed)]
        if costs.of_remark(mention) > 0:
            beam += [longer for path in beam[:_SUPPLIED] for longer in _with_supplied(path, at)]
        ways = [offer for path in beam for offer in offers(path, mention)]
        ways.sort(key=lambda offer: offer.path.cost + offer.cost)
        # The first cards have also to sort out who sits where, and who leads.
        beam = _best(ways, mention, at, max(usual, len(starts) - 5 * (at - first)))
    return sorted([*map(_ended, beam), *given_up], key=_cost)


def _cost(path: Path) -> float:
    return path.cost


def _ended(path: Path) -> Path:
    table = path.stage.table
    unanswered = table.open and not (table.taken or table.over or table.rules.pile)
    return path._replace(cost=path.cost + costs.END["open"] * bool(unanswered))


def _with_supplied(path: Path, at: int) -> Iterator[Path]:
    for action in supplied(path.stage.table):
        cost = costs.TABLE["supplied card"] * len(action.cards) or costs.TABLE["supplied take"]
        last = Sense(path.last, at, path.stage, cost, action, supplied=True)
        with suppress(Refusal):
            stage = path.stage.after(action)
            yield path._replace(cost=path.cost + cost, stage=stage, last=last, focus=None)


def _best(ways: list[Offer], mention: Mention, at: int, width: int) -> list[Path]:
    """The cheapest offers that are legal. Of those that come to the same, one is kept."""
    beam: list[Path] = []
    kept: dict[object, int] = {}
    alike = Counter[object]()
    for offer in ways:
        if len(beam) >= width or (beam and offer.path.cost + offer.cost > beam[0].cost + _SLACK):
            break
        try:
            path = _followed(offer, mention, at)
        except Refusal:
            continue
        like, ledger = (path.stage.key, path.focus), path.stage.ledger
        same = like, ledger.unseen, tuple(ledger.held)
        if same not in kept and alike[like] < _LOOKALIKES:
            kept[same] = len(beam)
            kept.setdefault(like, len(beam))
            alike[like] += 1
            beam.append(path)
        elif path.cost - (better := beam[place := kept.get(same, kept[like])]).cost <= CLOSE:
            beam[place] = better._replace(rivals=(*better.rivals[-40:], path.last))
    return beam


def _followed(offer: Offer, mention: Mention, at: int) -> Path:
    """The path that an offer makes. Raises ``Refusal`` if it is illegal."""
    cost, path, action, refers, base = offer
    stage = base or path.stage
    last = Sense(path.last, at, stage, cost, action, refers)
    if not action:
        focus = refers if refers in stage.table.open else path.focus
        return path._replace(cost=path.cost + cost, last=last, focus=focus)
    if mention.form == "beaten":
        spent, focus = max(path.spent, mention.clause - 1), action.cards[-1]
    else:
        spent, focus = path.spent if action.verb is Verb.DONE else mention.clause, None
    stage = stage.after(action)
    focus = focus if focus in stage.table.open else None
    attacks = action.cards and not action.targets
    attacker = Cue(stage.table.name(action.seat), mention.clause) if attacks else path.attacker
    return Path(path.cost + cost, stage, last, spent, focus, attacker, path.rivals)
