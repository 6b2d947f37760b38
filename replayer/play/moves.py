"""Between a record's moves, which name players, and the rules' actions, which go by seats."""

from collections.abc import Sequence

import notation
from notation import Diagnostic, Move, Record, RecordError, Verb

from ..checking.referee import played_cards
from ..rules import Action, Position
from ..rules.refusal import Refusal
from ..wording import words

_CARDLESS = (Verb.TAKES, Verb.PASSES)
_MOVES = (Verb.LEADS, Verb.BEATS, Verb.ADDS, Verb.TRANSFERS, Verb.SHOWS, *_CARDLESS)


class IllegalMove(RecordError):
    """A move that ``Game.push`` refused, with the ``code`` and the ``rule`` of its diagnostic."""

    @property
    def code(self) -> str:
        return self.diagnostics[0].code

    @property
    def rule(self) -> str | None:
        return self.diagnostics[0].rule()

    def __str__(self) -> str:
        return f"[{self.code}] {self.diagnostics[0].message()}. {self.rule or ''}".rstrip()


def as_move(action: Action, players: Sequence[str]) -> Move:
    """An action as the long form writes it."""
    verb, name = action.verb, players[action.seat]
    if verb is Verb.DONE:
        return Move(verb)
    if verb is Verb.TAKES:
        return Move(verb, name, foul=action.foul)
    if action.targets:
        return Move(verb, name, action.targets, action.cards, foul=action.foul)
    return Move(verb, name, action.cards, foul=action.foul)


def read_move(text: str, tags: Record) -> Move:
    """The one move that a text tells, at the table of these tags."""
    table = Record(tags.game, tags.players, tags.trump, deck=tags.deck)
    record, *others = notation.read(f"{notation.write(table)}\n{text}")
    if faults := tuple(found for found in record.diagnostics if found.is_error):
        raise IllegalMove(faults)
    if others or len(record.moves) != 1 or record.moves[0].variations:
        raise IllegalMove((Diagnostic(record.place_of(), words("syntax.one-move", text=text)),))
    return record.moves[0]


def chosen(move: Move, position: Position, options: tuple[Action, ...]) -> Action:
    """The option that the move stands for. Raises ``IllegalMove`` if there is not exactly one."""
    try:
        action = _action(move, position)
        meant = [option for option in options if _is_same(action, option, position)]
        if len(meant) != 1:
            raise _refusal(action, position, meant)
    except Refusal as refusal:
        raise IllegalMove((Diagnostic(move.place, refusal.message),)) from None
    return meant[0]


def _action(move: Move, position: Position) -> Action:
    table = position.table
    players = table.settings.players
    if move.player not in (None, *players):
        raise Refusal("unknown-player.name", name=move.player)
    seat = position.mover if move.player is None else players.index(move.player)
    verb: Verb | None = Verb.PASSES if move.verb is Verb.DONE else move.verb
    if verb is None or verb is Verb.PLAYS:
        verb = Verb.BEATS if move.covers else table.verbs(seat)[0]
    if verb not in _MOVES:
        raise Refusal("syntax.not-a-move", verb=verb)
    return Action(verb, seat, played_cards(move), move.cards if move.covers else ())


def _is_same(action: Action, option: Action, position: Position) -> bool:
    """Cards may come in any order, and a cover need not say what it beats, nor a take what."""
    if (action.verb, action.seat) != (option.verb, option.seat):
        return False
    if action.verb is Verb.TAKES:
        return not position.table.refusal(action)
    return sorted(action.cards) == sorted(option.cards) and action.targets in ((), option.targets)


def _refusal(action: Action, position: Position, meant: list[Action]) -> Refusal:
    table, hand = position.table, position.hands[action.seat]
    name, due = table.name(action.seat), table.name(position.mover)
    if table.over:
        return table.game_over()
    if meant:
        under = [option.targets[0] for option in meant]
        return Refusal("ambiguous-move.cover", cover=action.cards[0], open=under)
    if action.verb not in _CARDLESS and not action.cards:
        return Refusal("syntax.needs-cards", verb=action.verb)
    if refusal := table.refusal(action, hand):
        return refusal
    if action.seat != position.mover:
        return Refusal("out-of-turn.asked", name=name, due=due)
    for card in action.cards:
        if not (card.known and card & hand):
            return Refusal("not-in-hand.card", name=name, card=card)
    return Refusal("too-many-cards.one-by-one", cards=action.cards)
