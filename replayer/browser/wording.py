"""The page's words, and the complaint by which a call tells the user why it failed."""

from pathlib import Path

from notation.wording import Catalogue, Message

words = Catalogue(Path(__file__).parent)


class Complaint(Exception):
    """The user asked for something that cannot be done, and is told why."""

    def __init__(self, message: Message) -> None:
        self.message = message
