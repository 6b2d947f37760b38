"""Finding a bot by its name on the command line: built in, or a function in a user's file."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random
from types import ModuleType

from notation import Move

from ..play import bots
from ..play.game import AnyBot, View

BUILT_IN: dict[str, AnyBot] = {name: getattr(bots, name) for name in bots.__all__ if name != "Bot"}


@dataclass(frozen=True)
class UsersBot:
    """A user's bot by its folder, module and function, so that any process can find it."""

    folder: Path
    module: str
    function: str

    @classmethod
    def named(cls, spec: str) -> "UsersBot":
        """The bot ``module:function`` or ``path/file.py:function``. Raises what its import does."""
        module, _, function = spec.rpartition(":")
        path = Path(module)
        folder, module = (path.parent, path.name) if path.suffix == ".py" else (Path(), module)
        bot = cls(folder.resolve(), module, function)
        with _importing_from(bot.folder):
            _function(bot)
        return bot

    def __call__(self, view: View, rng: Random) -> Move | str:
        with _importing_from(self.folder):
            return _function(self)(view, rng)


@cache
def _function(bot: UsersBot) -> AnyBot:
    function: AnyBot = getattr(_module(bot.folder, bot.module), bot.function)
    return function


@cache
def _module(folder: Path, name: str) -> ModuleType:
    """The folder's own file of this name, even if Python has a module called the same."""
    file = folder / (name.removesuffix(".py") + ".py")
    if name != file.name and not file.is_file():
        return import_module(name)
    taken = file.stem in sys.modules or file.stem in sys.stdlib_module_names
    spec = spec_from_file_location(f"{file.stem}_bot" if taken else file.stem, file)
    assert spec and spec.loader
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


_MODULES_OF: dict[Path, dict[str, ModuleType]] = {}


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Run a bot's code with its folder's modules in sight, and with its prints on standard error.

    The modules are put away afterwards, since another bot may have its own of the same names.
    """
    own = _MODULES_OF.setdefault(folder, {})
    sys.modules.update(own)
    sys.path.insert(0, str(folder))
    count = len(sys.modules)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        if len(sys.modules) > count:
            new = dict(list(sys.modules.items())[count:])
            tops = {*own, *(name for name in new if _is_in(folder, new[name]))}
            own |= {name: new[name] for name in new if name.partition(".")[0] in tops}
        sys.path.remove(str(folder))
        for name in own:
            sys.modules.pop(name, None)


def _is_in(folder: Path, module: ModuleType) -> bool:
    """Whether a module or package lies in the folder itself, and not in an environment below it."""
    spec = getattr(module, "__spec__", None)
    places = spec and (spec.submodule_search_locations or [spec.origin or ""])
    return any(Path(place).parent == folder for place in places or ())
