"""What the games share: seats, hand sizes, the talon, going out, and the list of legal moves.

A table knows only what everyone sees. What a move shows about hidden cards it tells to a
witness, and it never asks. A half-remembered card is allowed whatever some card it could be is.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache
from typing import NamedTuple, Protocol, Self

from notation.cards import ANY, Card
from notation.vocabulary import Verb, verb_key

from .matching import pair_off
from .refusal import OutOfTurn, Refusal
from .settings import Settings

DRAWS = Verb.DRAWS
# How many cards lie face up, at the bottom of the talon.
_FACE_UP = 1


class Action(NamedTuple):
    """A move by a seat. For ``beats``, ``cards`` are the covers and ``targets`` what they beat.

    With no targets the covers go wherever they fit. ``takes`` may name the cards taken.
    A ``foul`` is let stand though its cards are of the wrong rank, or it should have been a cover.
    """

    verb: Verb
    seat: int
    cards: tuple[Card, ...] = ()
    targets: tuple[Card, ...] = ()
    foul: bool = False


def seen_talon(talon: Sequence[Card]) -> tuple[Card, ...]:
    """A talon as everyone sees it: unknown cards, and then the face-up one."""
    return (*(ANY for _ in talon[:-_FACE_UP]), *talon[-_FACE_UP:])


@cache
def _draw(seat: int, count: int) -> Action:
    return Action(DRAWS, seat, (ANY,) * count)


class Witness(Protocol):
    """Whatever a table tells of the cards that each move shows. It may refuse to believe them."""

    def played(self, seat: int, cards: tuple[Card, ...]) -> None: ...
    def showed(self, seat: int, card: Card) -> None: ...
    def took(self, seat: int, cards: tuple[Card, ...]) -> None: ...
    def could_not_beat(self, seat: int, card: Card, covers: int) -> None: ...
    def drew(self, seat: int, count: int) -> None: ...
    def discarded(self, cards: tuple[Card, ...]) -> None: ...


class Table:
    """What everyone sees of a game, and the judge of its moves. Each game has a subclass.

    ``sizes`` counts the cards of each hand, and ``out`` are the seats that have none left. A side
    is out once all its players are. Of the side that lost, ``fool`` is the first with cards.

    After an action is applied, those in ``due`` happen by themselves, first to last.
    """

    __slots__ = ("conceded", "due", "fool", "out", "over", "rules", "settings", "sizes", "talon")

    # Only a game of bouts has a defender, who may have said that he takes.
    defender: int | None = None
    taken = False

    def __init__(self, settings: Settings, sizes: list[int], talon: int) -> None:
        self.settings, self.rules = settings, settings.rules
        self.sizes, self.talon = sizes, talon
        self.out: tuple[int, ...] = tuple(seat for seat, size in enumerate(sizes) if not size)
        self.due: tuple[Action, ...] = ()
        self.over = self.conceded = False
        self.fool: int | None = None
        self.end_if_one_is_left()

    @property
    @abstractmethod
    def mover(self) -> int:
        """Whose move it is."""

    @property
    @abstractmethod
    def cards(self) -> tuple[Card, ...]:
        """All that lies face up in the middle, in the order it is read."""

    @property
    def in_sight(self) -> tuple[Card, ...]:
        """Those of the cards that are not buried in a pile."""
        return tuple(card for stack in self.stacks(self.cards) for card in stack)

    @property
    @abstractmethod
    def pairs(self) -> tuple[tuple[Card, Card | None], ...]:
        """The same cards, each attacking one with its cover."""

    @property
    @abstractmethod
    def open(self) -> tuple[Card, ...]:
        """The attacking cards that have no cover."""

    @property
    def to_beat(self) -> tuple[Card, ...]:
        """The cards that wait to be beaten: the open ones, until the defender takes."""
        return () if self.taken else self.open

    @property
    @abstractmethod
    def key(self) -> tuple[object, ...]:
        """Equal for tables at which the same can happen, given the same hands."""

    @property
    def answered(self) -> bool:
        """Whether a bout lies on the table that nothing keeps from closing."""
        return False

    @property
    def hopeless(self) -> bool:
        """Whether the defender is the fool however he answers."""
        return False

    @property
    def adders(self) -> list[int]:
        """The seats that may add to a bout that is answered, in the order they are asked."""
        return []

    @property
    def addable(self) -> int:
        """The cards that could be added now."""
        return 0

    @property
    @abstractmethod
    def between_turns(self) -> bool:
        """Whether the next move begins a bout, or in road a player's turn."""

    @property
    @abstractmethod
    def room(self) -> int:
        """How many more cards may be led, added or laid at once."""

    @abstractmethod
    def judge(self, action: Action) -> None:
        """Raise ``Refusal`` if the action breaks a rule that the table alone can check."""

    @abstractmethod
    def apply(self, action: Action, witness: Witness) -> Action:
        """Carry out an action that is legal or due. Returns it with all its cards named."""

    @abstractmethod
    def candidates(self, seat: int, hand: int) -> Iterator[Action]:
        """Every action worth judging: whole leads and transfers, single covers and additions."""

    @abstractmethod
    def actor(self, verb: Verb) -> int:
        """Who is meant by a move with no name."""

    @abstractmethod
    def verbs(self, seat: int) -> list[Verb]:
        """The kinds of move that a seat has to choose from, whatever cards it holds."""

    @abstractmethod
    def part(self, seat: int) -> str:
        """The part that a player who is still in the game has now; empty if he only looks on."""

    @abstractmethod
    def stacks(self, cards: Sequence[Card]) -> list[list[Card]]:
        """Those at stake, as they lie, of the table's ``cards`` or of a vaguer version of them."""

    def role(self, seat: int) -> str:
        """``fool``, ``out``, or the part that the player has in the play."""
        if seat in self.losers:
            return "fool"
        return "out" if seat in self.out else self.part(seat)

    def carry_out(self, action: Action, witness: Witness) -> None:
        """Apply a legal action, and all that is then due."""
        self.apply(action, witness)
        while self.due:
            self.play_due(witness)

    def play_due(self, witness: Witness) -> Action:
        """Carry out the next thing that happens by itself."""
        action, self.due = self.due[0], self.due[1:]
        if action.verb is not DRAWS:
            return self.apply(action, witness)
        witness.drew(action.seat, len(action.cards))
        self.sizes[action.seat] += len(action.cards)
        self.talon -= len(action.cards)
        return action

    def refusal(self, action: Action, hand: int = 0) -> Refusal | None:
        """Why the action is illegal for a player who holds at least ``hand``, if it is."""
        try:
            self.judge(action)
        except Refusal as refusal:
            return refusal
        return None

    def moves(self, seat: int, hand: int) -> list[Action]:
        """The legal moves of a seat with these cards."""
        return [move for move in self.candidates(seat, hand) if not self.refusal(move, hand)]

    def copy(self) -> Self:
        table = copy(self)
        table.sizes = self.sizes.copy()
        return table

    @property
    def face_down(self) -> int:
        """How many cards of the talon nobody has seen."""
        return max(self.talon - _FACE_UP, 0)

    def word_for(self, verb: Verb) -> str:
        """What a verb is called in this game, as the key of its wording."""
        return verb_key(verb, self.settings.game)

    def name(self, seat: int) -> str:
        return self.settings.players[seat]

    @property
    def fool_name(self) -> str | None:
        return None if self.fool is None else self.name(self.fool)

    @property
    def losers(self) -> list[int]:
        """The seats of the side that has lost."""
        return [] if self.fool is None else sorted(self.settings.sides[self.fool])

    @property
    def fools(self) -> tuple[str, ...]:
        """The names of all who have lost."""
        return tuple(map(self.name, self.losers))

    def same_side(self, seat: int, other: int) -> bool:
        return other in self.settings.sides[seat]

    def stand_in(self, seat: int) -> int:
        """Who plays this seat: its own player or, once he is out, his next partner who is not."""
        if seat not in self.out:
            return seat
        return next((mate for mate in self.settings.sides[seat] if mate not in self.out), seat)

    def after(self, seat: int) -> int:
        """The next seat that somebody still plays; the same one if there is no other."""
        count = len(self.sizes)
        if not self.out:
            return (seat + 1) % count
        for step in range(1, count):
            if self.stand_in(following := (seat + step) % count) not in self.out:
                return following
        return seat

    def will_draw(self, seat: int) -> bool:
        """Whether a player with no cards has any still to come."""
        return seat not in self.out

    def give_up(self, seat: int, cards: tuple[Card, ...], witness: Witness) -> None:
        """Move cards from a hand to the table."""
        witness.played(seat, cards)
        self.sizes[seat] -= len(cards)
        if not self.sizes[seat] and not self.talon and not self.over:
            self.out += (seat,)

    def draws(self, order: list[int]) -> tuple[Action, ...]:
        """What these players draw, in this order."""
        left, full, draws = self.talon, self.rules.hand_size, []
        for seat in order:
            if (short := full - self.sizes[seat]) > 0 and left > 0:
                draws.append(_draw(seat, min(short, left)))
                left -= short
        return tuple(draws)

    def queue_draws(self, order: list[int]) -> None:
        """Make the draws due; whoever is left with no cards and no draw is out."""
        if self.talon:
            self.due = self.draws(order)
            if 0 in self.sizes:
                safe = {*self.out, *(draw.seat for draw in self.due)}
                self.out += tuple(s for s in order if not self.sizes[s] and s not in safe)

    @property
    def left(self) -> list[int]:
        """The players who are not out."""
        return [seat for seat in range(len(self.sizes)) if seat not in self.out]

    @property
    def one_side_is_left(self) -> bool:
        """Whether no two opponents are still in the game."""
        if len(self.sizes) - len(self.out) > len(self.settings.sides[0]):
            return False
        left = self.left
        return all(self.same_side(left[0], seat) for seat in left)

    def end_if_one_is_left(self) -> None:
        if self.out and not self.over and self.one_side_is_left:
            self.over = True
            self.fool = min(self.left, default=None)

    def concede(self, seat: int | None) -> None:
        """End the game as it stands: lost by this player's side, or with None a tie."""
        self.over = self.conceded = True
        if seat is not None:
            side = self.settings.sides[seat]
            self.fool = min((mate for mate in side if mate not in self.out), default=seat)

    def judge_resignation(self, seat: int) -> None:
        if self.over:
            raise self.game_over()
        if seat in self.out:
            raise self.out_of_turn("out", seat, self.mover)

    def judge_hand(self, action: Action) -> None:
        cards = action.cards
        if len(cards) > 1 and len(set(cards)) < len(cards):
            for card in cards:
                if card.known and cards.count(card) > 1:
                    raise Refusal("duplicate-card.move", card=card)
        if len(cards) > self.sizes[action.seat]:
            size = self.sizes[action.seat]
            raise Refusal("not-in-hand.count", name=self.name(action.seat), count=size)

    def judge_cover(self, card: Card, cover: Card) -> None:
        if not self.settings.covers[card] & cover:
            trump = self.settings.trump
            raise Refusal("cannot-beat.low", card=card, cover=cover, trump=trump)

    def judge_take(self, named: tuple[Card, ...], taken: tuple[Card, ...]) -> None:
        if named and (len(named) != len(taken) or pair_off(named, taken) is None):
            raise Refusal("wrong-take.cards", named=named, taken=taken)

    def game_over(self) -> Refusal:
        if self.fool is None:
            return Refusal("game-over.tie")
        if self.rules.teams:
            return Refusal("game-over.fools", fools=self.fools)
        return Refusal("game-over.fool", fool=self.name(self.fool))

    def out_of_turn(
        self, why: str, seat: int, due: int, kind: type[OutOfTurn] = OutOfTurn
    ) -> OutOfTurn:
        if seat in self.out:
            why, kind = "out", OutOfTurn
        return kind(f"out-of-turn.{why}", name=self.name(seat), due=self.name(due))
