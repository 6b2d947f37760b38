"""Check, replay, reconstruct, analyse and teach games of Durak that ``notation`` has read."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .analysis.analysing import Analysis, analyse
    from .bundled import games
    from .checking.verdict import Verdict, check
    from .lessons import render
    from .lessons.diagram import diagram
    from .results.deals import Deal, Hand, deal
    from .results.steps import Replay, Step, replay

__all__ = [
    "Analysis",
    "Deal",
    "Hand",
    "Replay",
    "Step",
    "Verdict",
    "analyse",
    "check",
    "deal",
    "diagram",
    "games",
    "render",
    "replay",
]

# Imported on first use, so that a plain check starts without the rest.
_HOMES = {
    "analysis.analysing": ("Analysis", "analyse"),
    "bundled": ("games",),
    "checking.verdict": ("Verdict", "check"),
    "results.deals": ("Deal", "Hand", "deal"),
    "lessons": ("render",),
    "lessons.diagram": ("diagram",),
    "results.steps": ("Replay", "Step", "replay"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f".{module}", __name__), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
