"""The solver, the built-in players, and what they make of a record."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .analysing import Analysis, analyse

__all__ = ["Analysis", "analyse"]

# Imported on first use, so that the built-in players start without the solver.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in __all__:
            return getattr(import_module(".analysing", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
