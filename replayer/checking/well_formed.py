"""The check of a record that a program built, for faults that the reader would never let in."""

from collections.abc import Iterator

from notation import Card, Diagnostic, Move, Record, Verb
from notation.cards import CARDS, DECKS
from notation.names import name_key
from notation.record import MAX_DEPTH, Layout, tells_no_play
from notation.vocabulary import CARDLESS, NEED_A_NAME
from notation.wording import Message

from ..rules import GAMES, HOUSE_RULES
from ..wording import words

_DECKS = {size: frozenset(c for c in CARDS.values() if c & deck) for size, deck in DECKS.items()}
_CARDLESS = CARDLESS | {Verb.GAP}
_NEED_CARDS = frozenset({None, *Verb}) - _CARDLESS - {Verb.TAKES, Verb.DRAWS, Verb.BEATS}
_WITH_COVERS = frozenset({None, Verb.BEATS})
_VERBS = frozenset({None, *Verb})


def faults_of_form(record: Record) -> list[Diagnostic]:
    """The faults of the tags or, if they have none, of the moves."""
    tags = [Diagnostic(record.place_of(tag), text) for tag, text in _of_tags(record)]
    return tags or [Diagnostic(m.place, text) for m, text in _of_moves(record, record.moves, 0)]


def _of_tags(record: Record) -> Iterator[tuple[str, Message]]:
    players = record.players
    if record.game not in GAMES:
        yield "Game", words("bad-tag.game", game=record.game, games=list(GAMES))
    for rule in record.rules:
        if rule not in HOUSE_RULES:
            yield "Rules", words("bad-tag.rule-name", rule=rule)
    if len(players) < 2:
        yield "Players", words("bad-tag.alone")
    for names in (players, *record.translated_players.values()):
        if len({*map(name_key, names)} - {""}) != len(players) or len(names) != len(players):
            yield "Players", words("bad-tag.names", names=names)
    for tag, name in (("Dealer", record.dealer), *(("Fool", fool) for fool in record.fools)):
        if name is not None and name not in players:
            yield tag, _nobody(name)
    if record.fool and record.tie:
        yield "Fool", words("bad-tag.fool-and-tie")
    if record.deck not in DECKS:
        yield "Deck", words("bad-tag.deck")
        return
    yield from _of_layout(record, record)
    if record.trump not in _DECKS[record.deck]:
        yield "Trump", _stray((record.trump,), record.deck)
    elif record.trump.suit is None and not tells_no_play(record):
        yield "Trump", words("missing-tag.trump")


def _of_layout(record: Record, layout: Record | Layout) -> Iterator[tuple[str, Message]]:
    for name in (*layout.hands, layout.first):
        if name is not None and name not in record.players:
            yield "First" if name == layout.first else f"Hand {name}", _nobody(name)
    rows = {f"Hand {name}": hand for name, hand in layout.hands.items()}
    if not all(card.known for card in layout.discard):
        yield "Discard", words("bad-card.discard")
    for tag, cards in (
        rows | {"Talon": layout.talon, "Pile": layout.pile, "Discard": layout.discard}
    ).items():
        if not _DECKS[record.deck].issuperset(cards):
            yield tag, _stray(cards, record.deck)


def _of_moves(record: Record, moves: list[Move], depth: int) -> Iterator[tuple[Move, Message]]:
    deck, players = _DECKS[record.deck], {None, *record.players}
    deck_or_none = deck | {None}
    for move in moves:
        verb, cards, covers = move.verb, move.cards, move.covers
        if move.player not in players or move.at not in players:
            yield move, _nobody(move.at if move.player in players else move.player)
        elif verb not in _VERBS:
            yield move, words("syntax.not-a-move", verb=verb)
        elif verb in NEED_A_NAME and not move.player:
            yield move, words("syntax.needs-name", verb=verb)
        elif verb in (_CARDLESS if cards else _NEED_CARDS):
            key = "syntax.no-cards" if cards else "syntax.needs-cards"
            yield move, words(key, verb=verb or Verb.LEADS)
        elif covers and (len(covers) != len(cards) or verb not in _WITH_COVERS):
            yield move, words("syntax.covers")
        elif not deck.issuperset(cards) or (covers and not deck_or_none.issuperset(covers)):
            yield move, _stray((*cards, *filter(None, covers)), record.deck)
        elif move.same_suit and not {*move.same_suit} <= {*range(len(cards))}:
            yield move, words("syntax.covers")
        elif (depth or move.variations) and verb is Verb.GAP:
            yield move, words("syntax.gap")
        elif move.position:
            yield from ((move, text) for _, text in _of_layout(record, move.position))
        for variation in move.variations:
            if not variation or depth == MAX_DEPTH:
                yield move, words("syntax.variation", most=MAX_DEPTH)
            else:
                yield from _of_moves(record, variation, depth + 1)


def _nobody(name: str | None) -> Message:
    return words("unknown-player.name", name=name)


def _stray(cards: tuple[Card, ...], deck: int) -> Message:
    stray = next(card for card in cards if card not in _DECKS[deck])
    return words("bad-card.deck", card=stray, deck=deck)
