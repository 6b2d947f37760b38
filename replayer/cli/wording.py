"""The wording of the commands."""

from pathlib import Path

from notation.wording import Catalogue

words = Catalogue(Path(__file__).parent)
