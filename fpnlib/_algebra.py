"""Let a formula take numbers and SymPy symbols alike, without importing SymPy."""

import math
from numbers import Integral
from typing import Any, TypeAlias

from fpnlib import _checks

Quantity: TypeAlias = Any  # a number, or a SymPy expression


def is_symbolic(value: Quantity) -> bool:
    return hasattr(value, "free_symbols")


def checked(name: str, value: Quantity, *, zero_allowed: bool = False) -> Quantity:
    """Return a positive number, or a symbol as it is."""
    if is_symbolic(value):
        return value
    number = _checks.number(name, value, low=0) if zero_allowed else _checks.positive(name, value)
    return int(number) if isinstance(value, Integral) else number  # integers keep algebra exact


def checked_share(share: Quantity) -> Quantity:
    """Return a number from 0 to 1, or a symbol as it is."""
    return share if is_symbolic(share) else _checks.probability("share", share)


def log(value: Quantity) -> Quantity:
    """Return the natural logarithm."""
    if not is_symbolic(value):
        return math.log(value)
    from sympy import log  # whoever passes symbols has SymPy

    return log(value)
