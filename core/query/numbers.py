"""A field's values as numbers, however they were saved: 1,250 or 1 250 or 1.250,00 or $1,250."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from salton.core.arrays import Floats, Mask
from salton.core.index.ragged import Strings, to_numpy

_UNITS = r"^[A-Z]{0,3}\p{Sc}\s*|^(?:USD|EUR|GBP|CHF)\s*|\s*(?:\p{Sc}|%|USD|EUR|GBP|CHF)$"
_GROUP_MARKS = "[ '’]"


def _pattern(decimal: str, group: str) -> str:
    mark = f"(?:{group}|{_GROUP_MARKS})"
    grouped = rf"[1-9][0-9]{{0,2}}(?:{mark}[0-9]{{2,3}})*{mark}[0-9]{{3}}"  # India groups in twos
    digits = rf"(?:[0-9]+|{grouped})(?:{decimal}[0-9]*)?|{decimal}[0-9]+"
    return rf"^[-+]?(?:{digits})(?:[eE][-+]?[0-9]+)?$"


@dataclass(frozen=True)
class Numbers:
    values: Floats
    """NaN for what is no number."""
    alternatives: Floats
    """With the other decimal mark, where nothing in the field settles which is meant."""

    @property
    def is_number(self) -> Mask:
        return ~np.isnan(self.values)


def read_numbers(texts: Any, prefers_comma: bool = False) -> Numbers:
    """Values that can be read in one way only, such as 3,5, settle those like 1.250."""
    texts = pc.utf8_normalize(texts, "NFKC")
    texts = pc.replace_substring_regex(texts, r"^\((.*)\)$|^[−–-]\s*(.*)", r"-\1\2")
    signs = np.where(to_numpy(pc.starts_with(texts, "-")), -1, 1)
    texts = pc.replace_substring_regex(pc.replace_substring_regex(texts, "^-", ""), _UNITS, "")
    by_point, by_comma = signs * _read(texts, r"\.", ","), signs * _read(texts, ",", r"\.")
    has_points = bool(np.any(np.isnan(by_comma) & ~np.isnan(by_point)))
    has_commas = bool(np.any(np.isnan(by_point) & ~np.isnan(by_comma)))
    is_settled = has_points != has_commas
    first, second = by_point, by_comma
    if has_commas if is_settled else prefers_comma:
        first, second = second, first
    values = np.where(np.isnan(first), second, first)
    return Numbers(values, values if is_settled else np.where(np.isnan(second), values, second))


def read_number(text: str) -> float:
    """One that was typed, or NaN."""
    return float(
        read_numbers(Strings.of([text.encode(errors="replace").decode()]).to_arrow()).values[0]
    )


def _read(texts: Any, decimal: str, group: str) -> Floats:
    fits = pc.match_substring_regex(texts, _pattern(decimal, group))
    plain = pc.replace_substring_regex(texts.filter(fits), f"{group}|{_GROUP_MARKS}", "")
    numbers = np.full(len(texts), np.nan)
    numbers[to_numpy(fits)] = to_numpy(pc.replace_substring(plain, ",", ".").cast(pa.float64()))
    return numbers
