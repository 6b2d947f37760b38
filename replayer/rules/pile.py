"""Road durak: no bouts and no discard, and one pile that grows in the middle."""

from collections.abc import Iterator, Sequence

from notation.cards import Card, each
from notation.vocabulary import Verb

from .refusal import Contradiction, Refusal, TooSoon
from .settings import Settings
from .table import Action, Table, Witness

# How many cards a player takes from the top of the pile.
AT_STAKE = 3
LEADS, BEATS, TAKES = Verb.LEADS, Verb.BEATS, Verb.TAKES


def could_beat(name: str, top: Card, held: int) -> Refusal:
    """The refusal of a take by a player who holds these covers."""
    covers = list(each(held))
    return Contradiction("must-beat.holds", name=name, top=top, covers=covers, card=covers[0])


class Pile(Table):
    """The table of road durak, whose ``pile`` is kept bottom first.

    ``covered`` is set while the mover owes a card on his cover. The fool may still answer the card
    that ended the game, and then ``fool_answered`` is set.
    """

    __slots__ = ("covered", "fool_answered", "pile", "turn")

    def __init__(
        self, settings: Settings, sizes: list[int], talon: int, first: int, pile: tuple[Card, ...]
    ) -> None:
        super().__init__(settings, sizes, talon)
        self.pile, self.turn = pile, first
        self.covered = self.fool_answered = False

    @property
    def mover(self) -> int:
        return self.turn

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.pile

    @property
    def pairs(self) -> tuple[tuple[Card, Card | None], ...]:
        return tuple((card, None) for card in self.pile)

    @property
    def open(self) -> tuple[Card, ...]:
        return () if self.covered else self.pile[-1:]

    @property
    def key(self) -> tuple[object, ...]:
        return self.turn, self.pile, self.covered

    @property
    def between_turns(self) -> bool:
        return not self.covered

    @property
    def room(self) -> int:
        return 1

    @property
    def facing(self) -> Card | None:
        """The card that the mover must beat; None if he is to lay one."""
        return self.pile[-1] if self.pile and not self.covered else None

    def actor(self, verb: Verb) -> int:
        return self.turn

    def verbs(self, seat: int) -> list[Verb]:
        return [BEATS, TAKES] if self.facing else [LEADS]

    def part(self, seat: int) -> str:
        return "mover" if seat == self.turn else ""

    def stacks(self, cards: Sequence[Card]) -> list[list[Card]]:
        return [[card] for card in cards[-AT_STAKE:]]

    def candidates(self, seat: int, hand: int) -> Iterator[Action]:
        if top := self.facing:
            yield from (Action(BEATS, seat, (cover,), (top,)) for cover in each(hand))
            yield Action(TAKES, seat)
        else:
            yield from (Action(LEADS, seat, (card,)) for card in each(hand))

    def denied_by(self, take: Action) -> int:
        """The cards that a player cannot hold if he takes."""
        top = self.pile[-1]
        forced = self.rules.must_beat and top.known and not take.foul
        return self.settings.covers[top] if forced else 0

    def refusal(self, action: Action, hand: int = 0) -> Refusal | None:
        refusal = super().refusal(action)
        denied = self.denied_by(action) if not refusal and action.verb is TAKES else 0
        if held := hand & denied:
            return could_beat(self.name(action.seat), self.pile[-1], held)
        return refusal

    def judge(self, action: Action) -> None:
        verb, seat, cards, targets = action.verb, action.seat, action.cards, action.targets
        if verb is Verb.RESIGNS or self.conceded:
            self.judge_resignation(seat)
            return
        if verb not in (LEADS, BEATS, TAKES):
            raise Refusal("not-in-this-game.road")
        top = self.facing
        if self.over and (self.fool_answered or seat != self.fool or not (top or self.covered)):
            raise self.game_over()
        if self.over and top and verb is LEADS:
            raise self.game_over()
        if seat != self.turn:
            why = "owes-card" if self.covered else "road"
            raise self.out_of_turn(why, seat, self.turn, TooSoon)
        if verb is LEADS and top:
            raise TooSoon("out-of-turn.beat-first", name=self.name(seat), top=top)
        if verb is not LEADS and self.covered:
            raise self.out_of_turn("owes-card", seat, seat, TooSoon)
        if verb is not LEADS and not top:
            raise self.out_of_turn("empty-pile", seat, seat)
        if verb is TAKES:
            self.judge_take(cards, self.pile[-AT_STAKE:])
            return
        if len(cards) > self.room:
            raise Refusal("too-many-cards.road", count=len(cards))
        if top:
            if targets and not targets[0] & top:
                raise Refusal("cannot-beat.not-top", card=targets[0], cover=cards[0], top=top)
            if not action.foul:
                self.judge_cover(top, cards[0])
        self.judge_hand(action)

    def apply(self, action: Action, witness: Witness) -> Action:
        verb, seat, cards = action.verb, action.seat, action.cards
        if verb is Verb.RESIGNS:
            self.concede(seat)
            return action
        if verb is TAKES:
            witness.could_not_beat(seat, self.pile[-1], self.denied_by(action))
            action = Action(verb, seat, self.pile[-AT_STAKE:], foul=action.foul)
            witness.took(seat, action.cards)
            self.sizes[seat] += len(action.cards)
            self.pile = self.pile[:-AT_STAKE]
        else:
            self.give_up(seat, cards, witness)
            if verb is BEATS and action.targets != self.pile[-1:]:
                action = Action(verb, seat, cards, self.pile[-1:], action.foul)
            self.pile += cards
        self.covered = verb is BEATS and self.sizes[seat] > 0
        if not self.covered:
            self.fool_answered = self.over
            self.queue_draws([seat])
            self.end_if_one_is_left()
            self.turn = self.after(seat)
        return action
