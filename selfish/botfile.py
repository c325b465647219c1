"""Loading a user's bot from its file.

The files beside it are imported into a package of that folder's own. So its `import engine` finds
its own `engine.py` and not ours, and two bots may each have a `helpers.py`.
"""

import builtins
import inspect
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from selfish.asking import Choose, users_traceback
from selfish.errors import BotError

SIGNATURE = "def choose(game, events)"


def load_bot(path: str | Path) -> Choose:
    """The file's `choose` function. This runs the file."""
    file = Path(path).resolve()
    if not file.is_file():
        raise BotError(f"There is no bot file {path}.")
    folder = _folder(file.parent)
    name = f"{folder.package}.{file.stem.replace('.', '_')}"
    spec = spec_from_file_location(name, file, loader=SourceFileLoader(name, str(file)))
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    try:
        _Loader(name, str(file), folder).exec_module(module)
    except (Exception, SystemExit) as error:
        raise BotError(f"{path} failed to load:\n{users_traceback(error)}") from None
    choose: Choose | None = getattr(module, "choose", None)
    if not callable(choose):
        raise BotError(f"{path} has no function `choose`. Add `{SIGNATURE}`.")
    if inspect.iscoroutinefunction(choose):
        raise BotError(f"In {path}, `choose` must not be async. Write `{SIGNATURE}`.")
    try:
        inspect.signature(choose).bind(None, None)
    except TypeError:
        raise BotError(f"In {path}, `choose` must take two arguments: `{SIGNATURE}`.") from None
    return choose


class _Folder:
    """Finds the modules of one bot folder, for the import system and for the bot's own imports."""

    def __init__(self, path: Path, package: str) -> None:
        self.package = package
        self.names = {file.stem for file in path.glob("*.py")}
        self.names |= {file.parent.name for file in path.glob("*/__init__.py")}
        self.names.discard("selfish")
        self.builtins = vars(builtins) | {"__import__": self._import}

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level or top not in self.names or top in sys.stdlib_module_names:
            return __import__(name, globals, locals, fromlist, level)
        module = __import__(f"{self.package}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[f"{self.package}.{top}"]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(f"{self.package}.") else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self)
        return spec


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, folder: _Folder) -> None:
        super().__init__(name, path)
        self.folder = folder

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self.folder.builtins
        # From the source: cached bytecode misses an edit of the same size within a second.
        exec(self.source_to_code(self.get_data(self.path), self.path), vars(module))


@cache
def _folder(path: Path) -> _Folder:
    folder = _Folder(path, f"_selfish_bot_{_folder.cache_info().currsize}")
    package = sys.modules[folder.package] = ModuleType(folder.package)
    package.__path__ = [str(path)]
    sys.meta_path.insert(0, folder)
    # For what imports by name at run time, as pickle does. Last, so that it shadows nothing.
    sys.path.append(str(path))
    return folder
