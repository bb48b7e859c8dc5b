"""Who answers Ctrl-C: the outermost call, so that a cut-off result never passes for a whole one."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_claimed = ContextVar("claimed", default=False)


@contextmanager
def claim() -> Iterator[bool]:
    """Yield whether this call is the outermost. Any other must let `KeyboardInterrupt` pass."""
    outermost, token = not _claimed.get(), _claimed.set(True)
    try:
        yield outermost
    finally:
        _claimed.reset(token)
