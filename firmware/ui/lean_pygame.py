"""Import this before pygame, to leave out two optional libraries that are most of its start-up and are not used."""

import importlib
import sys

_unwanted = [name for name in ("numpy", "pkg_resources") if name not in sys.modules]
sys.modules.update(dict.fromkeys(_unwanted))  # type: ignore[arg-type]  # None makes an import fail
try:
    importlib.import_module("pygame")
finally:
    for _name in _unwanted:
        del sys.modules[_name]
