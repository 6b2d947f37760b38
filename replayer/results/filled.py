"""A record with its hidden cards written in: those that are certain, or one whole deal."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from notation import Record
from notation.cards import ANY
from notation.languages import LANGUAGES
from notation.record import Remark

from ..checking import CheckedGame, checked
from ..deduction.budget import Budget, OutOfBudget
from ..wording import words
from .dealer import Dealer, cannot_deal
from .deals import deal


def filled(game: Record | CheckedGame) -> Record:
    """The record with every card that it makes certain written into its tags."""
    found = deal(game)
    record = found.game.record
    hands = dict(record.hands)
    for name, hand in found.hands.items():
        cards = list(record.hands.get(name, ()))
        cards += [ANY] * (hand.size - len(cards))
        for card in (card for card in hand.known if card not in cards):
            kinds = {kind for kind in cards if kind is not ANY and kind & card}
            # A card that answers to two descriptions cannot replace one without losing something.
            if len(kinds) < 2 and (kind := next(iter(kinds), ANY)) in cards:
                cards[cards.index(kind)] = card
        if any(card is not ANY for card in cards):
            hands[name] = tuple(cards)
    talon = found.talon if any(card is not ANY for card in found.talon[:-1]) else record.talon
    return replace(record, hands=hands, talon=talon)


def picked(game: Record | CheckedGame, seed: int) -> CheckedGame:
    """The game with one deal that fits it, variations too, and a comment that says so."""
    game, rng, budget = checked(game), Random(seed), Budget()
    record = replace(game.record, introduction=tuple(_with_note(game.record, seed)))
    later = [stretch.record.moves for stretch in game.stretches[1:]]
    try:
        dealer = Dealer(game.first, budget)
        while True:
            drawn = dealer.draw(rng)
            moves = game.joined([drawn.moves, *later])
            dealt = replace(record, hands=drawn.hands, talon=drawn.talon, moves=moves)
            choice = CheckedGame.of(dealt)
            if choice.valid:
                return choice
            budget.spend(200 + len(game.first.moves))
    except OutOfBudget:
        raise cannot_deal(game.record, "limit.pick") from None


def _with_note(record: Record, seed: int) -> Iterator[Remark]:
    """The introduction, ending with the note in each language that it is written in."""
    languages = {remark.lang for remark in record.introduction if not remark.asks} - {None}
    yield from (remark for remark in record.introduction if remark.lang is None)
    for lang in LANGUAGES:
        note = Remark(words("deal.picked", seed=seed).say(lang), lang)
        told = [remark for remark in record.introduction if remark.lang == lang]
        if told or not languages:
            paragraph_break = [Remark("", lang)] if record.introduction else []
            yield from (*told, *paragraph_break, note)
