"""The estimate of one choice."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Self

from notation.wording import Message

from ..checking import Stretch
from ..rules import Action
from .dilemmas import Dilemma
from .judged import Judged, code, line_of, turn_of
from .reasons import reason
from .weighing import Weighing, is_mistake


@dataclass(frozen=True)
class Appraisal(Judged):
    """Each option's chance of not ending as the fool, a tie counting half, as play-outs give it.

    They start from what the player could know. ``better`` is the option that did best.
    ``index`` is the move's place in the spelt-out main line; a pass may not be ``written`` there.
    """

    played: str
    better: str
    chances: Mapping[str, float]
    playouts: int
    # For the rest of this package: the margin of each option's loss, and the options as actions.
    _margins: Mapping[str, float] = field(repr=False)
    _options: Mapping[str, Action] = field(repr=False, compare=False)
    _dilemma: Dilemma = field(repr=False, compare=False)

    exact: ClassVar[bool] = False

    @classmethod
    def _of(cls, weighing: Weighing, stretch: Stretch) -> Self:
        dilemma, chances, rival = weighing.dilemma, weighing.chances(), weighing.rival
        choice, played = dilemma.choice, dilemma.played
        better = rival if chances[rival] > chances[played] else played
        errors = {o: weighing.lead(better, rival if o == better else o)[1] for o in chances}
        return cls(
            line_of(choice, stretch.moves),
            choice.position.table.name(played.seat),
            turn=turn_of(choice, stretch.moves),
            index=stretch.offset + choice.at,
            _choice=choice,
            played=code(played),
            better=code(better),
            chances={code(option): chance for option, chance in chances.items()},
            playouts=weighing.playouts,
            _margins={code(o): min(1, weighing.sureness * error) for o, error in errors.items()},
            _options={code(option): option for option in chances},
            _dilemma=dilemma,
        )

    @property
    def loss(self) -> float:
        """How much of the player's chance the move gave away."""
        return self.chances[self.better] - self.chances[self.played]

    @property
    def margin(self) -> float:
        """How far the true loss may lie from that, at 95% confidence over all the options."""
        return self._margins[self.played]

    @property
    def mistake(self) -> bool:
        """Whether the loss is large enough to matter, and well clear of its margin."""
        return self.worse(self.played)

    def worse(self, option: str) -> bool:
        """Whether this option would be called a mistake."""
        return is_mistake(self.chances[self.better] - self.chances[option], self._margins[option])

    def reason(self, option: str | None = None) -> Message | None:
        """What a player would hold against an option, by default the one played, if anything."""
        move, better = self._options[option or self.played], self._options[self.better]
        first, *others = (
            reason(version.knows, version.actions[move], version.actions[better])
            for version in self._dilemma.versions
        )
        return first if all(other == first for other in others) else None

    def to_json(self) -> dict[str, object]:
        why = self.reason() if self.mistake else None
        return {
            "line": self.line,
            "player": self.player,
            "played": self.played,
            "chances": {option: round(chance, 3) for option, chance in self.chances.items()},
            "loss": round(self.loss, 3),
            "margin": round(self.margin, 3),
            "playouts": self.playouts,
            "mistake": self.mistake,
            "better": self.better,
            "reason": why and why.key.removeprefix("reason."),
        }

    @property
    def _played(self) -> Action:
        return self._dilemma.played
