"""Copying the objects that every move passes through.

They keep their state in slots: once an object's ``__dict__`` has been touched, as a plain copy
does, each later use of an attribute is slower, and a whole check by a quarter.
"""

from functools import cache
from typing import TypeVar

T = TypeVar("T")


@cache
def _slots(kind: type) -> tuple[str, ...]:
    return tuple(name for base in kind.__mro__ for name in getattr(base, "__slots__", ()))


def shallow_copy(original: T) -> T:
    kind: type = type(original)
    twin: T = object.__new__(kind)
    for name in _slots(kind):
        setattr(twin, name, getattr(original, name))
    return twin
