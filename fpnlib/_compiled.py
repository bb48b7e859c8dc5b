"""Compile the loops that NumPy cannot vectorise, and keep the machine code for later runs."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

# Sums may be reordered and NaN ruled out, which lets the processor take several rules at once.
OPTIONS: dict[str, Any] = {"fastmath": {"reassoc", "nnan", "nsz"}, "error_model": "numpy"}


def step(function: F) -> F:
    """Compile a function as part of whatever calls it."""
    return cast(F, numba.njit(inline="always", **OPTIONS)(function))


@cache
def cache_folder(package: Path) -> str:
    # numba notices an edit only to a function's own file, not to the steps that it calls.
    sources = b"".join(path.read_bytes() for path in sorted(package.glob("*.py")))
    edition = hashlib.sha256(sources + Path(__file__).read_bytes()).hexdigest()[:12]
    return str(Path(numba.config.CACHE_DIR or package / "__pycache__") / f"numba-{edition}")


def entry(*, allocates: bool) -> Callable[[F], F]:
    """Compile a function that Python calls, once for each edition of its package.

    One that allocates no array is spared the counting of references, a third of the cycle's time.
    """

    def compile_it(function: F) -> F:
        usual = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = cache_folder(Path(function.__code__.co_filename).parent)
        compiled = numba.njit(_nrt=allocates, **OPTIONS)(function)
        # numba tries that folder, then the user's cache. If both are read-only, it keeps nothing.
        with suppress(RuntimeError):
            if not numba.config.DISABLE_JIT:
                compiled.enable_caching()
        numba.config.CACHE_DIR = usual
        return cast(F, compiled)

    return compile_it
