"""Why a move or a tag cannot stand. A refusal's type says what help can be given with it."""

from notation import Card
from notation.wording import Message

from ..wording import words


class Refusal(Exception):
    """A broken rule. ``key`` is its code, a dot and the case; ``values`` fill in the wording."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values

    @property
    def message(self) -> Message:
        return words(self.key, **self.values)

    @property
    def card(self) -> Card | None:
        """The card at fault, if it is one card."""
        card = self.values.get("cover") or self.values.get("card")
        return card if isinstance(card, Card) else None


class BadTag(Refusal):
    """A refusal of the tag with the key ``tag``, perhaps because of an ``other``."""

    def __init__(self, key: str, /, tag: str, other: str | None = None, **values: object) -> None:
        super().__init__(key, **values)
        self.tag, self.other = tag, other


class OutOfTurn(Refusal):
    """The move is not this player's to make now."""


class TooSoon(OutOfTurn):
    """Another move has to come first."""


class CoversDoNotFit(Refusal):
    """There is no way to lay the covers on the open cards."""


class Contradiction(Refusal):
    """It is known that the ``card`` is not where this move would have it."""


class HandIsKnown(Refusal):
    """Every card of the hand at ``seat`` is known, and they do not allow this."""

    def __init__(self, key: str, /, seat: int, **values: object) -> None:
        super().__init__(key, **values)
        self.seat = seat


class TalonIsKnown(Refusal):
    """The talon gives other cards than those named."""


class Ambiguous(Refusal):
    """The move as it is written could be either of two."""
