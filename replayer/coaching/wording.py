"""What a summary and a puzzle say, in each language."""

from pathlib import Path

from notation.wording import Catalogue, Message

words = Catalogue(Path(__file__).parent)


def place(game: Message | str, turn: int | None, line: int | None) -> Message:
    """Where in a game a choice was made: at its turn or, if turns are not numbered, its line."""
    key = "turn" if turn else "line" if line else "end"
    return words(f"place.{key}", game=game, turn=turn, line=line)
