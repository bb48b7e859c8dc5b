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
def edition(package: Path) -> str:
    """Return a fingerprint of a package's sources, and of the options in this file."""
    sources = b"".join(path.read_bytes() for path in sorted(package.glob("*.py")))
    return hashlib.sha256(sources + Path(__file__).read_bytes()).hexdigest()[:12]


def entry(*, allocates: bool) -> Callable[[F], F]:
    """Compile a function that Python calls, once for each edition of its package.

    One that allocates no array is spared the counting of references, a third of the cycle's time.
    """

    def compile_it(function: F) -> F:
        compiled = numba.njit(_nrt=allocates, **OPTIONS)(function)
        # numba notices an edit only to a function's own file, not to the steps that it calls.
        # But in whichever folder it keeps the machine code, it names the files after the function.
        function.__qualname__ += "_" + edition(Path(function.__code__.co_filename).parent)
        # It tries the package's folder, then the user's. If both are read-only, it keeps nothing.
        with suppress(RuntimeError):
            if not numba.config.DISABLE_JIT:
                compiled.enable_caching()
        return cast(F, compiled)

    return compile_it
