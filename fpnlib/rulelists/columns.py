"""Read a table's columns as numbers or as categories."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fpnlib.rulelists.rules import Column

MISSING = ["nan", "None", "<NA>", "NaT"]


def is_numeric(values: NDArray[Any]) -> bool:
    try:
        values.astype(np.float64)
    except (TypeError, ValueError):
        return not any(isinstance(value, str) for value in values.tolist())
    return True


def category(value: object) -> str:
    """Return a category's name, which is the same for 2 and 2.0."""
    return str(value).removesuffix(".0") if isinstance(value, float | np.floating) else str(value)


def read_column(name: str, values: NDArray[Any], categorical: bool) -> Column:
    if categorical:
        column = np.array([category(value) for value in values.tolist()], str)
        gaps = np.isin(column, MISSING) & [not isinstance(v, str) for v in values.tolist()]
    else:
        try:
            column = values.astype(np.float64)
        except (TypeError, ValueError) as error:
            raise type(error)(f"column {name!r} must hold numbers, none missing: {error}") from None
        gaps = ~np.isfinite(column)
    if gaps.any():
        raise ValueError(
            f"column {name!r} has NaN, infinity or a missing value in row {gaps.argmax()}; "
            "drop such rows, or fill them with scikit-learn's SimpleImputer"
        )
    return column
