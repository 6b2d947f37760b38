"""The games that are played in bouts.

A bout is a lead, the cards added to it and their covers. A card with no cover is open.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from notation.cards import ANY, RANKS, VAGUE, Card, each, union
from notation.vocabulary import Verb

from .matching import match, pair_off
from .refusal import CoversDoNotFit, OutOfTurn, Refusal, TooSoon
from .settings import Settings
from .table import Action, Table, Witness

LEADS, BEATS, TAKES, ADDS, DONE = Verb.LEADS, Verb.BEATS, Verb.TAKES, Verb.ADDS, Verb.DONE
TRANSFERS, SHOWS, PASSES = Verb.TRANSFERS, Verb.SHOWS, Verb.PASSES


class Bouts(Table):
    """The table of simple, podkidnoy and perevodnoy.

    ``attack`` are the attacking cards, and ``covers[n]`` lies on ``attack[n]``. Between bouts
    ``attacker`` is to lead. A transfer makes a new attacker, and ``leader`` stays the one who began
    the bout.

    The attack goes from the seat ``turn`` to the seat ``target``. They are the attacker's and the
    defender's own, unless one of them stands in for a partner who is out.
    """

    __slots__ = (
        "attack",
        "attacker",
        "covers",
        "defender",
        "first_bout",
        "leader",
        "neighbour",
        "nothing_discarded",
        "shown",
        "taken",
        "target",
        "turn",
        "unsettled",
    )
    defender: int

    def __init__(
        self, settings: Settings, sizes: list[int], talon: int, first: int, *, fresh: bool
    ) -> None:
        super().__init__(settings, sizes, talon)
        self.first_bout = self.nothing_discarded = fresh
        self.clear(first)

    def clear(self, turn: int) -> None:
        self.attack: tuple[Card, ...] = ()
        self.covers: tuple[Card | None, ...] = ()
        # Covers written with no card under them, which later covers may push onto another.
        self.unsettled: tuple[tuple[Card, Card], ...] = ()
        self.taken = self.shown = False
        self.leader = self.stand_in(turn)
        self.aim(self.leader, turn)

    def aim(self, attacker: int, turn: int) -> None:
        self.turn, self.target = turn, self.after(turn)
        self.attacker, self.defender = attacker, self.stand_in(self.target)
        self.neighbour = self.next_defender

    @property
    def next_defender(self) -> int:
        """To whom a transfer would pass the attack."""
        return self.stand_in(self.after(self.target))

    @property
    def open(self) -> tuple[Card, ...]:
        return tuple(card for card, cover in self.pairs if not cover)

    @property
    def cards(self) -> tuple[Card, ...]:
        cards: tuple[Card, ...] = ()
        for at, cover in enumerate(self.covers):
            cards += (self.attack[at], cover) if cover else (self.attack[at],)
        return cards

    @property
    def pairs(self) -> tuple[tuple[Card, Card | None], ...]:
        return tuple(zip(self.attack, self.covers, strict=True))

    @property
    def key(self) -> tuple[object, ...]:
        bout = union(self.cards), union(self.open), len(self.attack), self.taken, self.shown
        return self.attacker, self.turn, self.most_cards, bout

    @property
    def between_turns(self) -> bool:
        return not self.attack

    @property
    def answered(self) -> bool:
        return self.taken or (bool(self.attack) and all(self.covers))

    @property
    def mover(self) -> int:
        return self.defender if not all(self.covers) and not self.taken else self.attacker

    @property
    def defender_held(self) -> int:
        """How many cards the defender held when the attack reached him."""
        return self.sizes[self.defender] + len(self.covers) - self.covers.count(None)

    @property
    def most_cards(self) -> int:
        """How many attacking cards the game allows in this bout, whatever the defender holds."""
        if self.nothing_discarded and self.rules.most_cards_before_discard:
            return self.rules.most_cards_before_discard
        return self.rules.most_cards

    @property
    def room(self) -> int:
        return min(self.defender_held, self.most_cards) - len(self.attack)

    @property
    def hopeless(self) -> bool:
        """Whether only the defender's side holds cards, and more than it can be rid of."""
        if not self.out or not self.one_side_is_left:
            return False
        partner_holds = any(seat != self.defender for seat in self.left)
        defending = all(self.same_side(self.defender, seat) for seat in self.left)
        return defending and (partner_holds or self.sizes[self.defender] > self.covers.count(None))

    @property
    def adders(self) -> list[int]:
        if not (self.rules.throw_in and self.answered):
            return []
        return [seat for seat in self.clockwise(self.attacker) if not self.bar_to_adding(seat)]

    @property
    def addable(self) -> int:
        return self.ranks() if self.rules.throw_in and self.room > 0 else 0

    def bar_to_adding(self, seat: int) -> str | None:
        """Why this seat may not add to the bout, if it may not."""
        if seat == self.defender:
            return "defender-adds"
        if seat in self.out:
            return "out"
        if self.same_side(seat, self.defender):
            return "partner"
        if self.rules.only_neighbours_add and seat not in (self.attacker, self.neighbour):
            return "neighbours"
        return None

    def clockwise(self, first: int) -> list[int]:
        return [*range(first, len(self.sizes)), *range(first)]

    def verbs(self, seat: int) -> list[Verb]:
        if not self.attack:
            return [LEADS]
        if seat != self.defender:
            return [ADDS, DONE]
        transfers = [TRANSFERS] if self.rules.transfers else []
        shows = [SHOWS] if self.rules.transfers_by_showing else []
        return [BEATS, *transfers, *shows, TAKES]

    def actor(self, verb: Verb) -> int:
        return self.defender if verb in (BEATS, TAKES, TRANSFERS, SHOWS) else self.attacker

    def part(self, seat: int) -> str:
        if seat == self.defender:
            return "taker" if self.taken else "defender"
        return "attacker" if seat == self.attacker else ""

    def stacks(self, cards: Sequence[Card]) -> list[list[Card]]:
        lying = iter(cards)
        return [[next(lying) for _ in range(2 if cover else 1)] for cover in self.covers]

    def will_draw(self, seat: int) -> bool:
        return any(draw.seat == seat for draw in self.draws(self.draw_order()))

    def draw_order(self) -> list[int]:
        if not self.rules.throw_in:
            return [self.attacker, self.defender]
        first = self.attacker if self.rules.transferrer_draws_first else self.leader
        others = self.clockwise(first)
        others.remove(self.defender)
        return [*others, self.defender]

    def candidates(self, seat: int, hand: int) -> Iterator[Action]:
        if not self.attack or (seat == self.defender and self.rules.transfers):
            verb = TRANSFERS if self.attack else LEADS
            for rank in (self.attack[0].peers,) if self.attack else RANKS:
                cards = list(each(hand & rank))
                for count in range(1, len(cards) + 1):
                    yield from (Action(verb, seat, some) for some in combinations(cards, count))
        if self.attack and seat == self.defender:
            for card in self.open:
                covers = each(hand & self.settings.covers[card])
                yield from (Action(BEATS, seat, (cover,), (card,)) for cover in covers)
            for trump in each(hand & self.settings.trump & self.attack[0].peers):
                yield Action(SHOWS, seat, (trump,))
            yield Action(TAKES, seat)
        elif self.attack:
            yield from (Action(ADDS, seat, (card,)) for card in each(hand & self.ranks()))
            yield Action(DONE, seat)

    def ranks(self) -> int:
        return union([card.peers for card in self.attack + self.covers if card])

    def judge(self, action: Action) -> None:
        verb = action.verb
        if self.over and (self.conceded or not (self.attack and verb in (BEATS, TAKES))):
            raise self.game_over()
        if verb is LEADS:
            self.judge_lead(action)
        elif verb is BEATS:
            self.judge_defence(action.seat)
            self.lay_covers(action)
        elif verb is TAKES:
            self.judge_defence(action.seat)
            if action.cards:
                self.judge_take(action.cards, self.cards)
        elif verb is DONE:
            if not self.answered:
                raise self.unanswered("done" if self.attack else "no-bout", action.seat)
        elif verb in (ADDS, PASSES):
            self.judge_addition(action)
        elif verb is Verb.RESIGNS:
            self.judge_resignation(action.seat)
        else:
            self.judge_transfer(action)
        if action.cards and verb is not TAKES:
            self.judge_hand(action)

    def unanswered(self, why: str, seat: int, kind: type[OutOfTurn] = TooSoon) -> Refusal:
        due = self.name(self.mover)
        return kind(f"out-of-turn.{why}", name=self.name(seat), due=due, open=self.open)

    def judge_lead(self, action: Action) -> None:
        if self.attack:
            raise self.unanswered("not-closed" if self.answered else "unanswered", action.seat)
        if action.seat != self.attacker:
            raise self.out_of_turn("lead", action.seat, self.attacker, TooSoon)
        if len(action.cards) > 1:
            peers = int(ANY)
            for card in action.cards:
                peers &= card.peers
            if not peers and not action.foul:
                raise Refusal("mixed-ranks.lead", cards=action.cards)
            self.judge_room(action)

    def judge_room(self, action: Action) -> None:
        count = len(self.attack) + len(action.cards)
        if count > self.defender_held:
            name, held = self.name(self.defender), self.defender_held
            raise Refusal("too-many-cards.defender", name=name, held=held, count=count)
        if count > self.most_cards:
            why = "first-five" if self.most_cards < self.rules.most_cards else "six"
            raise Refusal(f"too-many-cards.{why}", count=count)

    def judge_defence(self, seat: int) -> None:
        if not self.attack:
            raise self.unanswered("no-bout", seat)
        if seat != self.defender:
            raise self.out_of_turn("defence", seat, self.defender)
        if self.taken or all(self.covers):
            raise self.unanswered("taken" if self.taken else "all-beaten", seat, OutOfTurn)

    def judge_addition(self, action: Action) -> None:
        seat = action.seat
        if not self.rules.throw_in:
            raise Refusal("not-in-this-game.adds")
        if not self.attack:
            raise self.unanswered("no-bout", seat)
        if action.verb is PASSES and seat != self.defender:
            return
        if why := self.bar_to_adding(seat):
            raise self.out_of_turn(why, seat, self.attacker)
        ranks = self.ranks()
        for card in action.cards:
            if not card & ranks and not action.foul:
                raise Refusal("rank-not-on-table.card", card=card, table=self.cards)
        self.judge_room(action)

    def judge_transfer(self, action: Action) -> None:
        rules, showing = self.rules, action.verb is SHOWS
        if not rules.transfers:
            raise Refusal("not-in-this-game.transfers")
        if showing and not rules.transfers_by_showing:
            raise Refusal("not-in-this-game.shows")
        if self.attack and action.seat == self.defender and (self.taken or any(self.covers)):
            raise Refusal("cannot-transfer.taken" if self.taken else "cannot-transfer.beaten")
        self.judge_defence(action.seat)
        if self.first_bout and not rules.transfers_in_first_bout:
            raise Refusal("cannot-transfer.first-bout")
        for card in action.cards:
            if not card & self.attack[0].peers:
                raise Refusal("cannot-transfer.rank", card=card, attack=self.attack)
        if showing and (len(action.cards) > 1 or not action.cards[0] & self.settings.trump):
            raise Refusal("cannot-transfer.no-trump", cards=action.cards)
        if showing and self.shown:
            raise Refusal("cannot-transfer.shown")
        following = self.next_defender
        count = len(self.attack) + (0 if showing else len(action.cards))
        if self.same_side(following, self.defender):
            raise Refusal("cannot-transfer.nobody")
        if (held := self.sizes[following]) < count:
            name = self.name(following)
            raise Refusal("cannot-transfer.short", name=name, held=held, count=count)

    def lay_covers(self, action: Action) -> tuple[Card | None, ...]:
        """The covers of the bout once these have been laid; a ``Refusal`` if they cannot be."""
        attack, cards = self.attack, action.cards
        if action.foul:
            return self.force_covers(action)
        if len(attack) == len(cards) == 1 and attack[0] & (action.targets or attack)[0]:
            self.judge_cover(attack[0], cards[0])
            return cards
        covers = list(self.covers)
        for n, target in enumerate(action.targets):
            if target not in attack or not target.known or covers[at := attack.index(target)]:
                return self.fit_covers(action)
            cover = covers[at] = cards[n]
            self.judge_cover(target, cover)
        return tuple(covers) if action.targets else self.fit_covers(action)

    def fit_covers(self, action: Action) -> tuple[Card | None, ...]:
        """Match covers to cards in order if that is legal, else in any legal way."""
        new = list(zip(action.cards, action.targets or [ANY] * len(action.cards), strict=True))
        for moved in ((), self.unsettled):
            lifted = [cover for cover, _ in moved]
            covers = [None if cover in lifted else cover for cover in self.covers]
            laid = [*moved, *new]
            spots = match([self.spots(cover, target, covers) for cover, target in laid])
            if spots is not None:
                for spot, (cover, _) in zip(spots, laid, strict=True):
                    covers[spot.bit_length() - 1] = cover
                return tuple(covers)
        raise self.misfit(new)

    def force_covers(self, action: Action) -> tuple[Card | None, ...]:
        """Lay covers that need not beat: where they do beat if that can be, or else in order."""
        with suppress(Refusal):
            return self.fit_covers(action)
        targets, covers = action.targets or (ANY,) * len(action.cards), list(self.covers)
        spots = pair_off(targets, [0 if cover else card for card, cover in self.pairs])
        if spots is None:
            raise self.misfit(list(zip(action.cards, targets, strict=True)))
        for spot, cover in zip(spots, action.cards, strict=True):
            covers[spot] = cover
        return tuple(covers)

    def spots(self, cover: Card, target: Card, covers: list[Card | None]) -> int:
        """The open cards that could be the target and that the cover beats, as bits by index."""
        return sum(
            1 << at
            for at, card in enumerate(self.attack)
            if not covers[at] and card & target and cover & self.settings.covers[card]
        )

    def misfit(self, pairs: list[tuple[Card, Card]]) -> Refusal:
        """Why these covers cannot be laid on their targets. One that is too low raises at once."""
        open_cards, trump = self.open, self.settings.trump
        for cover, target in pairs:
            under = [card for card in open_cards if card & target]
            if not under:
                return Refusal("cannot-beat.not-open", card=target, cover=cover, open=open_cards)
            if len(under) == 1 and len(pairs) <= len(open_cards):
                self.judge_cover(under[0], cover)
        covers = [cover for cover, _ in pairs]
        if len(pairs) > len(open_cards):
            return Refusal("too-many-cards.covers", covers=covers, open=open_cards)
        return CoversDoNotFit("cannot-beat.no-match", covers=covers, open=open_cards, trump=trump)

    def apply(self, action: Action, witness: Witness) -> Action:
        verb, seat, cards = action.verb, action.seat, action.cards
        if verb is BEATS:
            action = self.beat(action, witness)
        elif verb is TAKES:
            self.taken = True
            action = Action(TAKES, seat, self.cards)
            if not self.rules.throw_in:
                self.close(witness)
        elif verb is DONE:
            action = Action(DONE, seat, self.close(witness))
        elif verb is Verb.RESIGNS:
            self.concede(seat)
        elif verb is not PASSES:
            if verb is SHOWS:
                witness.showed(seat, cards[0])
                self.shown = True
            else:
                self.give_up(seat, cards, witness)
                self.attack += cards
                self.covers += (None,) * len(cards)
            if verb is TRANSFERS or verb is SHOWS:
                self.aim(seat, self.target)
            if not self.rules.last_lead_answered:
                self.end_if_one_is_left()
        return action

    def beat(self, action: Action, witness: Witness) -> Action:
        covers = self.lay_covers(action)
        self.give_up(action.seat, action.cards, witness)
        before, self.covers = self.covers, covers
        if all(covers) and not self.rules.throw_in:
            self.due = (Action(DONE, self.attacker),)
        if action.targets and VAGUE.isdisjoint(action.targets + action.cards + self.attack):
            return action
        pairs = zip(action.cards, action.targets or [ANY] * len(action.cards), strict=True)
        self.unsettled += tuple(pair for pair in pairs if not VAGUE.isdisjoint(pair + self.attack))
        # Two unseen covers look alike, so each is given a spot of its own among those that changed.
        spots = [at for at, cover in enumerate(covers) if cover != before[at]]
        spots += [at for at in range(len(covers)) if at not in spots]
        targets = []
        for card in action.cards:
            spots.remove(spot := next(at for at in spots if covers[at] == card))
            targets.append(self.attack[spot])
        return action._replace(targets=tuple(targets))

    def close(self, witness: Witness) -> tuple[Card, ...]:
        """End the bout, and return the cards that left the table."""
        cards, defender = self.cards, self.defender
        if self.taken:
            witness.took(defender, cards)
            self.sizes[defender] += len(cards)
        else:
            witness.discarded(cards)
            self.nothing_discarded = False
        self.first_bout = False
        if self.talon:
            self.queue_draws(self.draw_order())
        if len(self.out) == len(self.sizes) and self.rules.last_defender_loses:
            self.out = tuple(seat for seat in self.out if seat != defender)
        self.end_if_one_is_left()
        skipped = self.taken or self.stand_in(self.target) in self.out
        self.clear(self.after(self.target) if skipped else self.target)
        return cards
