"""Read a table's columns as numbers, dates, durations or categories, however they are held."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fpnlib.rulelists.rules import GAP, Column
from fpnlib.rulelists.text import looks_ordered, parsed

DTYPES = {"numbers": "f8", "dates": "M8[us]", "durations": "m8[us]"}
FEW_VALUES = 10  # so few, as in 0, 1, 2 and "3+", lose nothing by being read as categories


def is_gap(value: object) -> bool:
    return not isinstance(value, str) and str(value) in ("nan", "NaN", "None", "<NA>", "NaT")


def kind_of(held_as: type) -> str:
    if issubclass(held_as, date | np.datetime64):
        return "dates"
    if issubclass(held_as, timedelta | np.timedelta64):
        return "durations"
    return "categories" if issubclass(held_as, str) else "numbers"


def meaning(value: Any) -> Any:
    """Return what one entry stands for: None for a gap, and a time in UTC."""
    if isinstance(value, str):
        value = parsed(value)
    if is_gap(value):
        return None
    if isinstance(value, datetime) and value.tzinfo:
        return value.astimezone(UTC).replace(tzinfo=None)
    return value


def understood(values: NDArray[Any]) -> tuple[NDArray[Any], set[str]]:
    """Return a column with its text parsed, and the kinds of value in it."""
    if values.dtype.kind not in "OUT":
        return values, {kind_of(values.dtype.type)}
    entries = values.tolist()
    if set(map(type, entries)) <= {float, int, bool}:
        return values, {"numbers"}
    texts = {text: meaning(text) for text in {v for v in entries if isinstance(v, str)}}
    entries = [texts[v] if isinstance(v, str) else meaning(v) for v in entries]
    kinds = set(map(kind_of, set(map(type, entries)) - {type(None)}))
    return np.fromiter(entries, object), kinds


def category(value: object) -> str:
    """Return a category's name, which is the same for 1, 1.0 and True, and for a date's units."""
    if isinstance(value, str):
        return value
    if is_gap(value):
        return GAP
    if isinstance(value, bool | np.bool_ | float | np.floating):
        return str(float(value) + 0.0).removesuffix(".0")
    if isinstance(value, date | np.datetime64):
        return str(np.datetime_as_string(np.datetime64(meaning(value), "us"), "auto"))
    return str(value)


def precision_of(values: NDArray[Any]) -> np.dtype[Any]:
    return values.dtype if values.dtype.kind == "f" else np.dtype(float)


@dataclass
class Reader:
    """How one column was read in `fit`, so that it is read in the same way afterwards."""

    name: str
    kind: str
    precision: np.dtype[Any]
    categories: set[str] = field(default_factory=set)

    @staticmethod
    def fitted(name: str, values: NDArray[Any], categorical: bool) -> tuple["Reader", Column]:
        """Return the reader that suits a column, and the column as it reads it."""
        if not categorical:
            entries, kinds = understood(values)
            if "categories" not in kinds:
                reader = Reader(name, min(kinds, default="numbers"), precision_of(values))
                return reader, reader.ordered(entries, kinds)
            refuse_unclear_order(name, set(entries.tolist()) - {None})
        reader = Reader(name, "categories", precision_of(values))
        column = reader.read(values)
        reader.categories = set(column.tolist())
        return reader, column

    def read(self, values: NDArray[Any]) -> Column:
        if self.kind != "categories":
            return self.ordered(*understood(values))
        entries = values if values.dtype.kind == "M" else values.tolist()
        names = [category(value) for value in entries]
        known = self.respelt(set(names) - self.categories, precision_of(values))
        return np.array([known.get(name, name) for name in names], str)

    def ordered(self, entries: NDArray[Any], kinds: set[str]) -> Column:
        if kinds - {self.kind}:
            for row, value in enumerate(entries):
                if not is_gap(value) and kind_of(type(value)) != self.kind:
                    raise ValueError(
                        f"column {self.name!r} must hold {self.kind}, but has {value!r} in row "
                        f"{row}; convert it, or make it a missing value"
                    )
            entries = np.full(len(entries), None)
        try:
            if entries.dtype.kind == "c":
                raise TypeError("they are complex")
            column = entries.astype(DTYPES[self.kind])
        except (TypeError, ValueError) as error:
            raise TypeError(
                f"column {self.name!r} must hold {self.kind} ({error}); convert it, "
                "or name it in categorical_features"
            ) from None
        if np.isinf(column).any():
            raise ValueError(
                f"column {self.name!r} has infinity in row {np.isinf(column).argmax()}; "
                "replace it with a number, or with NaN for a missing value"
            )
        return column

    def respelt(self, unseen: set[str], precision: np.dtype[Any]) -> dict[str, str]:
        """Match unseen codes to known ones that are the same number, in the coarser precision."""
        rounded = precision.itemsize < self.precision.itemsize
        coarser = precision if rounded else self.precision
        known: dict[float, list[str]] = {}
        for name in sorted(self.categories) if unseen or rounded else ():
            known.setdefault(code(name, coarser), []).append(name)
        for same in known.values() if rounded else ():
            if len(same) > 1:
                raise ValueError(
                    f"column {self.name!r} is {coarser}, which cannot tell the codes "
                    f"{same[0]} and {same[1]} apart; give it the type that it had in fit"
                )
        matches = {name: known.get(code(name, coarser), []) for name in unseen}
        return {name: same[0] for name, same in matches.items() if len(same) == 1}


def code(name: str, precision: np.dtype[Any]) -> float:
    """Return the number that a category names, or a NaN, which equals nothing."""
    with suppress(ValueError), np.errstate(over="ignore"):
        if (
            precision != np.float64 or abs(float(name)) < 2**53
        ):  # longer whole codes are exact as named
            return float(precision.type(float(name)))
    return float("nan")


def refuse_unclear_order(name: str, levels: set[Any]) -> None:
    """Refuse text that is mostly numbers or dates, since categories would lose their order."""
    if sum(map(looks_ordered, levels)) > max(FEW_VALUES, len(levels) / 2):
        unclear = min(level for level in levels if isinstance(level, str))
        raise ValueError(
            f"column {name!r} looks like numbers or dates, but {unclear!r} is not plainly either; "
            "convert it with pandas.to_numeric or to_datetime, or name it in categorical_features"
        )
