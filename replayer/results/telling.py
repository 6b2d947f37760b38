"""A step or a claim in a sentence, as a player would say it. ``names`` go by seat."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from notation import Card, Move, Verb
from notation.cards import ANY, CARDS, DECKS
from notation.speech import Spoken
from notation.wording import Message

from ..rules import Action, Settings, Table
from ..wording import words
from .steps import Step

# The grammatical case that a verb puts its cards in, where that is not the accusative.
_CASES = {"leads": "gen", "transfers": "ins"}


def tell(step: Step, before: Step, names: Sequence[str]) -> Message:
    """What happened between one step and the next."""
    if step.action is None or step.player is None:
        return words("move.gap-ends" if step.stretch is before.stretch else "move.gap")
    settings = before.state.settings
    action = Action(step.action, settings.players.index(step.player), step.cards, step.beaten)
    told = tell_action(action, before.state, names)
    for card, cover in _moved_covers(step, before):
        told = words("move.cover-moves", move=told, pair=_pair(card, cover, settings))
    return told


def tell_action(action: Action, table: Table, names: Sequence[str]) -> Message:
    """An action that is made, or could be, at this table."""
    verb, seat, cards = action.verb, action.seat, action.cards
    key = str(verb)
    if verb is Verb.DRAWS:
        cards = tuple(card for card in cards if card is not ANY)
        key = "draws" if cards == action.cards else "draws-some" if cards else "draws-unseen"
    elif verb is Verb.LEADS:
        key = table.word_for(verb)
    elif verb is Verb.DONE and table.taken:
        key, seat = "picks-up", table.actor(Verb.TAKES)
    elif verb is Verb.TAKES and table.rules.throw_in:
        key = "gives-up"
    elif verb is Verb.BEATS and cards[1:] and set(cards) == {ANY}:
        key, cards = "beats-unseen", action.targets
    pairs = zip(action.targets, action.cards, strict=False)
    return words(
        f"move.{key}",
        name=names[seat],
        cards=_said(cards, _CASES.get(key, "acc"), table.settings),
        unseen=len(action.cards) - len(cards),
        pairs=[_pair(card, cover, table.settings) for card, cover in pairs],
    )


def _moved_covers(step: Step, before: Step) -> list[list[Card]]:
    """The pairs whose cover a variation needs on another card than its main line did."""
    if step.action is not Verb.BEATS or step.state.rules.pile:
        return []
    stacks = zip(before.state.stacks(before.table), step.state.stacks(step.table), strict=True)
    earlier = [card for card in before.table if card.known]
    return [now for was, now in stacks if now[1:] and now[1] in earlier and now[1] not in was]


def _said(cards: Sequence[Card], case: str, settings: Settings) -> Message:
    """The known cards in signs, which are quicker to read, and then the rest in words."""
    known, ranks = [card for card in cards if card.known], {card.rank for card in cards}
    if 0 < len(known) < len(cards) and len(ranks) == 1:
        peers = _spoken([CARDS[ranks.pop(), None]] * len(cards), settings)
        return words("move.among", cards=words(f"vague.{case}", cards=peers), known=known)
    parts = [words(f"known.{case}", cards=known)] if known else []
    for kind, count in sorted(Counter(card for card in cards if not card.known).items()):
        key = "unknown" if kind is ANY else "vague"
        parts.append(words(f"{key}.{case}", cards=_spoken([kind] * count, settings), n=count))
    return words("move.cards", parts=parts)


def _spoken(cards: Sequence[Card], settings: Settings) -> Spoken:
    return Spoken(cards, settings.trump.suit, settings.deck)


class _Cover(NamedTuple):
    """Each language takes the form that it would say."""

    sign: Card
    words: Spoken


def _pair(card: Card, cover: Card, settings: Settings) -> Message:
    """A cover of the suit of the card that it beats goes by its rank alone."""
    same_suit = cover.known and cover.suit == card.suit
    in_words = _spoken([CARDS[cover.rank, None] if same_suit else cover], settings)
    if cover.known or cover is ANY:
        key = "known" if cover.known else "unseen"
    else:
        key = "suit" if cover.rank is None else "rank"
    beaten = _said([card], "acc", settings)
    return words(f"pair.{key}", card=beaten, cover=_Cover(cover, in_words))


def claims(step: Step, names: Sequence[str]) -> Message | None:
    """What the record says of the hands at this step."""
    settings = step.state.settings
    said = [claim(move, names, settings) for move in step.claims if move.cards]
    return words("claim.all", claims=said) if said else None


def claim(move: Move, names: Sequence[str], settings: Settings) -> Message:
    """A ``has`` or a ``lacks``, as a clause."""
    name = names[settings.players.index(move.player or "")]
    if move.verb is Verb.LACKS:
        key = "lacks-cards" if any(card.known for card in move.cards) else "lacks"
        return words(f"claim.{key}", name=name, cards=_spoken(move.cards, settings))
    exact = [card for card in move.cards if card.known]
    kinds, open_ended = [], False
    for kind, count in Counter(card for card in move.cards if not card.known).most_common():
        among = [] if kind is ANY else [card for card in exact if card & kind]
        exact, count = [card for card in exact if card not in among], count + len(among)
        told = words("claim.so-many", cards=_spoken([kind] * count, settings))
        # A claim sets no upper limit, and that is said once, of a count that could be higher.
        if kind is ANY:
            told = words("claim.more", count=count)
        elif 1 < count < (kind & DECKS[settings.deck]).bit_count() and not open_ended:
            told, open_ended = words("claim.at-least", cards=told), True
        kinds.append(words("claim.among", cards=told, among=among) if among else told)
    return words("claim.has", name=name, cards=[*exact, *kinds])
