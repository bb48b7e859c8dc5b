"""Read a table's columns as numbers or as categories."""

import re
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fpnlib.rulelists.rules import Column

MISSING = {"nan", "None", "<NA>", "NaT"}
NUMERAL = re.compile(r"\s*[-+]?[\d,]*\.?\d+\s*")


def is_text(name: str, values: NDArray[Any]) -> bool:
    """Return whether a column is text, with a warning if it seems meant as numbers."""
    if values.dtype.kind not in "OUS":
        return False
    if values.dtype.kind != "O":  # NumPy has made text of a whole table, its numbers included
        try:
            values.astype(np.float64)
            return False
        except ValueError:
            pass
    elif not any(isinstance(value, str) for value in values.tolist()):
        return False
    levels = set(map(str, values.tolist()))
    if sum(bool(NUMERAL.fullmatch(level)) for level in levels) > len(levels) / 2:
        warnings.warn(
            f"column {name!r} looks like numbers but holds text, so it is read as categories; "
            "convert it, as pandas.to_numeric does, or name it in categorical_features",
            stacklevel=4,
        )
    return True


def category(value: object) -> str:
    """Return a category's name, which is the same for 1, 1.0 and True."""
    if isinstance(value, bool | np.bool_ | float | np.floating):
        return str(float(value)).removesuffix(".0")
    return str(value)


def refuse_gaps(what: str, values: NDArray[Any]) -> None:
    if values.dtype.kind == "O":
        gaps = np.array([not isinstance(v, str) and str(v) in MISSING for v in values.flat])
    else:
        gaps = ~np.isfinite(values) if values.dtype.kind in "fmM" else np.array(False)
    if gaps.any():
        raise ValueError(
            f"{what} has NaN, infinity or a missing value in row {gaps.argmax()}; "
            "drop such rows, or fill them with scikit-learn's SimpleImputer"
        )


def read_column(name: str, values: NDArray[Any], categorical: bool) -> Column:
    what = f"column {name!r}"
    if categorical:
        refuse_gaps(what, values)
        return np.array([category(value) for value in values.tolist()], str)
    try:
        column = values.astype(np.float64)
    except (TypeError, ValueError) as error:
        refuse_gaps(what, values)
        raise type(error)(
            f"{what} must hold numbers ({error}); convert it, a date to its year or day, say"
        ) from None
    refuse_gaps(what, column)
    return column
