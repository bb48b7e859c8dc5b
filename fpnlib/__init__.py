"""Niching in evolutionary algorithms: the library of an executable textbook."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fpnlib.clustering import FPNClustering as FPNClustering

__version__ = "0.1.0"

_PACKAGES = ("claims", "clustering", "dcga", "figures", "lcs", "niching", "recordings", "verify")
_TOOLS = {"FPNClustering": "clustering"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that running an algorithm never waits for matplotlib.
    if name in _PACKAGES:
        return import_module(f"{__name__}.{name}")
    if name in _TOOLS:
        return getattr(import_module(f"{__name__}.{_TOOLS[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *_PACKAGES, *_TOOLS]
