"""Where one card told in words ends and the next begins, when nobody has put a comma there."""

from collections.abc import Sequence

from ..parser import Token
from ..vocabulary import Verb

CARD_WORDS = frozenset({"RANK", "SUIT", "ADJECTIVE", "CARDS", "FIGURE", "COUNT", "OF", "SAME_SUIT"})
_MOST_WORDS_IN_A_CARD = 12


def joint(
    said: Sequence[Token],
    parting: Sequence[Token],
    word: Token,
    following: Token,
    verb: Verb | None,
) -> str | None:
    """The terminal, if any, that stands between the words ``said`` and the next.

    ``parting`` are the small words and pauses that were between them.
    """
    if word.type != "CARD":
        found = _between_words(said, parting, word, following, lacking=verb is Verb.LACKS)
        if found != "_PARTING":
            return found
    signs = {pause.value for pause in parting}
    # In a defence, a dash after the card that is beaten only leads to its cover.
    to_a_cover = verb in (None, Verb.BEATS) and "ins" not in said[-1].value.cases
    if ":" in signs or (signs & {"-", "–", "—"} and not to_a_cover):
        return "NAMELY"
    return "AND" if "and" in signs else "_PARTING"


def _between_words(
    said: Sequence[Token], parting: Sequence[Token], word: Token, following: Token, lacking: bool
) -> str | None:
    last = said[-1]
    if last.type in ("COUNT", "OF") or word.type in ("OF", "SAME_SUIT"):
        return None
    after_rank, several = _rank_before(said[-_MOST_WORDS_IN_A_CARD:], lacking)
    listed = several and all(pause.type == "PAUSE" for pause in parting)
    agrees = last.value.agrees(word.value)
    match last.type, word.type:
        case (("RANK" | "ADJECTIVE"), "ADJECTIVE") if after_rank and _qualifies(word, following):
            together = False
        case "RANK", "ADJECTIVE":  # две девятки: червовую…
            together = listed or (agrees and not parting)
        case "ADJECTIVE", "ADJECTIVE" if parting and agrees:  # …и трефовую
            return "ALSO"
        case "RANK", "SUIT":  # семёрку пик, but not семёрку пикой
            a_cover = word.value.cases == {"ins"} and not agrees
            together = not a_cover and (not parting or (listed and not lacking))
        case "SUIT", "SUIT" if several and last.value.plural and word.value.plural:
            return "ALSO"  # the sevens of hearts and clubs
        case "SUIT", _:  # the trump nine
            together = agrees and not (parting or last.value.plural)
        case "ADJECTIVE", _:
            together = agrees and not parting
        case _:
            together = not parting
    return None if together else "_PARTING"


def _rank_before(said: Sequence[Token], lacking: bool) -> tuple[bool, bool]:
    """Whether the suits being told follow their rank, and whether it may be several cards."""
    at = len(said) - 1
    while at and said[at].type in ("SUIT", "ADJECTIVE", "ALSO", "OF"):
        at -= 1
    if said[at].type != "RANK":
        return False, False
    rank = said[at].value
    # «нет дамы пик» is one queen, though elsewhere «дамы» are several.
    plural = bool(rank.plural) and not (lacking and rank.singular)
    return True, plural or said[at - 1].type in ("COUNT", "FIGURE")


def _qualifies(adjective: Token, following: Token) -> bool:
    """Whether an adjective belongs to the word after it."""
    kinds = ("RANK", "SUIT", "CARDS", "FIGURE", "ADJECTIVE")
    return following.type in kinds and adjective.value.agrees(following.value)
