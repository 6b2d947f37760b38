"""The ``durak`` command. ``program`` lists its commands, and each has a module of its name."""

from .process import orderly


def main() -> None:
    # The rest is imported only here, so that Ctrl-C is quiet during start-up too.
    with orderly():
        from .program import run

        run()


def __getattr__(name: str) -> object:
    """``durak`` is the Click group, for those who run it within Python."""
    if name != "durak":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .program import durak

    return durak
