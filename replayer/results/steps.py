"""A record replayed: a tree of frozen steps."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from notation import Card, Move, Record, RecordError, Verb
from notation.cards import ANY, each
from notation.record import Remark
from notation.vocabulary import CLAIMS
from notation.wording import Message

from ..checking import CheckedGame, Stretch, checked
from ..deduction.sight import Sight
from ..rules import Table
from ..wording import words
from .history import ONLOOKER, History
from .seats import seat_of

OnProgress = Callable[[Message], None]
_STEPS_A_REPORT = 250


@dataclass(frozen=True)
class Step:
    """One action and the state after it, with every card that is certain.

    The deal is a step with no ``action``. A draw or the close of a bout is ``implied`` if no
    line tells of it. ``beaten`` is what each of a cover's ``cards`` beats, and ``claims`` are
    what the record says of the hands here. Each of ``variations`` goes on from this step in
    place of the next one. A gap is a step with no ``player``, and has the position that follows
    it if that is told. If the move broke a rule and stood, ``foul`` says how.
    """

    line: int | None
    turn: int
    player: str | None
    action: Verb | None
    cards: tuple[Card, ...]
    beaten: tuple[Card, ...]
    hands: Mapping[str, tuple[Card, ...]]
    talon: int
    table: tuple[Card, ...]
    implied: bool
    mark: str
    comment: tuple[Remark, ...]
    question: tuple[Remark, ...]
    claims: tuple[Move, ...]
    variations: tuple[tuple["Step", ...], ...]
    # For the rest of this package: the rules' position (vague cards as one reading has them),
    # what is known of the hands, and the written move, or the part of a run, that was played.
    # That move has the index ``at`` in its line.
    state: Table = field(repr=False, compare=False)
    sight: Sight = field(repr=False, compare=False)
    move: Move | None = field(repr=False, compare=False)
    stretch: Stretch = field(repr=False, compare=False)
    _history: History = field(repr=False, compare=False)
    _frame: int = field(repr=False, compare=False)
    foul: Message | None = field(default=None, repr=False)
    at: int = field(default=0, repr=False, compare=False)

    def to_json(self) -> dict[str, object]:
        return {
            "line": self.line,
            "turn": self.turn,
            "player": self.player,
            "action": self.action,
            "cards": codes(self.cards),
            "hands": {name: codes(hand) for name, hand in self.hands.items()},
            "talon": self.talon,
            "table": codes(self.table),
            "implied": self.implied,
            "foul": self.foul is not None,
        }

    def sight_of(self, seat: int) -> Sight:
        """What a seat, or the ``ONLOOKER``, knew of the hands here."""
        return self._history.sights(seat)[self._frame]

    def seen_from(self, seat: int) -> "Step":
        """The step as a seat, or the ``ONLOOKER``, knew it. Nobody at the table hears a claim."""
        sight, cards = self.sight_of(seat), self.cards
        if self.action is Verb.DRAWS:
            cards = _in_order(sight.drawn, cards, len(cards))
        lines = (tuple(step.seen_from(seat) for step in line) for line in self.variations)
        hands = _hands(sight, self.state)
        return replace(
            self, cards=cards, hands=hands, claims=(), variations=tuple(lines), sight=sight
        )


@dataclass(frozen=True)
class Replay:
    """A game from its ``start`` through its ``steps``. ``out`` is in order of going out.

    ``exact`` is False if the budget ran out, so that some certain cards may be left unknown.
    """

    record: Record
    start: Step
    steps: tuple[Step, ...]
    finished: bool
    fool: str | None
    out: tuple[str, ...]
    exact: bool
    game: CheckedGame = field(repr=False, compare=False)
    # Whether it came from ``seen_by``, and if so the seat whose view it is.
    narrowed: bool = field(default=False, repr=False, compare=False)
    seat: int = field(default=ONLOOKER, repr=False, compare=False)

    @property
    def fools(self) -> tuple[str, ...]:
        """All who have lost."""
        return self.game.table.fools

    def seen_by(self, player: str | None) -> "Replay":
        """The game as this player knew it at each step; with None, as an onlooker did."""
        seat = ONLOOKER if player is None else seat_of(player, self.record)
        start, *steps = (step.seen_from(seat) for step in (self.start, *self.steps))
        return replace(self, start=start, steps=tuple(steps), narrowed=True, seat=seat)

    def to_json(self) -> dict[str, object]:
        return {
            "players": list(self.record.players),
            "finished": self.finished,
            "fool": self.fool,
            "fools": list(self.fools),
            "out": list(self.out),
            "exact": self.exact,
            "start": {name: codes(hand) for name, hand in self.start.hands.items()},
            "steps": [step.to_json() for step in self.steps],
        }


def codes(cards: Iterable[Card]) -> list[str]:
    """Cards as JSON has them."""
    return [card.code for card in cards]


def replay(record: Record | CheckedGame, *, progress: OnProgress | None = None) -> Replay:
    """Replay a record. Raises ``RecordError`` if it is not valid.

    In a long game ``progress`` is called often, with a message that tells how far it has got.
    """
    return replay_so_far(checked(record), progress)


def replay_so_far(game: CheckedGame, progress: OnProgress | None = None) -> Replay:
    """Replay a record as far as it is legal. Raises ``RecordError`` if not even its deal is."""
    if not game.stretches:
        raise RecordError(game.diagnostics)
    histories = History.of(game.stretches)
    steps = _StepMaker(histories[0], _Turn(0)).steps(progress)
    for before, history in zip(game.stretches, histories[1:], strict=False):
        resumed, *rest = _StepMaker(history, _Turn(steps[-1].turn)).steps(progress)
        steps += [_gap(before.gaps, resumed), *rest]
    if game.last.gaps:
        last = replace(steps[-1], state=game.table, comment=(), claims=(), variations=())
        steps.append(_gap(game.last.gaps, last))
    table = game.table
    out = dict.fromkeys(table.name(seat) for part in game.stretches for seat in part.table.out)
    start, exact = steps.pop(0), all(history.exact for history in histories)
    finished, fool = table.over, table.fool_name
    return Replay(game.record, start, tuple(steps), finished, fool, tuple(out), exact, game)


def _gap(gaps: list[Move], position: Step) -> Step:
    """The step that these gaps make, given one that has the position after them."""
    return replace(
        position,
        line=gaps[0].place.line,
        player=None,
        action=Verb.GAP,
        cards=(),
        beaten=(),
        implied=False,
        mark="",
        comment=_comment(gaps, position.comment),
        question=(),
        move=gaps[0],
        foul=None,
    )


class _Turn(NamedTuple):
    """A turn's number, and whether it is the author's or was counted."""

    number: int
    written: bool = False


class _StepMaker:
    """The maker of one line's steps from its history. The line sets out in the given turn."""

    def __init__(self, history: History, turn: _Turn) -> None:
        self.history = history
        # For each frame, the indexes of the moves that play it or speak of it.
        self.told = [[frame.at] if frame.move else [] for frame in history.frames]
        for index, at in history.asides:
            self.told[index].append(at)
        self.turns = [turn, *self.later_turns(turn)]

    def later_turns(self, turn: _Turn) -> Iterator[_Turn]:
        """The turn of each frame after the first.

        Until the author gives a number, a turn is a bout or a road move.
        """
        moves, frames = self.history.moves, self.history.frames
        written = list(numbers_so_far(moves))
        for index, (last, frame) in enumerate(pairwise(frames), 1):
            told = (at for at in self.told[index] if moves[at].verb not in CLAIMS)
            number = next((written[at] for at in told), None)
            if not frame.move and number is not None:
                # A draw that is named late stays in the turn in which it was made.
                after = next((f for f in frames[index : index + 10] if f.move), None)
                number = None if after and (written[after.at] or 0) < number else number
            if number is not None:
                turn = _Turn(number, written=True)
            elif frame.move and not turn.written and last.table.between_turns:
                turn = _Turn(turn.number + 1)
            yield turn

    def variations(self) -> dict[int, list[tuple[Step, ...]]]:
        """The steps of each variation, by the frame that it goes on from."""
        frames = self.history.frames
        found: dict[int, list[tuple[Step, ...]]] = {}
        for at, history in self.history.variations:
            shared = 0
            # A bout that closes in both lines, and its draws, are told once.
            for ours, theirs in zip(frames[at + 1 :], history.frames[1:-1], strict=False):
                if ours.move or theirs.move:
                    break
                shared += 1
            following = self.turns[min(at + shared + 1, len(frames) - 1)]
            maker = _StepMaker(history, following if following.written else self.turns[at])
            if variation := tuple(maker.steps()[1 + shared :]):
                found.setdefault(at + shared, []).append(variation)
        return found

    def steps(self, progress: OnProgress | None = None) -> list[Step]:
        frames, variations = self.history.frames, self.variations()
        steps: list[Step] = []
        for index in range(len(frames)):
            if progress and not (index + 1) % _STEPS_A_REPORT:
                progress(words("progress.steps", done=index + 1, count=len(frames)))
            line = steps[-1].line if steps else None
            steps.append(self.step(index, line, tuple(variations.get(index, ()))))
        return steps

    def step(self, index: int, line: int | None, variations: tuple[tuple[Step, ...], ...]) -> Step:
        """The step of a frame. If no move tells of it, it has the ``line`` of the step before."""
        history = self.history
        frame, sight = history.frames[index], history.sights()[index]
        action, table = history.action(index), frame.table
        cards = action.cards if action else ()
        moves = [history.moves[at] for at in self.told[index]]
        if action and action.verb is Verb.DRAWS:
            named = [card for move in moves if move.verb is Verb.DRAWS for card in move.cards]
            cards = _in_order(sight.drawn, named, len(cards))
        told = next((move for move in moves if move.verb not in CLAIMS), None)
        return Step(
            line=told.place.line if told else line,
            turn=self.turns[index].number,
            player=table.name(action.seat) if action else None,
            action=action.verb if action else None,
            cards=cards,
            beaten=action.targets if action else (),
            hands=_hands(sight, table),
            talon=table.talon,
            table=history.lying(index),
            implied=action is not None and told is None,
            mark=told.mark if told else "",
            comment=_comment(moves),
            question=tuple(remark for remark in told.before if remark.asks) if told else (),
            claims=tuple(move for move in moves if move.verb in CLAIMS),
            variations=variations,
            state=table,
            sight=sight,
            move=frame.move,
            at=frame.at,
            stretch=history.stretch,
            _history=history,
            _frame=index,
            foul=history.stretch.fouls.get((*history.line.path, frame.at)) if frame.move else None,
        )


def numbers_so_far(moves: Iterable[Move]) -> Iterator[int | None]:
    """For each move, the last turn number that is written at it or before it."""
    number = None
    for move in moves:
        if move.number is not None:
            number = move.number
        yield number


def _comment(moves: Iterable[Move], then: tuple[Remark, ...] = ()) -> tuple[Remark, ...]:
    """The comments on these moves, a paragraph apart."""
    comment: list[Remark] = []
    for remarks in (*((*move.before, *move.comment) for move in moves), then):
        if told := [remark for remark in remarks if not remark.asks]:
            comment += [Remark(""), *told] if comment else told
    return tuple(comment)


def _hands(sight: Sight, table: Table) -> dict[str, tuple[Card, ...]]:
    return {table.name(seat): sight.hand(seat, size) for seat, size in enumerate(table.sizes)}


def _in_order(known: int, named: Sequence[Card], count: int) -> tuple[Card, ...]:
    """A draw's known cards, in the order in which they are named, then the unknown ones."""
    ordered = sorted(each(known), key=lambda card: named.index(card) if card in named else count)
    return (*ordered, *(ANY,) * (count - len(ordered)))
