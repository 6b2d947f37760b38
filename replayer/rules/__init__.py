"""What is legal and what follows from it, on the public table alone."""

from .bouts import Bouts
from .pile import Pile
from .settings import Settings
from .table import Action, Table, Witness

__all__ = ["Action", "Bouts", "Pile", "Settings", "Table", "Witness"]
