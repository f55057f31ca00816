"""Calendar periods: their numbers, and their labels, which `date:` queries take."""

from datetime import date

import numpy as np

from salton.core.arrays import Array, Mask

UNITS = ("day", "week", "month", "quarter", "year", "decade")
WELL_DATED = 0.95
"""A unit suits the dates if it is known for this share of the documents."""

_MONDAY = date(1969, 12, 29).toordinal()
"""Week 0 starts here, three days before day 0."""


def is_known_to(unit: str, dates: Array) -> Mask:
    """Which dates, as yyyymmdd, are precise enough to lie in one period."""
    precision = {"day": 100, "week": 100, "month": 10000, "quarter": 10000}.get(unit, 10**9)
    return dates % precision > 0


def suits(unit: str, dates: Array, documents: Array) -> bool:
    return bool(documents[is_known_to(unit, dates)].sum() >= WELL_DATED * documents.sum())


def numbers(unit: str, dates: Array) -> Array:
    """Each date's period, counted from 1970."""
    years = dates.astype(np.int64) // 10000 - 1970
    if unit in ("year", "decade"):
        return years // 10 if unit == "decade" else years
    months: Array = 12 * years + dates // 100 % 100 - 1
    if unit in ("month", "quarter"):
        return months // 3 if unit == "quarter" else months
    firsts = months.astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)
    days: Array = firsts + dates % 100 - 1
    return (days + 3) // 7 if unit == "week" else days


def label(unit: str, number: int) -> str:
    """Weeks are those of ISO 8601, which run from Monday to Sunday."""
    if unit == "decade":
        return f"{1970 + 10 * number:04}s"
    if unit == "quarter":
        return f"{1970 + number // 4:04}-Q{number % 4 + 1}"
    if unit == "week":
        year, week, _ = date.fromordinal(_MONDAY + 7 * number).isocalendar()
        return f"{year:04}-W{week:02}"
    return str(np.array(number, f"datetime64[{unit[0].upper()}]"))


def span(unit: str, first: int, last: int) -> str:
    return label(unit, first) + ("" if first == last else f"..{label(unit, last)}")
