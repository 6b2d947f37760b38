"""Diagnostics for an illegal move or tag: the rule, the lines that it contradicts, and help."""

from dataclasses import replace

from notation import Card, Diagnostic, Move, Record, Verb
from notation.cards import union
from notation.diagnostics import Place
from notation.move_text import in_move
from notation.vocabulary import CLAIMS, PLAYS, RULE_NAMES
from notation.wording import Message

from ..deduction.budget import Budget
from ..deduction.constraints import Constraints
from ..deduction.ledger import Fact
from ..rules import Action, Table
from ..rules.games import house_rules_of
from ..rules.refusal import (
    Ambiguous,
    BadTag,
    Contradiction,
    HandIsKnown,
    OutOfTurn,
    Refusal,
    TalonIsKnown,
    TooSoon,
)
from ..wording import words
from .lines import Line
from .opening import Opening
from .readings import Breakdown, NoReading, ReadingSearch
from .referee import Referee, played_cards

_MOST_EARLIER = 6
# So many named moves must come right before the seating is blamed, and not a slip of the pen.
_EVIDENCE = 3
_NO_DEAL: dict[Verb | None, str] = {
    Verb.DRAWS: "wrong-draw.no-deal",
    Verb.TAKES: "must-beat.no-deal",
    **dict.fromkeys(CLAIMS, "false-claim.no-deal"),
}


def rules_to_choose(game: str) -> Message:
    return words("hint.house-rules", rules=[RULE_NAMES[rule] for rule in house_rules_of(game)])


def explain_tags(record: Record, refusal: BadTag) -> Diagnostic:
    """The diagnostic for a fault in the tags."""
    values = dict(refusal.values)
    if "rule" in values:
        values["rule"] = RULE_NAMES[str(values["rule"])]
    earlier = (record.place_of(refusal.other),) if refusal.other else ()
    place = record.place_of(refusal.tag, "Trump")
    hint = rules_to_choose(record.game) if refusal.key == "bad-tag.foreign-rule" else None
    return Diagnostic(place, words(refusal.key, **values), hint=hint, earlier=earlier)


def explain(breakdown: Breakdown, main: Line, budget: Budget) -> Diagnostic:
    """The diagnostic for a breakdown in this main line, or in one of its variations."""
    if not breakdown.refusal:
        return _no_deal(breakdown, main, budget)
    moves, refusal = breakdown.line.moves, breakdown.refusal
    referee, fills = breakdown.reading.referee, breakdown.reading.fills
    *past, move = main.leading_to((*breakdown.line.path, breakdown.index))
    if fills and not isinstance(refusal, Ambiguous | NoReading):
        # Speak of the cards as they are written, and not of one guess at them.
        referee = breakdown.start.fork()
        try:
            for written in moves[: breakdown.index + 1]:
                referee.step(written)
        except Refusal as vague:
            refusal = vague
        else:
            guessed = tuple(moves[at].place for at in fills)[-_MOST_EARLIER:]
            guess = words("hint.one-reading", cards=sum(fills.values(), ()))
            return Diagnostic(move.place, refusal.message, hint=guess, earlier=guessed)
    record, card = referee.opening.record, refusal.card
    place = move.place_of(card) if card else move.place
    gone_before_gap = referee.opening.gone & ~union(record.discard)
    if isinstance(refusal, Contradiction) and card and not card & ~gone_before_gap:
        return Diagnostic(place, words("impossible-gap.discarded", card=card))
    at_odds = _at_odds(refusal, record, past)
    hint = _slip(move, past[-1] if past else None, refusal, referee)
    hint = hint or _anticlockwise(record, breakdown, budget)
    hint = hint or _missing_move(refusal, referee.table) or _options(move, refusal, referee)
    if not move.foul and _could_stand(move, referee):
        hint = words("hint.or-foul", hint=hint) if hint else words("hint.foul")
    return Diagnostic(place, refusal.message, hint=hint, earlier=(at_odds,) if at_odds else ())


def _could_stand(move: Move, referee: Referee) -> bool:
    """Whether a refused move would be let stand as a foul."""
    try:
        referee.fork().step(replace(move, foul=True))
    except Refusal:
        return False
    return True


def _at_odds(refusal: Refusal, record: Record, past: list[Move]) -> Place | None:
    """The earlier line that a refused move contradicts."""
    if isinstance(refusal, HandIsKnown):
        return record.places.get(f"Hand {record.players[refusal.seat]}")
    if isinstance(refusal, TalonIsKnown):
        return record.places.get("Talon")
    if isinstance(refusal, Contradiction) and refusal.card:
        return _last_named(refusal.card, record, past)
    return None


def _last_named(card: Card, record: Record, past: list[Move]) -> Place | None:
    for move in reversed(past):
        if move.verb is not Verb.LACKS and card in (*move.cards, *move.covers):
            return move.place
    tags = {f"Hand {name}": hand for name, hand in record.hands.items()}
    tags |= {"Trump": (record.trump,), "Talon": record.talon, "Pile": record.pile}
    tags["Discard"] = record.discard
    return next((record.places.get(tag) for tag, cards in tags.items() if card in cards), None)


def _no_deal(breakdown: Breakdown, main: Line, budget: Budget) -> Diagnostic:
    """Drop every line that the contradiction can do without, and point at the rest."""
    by_line: dict[Place, list[Fact]] = {}
    # The facts are in order, so this leaves the move or the tag that taught the last of them.
    for fact, cause in (breakdown.facts or {}).items():
        if isinstance(cause, Place):
            move, last = None, cause
        else:
            move = main.leading_to(cause)[-1]
            last = move.place
        by_line.setdefault(last, []).append(fact)
    needed = list(by_line)
    for place in by_line:
        rest = [fact for other in needed if other != place for fact in by_line[other]]
        if place != last and Constraints.of(breakdown.reading.ledger, rest).solve(budget) is None:
            needed.remove(place)
    earlier = sorted({place.line: place for place in needed if place.line != last.line}.values())
    key = _NO_DEAL.get(move.verb, "no-deal.play") if move else "no-deal.tags"
    cards = played_cards(move) if move else ()
    return Diagnostic(last, words(key, cards=cards), earlier=tuple(earlier[-_MOST_EARLIER:]))


def _slip(move: Move, last: Move | None, refusal: Refusal, referee: Referee) -> Message | None:
    """The mistakes of notation that look like mistakes of play."""
    table = referee.table
    for name in table.settings.players:
        if name in move.place.source.split() and in_move(name) != name:
            return words("hint.quote-name", name=in_move(name))
    if move.verb is Verb.TAKES and move.cards and not union(move.cards) & union(table.cards):
        return words("hint.draw-not-take", cards=move.cards)
    card, cover = refusal.values.get("card"), refusal.values.get("cover")
    if isinstance(card, Card) and isinstance(cover, Card) and table.settings.covers[cover] & card:
        in_run = last is not None and last.place == move.place
        if move.covers and (in_run or cover in table.cards):
            return words("hint.cover-first", card=cover, cover=card)
    lone_cover = move.verb is Verb.BEATS and not move.covers
    if lone_cover and move.cards[0].known and move.cards[0] in table.open:
        return words("hint.name-the-cover", card=move.cards[0])
    if move.verb in (Verb.LEADS, Verb.ADDS) and table.cards:
        seat = referee.opening.seats.get(move.player or "", table.actor(Verb.LEADS))
        for verb in (Verb.ADDS, Verb.TRANSFERS, Verb.BEATS):
            if verb is not move.verb and not table.refusal(Action(verb, seat, move.cards)):
                return words(f"hint.{verb}-not-leads", cards=move.cards)
    return None


def _anticlockwise(record: Record, breakdown: Breakdown, budget: Budget) -> Message | None:
    """Help if the game goes on for longer with the players in the other order."""
    line, first = breakdown.line, breakdown.index
    if len(record.players) < 3 or not isinstance(breakdown.refusal, OutOfTurn) or line.path:
        return None
    players = (record.players[0], *record.players[:0:-1])
    try:
        search = ReadingSearch(Referee(Opening(replace(record, players=players))), line, budget)
    except Refusal:
        return None
    legal = next(iter(search), None)
    reached = max(search.breakdown.index, 0) if search.breakdown and not legal else None
    if sum(bool(move.player) for move in line.moves[first:reached]) >= _EVIDENCE:
        return words("hint.anticlockwise", players=players)
    return None


def _missing_move(refusal: Refusal, table: Table) -> Message | None:
    if isinstance(refusal, TooSoon):
        return words("hint.missing-move", name=table.name(table.mover))
    return None


def _options(move: Move, refusal: Refusal, referee: Referee) -> Message | None:
    """What the player could do instead, with the cards that he is known to hold."""
    table = referee.table
    # What may be played to a half-remembered card depends on which card it was.
    unsure = isinstance(refusal, Ambiguous) or not all(card.known for card in table.in_sight)
    if table.over or unsure:
        return None
    if move.verb and move.verb not in PLAYS and move.verb is not Verb.TAKES:
        return None
    seat = referee.opening.seats.get(move.player or "", table.actor(move.verb or Verb.ADDS))
    if isinstance(refusal, OutOfTurn):
        seat = table.mover
    legal = table.moves(seat, referee.ledger.held[seat])
    groups: dict[tuple[Verb, tuple[Card, ...]], list[Card]] = {}
    for action in legal:
        if len(action.cards) < 2:
            groups.setdefault((action.verb, action.targets), []).extend(action.cards)
    options = [
        words(f"option.{verb}", cards=cards, targets=targets)
        for (verb, targets), cards in groups.items()
    ]
    if not options or (len(options) == 1 and not legal[0].cards and referee.ledger.hidden(seat)):
        return None
    if len(options) == 1:
        return words("hint.option", name=table.name(seat), option=options[0])
    return words("hint.options", name=table.name(seat), most=options[:-1], last=options[-1])
