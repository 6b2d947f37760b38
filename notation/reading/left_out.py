"""A verb or a name that a move leaves out, because the words before it have said it."""

from ..parser import Parsed
from ..record import Move
from ..vocabulary import Verb, spelt_verb
from ..wording import Message, words
from .spoken import Phrase

_ABOUT_A_HAND = (Verb.HAS, Verb.LACKS, Verb.DRAWS)
_ANYONE_MAY = (Verb.ADDS, Verb.PLAYS)


def supply_verb(
    move: Move, phrases: list[Phrase], last: Move, sentence: Parsed | None
) -> Message | None:
    """Give cards after a name the verb before: "Anna has the ace, and Boris the king".

    ``sentence`` is how the ``last`` move was told, if it is in the same sentence. Where the cards
    may as well be played they stay so, and the doubt is returned.
    """
    if last.verb not in _ABOUT_A_HAND or not (phrases or sentence):
        return None
    assert last.verb
    if last.verb is Verb.DRAWS and phrases and sentence:
        move.verb = Verb.DRAWS  # Аня берёт из талона туза, Боря — даму.
        return None
    if any(phrase.covers for phrase in phrases):
        return None
    if last.verb is Verb.DRAWS:
        return words("syntax.bare-draw", name=move.player)
    by_verb = sentence and sentence.children[0].type != "BY"
    # "Anna has no spades, and Boris the king" may leave out only the "has".
    if by_verb and phrases and (last.verb is Verb.HAS or phrases[0].may_follow_a_rank):
        move.verb = last.verb
        return None
    return words("two-meanings.verb", name=move.player, verb=spelt_verb(last.verb))


def supply_denial(move: Move, phrases: list[Phrase], last: Move | None) -> Message | None:
    """The same for «у Ани нет пик, а у Бори червей». ``last`` is in the same sentence."""
    cases = phrases[0].cases if phrases and phrases[0].cases else {"nom", "gen"}
    denied = last is not None and last.verb is Verb.LACKS
    if (
        "gen" not in cases
        or (phrases and phrases[0].opens_with_number)
        or ("nom" in cases and not denied)
    ):
        return None
    if denied and "nom" not in cases:
        move.verb = Verb.LACKS
        return None
    return words("two-meanings.denial", name=move.player)


def supply_name(move: Move, last: Move, same_sentence: bool) -> None:
    """Say who makes a move with no name, where the ``last`` one on its line suggests a player.

    In «у Веры туз пик, подкидывает 8т» it is Вера. Elsewhere she is only the ``subject``, since
    a move with no name is also made by whoever has the turn.
    """
    if move.verb in _ANYONE_MAY and last.verb in (*_ABOUT_A_HAND, *_ANYONE_MAY) and same_sentence:
        move.player = last.player
    elif may_share_subject(last, move):
        move.subject = last.player


def may_share_subject(last: Move, move: Move) -> bool:
    """Whether a move with no name could be heard as one more by the player before it."""
    if move.player or not last.player or move.verb in (None, Verb.DONE, Verb.PASSES):
        return False
    if last.verb in _ABOUT_A_HAND or move.verb is Verb.PLAYS:
        return True
    return move.verb is Verb.ADDS and last.verb in (*_ANYONE_MAY, Verb.PASSES)
