"""Dates as people write them, each read at its own precision."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import cache
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from salton.core.errors import AmbiguousSource
from salton.core.progress import checkpoint
from salton.core.sources.tables.cells import as_numpy

Order = Literal["dmy", "mdy"]

_CLOCK = r"(?:(?:[T_]|,? +(?:at |- )?)\d\d?(?:[:.h]?\d\d| ?[AaPp][Mm]).*| ?Z|[+-]\d\d:\d\d)?"
_YEAR_FIRST = re.compile(
    r"(\d{4})(?:\.0|年)?"
    rf"|(\d{{4}}) ?[-/. 年년] ?(\d\d?)(?: ?[-/. 月월] ?(\d\d?)[.日일]?{_CLOCK}|[月월])?"
    rf"|(1\d{{3}}|20\d\d)(\d\d)(?:(\d\d)(?:\d{{6}}|\d{{4}}|{_CLOCK}))?(?:\.0)?"
)
_YEAR_LAST = re.compile(rf"(?:[^\W\d]+,? )?(\d\d?)[-/. ] ?(\d\d?)[-/., ] ?(\d{{4}}|\d\d){_CLOCK}")
_MONTH_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_EPOCH = re.compile(r"(\d{9}|[12]\d{9})(?:\d{3}){0,3}(?:\.\d+)?")
_SERIAL = re.compile(r"([1-6]\d{4})(?:[.,]\d+)?")
_SERIAL_ZERO = date(1899, 12, 30).toordinal()
_QUARTER = re.compile(r"(\d{4})[- ]?Q[1-4]|Q[1-4][- /]?(\d{4})")
_MONTHS = (
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
)
MONTH_NUMBERS = {"sept": 9} | {
    name: number for number, names in enumerate(_MONTHS, 1) for name in (*names.split(), names[:3])
}
"""Each month by its whole names, and by its short name in English."""


def read_dates(raw: pa.ChunkedArray, order: Order | None) -> NDArray[np.int32]:
    """Each date as yyyymmdd, with 00 for an unknown month or day; 0 where there is none.

    Whether 03/04/1998 is in March or April is settled by `order`, or else by the other dates.
    """
    if raw.null_count == len(raw):
        return np.zeros(len(raw), np.int32)
    # Timestamps are nearly all distinct, but their days are few.
    column = pc.utf8_trim_whitespace(raw.cast(pa.large_string()).combine_chunks())
    is_iso = pc.match_substring_regex(column, r"^\d{4}-\d\d-\d\d\D")
    column = pc.if_else(is_iso, pc.utf8_slice_codeunits(column, 0, 10), column)
    if pc.match_substring(column, ":").true_count:
        column = pc.replace_substring_regex(column, r"\b\d\d?:\d\d(:\d\d(\.\d+)?)?", "0:00")
    encoded = pc.dictionary_encode(column, null_encoding="encode")
    spellings = [spelling or "" for spelling in encoded.dictionary.to_pylist()]
    readings = np.zeros((len(spellings), 2), np.int32)
    for number, spelling in enumerate(spellings):
        if number % 4096 == 0:
            checkpoint()
        readings[number] = _readings(spelling)
    day_first, month_first = readings.T
    order = order or _settle(spellings, day_first, month_first)
    first, second = (month_first, day_first) if order == "mdy" else (day_first, month_first)
    chosen = np.where(first > 0, first, second)  # 31/12/1998 has one reading in any column
    return chosen[as_numpy(encoded.indices)]


def _settle(
    spellings: Sequence[str], day_first: NDArray[np.int32], month_first: NDArray[np.int32]
) -> Order:
    only_day_first = np.flatnonzero((day_first > 0) & (month_first == 0))
    only_month_first = np.flatnonzero((month_first > 0) & (day_first == 0))
    doubtful = np.flatnonzero((day_first != month_first) & (day_first > 0) & (month_first > 0))
    if not len(doubtful):
        return "dmy"
    if bool(len(only_day_first)) != bool(len(only_month_first)):
        return "dmy" if len(only_day_first) else "mdy"
    if len(only_day_first):
        example, other = spellings[only_day_first[0]], spellings[only_month_first[0]]
        problem = f"Some dates put the day first ({example}) and some the month ({other})."
    else:
        problem = f"Dates such as {spellings[doubtful[0]]} could have the day or the month first."
    previews = {
        order: " · ".join(f"{spellings[n]} is {_in_words(int(dates[n]))}" for n in doubtful[:3])
        for order, dates in (("dmy", day_first), ("mdy", month_first))
    }
    advice = "Choose with --date-order dmy or --date-order mdy."
    raise AmbiguousSource(f"{problem} {advice}", "date_order", previews)


def _in_words(packed: int) -> str:
    month = _MONTHS[packed // 100 % 100 - 1].split()[0].title()
    return f"{packed % 100} {month} {packed // 10000}"


def _readings(spelling: str) -> tuple[int, int]:
    """The date with the day first, and with the month first. Mostly they are the same."""
    spelling = " ".join(unicodedata.normalize("NFKC", spelling[:100]).split()).lstrip("'")
    if match := _YEAR_LAST.fullmatch(spelling):
        first, second, year = int(match[1]), int(match[2]), _full_year(match[3])
        return _packed(year, second, first), _packed(year, first, second)
    packed = _read(spelling)
    return packed, packed


def is_day(spelling: str) -> bool:
    """Whether this is a real day, in either order of day and month."""
    return any(reading % 100 for reading in _readings(spelling))


def _read(spelling: str) -> int:
    if match := _YEAR_FIRST.fullmatch(spelling) or _QUARTER.fullmatch(spelling):
        return _packed(*(int(group) for group in match.groups() if group))
    if match := _MONTH_YEAR.fullmatch(spelling):
        return _packed(int(match[2]), int(match[1]))
    if match := _EPOCH.fullmatch(spelling):
        return _packed(*datetime.fromtimestamp(int(match[1]), UTC).timetuple()[:3])
    if match := _SERIAL.fullmatch(spelling):  # a spreadsheet's count of days
        return _packed(*date.fromordinal(_SERIAL_ZERO + int(match[1])).timetuple()[:3])
    return _read_words(spelling)


def _read_words(spelling: str) -> int:
    """`3 March 1998`, `Mar. 3rd, 1998`, `Tue Mar 03 10:00:00 +0000 1998`, `3-Mar-98`."""
    clock = r"\d\d?:\d\d[\d:.]*(?: ?[ap]m)?(?: ?[+-]\d{4})?|(?:gmt|utc) ?[+-][\d:]+"
    spelling = re.sub(clock, " ", spelling.lower())
    months = [month for word in re.findall(r"[^\W\d_]{3,}", spelling) if (month := _month(word))]
    numbers = re.findall(r"\d+", spelling)
    years = [int(number) for number in numbers if len(number) == 4]
    short = [number for number in numbers if len(number) <= 2]
    if len(years) + len(short) < len(numbers):
        return 0
    if len(years) == 1 and not short:
        return _packed(years[0], *months[:1])
    if months and len(years) == len(short) == 1:
        return _packed(years[0], months[-1], int(short[0]))
    if months and not years and len(short) == 2 and len(short[1]) == 2:
        return _packed(_full_year(short[1]), months[-1], int(short[0]))
    if months and re.fullmatch(r"\w+[- ]'?[4-9]\d", spelling):  # Mar-98; Mar-03 could be a day
        return _packed(_full_year(short[0]), months[0])
    return _packed(years[0]) if len(years) == 1 else 0


@cache
def _month(word: str) -> int | None:
    found = {
        number
        for number, names in enumerate(_MONTHS, 1)
        if any(name.startswith(word) for name in names.split())
    }
    return found.pop() if len(found) == 1 else None


def _full_year(digits: str) -> int:
    """Two digits are the latest such year that is not in the future."""
    year, now = int(digits), date.today().year
    return year if len(digits) > 2 else now - (now - year) % 100


def _packed(year: int, month: int = 0, day: int = 0) -> int:
    with suppress(ValueError):
        date(year, month or (0 if day else 1), day or 1)
        return year * 10000 + month * 100 + day if 1000 <= year < 3000 else 0
    return 0
