"""``Game`` and ``View``, over all games, seat counts, decks and house rules."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

import notation
import replayer
from notation import Move, RecordError, Verb
from notation.cards import DECKS, each
from replayer import Game, IllegalMove, bots
from replayer.rules.games import GAMES, house_rules_of
from tests.support import NAMES, ROOT, bundled, one, onlookers, played

TABLES = [(game, rules) for game in GAMES for rules in [(), *zip(house_rules_of(game))]]
every_table = pytest.mark.parametrize(
    ("kind", "rules"), TABLES, ids=[" ".join((game, *rules)) for game, rules in TABLES]
)


def moments(kind, rules, share):
    """A game at some of its moments, the last one included, and the generator that plays it."""
    rng = Random(str((kind, rules)))
    for seats in (4,) if "teams" in rules else (2, rng.randint(3, 4)):
        deck = 24 if seats == 2 else 36
        game = Game.deal(kind, NAMES[:seats], rng.randrange(1000), rules=rules, deck=deck)
        for made in range(200):
            if game.over:
                break
            if rng.random() < share or made == 3:
                yield game, rng
            game.push(rng.choice((bots.random, bots.sensible))(game.view(game.mover), rng))
        yield game, rng


def state(game):
    record = game.record()
    return game.mover, game.legal_moves, record, [game.view(name) for name in record.players]


def attempts(game, rng):
    """Moves by anyone: with their own cards and a stray one, at any card on the table."""
    record = game.record()
    for name in record.players:
        view = game.view(name)
        cards = sorted({*view.hand[:8], rng.choice(list(each(DECKS[record.deck])))})
        yield from (Move(Verb.TAKES, name), Move(Verb.PASSES, name), Move(Verb.LEADS, name))
        for card in cards:
            for verb in (Verb.LEADS, Verb.ADDS, Verb.TRANSFERS, Verb.SHOWS, Verb.DRAWS):
                yield Move(verb, name, (card,))
            yield from (Move(Verb.BEATS, name, (under,), (card,)) for under, _ in view.table[-3:])
        for pair in combinations(cards[:6], 2):
            yield from (Move(verb, name, pair) for verb in (Verb.LEADS, Verb.ADDS, Verb.TRANSFERS))


@every_table
def test_listed_moves_are_accepted_and_taken_back_and_others_refused(kind, rules):
    for game, rng in moments(kind, rules, 0.05):
        before, listed = state(game), game.legal_moves
        assert bool(listed) != game.over
        for move in listed:
            game.push(rng.choice((move, move.code)))
            assert game.pop() == move
        for move in attempts(game, rng):
            if move not in listed:
                with pytest.raises(IllegalMove) as refused:
                    game.push(move)
                assert refused.value.code in str(refused.value)
        assert state(game) == before


@every_table
def test_the_record_checks_with_the_same_result_and_gives_the_game_back(kind, rules):
    for game, _ in moments(kind, rules, 0.05):
        record = one(notation.write(game.record()))
        verdict = replayer.check(record)
        assert verdict.diagnostics == ()
        again = Game.from_record(record)
        if not verdict.finished or game.over:
            assert verdict.finished == game.over
            assert verdict.fool in (game.fools or [None])
            assert state(again) == state(game)
        else:  # the record already shows that the last defender cannot escape
            assert verdict.fool in again.fools


@every_table
def test_deals_that_differ_in_what_the_mover_cannot_see_give_him_equal_views(kind, rules):
    other_deals = 0
    for game, rng in moments(kind, rules, 0.04):
        if not game.over:
            view = game.view(game.mover)
            other = view.sample(rng)
            assert other.mover == game.mover
            assert other.view(game.mover) == view
            assert replayer.check(other.record()).valid
            other_deals += other.record().hands != game.record().hands
            position = view.knowledge.position(rng)
            assert position.moves() == game.position.moves()
            assert [hand.bit_count() for hand in position.hands] == list(view.sizes.values())
            for hand, known in zip(position.hands, view.known.values(), strict=True):
                assert set(known) <= set(each(hand))
    assert other_deals


def ending(*moves, game="podkidnoy", **hands):
    tags = [f"Game: {game}", f"Players: {', '.join(hands)}", "Trump: d", "Start: position"]
    tags += [f"Hand {name}: {cards}" for name, cards in hands.items()]
    return Game.from_record(one("\n".join([*tags, *moves])))


def codes(game):
    return [move.code for move in game.legal_moves]


def test_those_who_can_add_are_asked_in_turn_and_again_after_an_addition():
    game = ending(Anna="7s 7h 9c", Boris="8s 8c Ad Kd", Vera="6h", Gleb="7c Qh")
    game.push("leads 7s")
    assert (game.mover, codes(game)[0]) == ("Boris", "beats 7s/8s")
    game.push("бьёт 8п")
    assert (game.mover, codes(game)) == ("Anna", ["adds 7h", "passes"])
    game.push("done")
    assert (game.mover, codes(game)) == ("Gleb", ["adds 7c", "passes"])
    game.push("Gleb adds 7♣")
    game.push("beats 7c/8c")
    assert game.mover == "Anna"
    game.push("passes")
    assert (game.mover, len(game.view("Vera").discard)) == ("Boris", 30)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("beats 7s/6s", "cannot-beat"),
        ("beats 7s/As", "not-in-hand"),
        ("beats Ad", "ambiguous-move"),
        ("beats 7s/Kd 7h/Ad", "too-many-cards"),
        ("Anna adds 7c", "out-of-turn"),
        ("takes; done", "syntax"),
        ("", "syntax"),
        ("flies away", "syntax"),
    ],
)
def test_an_illegal_move_is_refused_with_its_code(text, code):
    game = ending("Anna leads 7s 7h", Anna="7s 7h 7c", Boris="6s Kd Ad")
    with pytest.raises(IllegalMove) as refused:
        game.push(text)
    assert refused.value.code == code


def test_a_copy_goes_its_own_way_and_the_start_cannot_be_taken_back():
    game = Game.deal("simple", NAMES[:2], seed=1)
    other = game.copy()
    other.push(other.legal_moves[0])
    assert len(other.record().moves) == 1
    with pytest.raises(IndexError):
        game.pop()


def test_hidden_cards_need_a_seed():
    record = onlookers(played(3, "podkidnoy", seats=2, deck=36))
    record = replace(record, moves=record.moves[:5], fool=None, tie=False)
    for hidden in (record, bundled("simple")):
        with pytest.raises(RecordError):
            Game.from_record(hidden)
        assert Game.from_record(hidden, 1).record() == Game.from_record(hidden, 1).record()
    assert Game.from_record(record, 1).record() != Game.from_record(record, 2).record()


def test_a_player_knows_the_last_hand_once_the_talon_is_gone():
    game, rng = Game.deal("podkidnoy", NAMES[:2], seed=5), Random(0)
    assert game.view("Anna").known["Boris"] == ()
    while game.view("Anna").talon:
        game.push(bots.sensible(game.view(game.mover), rng))
    assert game.view("Anna").known["Boris"] == game.view("Boris").hand != ()


def test_samples_are_even():
    view, rng = Game.deal("simple", NAMES[:2], seed=1, deck=24).view("Anna"), Random(0)
    held = Counter(card for _ in range(900) for card in view.sample(rng).view("Boris").hand)
    assert len(held) == 18
    assert all(200 < count < 300 for count in held.values())


def pops_and_pushes_back(game, as_text=False):
    """Each move is pushed back to the very state that it was popped from."""
    popped = []
    with suppress(IndexError):
        while True:
            popped.append((str(game), game.legal_moves, game.record(), game.pop()))
    for *before, move in reversed(popped):
        game.push(f"{move.player} {move.code}" if as_text else move)
        assert [str(game), game.legal_moves, game.record()] == before


@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize("name", list(replayer.games())[:5])
def test_a_bundled_games_moves_can_be_popped_and_pushed_back(name, as_text):
    pops_and_pushes_back(Game.from_record(bundled(name), seed=0), as_text)


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/records/*.durak")), ids=lambda p: p.stem)
def test_so_can_those_of_any_record_with_fouls_and_early_additions(path):
    for record in notation.read_file(path):
        try:
            game = Game.from_record(record, seed=0)
        except RecordError:
            continue
        pops_and_pushes_back(game)


def test_a_game_from_its_own_record_pops_the_passes_too():
    game = Game.from_record(played(3, "podkidnoy", 4, 36, ()))
    verbs = set()
    with suppress(IndexError):
        while move := game.pop():
            assert move in game.legal_moves
            verbs.add(move.verb)
    assert Verb.PASSES in verbs


def test_a_printed_game_shows_the_table():
    tags = "Game: podkidnoy\nPlayers: Anna, Boris\nTrump: ♦\nStart: position\n"
    game = Game.from_record(one(tags + "Hand Anna: 6♠ 6♥\nHand Boris: 7♠ 8♣\n6♠/7♠ 6♥"))
    assert str(game).splitlines() == [
        "Podkidnoy durak, trumps ♦",
        "Anna   -",
        "Boris  8♣",
        "Table  6♠/7♠ 6♥",
        "Talon  -",
        "Boris is to move.",
    ]
    game.push("takes")
    assert str(game).endswith("Boris is the fool.")
