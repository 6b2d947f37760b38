"""Each reason is given where it is true, and not where it is not."""

from itertools import permutations
from random import Random

import pytest

import replayer
from notation import Move, Verb
from notation.cards import JACK, union
from replayer import Game, bots
from replayer.analysis.options import Option, options
from replayer.analysis.reasons import named_reason
from replayer.analysis.wording import words
from replayer.play.moves import as_move
from tests.analysis.plain import record_of
from tests.support import GAMES, NAMES, one, played

# The game, both hands, the moves so far, a move, a better one, and what is said against the first.
# Spades are trumps, and a talon follows the last slash.
CASES = [
    ("podkidnoy", "6h As/7c 8c/9d 10d Jd Qd 6s", "", "leads As", "leads 6h", "early-trump"),
    ("podkidnoy", "6h Ks As/7c 8c/", "", "leads As", "leads 6h", "trump"),
    ("podkidnoy", "6h As/7c 8c/", "", "leads As", "leads 6h", "last-trump"),
    ("simple", "6h 7d/7s As/", "leads 6h", "beats As", "beats 7s", "high-trump"),
    ("simple", "6h 7d/7s As/", "leads 6h", "beats 7s", "beats As", None),
    ("simple", "6h 7d/As 8c/", "leads 6h", "beats As", "takes", "take-was-cheaper"),
    ("simple", "6h 7d/6s 8c/", "leads 6h", "beats 6s", "takes", "last-trump"),
    ("simple", "6h 7d/7h 8c/", "leads 6h", "takes", "beats 7h", "needless-take"),
    ("podkidnoy", "6h 6d 9c/7h 8c/", "leads 6h 6d", "beats 6h/7h; takes", "takes", "lost-defence"),
    ("simple", "6h Kd 9c/7h 8c/", "", "leads Kd", "leads 6h", "high-card"),
    ("simple", "6h Kd 9c/7h 8c/", "", "leads 9c", "leads 6h", None),
    ("simple", "6h 7d 7c/8s 9s/", "", "leads 7d", "leads 6h", "pair"),
    ("simple", "6h 7d 7c/8s/", "", "leads 7d", "leads 6h", None),
    ("simple", "6h 7d 7c/8s 9s 10s/", "", "leads 6h", "leads 7d 7c", "few-cards"),
    ("simple", "6h 7d 7c 9h Jh/8s 9s/6d 6s", "", "leads 6h", "leads 7d 7c", "last-card"),
    ("simple", "6h 7d/8h 9c/", "", "leads 6h", "leads 7d", "known-cover"),
    ("perevodnoy", "6h 7d Ad/6c 9c/", "", "leads 6h", "leads 7d", "known-transfer"),
    ("perevodnoy", "6h 7d/6c 9c/", "", "leads 6h", "leads 7d", None),
    ("perevodnoy", "6h 7d Ad/6c 7h/", "leads 6h", "beats 7h", "transfers 6c", "stays-under-attack"),
    ("podkidnoy", "6h 8d/8h 9h/", "leads 6h", "beats 8h", "beats 9h", "known-rank"),
    ("podkidnoy", "6h Ad/8h 9h Kc/8d 7s", "leads 6h", "beats 8h", "beats 9h", "new-rank"),
    ("podkidnoy", "6h Ad/8h 6s Kc/", "leads 6h", "beats 8h", "beats 6s", None),
    ("podkidnoy", "6h 6d 9c/7h 8c/", "leads 6h; beats 7h", "passes", "adds 6d", "let-off"),
    ("podkidnoy", "6h 6d 9c/7h 8c/", "leads 6h; takes", "passes", "adds 6d", "kept-from-taker"),
    ("podkidnoy", "6h 6s 9c/7h 8c/", "leads 6h; beats 7h", "passes", "adds 6s", None),
    ("podkidnoy", "6h 6s 9c/7h 8c/", "leads 6h; takes", "adds 6s", "passes", "gift"),
]


def option(game, text):
    """The option that some moves stand for."""
    game, actions = game.copy(), []
    for move in text.split("; "):
        view = game.view(game.mover)
        game.push(move)
        made = game.copy().pop()
        actions.append(view.knowledge.options[view.legal_moves.index(made)])
    return Option.of(*actions)


@pytest.mark.parametrize(("kind", "cards", "moves", "move", "better", "expected"), CASES)
def test_a_reason_is_given_where_it_applies(kind, cards, moves, move, better, expected):
    anna, boris, talon = cards.split("/")
    tags = f"Game: {kind}\nPlayers: Anna, Boris\nFirst: Anna\nTrump: s\nStart: position\n"
    tags += f"Hand Anna: {anna}\nHand Boris: {boris}\n" + f"Talon: {talon}\n" * bool(talon)
    game = Game.from_record(one(tags + moves))
    knows = game.view(game.mover).knowledge
    found = named_reason(knows, option(game, move), option(game, better))
    assert (found and found.key.removeprefix("reason.")) == expected
    assert not found or found.say("en") != found.say("ru")


def test_every_reason_has_a_case():
    keys = {key for key in words.texts("en") if key.startswith("reason.")}
    assert (
        keys
        == {f"reason.{case[-1]}" for case in CASES if case[-1]}
        == {*map("reason.".__add__, CLAIMS)}
    )


class Claim:
    """A reason, and the games that go on from the option it blames and from the better one."""

    def __init__(self, game, blamed, better, values):
        self.game, self.blamed, self.better = game, blamed, better
        self.view = view = game.view(game.mover)
        self.trumps = {card for card in view.hand if card.suit == view.trump.suit}
        self.spent = set() if blamed.verb is Verb.SHOWS else set(blamed.cards)
        self.instead = set() if better.verb is Verb.SHOWS else set(better.cards)
        self.__dict__.update(values)

    def after(self, option, game=None):
        position = (game or self.game).position
        for action in option.actions:
            position = position.laid(action)
        return position

    def may_be_played(self, verb, cards, game=None):
        """Whether another player can make such a move with one of these cards, after the option."""
        position = self.after(self.blamed, game)
        others = (seat for seat in position.table.left if seat != self.view.knowledge.seat)
        moves = (m for seat in others for m in position.table.moves(seat, position.hands[seat]))
        return any(move.verb is verb and union(move.cards) & cards for move in moves)

    def in_samples(self, verb, cards):
        """The same, in each of some deals that fit what he knows."""
        games = (self.view.sample(Random(seed)) for seed in range(200))
        return (self.may_be_played(verb, cards, game) for game in games)

    def is_known(self, cards):
        return all(any(card in hand for hand in self.view.known.values()) for card in cards)

    def has_lower_trump(self):
        (target,) = (a.targets[0] for a in self.blamed.actions if a.cards == (self.cards,))
        lower = (card for card in self.trumps - self.spent if card < self.cards)
        return any(
            Move(Verb.BEATS, self.view.name, (target,), (c,)) in self.view.legal_moves
            for c in lower
        )

    def draws_last(self, option):
        return 0 < self.view.talon <= 5 - len(self.view.hand) + len(option.cards)

    def spends_more_trumps(self):
        return len(self.spent & self.trumps) > len(self.instead & self.trumps)


CLAIMS = {
    "early-trump": lambda c: c.spends_more_trumps() and c.count == c.view.talon > 4,
    "trump": lambda c: c.spends_more_trumps(),
    "last-trump": lambda c: c.trumps and c.trumps <= c.spent and not c.view.talon,
    "high-trump": lambda c: c.cards in c.trumps and c.has_lower_trump(),
    "take-was-cheaper": lambda c: c.cards[0] in c.trumps and c.cards[0].rank >= JACK,
    "gift": lambda c: c.view.taken and (c.cards in c.trumps or c.cards.rank >= JACK),
    "high-card": lambda c: (
        min(x.rank for x in set(c.view.hand) - c.spent) < max(x.rank for x in c.spent)
    ),
    "pair": lambda c: (
        Move(Verb.LEADS, c.view.name, c.cards) in c.view.legal_moves and c.spent < set(c.cards)
    ),
    "few-cards": lambda c: len(c.spent) < len(c.instead),
    "last-card": lambda c: c.draws_last(c.better) and not c.draws_last(c.blamed),
    "new-rank": lambda c: any(c.in_samples(Verb.ADDS, c.cards.peers)),
    "known-rank": lambda c: (
        c.is_known(c.held) and all(c.may_be_played(Verb.ADDS, x) for x in c.held)
    ),
    "known-cover": lambda c: (
        c.is_known(c.held) and all(c.may_be_played(Verb.BEATS, x) for x in c.held)
    ),
    "known-transfer": lambda c: (
        c.is_known(c.held) and all(c.may_be_played(Verb.TRANSFERS, x) for x in c.held)
    ),
    "lost-defence": lambda c: c.blamed.verb is Verb.TAKES and c.spent,
    "stays-under-attack": lambda c: as_move(c.better.actions[0], NAMES) in c.view.legal_moves,
    "needless-take": lambda c: not c.after(c.better).table.open or c.better.verb is not Verb.BEATS,
    "let-off": lambda c: not c.view.taken and c.better.verb is Verb.ADDS,
    "kept-from-taker": lambda c: c.view.taken and c.better.verb is Verb.ADDS,
}


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("seats", [2, 3])
def test_every_named_reason_is_true_of_its_position(kind, seats):
    rules = ["neighbours"] if kind == "podkidnoy" else []
    game, rng, seen = Game.deal(kind, NAMES[:seats], seats, rules=rules), Random(1), set()
    for _ in range(120):
        if game.over:
            break
        view = game.view(game.mover)
        knows = view.knowledge
        pairs = list(permutations(options(knows.table, knows.seat, knows.hand), 2))
        for blamed, better in rng.sample(pairs, min(12, len(pairs))):
            if found := named_reason(knows, blamed, better):
                seen.add(key := found.key.removeprefix("reason."))
                assert CLAIMS[key](Claim(game, blamed, better, found.values)), found.say()
        game.push((bots.random if rng.random() < 0.2 else bots.sensible)(view, rng))
    assert len(seen) > 3


@pytest.mark.parametrize(
    ("name", "false"), [("reason-pair", "pair"), ("reason-new-rank", "new-rank")]
)
def test_a_mistake_with_no_named_reason_gets_one_from_the_play_outs(name, false):
    analysis = replayer.analyse(record_of(name), playouts=0)
    (mistake,) = analysis.mistakes
    assert mistake.to_json()["reason"] not in (None, false)
    assert "; after " in analysis.explain(mistake)
    assert analysis.spell(mistake, mistake.better)[-2:] not in mistake.reason().say()


def test_a_road_mistake_is_explained_when_its_play_outs_begin_at_an_empty_pile():
    analysis = replayer.analyse(played(21, "road", 2, 24), playouts=0, effort=40)
    assert analysis.mistakes
    assert all(map(analysis.explain, analysis.mistakes))
