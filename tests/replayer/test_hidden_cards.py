"""Deduction against plain enumeration, and against the truth of whole games."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product
from random import Random

import pytest

import notation
import replayer
from notation import Move, Verb
from notation.cards import ANY, CARDS, DECKS, each
from replayer.checking.referee import played_cards
from replayer.results.filled import filled, picked
from tests.support import bundled, one, onlookers, played


def blurred(card, rng):
    return rng.choice((CARDS[card.rank, None], CARDS[None, card.suit]))


def with_played(move, cards):
    return replace(move, covers=tuple(cards)) if move.covers else replace(move, cards=tuple(cards))


def blur_plays(record, count, rng):
    moves = record.moves[:]
    plays = [
        n for n, move in enumerate(moves) if move.cards and move.verb not in (Verb.HAS, Verb.LACKS)
    ]
    for n in rng.sample(plays, min(count, len(plays))):
        first, *rest = played_cards(moves[n])
        moves[n] = with_played(moves[n], [blurred(first, rng), *rest])
    return replace(record, moves=moves)


def hide(record, count, rng):
    """The record with so many cards of its tags face down, and those cards."""
    rows = {name: list(hand) for name, hand in record.hands.items()} | {None: list(record.talon)}
    spots = [(row, n) for row in rows.values() for n, c in enumerate(row) if c != record.trump]
    hidden = []
    for row, n in rng.sample(spots, min(count, len(spots))):
        hidden.append(row[n])
        row[n] = ANY
    talon = tuple(rows.pop(None))
    return replace(record, hands={n: tuple(row) for n, row in rows.items()}, talon=talon), hidden


def small_case(seed):
    """A short game with five cards face down, claims that may be false, and vague plays."""
    rng = Random(seed)
    record = played(seed, deck=24, seats=rng.randint(2, 3))
    record = replace(record, moves=record.moves[: rng.randint(2, 14)], fool=None, tie=False)
    record, hidden = hide(blur_plays(record, seed % 3, rng), 5, rng)
    for _ in range(rng.randint(0, 3)):
        cards = [rng.choice((c, blurred(c, rng), blurred(c, rng))) for c in rng.sample(hidden, 2)]
        verb = rng.choice((Verb.HAS, Verb.HAS, Verb.LACKS))
        claim = Move(verb, rng.choice(record.players), tuple(cards[: rng.randint(1, 2)]))
        record.moves.insert(rng.randint(0, len(record.moves)), claim)
    return one(notation.write(record)), hidden


def all_deals(record, hidden):
    deals = {}
    for order in permutations(hidden):
        cards = iter(order)
        rows = [
            [c if c.known else next(cards) for c in row]
            for row in (*record.hands.values(), record.talon)
        ]
        *hands, talon = rows
        deals[*(tuple(sorted(hand)) for hand in hands), tuple(talon)] = None
    return [
        replace(record, hands=dict(zip(record.hands, d[:-1], strict=True)), talon=d[-1])
        for d in deals
    ]


def all_readings(record):
    def fills(move):
        if move.verb in (Verb.HAS, Verb.LACKS) or all(c.known for c in played_cards(move)):
            return [move]
        first, *rest = played_cards(move)
        return [with_played(move, [card, *rest]) for card in each(first & DECKS[record.deck])]

    return [replace(record, moves=list(moves)) for moves in product(*map(fills, record.moves))]


@pytest.mark.parametrize("seed", range(32))
def test_against_enumeration(seed):
    record, hidden = small_case(seed)
    fitting, last_line = [], 0
    for reading in all_readings(record):
        for dealt in all_deals(reading, hidden):
            errors = [d.line for d in replayer.check(dealt).diagnostics if d.severity == "error"]
            last_line = max(last_line, *errors[:1], 0)
            fitting += [] if errors else [dealt]
    errors = [d.line for d in replayer.check(record).diagnostics if d.severity == "error"]
    assert errors == ([] if fitting else [last_line])
    if fitting:
        deal = replayer.deal(record)
        assert deal.deals == len(fitting)
        for name, hand in deal.hands.items():
            seen = Counter(card for dealt in fitting for card in dealt.hands[name])
            odds = {card: Fraction(count, len(fitting)) for card, count in seen.items()}
            assert odds == dict.fromkeys(hand.known, 1) | hand.open
        assert replayer.deal(one(notation.write(filled(record)))).deals == deal.deals


def assert_true_of(shown, truth):
    for step, true in zip((shown.start, *shown.steps), (truth.start, *truth.steps), strict=True):
        assert all(any(card & real for real in true.cards) for card in step.cards)
        for name, hand in step.hands.items():
            assert len(hand) == len(true.hands[name])
            rest = set(true.hands[name]) - set(hand)
            assert len(rest) == sum(not card.known for card in hand)
            assert all(real & hand[-1] for real in rest)


@pytest.mark.parametrize("seed", range(16))
def test_whatever_is_hidden_what_is_certain_is_true(seed):
    rng, whole = Random(seed), played(seed)
    whole = replace(whole, moves=whole.moves[: rng.choice((10, 40, 150))], fool=None, tie=False)
    record, _ = hide(blur_plays(whole, seed % 4, rng), rng.randint(1, 52), rng)
    shown, truth = replayer.replay(record), replayer.replay(whole)
    for view in (shown, shown.seen_by(record.players[0]), shown.seen_by(None)):
        assert_true_of(view, truth)


@pytest.mark.parametrize("seed", range(16))
def test_deals_that_look_alike_to_a_player_give_the_same_view(seed):
    whole = played(seed, seats=3, deck=36)
    whole = replace(whole, moves=whole.moves[:12], fool=None, tie=False)
    me, game = whole.players[0], replayer.replay(whole)
    mine = {card for step in game.steps for card in step.hands[me]}
    talon = tuple(card if card in mine else ANY for card in whole.talon)
    other = picked(replace(whole, hands={me: whole.hands[me]}, talon=talon), seed).record
    assert (other.hands, other.talon) != (whole.hands, whole.talon)
    assert replayer.replay(other).seen_by(me).to_json() == game.seen_by(me).to_json()


def test_claims_and_later_moves_do_not_leak_into_a_view():
    game = replayer.replay(bundled("road")).seen_by("Яна")
    assert all(not step.claims for step in (game.start, *game.steps))
    assert [str(card) for card in game.steps[-1].hands["Игорь"]] == ["*"] * 3


def test_picking_is_even():
    record = one(
        "Game: simple\nPlayers: A, B\nTrump: ♦\nStart: position\nDeck: 24\n"
        "Hand A: 9♥ *♠\nHand B: *♥ A*\nA leads 9♥\nB beats *♥"
    )
    picks = Counter(
        notation.write(replace(picked(record, s).record, introduction=())) for s in range(1500)
    )
    assert len(picks) == replayer.deal(record).deals
    expected = 1500 / len(picks)
    chi_squared = sum((count - expected) ** 2 / expected for count in picks.values())
    assert chi_squared < len(picks) * 1.5


@pytest.mark.parametrize("game", ["simple", "road", "podkidnoy", "perevodnoy"])
@pytest.mark.parametrize("length", [14, 40, 200])
def test_six_vague_plays_are_counted(game, length):
    whole = played(length, game, seats=3, deck=36, rules=())
    record = onlookers(replace(whole, moves=whole.moves[:length], fool=None, tie=False))
    vague = blur_plays(record, 6, Random(length))
    assert replayer.deal(vague).deals >= replayer.deal(record).deals


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("simple", "1. 6♥/*♥ 2. 6♠/*♦ 3. *♣/K♣"),
        ("podkidnoy", "1. 9♥/*♥ 9♠/*♦ J♠/*♦"),
        ("podkidnoy", "1. 9♥/*♥ 9♠/*♦ J♣ takes 2. 6♣/*♦"),
        ("simple", "1. *♠/*♦ 2. *♥/J♥"),
        ("podkidnoy", "1. *♠/*♦ K♣ takes"),
        ("podkidnoy", "1. *♠/*♠ *♥ takes"),
        ("road", "*♠/*♦ *♥/J♥"),
        ("road", "9♥/*♥ 9♠/*♦ 6♣/*♦ K♣ takes"),
    ],
)
def test_twin_cards_are_counted_like_any_others(game, moves):
    text = f"Game: {game}\nPlayers: A, B\nTrump: A♦\nA has *♦ {{}}\n{moves}"
    # A variation turns the shortcut off.
    with_twins, without = one(text.format("")), one(text.format("(A has *♦)"))
    assert replayer.deal(with_twins) == replayer.deal(without)
    assert replayer.replay(with_twins).to_json() == replayer.replay(without).to_json()


@pytest.mark.parametrize(("seed", "ace"), [(0, "Ah"), (1, "As"), (7, "As"), (27, "Ah")])
def test_a_seed_picks_the_deal_that_it_picked_in_the_first_release(seed, ace):
    first_hand, *_ = picked(bundled("simple"), seed).record.hands.values()
    assert ace in [card.code for card in first_hand]


def test_a_vague_lead_and_its_vague_cover_are_counted_in_their_order():
    tags = "Game: simple\nPlayers: A, B\nTrump: ♦\nDeck: 24\nStart: position\n"
    tags += "Hand A: 1\nHand B: 1\n"
    found = replayer.deal(one(tags + "*♠/*♠"))
    # Of the 15 pairs of six spades, the nine leads in five and covers in none.
    assert found.deals == 15
    assert [int(chance * 15) for chance in found.hands["A"].open.values()] == [5, 4, 3, 2, 1]
    assert [int(chance * 15) for chance in found.hands["B"].open.values()] == [1, 2, 3, 4, 5]
    assert all(replayer.Game.from_record(one(tags + "*♠/*♠"), seed=n).over for n in range(9))
