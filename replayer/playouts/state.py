"""The state of a play-out: all that its players look at when they choose."""

from ..rules import Rules


class PlayoutState:
    """The cards of a play-out at one moment, and whose turn it is.

    ``seen`` are the cards that everyone has seen. ``two_left`` is set once the talon is gone and
    only two players hold cards, so that each can tell the other's. In road the ``defender`` is the
    player who will face the card that is laid.
    """

    def __init__(self, rules: Rules, seats: int) -> None:
        self.rules, self.seats = rules, seats
        self.hands: list[int] = []
        self.talon: list[int] = []
        self.attacker = self.defender = 0
        self.seen = self.whim = 0
        self.two_left = False
