"""The wording of refusals, reports and the command line."""

from pathlib import Path

from notation.wording import Catalogue

words = Catalogue(Path(__file__).parent)
