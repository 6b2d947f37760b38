"""Why a move cannot stand."""


class Refusal(Exception):
    """A broken rule. ``key`` is its code, a dot and the case; ``values`` fill in the wording."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values
