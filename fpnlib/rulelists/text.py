"""Recognise numbers, dates and gaps that are held as text, as a CSV file holds them."""

import re
from contextlib import suppress
from datetime import datetime

BLANKS = {"", "?", "-", ".", "na", "n/a", "#n/a", "<na>", "nan", "nat", "none", "null", "missing"}
NUMBER = re.compile(r"[-+]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)(e[-+]?\d+)?|[-+]?inf")
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# Such as $5, 1,5, 12 kg, 03/04/2020 and 5 May 2020: ordered, but in a form that we can only guess.
QUANTITY = re.compile(
    rf"[-+−<>$€£( ]*\d[\d\s.,/:-]*([%€)]| ?[a-z°]{{1,7}})?|.*(\d\W*{MONTH}|\b{MONTH}\W+\d)\W*\d.*"
)


def parsed(text: str) -> float | datetime | str | None:
    """Return the number or ISO date that a text spells, None for a blank, or else the text."""
    plain = text.strip().lower()
    if plain in BLANKS:
        return None
    if NUMBER.fullmatch(plain):
        return float(plain.replace(",", ""))
    with suppress(ValueError):
        return datetime.fromisoformat(re.sub(r"^(\d{4}-\d\d)$", r"\1-01", plain.upper()))
    return text


def looks_ordered(value: object) -> bool:
    return not isinstance(value, str) or bool(QUANTITY.fullmatch(value.strip().lower()))
