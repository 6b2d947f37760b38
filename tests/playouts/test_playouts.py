"""Play-outs move the cards by themselves; here the rules watch every move of them."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from notation import Verb
from notation.cards import union
from replayer import Game, bots
from replayer.playouts import CAREFUL, COUNTING, THRIFTY, PackedDeal, Policy, Tally, playout
from replayer.playouts.cards_by_worth import bit_of, packed
from replayer.rules import Action
from replayer.rules.games import GAMES, house_rules_of, rules_of
from tests.support import NAMES

TABLES = [(game, rules) for game in GAMES for rules in [(), *zip(house_rules_of(game))]]
TABLES += [(game, tuple(house_rules_of(game))) for game in ("podkidnoy", "perevodnoy")]


class Refereed(Policy):
    """Makes each choice of a play-out at the rules' own table too, where it must be legal."""

    def __init__(self, position, policy, rng):
        self.position, self.policy, self.rng = position, policy, rng
        self.bits = bit_of(position.table.settings.trump)
        self.may_transfer = self.may_show = False

    def packed(self, cards):
        return packed(cards, self.position.table.settings.trump)

    def close(self):
        position = self.position
        if position.table.answered and not position.to_ask and not position.table.over:
            self.position = position.after(Action(Verb.DONE, position.mover))

    def legal(self, *verbs):
        """The rules' moves of these kinds, by the cards that they play."""
        self.close()
        assert not self.position.table.over
        moves = [move for move in self.position.moves() if move.verb in verbs]
        return {self.packed(union(move.cards)): move for move in moves}

    def choose(self, verb, hand, cards, may_decline=False):
        legal = self.legal(verb)
        assert legal
        assert hand == self.packed(self.position.hands[self.position.mover])
        if self.rng.random() < 0.15:
            cards = self.rng.choice([*legal, *[0] * may_decline])
        if cards:
            self.position = self.position.after(legal[cards])
        return cards

    def lead(self, game, hand):
        return self.choose(Verb.LEADS, hand, self.policy.lead(game, hand))

    def lay(self, game, hand):
        return self.choose(Verb.LEADS, hand, self.policy.lay(game, hand))

    def beat(self, game, hand, covers):
        assert covers == sum(self.legal(Verb.BEATS))
        cover = self.policy.beat(game, hand, covers)
        if covers and (cover := self.choose(Verb.BEATS, hand, cover, bool(self.legal(Verb.TAKES)))):
            return cover
        self.position = self.position.after(self.legal(Verb.TAKES)[0])
        return 0

    def add(self, game, hand, fit, taken):
        assert (fit, taken) == (sum(self.legal(Verb.ADDS)), self.position.table.taken)
        seat = self.position.mover
        card = self.choose(Verb.ADDS, hand, self.policy.add(game, hand, fit, taken), True)
        if not card:
            self.position = self.position.after(Action(Verb.PASSES, seat))
        return card

    def shows(self, game, hand):
        shown = self.choose(Verb.SHOWS, hand, min(self.legal(Verb.SHOWS)), True)
        self.may_show = not shown
        return bool(shown)

    def transfer(self, game, hand, laid, most):
        cards = self.policy.transfer(game, hand, laid, most)
        cards = self.choose(Verb.TRANSFERS, hand, cards, True)
        self.may_transfer, self.may_show = not cards, self.may_show and not cards
        return cards

    def cover(self, game, hand, unbeaten, laid):
        if self.position.table.over:  # in simple, the answer to the last lead changes nothing
            return self.policy.cover(game, hand, unbeaten, laid)
        assert self.may_transfer == bool(self.legal(Verb.TRANSFERS))
        assert self.may_show == bool(self.legal(Verb.SHOWS))
        self.may_transfer = self.may_show = False
        table = self.position.table
        assert (unbeaten, laid) == tuple(self.packed(union(c)) for c in (table.open, table.cards))
        covers = self.policy.cover(game, hand, unbeaten, laid) * (self.rng.random() < 0.95)
        cards = tuple(card for card, bit in self.bits.items() if bit & covers)
        move = Action(Verb.BEATS if cards else Verb.TAKES, table.defender, cards)
        assert not table.refusal(move)
        assert len(cards) in (0, len(table.open))
        assert not union(cards) & ~self.position.hands[table.defender]
        self.position = self.position.after(move)
        return covers


def some_moments(kind, rules, rng):
    for deck in (24, 36, 52):
        for seats in rules_of(kind, rules).player_counts(deck)[deck == 52 :: 1 + (deck == 52)]:
            game = Game.deal(kind, NAMES[:seats], rng.randrange(1000), rules=rules, deck=deck)
            position = game.position
            for _ in range(150):
                if position.table.over:
                    break
                move = rng.choice(position.moves()[:-1] or position.moves())
                if position.table.answered and not position.to_ask:
                    move = Action(Verb.DONE, move.seat)
                if move.verb is Verb.ADDS and rng.random() < 0.3:
                    move = Action(Verb.PASSES, move.seat)
                if rng.random() < 0.03 and move.verb is not Verb.DONE:
                    yield position, move
                position = position.after(move)


@pytest.mark.parametrize(("kind", "rules"), TABLES, ids=lambda part: "".join(part) or "plain")
def test_a_playout_is_a_legal_game_with_the_result_that_the_rules_give(kind, rules):
    rng, finished = Random(str((kind, rules))), 0
    for position, move in some_moments(kind, rules, rng):
        seats = range(len(position.hands))
        referee = Refereed(position.after(move), rng.choice((CAREFUL, COUNTING, THRIFTY)), rng)
        game = playout(position.table, [move] if move else [])
        scores = game.play(PackedDeal.of(position, rng), [referee for _ in seats])
        referee.close()
        table = referee.position.table
        assert table.over or game.hands == [*map(referee.packed, referee.position.hands)]
        if table.over and table.fool is None:
            assert min(scores) == 0.5
        elif table.over:
            assert scores == [seat not in table.losers for seat in seats]
        finished += table.over
        assert table.over or min(scores) == 0.5
    assert finished > 2


@pytest.mark.parametrize("kind", GAMES)
def test_sampled_deals_keep_what_the_player_knows_and_spread_the_rest(kind):
    game, rng = Game.deal(kind, NAMES[:3], seed=4), Random(0)
    for _ in range(9):
        game.push(bots.sensible(game.view(game.mover), rng))
    view, truth = game.view("Anna"), PackedDeal.of(game.position, rng)
    known = [
        packed(union(cards), game.position.table.settings.trump) for cards in view.known.values()
    ]
    tops = Counter()
    for hands, talon, _ in islice(view.knowledge.packed_deals(rng), 300):
        assert (hands[0], talon[0]) == (truth.hands[0], truth.talon[0])
        assert [hand.bit_count() for hand in hands] == list(view.sizes.values())
        assert [hand & cards for hand, cards in zip(hands, known, strict=True)] == known
        assert union(hands + talon) == union(truth.hands + truth.talon)
        tops[talon[-1]] += 1
    assert len(tops) > 12
    assert max(tops.values()) < 45


def test_a_few_deals_that_agree_are_not_taken_for_certainty():
    lead, error = Tally([1, 1, 1]).lead_over(Tally([0, 0, 0]))
    assert lead == 1
    assert error > 0.3
