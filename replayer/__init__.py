"""Check, replay, reconstruct, analyse and teach games of Durak that ``notation`` has read."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .analysis.analysis import Analysis, analyse
    from .analysis.decisions import Appraisal, Decision
    from .bundled import games
    from .checking import CheckedGame, Verdict, check
    from .drafts import Doubt, Draft, draft
    from .lessons import render
    from .lessons.diagram import diagram
    from .play import bots
    from .play.game import Game, View
    from .play.matches import BotError, Match, match
    from .play.moves import IllegalMove
    from .results.deals import Deal, Hand, deal
    from .results.steps import Replay, Step, replay

__all__ = [
    "Analysis",
    "Appraisal",
    "BotError",
    "CheckedGame",
    "Deal",
    "Decision",
    "Doubt",
    "Draft",
    "Game",
    "Hand",
    "IllegalMove",
    "Match",
    "Replay",
    "Step",
    "Verdict",
    "View",
    "analyse",
    "bots",
    "check",
    "deal",
    "diagram",
    "draft",
    "games",
    "match",
    "render",
    "replay",
]

# Imported on first use, so that a plain check starts without the rest.
_MODULES = {
    "analysis.analysis": ("Analysis", "analyse"),
    "analysis.decisions": ("Appraisal", "Decision"),
    "bundled": ("games",),
    "checking": ("CheckedGame", "Verdict", "check"),
    "drafts": ("Doubt", "Draft", "draft"),
    "play.game": ("Game", "View"),
    "play.moves": ("IllegalMove",),
    "play.matches": ("BotError", "Match", "match"),
    "results.deals": ("Deal", "Hand", "deal"),
    "lessons": ("render",),
    "lessons.diagram": ("diagram",),
    "results.steps": ("Replay", "Step", "replay"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "bots":
            return import_module(".play.bots", __name__)
        for module, names in _MODULES.items():
            if name in names:
                globals()[name] = getattr(import_module(f".{module}", __name__), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
