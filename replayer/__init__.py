"""Check, replay, reconstruct, analyse and teach games of Durak that ``notation`` has read."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .bundled import games
    from .checking import Verdict, check
    from .deals import Deal, Hand, deal
    from .steps import Replay, Step, replay

__all__ = ["Deal", "Hand", "Replay", "Step", "Verdict", "check", "deal", "games", "replay"]

# Imported on first use, so that a plain check starts without the rest.
_HOMES = {
    "bundled": ("games",),
    "checking": ("Verdict", "check"),
    "deals": ("Deal", "Hand", "deal"),
    "steps": ("Replay", "Step", "replay"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
